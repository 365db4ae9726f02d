"""Each lesson's take-away, computed on the lesson's own example."""

from itertools import permutations

import semsim
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.senses import senses_of
from semsim.lang.en.wordnet.taxonomy import LIN
from semsim.pipeline.alignment.matching import match_greedily
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.measures.ukp.strings import tiles
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models.ablation import retrained
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL
from semsim.ui.learn.lesson import ERAS, LESSONS
from tests.samples import linked_words


def score(a, b, model):
    return semsim.compare(a, b, model).score


def read(a, b, model):
    return Comparison.of(a, b, models.load(model)).pair


def test_every_lesson_has_its_test():
    assert [key for key in LESSONS if f"test_{key}" not in globals()] == []


def test_guess():
    lesson = LESSONS["guess"]
    assert all(1 < score(lesson.a, lesson.b, model) < 4.5 for model in ERAS)


def test_overlap():
    lesson = LESSONS["overlap"]
    same, changed = (read(lesson.a, other, "ukp") for other in (lesson.b, lesson.c))
    assert MEASURES["lemma_overlap"](same) == 0
    for name in ("lemma_overlap", "character_3grams", "greedy_string_tiling"):
        assert MEASURES[name](changed) > 0.5 > MEASURES[name](same)
    assert score(lesson.a, lesson.b, "reader") > score(lesson.a, lesson.c, "reader") + 0.5


def test_words():
    def lin(a, b):
        return LIN.between([(a,)], [(b,)])[0, 0]

    lesson = LESSONS["words"]
    coffee, cup, cider = static_vectors([lesson.a, lesson.b, "cider"])
    assert coffee @ cup > max(0.5, coffee @ cider)
    drink, vessel, other_drink = (
        wordnet().lookup(word)[0] for word in (lesson.a, lesson.b, "cider")
    )
    assert lin(drink, vessel) < 0.1 and lin(drink, other_drink) > 0.5
    punch = max(senses_of(lesson.b).values(), key=lambda sense: lin(drink, sense))
    assert "punch" in wordnet().definition(punch) and lin(drink, punch) > 0.5


def test_matching():
    lesson = LESSONS["matching"]
    pair = read(lesson.a, lesson.b, "semantiklue")
    a, b = pair.a.content, pair.b.content
    weights = pair.lexicon.vectors["form-vectors"].matrix(a, b).round(2)

    def total(rows):
        return sum(weights[i, j] for j, i in enumerate(rows))

    best = max(permutations(range(len(a)), len(b)), key=total)
    assert [a[i].form for i in best] == ["king", "thanked", "lady"]  # as a person would
    first, *_ = greedy = match_greedily(weights)
    assert first.weight == weights.max() and best[first.b] != first.a
    assert total(best) > sum(link.weight for link in greedy) + 0.05


def test_graphs():
    lesson = LESSONS["graphs"]
    pair = read(lesson.a, lesson.b, "contextual")
    assert sorted(lesson.a.split()) == sorted(lesson.b.split())
    assert MEASURES["lemma_overlap"](pair) == 1
    agents = [
        {text.words[arc.dependent].form for arc in text.dependencies if arc.label == "agent"}
        for text in (pair.a, pair.b)
    ]
    assert agents == [{"dog", "farmer"}, {"fox", "farmer"}]
    assert [change.kind for change in pair.changes] == ["roles"]


def test_features():
    lesson = LESSONS["features"]
    families = frozenset(MEASURES[name].family.name for name in CONTEXTUAL.measures)
    whole, accuracy, _ = retrained(families)
    without, accuracy_without, _ = retrained(families - {"differences"})
    assert abs(accuracy - accuracy_without) < 0.02
    assert score(lesson.a, lesson.b, without) > score(lesson.a, lesson.b, whole) + 1


def test_fool():
    assert all(models.load(model).card["test"]["pearson"] > 0.75 for model in ERAS)
    for a, same, changed in LESSONS["fool"].traps.values():
        assert any(score(a, changed, model) > score(a, same, model) for model in ERAS)


def test_eras():
    lesson = LESSONS["eras"]
    a, b = lesson.a, lesson.b
    only_reworded, only_changed = b.replace("after", "before"), a.replace("before", "after")

    pieces = [b[tile.b : tile.b + tile.length].strip() for tile in tiles(read(a, b, "ukp"))]
    assert sorted(pieces) == ["The", "the wedding."]
    assert score(a, only_reworded, "ukp") < score(a, only_changed, "ukp")

    linked = {link[:2] for link in linked_words(semsim.compare(a, b, "semantiklue"))}
    assert {("doctor", "physician"), ("bought", "purchased"), ("car", "automobile")} <= linked
    assert not any("before" in link or "after" in link for link in linked)
    assert score(a, only_reworded, "semantiklue") < score(a, b, "semantiklue") + 0.2

    found = [
        change.text for change in semsim.compare(a, b, "reader").differences if change.is_serious
    ]
    assert found == ["“before” became “after”"]
    assert score(a, only_reworded, "reader") > score(a, b, "reader") + 0.5
