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
from semsim.pipeline.alignment.evidence import CLASSES, Evidence, WordEvidence, against_rivals
from semsim.pipeline.alignment.linker import LEAST_WEIGHT, NetworkLinker
from semsim.pipeline.alignment.network import LinkNetwork
from semsim.pipeline.alignment.phrases import phrase_links
from semsim.runtime.caching import load_once

FILE = resources.PACKAGE_DATA / "multilingual_linker.npz"


@dataclass(frozen=True)
class MultilingualLinker(NetworkLinker):
    name = "multilingual-links-2"
    least_extra = 0.7
    phrases = staticmethod(phrase_links)

    @load_once
    def network(self) -> LinkNetwork:
        return LinkNetwork(FILE)

    def probabilities(self, pair: ParsedPair) -> np.ndarray:
        of_a, of_b = pair.encodings
        evidence = gather(pair, of_a, of_b, likeness(pair.a.words, pair.b.words))
        chances = self.network().probabilities(evidence)
        (a, b), heads = pair.sides, (evidence.a.heads, evidence.b.heads)
        _link_articles(chances, a[0], *b, *heads)
        _link_articles(chances.T, b[0], *a, *heads[::-1])
        return chances


def _link_articles(
    chances: np.ndarray,
    text: Text,
    other: Text,
    language: Language,
    heads: np.ndarray,
    other_heads: np.ndarray,
) -> None:
    """A free article goes to the preposition that has swallowed it, as none does in MultiMWA."""
    fused = [word.position for word in other.words if language.holds_article(word)]
    for k in (word.position for word in text.words if word.pos == "DET"):
        if chances[k].max() < LEAST_WEIGHT:
            for n in fused:
                chances[k, n] = max(chances[k, n], 0.8 * chances[heads[k], other_heads[n]])


def gather(pair: ParsedPair, of_a: Encoding, of_b: Encoding, alike: np.ndarray) -> Evidence:
    a, b = _of_words(*pair.sides[0], of_a), _of_words(*pair.sides[1], of_b)
    places_a, places_b = ((np.arange(size) + 0.5) / size for size in alike.shape)
    contextual = a.vectors @ b.vectors.T
    planes = [
        alike,
        alike > 0.999,
        same_keys([word.pos for word in pair.a.words], [word.pos for word in pair.b.words]),
        abs(np.subtract.outer(places_a, places_b)),
        np.full(alike.shape, (contextual.max(axis=1).mean() + contextual.max(axis=0).mean()) / 2),
        *against_rivals(contextual),
        *against_rivals(unit_rows(of_a.shares) @ unit_rows(of_b.shares).T),
    ]
    return Evidence(np.stack(planes, axis=-1, dtype=np.float32), a, b)


def _of_words(text: Text, language: Language, encoding: Encoding) -> WordEvidence:
    traits = np.zeros((len(text.words), len(CLASSES) + 1), np.float32)
    for own, word in zip(traits, text.words, strict=True):
        if (word_class := "NOUN" if word.pos == "PROPN" else word.pos) in CLASSES:
            own[CLASSES.index(word_class)] = 1
        own[-1] = language.rarity(word.lower)
    return WordEvidence(traits, encoding.words, content_heads(text))


def content_heads(text: Text) -> np.ndarray:
    """Each word's head. Where a parser makes a preposition rule its noun, they trade places."""
    heads = np.array([word.head for word in text.words])
    for word in text.words:
        ruled = [w for w in text.children[word.position] if w.position > word.position]
        ruled = [w for w in ruled if w.pos in ("NOUN", "PROPN", "PRON", "NUM", "VERB")]
        if word.pos == "ADP" and ruled:
            noun, head = ruled[0].position, heads[word.position]
            heads[noun], heads[word.position] = noun if head == word.position else head, noun
    return heads
