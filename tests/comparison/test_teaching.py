import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import semsim
from semsim import models
from semsim.comparison import Comparison
from semsim.comparison import what_if as editing
from semsim.core.alignment import constrain, match, match_greedily
from semsim.lang.en.parser import parse
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import shortest_path
from semsim.measures import MEASURES
from semsim.models.ablation import retrained
from semsim.models.shapes import shapes

WEIGHTS = np.array([[0.9, 0.8], [0.7, 0.1]])


def test_greedy_takes_the_heaviest_link_first():
    assert [link[:3] for link in match_greedily(WEIGHTS)] == [(0, 0, 0.9), (1, 1, 0.1)]


@pytest.mark.parametrize("constraints", [{(4, 7): True}, {(3, 7): False, (4, 6): False}])
def test_constraints_change_the_matching(constraints):
    assert [link[:2] for link in match(constrain(WEIGHTS, [3, 4], [6, 7], constraints))] == [
        (0, 0),
        (1, 1),
    ]


@pytest.mark.parametrize("name", ["contextual", "semantiklue", "ukp"])
def test_forcing_a_wrong_link_shows_it_and_moves_the_score(name):
    free = Comparison.of("The dog ate bread.", "The dog ate a loaf.", models.load(name))
    forced = Comparison(free.model, replace(free.pair, constraints={(1, 4): True}))
    assert (1, 4) in [link[:2] for link in forced.alignment().links]
    assert "dog – dog" in editing.moved(free, forced).lost_links
    change = forced.explanation.score - free.explanation.score
    assert change < -0.1 if name == "contextual" else abs(change) > 0.05  # only it is monotone


def test_one_click_edits_keep_the_sentence_in_shape():
    text = parse("A cheap shop sold apples, and prices rose.")
    words = {word.form: word for word in text.words}
    assert editing.replace_word(text, words["cheap"], "expensive").startswith("An expensive shop")
    assert editing.replace_word(text, words["apples"], "") == "A cheap shop sold, and prices rose."
    assert "bought" in editing.antonyms(words["sold"])
    assert "costs" in editing.synonyms(words["prices"])


def test_the_drawn_path_is_nltks(nltk_wordnet):
    dog, cat = (nltk_wordnet[0].synset(name) for name in ("dog.n.01", "cat.n.01"))
    path = shortest_path(*(wordnet().senses(word, "n")[:1] for word in ("dog", "cat")))
    assert path.distance == dog.shortest_path_distance(cat)
    assert wordnet().definition(path.ancestor) == dog.lowest_common_hypernyms(cat)[0].definition()


def test_retraining_on_all_families_gives_the_shipped_model():
    shipped = models.load()
    model, accuracy, _ = retrained(
        frozenset(MEASURES[name].family.name for name in shipped.measures)
    )
    pair = ("A man sings.", "A woman is singing loudly.")
    assert semsim.compare(*pair, model).score == pytest.approx(
        semsim.compare(*pair).score, abs=0.03
    )
    assert accuracy > retrained(frozenset({"simple"}))[1] + 0.1


@pytest.mark.parametrize("name", ["contextual", "semantiklue", "ukp"])
def test_shapes_pass_through_the_pair(name):
    model = models.load(name)
    for shape in shapes(model, model.features(model.read([("A dog barks.", "A cat purrs.")]))[0]):
        assert np.interp(shape.current, shape.values, shape.effects) == pytest.approx(0, abs=1e-9)


def test_tikz_compiles_with_every_special_character(unavailable, tmp_path):
    if not shutil.which("pdflatex"):
        unavailable("pdflatex is not installed")
    result = semsim.compare(
        r"50% of $x_1 & #2 is ~ {a^b} in \input <café>", "Half of it is in a café."
    )
    (tmp_path / "pair.tex").write_text(result.to_tikz(), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "pair.tex"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert (tmp_path / "pair.pdf").read_bytes().startswith(b"%PDF")
