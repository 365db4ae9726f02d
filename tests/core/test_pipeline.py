"""A model of a made-up language, built through the protocols alone."""

import itertools
from dataclasses import dataclass, replace
from xml.etree import ElementTree

import numpy as np
import pytest

import semsim
from semsim import resources
from semsim.core.alignment import Alignment
from semsim.core.difference import Account, Change
from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder, Language
from semsim.core.passage import Passage
from semsim.core.pipeline import Linker, Pipeline, Rules
from semsim.core.text import Dependency, Text, Word
from semsim.errors import ModelError
from semsim.linking.linker import NetworkLinker
from semsim.measures import select
from semsim.models import pipelines, training
from semsim.models.recipes import CONTEXTUAL

WORDS = ["ka", "ki", "mo", "mu", "ta", "to"]


@dataclass(frozen=True)
class Toy(Language):
    """Every word hangs from the first."""

    name, title = "toy-1", "Toy"
    probes = (("ka mo", "ki ta"),)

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
        return [Encoding(own, own) for own in vectors]

    def encode_alone(self, words):
        return np.eye(3)[["kmt".index(word[0]) for word in words]]


@dataclass(frozen=True)
class ByCosine(Linker):
    name = "cosine-1"

    def pair_up(self, pair):
        return [Passage(list(range(len(pair.a.words))), list(range(len(pair.b.words))), 1.0)]

    def link(self, pair):
        a, b = (encoding.words for encoding in pair.encodings)
        return Alignment.optimal(range(len(a)), range(len(b)), a @ b.T)


@dataclass(frozen=True)
class Unlinked(Rules):
    name = "unlinked-1"

    def account(self, pair):
        of_a, of_b = (tuple(np.flatnonzero(w == 0).tolist()) for w in pair.word_links.strongest())
        return Account([Change("replacement", of_a, of_b)] if of_a or of_b else [])

    def describe(self, pair, change):
        return f"{pair.a.words[change.a[0]].form} > {pair.b.words[change.b[0]].form}"


@pytest.fixture
def model(monkeypatch):
    def refuse(resource):
        pytest.fail(f"The toy model asked for the {resource.name}.")

    monkeypatch.setattr(resources, "require", refuse)
    pipeline = Pipeline(Toy(), Initials(), ByCosine(), Unlinked())
    recipe = replace(
        CONTEXTUAL, pipeline=pipeline, measures=select(["meaning", "coverage", "differences"])
    )
    texts = list(itertools.combinations(map(" ".join, itertools.combinations(WORDS, 2)), 2))
    gold = [2.5 * len({a[0], a[3]} & {b[0], b[3]}) for a, b in texts]
    return training.train(recipe, texts, np.array(gold), scale=(0, 5))


def test_it_compares_and_draws(model):
    result = semsim.compare("ka mo", "ta ki", model)
    assert [link[:2] for link in result.links] == [(0, 1)]
    assert [difference.text for difference in result.differences] == ["mo > ta"]
    assert result.score == pytest.approx(2.5, abs=0.5)
    assert "language:toy-1|encoder:initials-1" in result.signature
    drawn = {element.text for element in ElementTree.fromstring(result.to_svg()).iter()}
    assert {"ka", "mo", "ta", "ki", "follows"} <= drawn


def test_it_scores_and_audits_a_table(model):
    pairs = [("ka mo", "mu ki"), ("ka mo", "ta ki"), ("ka ki", "to mu")]
    scored = semsim.score(pairs, model)
    assert scored.semsim_score.tolist() == pytest.approx([5, 2.5, 0], abs=0.7)
    assert scored.semsim_differences.tolist() == ["", "replacement", "replacement"]
    assert semsim.evaluate(pairs, model).systems["text_b"]["differences"] == {"replacement": 2}


def test_its_file_names_its_parts(model, tmp_path, monkeypatch):
    model.save(tmp_path / "toy")
    with pytest.raises(ModelError, match="needs toy-1, initials-1, cosine-1, unlinked-1"):
        semsim.load_model(tmp_path / "toy")
    for part in (Toy, Initials, ByCosine, Unlinked):
        monkeypatch.setitem(pipelines.PARTS, part.name, part)
    assert semsim.load_model(tmp_path / "toy").pipeline == model.pipeline


def test_the_link_network_asks_no_more_of_a_language_than_the_protocol():
    pipeline = replace(pipelines.LEXICAL_PIPELINE, language=Toy(), linker=NetworkLinker())
    (pair,) = replace(semsim.load_model("contextual"), pipeline=pipeline).read(
        [("ka mo ta", "ka mo")]
    )
    assert {(0, 0), (1, 1)} <= {link[:2] for link in pair.word_links.links}
