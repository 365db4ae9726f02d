"""Links within and across languages, by a link network that needs no dictionary."""

from dataclasses import dataclass

import numpy as np

from semsim import resources
from semsim.core.encoding import Encoding
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.core.vectors import same_keys, unit_rows
from semsim.lang.common.spelling import likeness
from semsim.pipeline.alignment.evidence import (
    CLASSES,
    Evidence,
    WordEvidence,
    against_rivals,
    class_number,
    mean_of_best,
)
from semsim.pipeline.alignment.linker import LEAST_WEIGHT, NetworkLinker
from semsim.pipeline.alignment.matching import displacements
from semsim.pipeline.alignment.network import LinkNetwork
from semsim.pipeline.alignment.phrases import phrase_links
from semsim.runtime.caching import load_once

FILE = resources.PACKAGE_DATA / "multilingual_linker.npz"

_SHARE_FOR_AN_ARTICLE = 0.8
"""How much of its noun's probability an article's link gets. Chosen, not fitted."""
_RULED_BY_PREPOSITIONS = ("NOUN", "PROPN", "PRON", "NUM", "VERB")


@dataclass(frozen=True)
class MultilingualLinker(NetworkLinker):
    """Links words by their multilingual vectors and their spelling."""

    name = "multilingual-links-2"
    least_extra = 0.7
    phrases = staticmethod(phrase_links)

    @load_once
    def network(self) -> LinkNetwork:
        return LinkNetwork(FILE)

    def probabilities(self, pair: ParsedPair) -> np.ndarray:
        encoding_a, encoding_b = pair.encodings
        evidence = gather(pair, encoding_a, encoding_b, likeness(pair.a.words, pair.b.words))
        chances = self.network().probabilities(evidence)
        (a, language_a), (b, language_b) = pair.sides
        _link_articles(chances, a, b, language_b, evidence.a.heads, evidence.b.heads)
        _link_articles(chances.T, b, a, language_a, evidence.b.heads, evidence.a.heads)
        return chances


def _link_articles(
    chances: np.ndarray,
    text: Text,
    other: Text,
    other_language: Language,
    heads: np.ndarray,
    other_heads: np.ndarray,
) -> None:
    """Raise the chance that a free article goes to the preposition that has swallowed it.

    The network never saw such a link, since MultiMWA has none.
    """
    articles = [word.position for word in text.words if word.pos == "DET"]
    prepositions = [word.position for word in other.words if other_language.holds_article(word)]
    for article in articles:
        if chances[article].max() < LEAST_WEIGHT:
            for preposition in prepositions:
                inherited = (
                    _SHARE_FOR_AN_ARTICLE * chances[heads[article], other_heads[preposition]]
                )
                chances[article, preposition] = max(chances[article, preposition], inherited)


def gather(pair: ParsedPair, of_a: Encoding, of_b: Encoding, alike: np.ndarray) -> Evidence:
    """Return the network's input, given both encodings and how alike each two words are spelt."""
    a = _word_evidence(*pair.sides[0], of_a)
    b = _word_evidence(*pair.sides[1], of_b)
    contextual = a.vectors @ b.vectors.T
    planes = [
        alike,
        alike > 0.999,  # the same spelling
        same_keys([word.pos for word in pair.a.words], [word.pos for word in pair.b.words]),
        abs(displacements(*alike.shape)),
        np.full(alike.shape, mean_of_best(contextual)),
        *against_rivals(contextual),
        *against_rivals(unit_rows(of_a.shares) @ unit_rows(of_b.shares).T),
    ]
    return Evidence(np.stack(planes, axis=-1, dtype=np.float32), a, b)


def _word_evidence(text: Text, language: Language, encoding: Encoding) -> WordEvidence:
    traits = np.zeros((len(text.words), len(CLASSES) + 1), np.float32)
    for row, word in zip(traits, text.words, strict=True):
        word_class = class_number(word.pos)
        if word_class is not None:
            row[word_class] = 1
        row[-1] = language.rarity(word.lower)
    return WordEvidence(traits, encoding.words, content_heads(text))


def content_heads(text: Text) -> np.ndarray:
    """Return each word's head. Where a parser makes a preposition rule its noun, they swap."""
    heads = np.array([word.head for word in text.words])
    for preposition in [word.position for word in text.words if word.pos == "ADP"]:
        ruled = [
            child.position
            for child in text.children[preposition]
            if child.position > preposition and child.pos in _RULED_BY_PREPOSITIONS
        ]
        if ruled:
            noun = ruled[0]
            is_root = heads[preposition] == preposition
            heads[noun] = noun if is_root else heads[preposition]
            heads[preposition] = noun
    return heads
