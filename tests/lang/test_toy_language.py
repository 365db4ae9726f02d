"""A model of a made-up language, built through the protocols alone."""

import itertools
from dataclasses import dataclass, replace
from xml.etree import ElementTree

import numpy as np
import pytest

import semsim
from semsim import resources
from semsim.core.encoding import Encoding
from semsim.core.parts import PARTS, Encoder, Language
from semsim.core.pipeline import Linker, Pipeline
from semsim.core.text import Dependency, Text, Word
from semsim.errors import ModelError
from semsim.lang.common.negation import Negators
from semsim.pipeline.alignment.linker import NetworkLinker
from semsim.pipeline.alignment.matching import optimal_alignment
from semsim.pipeline.differences.finders import LexicalFinder
from semsim.pipeline.measures import select
from semsim.pipeline.scoring.models import pipelines, training
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL
from semsim.pipeline.tasks.similarity import Similarity

WORDS = ["ka", "ki", "mo", "mu", "ta", "to"]


@dataclass(frozen=True)
class Toy(Language):
    """Every word hangs from the first."""

    name, title = "toy-1", "Toy"
    probes = (("ka mo", "ki ta"),)

    negators = Negators(words="tu", idioms="tu tu")

    def negations(self, text):
        return self.negators.find(text)

    def parse(self, texts):
        return list(map(self._parse, texts))

    def _parse(self, string):
        words = [
            Word(k, form, form, "NOUN", "N", 0, "follows", "", 0, 3 * k, False, False)
            for k, form in enumerate(string.split())
        ]
        edges = [Dependency(0, word.position, word.relation) for word in words[1:]]
        return Text(string, tuple(words), tuple(edges), frozenset())

    def rarity(self, form):
        return 1.0


@dataclass(frozen=True)
class Initials(Encoder):
    """Words mean the same if they begin alike."""

    name = "initials-1"

    def encode(self, texts):
        vectors = [self.encode_alone([word.form for word in text.words]) for text in texts]
        return [Encoding(rows, rows) for rows in vectors]

    def encode_alone(self, words):
        return np.eye(3)[["kmt".index(word[0]) for word in words]]


@dataclass(frozen=True)
class ByCosine(Linker):
    name = "cosine-1"

    def link(self, pair):
        a, b = (encoding.words for encoding in pair.encodings)
        return optimal_alignment(range(len(a)), range(len(b)), a @ b.T)


@pytest.fixture
def model(monkeypatch):
    def refuse(resource):
        pytest.fail(f"The toy model asked for the {resource.name}.")

    monkeypatch.setattr(resources, "require", refuse)
    pipeline = Pipeline(Toy(), Initials(), ByCosine(), LexicalFinder(), Similarity())
    recipe = replace(
        CONTEXTUAL, pipeline=pipeline, measures=select(["meaning", "coverage", "differences"])
    )
    texts = list(itertools.combinations(map(" ".join, itertools.combinations(WORDS, 2)), 2))
    gold = [2.5 * len({a[0], a[3]} & {b[0], b[3]}) for a, b in texts]
    return training.train(recipe, texts, np.array(gold), scale=(0, 5))


def test_it_compares_and_draws(model):
    result = semsim.compare("ka mo", "ta ki", model)
    assert [link[:2] for link in result.links] == [(0, 1)]
    assert [difference.text for difference in result.differences] == [
        "Only A says “mo”",
        "Only B says “ta”",
    ]
    assert result.score == pytest.approx(2.5, abs=0.5)
    assert "language:toy-1|encoder:initials-1" in result.signature
    drawn = {element.text for element in ElementTree.fromstring(result.to_svg()).iter()}
    assert {"ka", "mo", "ta", "ki", "follows"} <= drawn


def test_its_own_negator_is_found_by_the_common_finder(model):
    (difference,) = semsim.compare("ka mo", "ka tu mo", model).differences
    assert (difference.kind, difference.text) == ("negation", "B negates “ka” with “tu”")


def test_it_scores_and_audits_a_table(model):
    pairs = [("ka mo", "ki mu"), ("ka mo", "ta ki"), ("ka ki", "to mu")]
    scored = semsim.score(pairs, model)
    assert scored.semsim_score.tolist() == pytest.approx([5, 2.5, 0], abs=0.7)
    assert scored.semsim_differences.tolist() == ["", "omission;addition", "omission;addition"]
    assert semsim.evaluate(pairs, model).systems["text_b"]["differences"] == {
        "omission": 2,
        "addition": 2,
    }


def test_its_file_names_its_parts(model, tmp_path, monkeypatch):
    model.save(tmp_path / "toy")
    assert semsim.load_model(tmp_path / "toy").pipeline == model.pipeline
    monkeypatch.delitem(PARTS, Toy.name)
    model.save(tmp_path / "unknown")
    with pytest.raises(ModelError, match=r"needs toy-1\. Upgrade"):
        semsim.load_model(tmp_path / "unknown")


def test_the_link_network_asks_no_more_of_a_language_than_the_protocol():
    pipeline = replace(pipelines.LEXICAL_PIPELINE, language=Toy(), linker=NetworkLinker())
    (pair,) = replace(semsim.load_model("contextual"), pipeline=pipeline).read(
        [("ka mo ta", "ka mo")]
    )
    assert {(0, 0), (1, 1)} <= {link[:2] for link in pair.alignment("learned").links}
