from dataclasses import replace

import pytest

from semsim.core.lexicon import LEARNED
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, what_if
from tests.samples import long_text


@pytest.mark.parametrize("name", ["contextual", "semantiklue", "ukp"])
def test_forcing_a_wrong_link_shows_it_and_moves_the_score(name):
    free = Comparison.of("The dog ate bread.", "The dog ate a loaf.", models.load(name))
    forced = Comparison(free.model, replace(free.pair, constraints={(1, 4): True}))
    assert (1, 4) in [link[:2] for link in forced.alignment().links]
    assert "dog – dog" in what_if.moved(free, forced).lost_links
    change = forced.explanation.score - free.explanation.score
    assert change < -0.1 if name == "contextual" else abs(change) > 0.05  # only it is monotone


@pytest.mark.parametrize("name", [name for name in models.SCORING if name != "ukp-run2"])
def test_a_forced_link_is_made_or_its_obstacle_is_named(name):
    free = Comparison.of("A dog slept in the barn.", "The cat ate fish.", models.load(name))
    forced = what_if.constrained(free, {(1, 3): True, (99, 0): True, (0, -1): False})
    assert forced.pair.constraints == {(1, 3): True}
    for measure in free.pair.lexicon.word_measures:
        assert (1, 3) in [link[:2] for link in forced.alignment(measure).links]
        assert not what_if.obstacle(forced, (1, 3), measure)

    preposition = what_if.constrained(free, {(3, 2): True})
    if free.model.word_measure == LEARNED:
        assert (3, 2) in [link[:2] for link in preposition.alignment().links]
    else:
        assert preposition is free
    if "lin" in free.pair.lexicon.word_measures:
        assert "“in” has become an arc's label" in what_if.obstacle(preposition, (3, 2), "lin")


def test_a_link_across_passages_is_not_made_and_leaves_the_score_alone():
    free = Comparison.of(long_text(70), long_text(70) + " Bye.", models.load("contextual"))
    assert what_if.constrained(free, {(1, 21): True}) is free
    assert "different passages" in what_if.obstacle(free, (1, 21))


def test_of_two_forced_links_to_one_word_the_loser_is_named():
    free = Comparison.of("Dogs chase cats.", "Wolves hunt deer.", models.load("semantiklue"))
    both = what_if.constrained(free, {(0, 0): True, (2, 0): True})
    assert both.pair.constraints == {(0, 0): True}
    assert "another forced link" in what_if.obstacle(both, (2, 0))


@pytest.mark.parametrize("name", ["reader", "ukp"])
def test_the_moves_add_up_to_the_move_of_the_score(name):
    before, now = (
        Comparison.of("The shop is cheap.", b, models.load(name))
        for b in ("The store is cheap.", "The store is not cheap today.")
    )
    moves = sum(new - old for _, old, new in what_if.moved(before, now).contributions)
    scores = [round(comparison.explanation.score, 2) for comparison in (before, now)]
    assert moves == pytest.approx(scores[1] - scores[0])
