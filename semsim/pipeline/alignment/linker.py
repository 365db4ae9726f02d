"""Links words: a network gives each two a probability, and a matching chooses among them."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import scipy

from semsim.core.alignment import Alignment
from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Link, mirror
from semsim.core.parsed_pair import ParsedPair
from semsim.core.pipeline import Linker
from semsim.core.text import CONTENT, Text
from semsim.core.vectors import same_keys
from semsim.networks.cross_encoder import predict
from semsim.pipeline.alignment.evidence import gather
from semsim.pipeline.alignment.matching import constrain, match
from semsim.pipeline.alignment.network import FILE, LinkNetwork
from semsim.pipeline.alignment.phrases import phrase_links
from semsim.runtime.caching import load_once

LEAST_WEIGHT = 0.5
"""A link must be at least as likely as not."""
LEAST_EXTRA_WEIGHT = 0.85
"""For a word's second link. It is higher because on loose paraphrases few of those are sure."""
_EQUALLY_GOOD = 0.05
"""Two links whose weights are this close are as good as each other. Chosen, not fitted."""
_LEAST_PROBABILITY = 1e-6
"""It keeps the log odds finite."""


class MatchingLinker(Linker):
    """Links words by a maximum-weight matching of the probabilities that a subclass gives."""

    least: ClassVar[float] = LEAST_WEIGHT
    least_extra: ClassVar[float] = LEAST_EXTRA_WEIGHT

    @abstractmethod
    def probabilities(self, pair: ParsedPair) -> np.ndarray:
        """Return the probability of a link between each word of A and each of B."""

    def link(self, pair: ParsedPair) -> Alignment:
        a, b = pair.a, pair.b
        if [word.lower for word in a.words] == [word.lower for word in b.words]:
            weights = np.eye(len(a.words))
        else:
            weights = _follow_exchanges(a, b, self.probabilities(pair))
        rows, columns = range(len(a.words)), range(len(b.words))
        weights = constrain(weights, rows, columns, pair.constraints, least=1)
        links = _prefer_heads(a, choose(weights, self.least, self.least_extra))
        return Alignment.of(rows, columns, weights, mirror(_prefer_heads(b, mirror(links))))


@dataclass(frozen=True)
class NetworkLinker(MatchingLinker):
    """Links words by the link network's probabilities."""

    name = "link-network-1"

    @load_once
    def network(self) -> LinkNetwork:
        return LinkNetwork(FILE)

    def probabilities(self, pair: ParsedPair) -> np.ndarray:
        return self.network().probabilities(gather(pair))


@dataclass(frozen=True)
class ReaderLinker(NetworkLinker):
    """The link network and the reader vote on each two words, by logistic regression."""

    name = "reader-links-2"
    least_extra = 0.5
    phrases = staticmethod(phrase_links)

    votes: tuple[float, ...] = (0.5, 0.5)
    bias: float = 0.0

    def logits(self, pair: ParsedPair) -> np.ndarray:
        """Return the log odds of each link: words of A × words of B × the two voters."""
        opinions = np.stack([super().probabilities(pair), predict(pair).word_links], axis=-1)
        return log_odds(opinions)

    def probabilities(self, pair: ParsedPair) -> np.ndarray:
        chances = scipy.special.expit(self.logits(pair) @ self.votes + self.bias)
        # A word that changed its role is the same word still, if nothing else claims it.
        is_free = np.outer(chances.max(axis=1) < LEAST_WEIGHT, chances.max(axis=0) < LEAST_WEIGHT)
        return np.where(_twins(pair.a, pair.b) & is_free, LEAST_WEIGHT, chances)


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    """Return the logits of probabilities, which are finite even for 0 and 1."""
    return scipy.special.logit(probabilities.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY))


def _twins(a: Text, b: Text) -> np.ndarray:
    """Return which two words are the same content word, and stand once in each text."""
    same = same_keys([word.lower for word in a.words], [word.lower for word in b.words])
    same &= np.outer(same.sum(axis=1) == 1, same.sum(axis=0) == 1)
    same &= np.outer(_are_content(a), _are_content(b))
    return same


def _are_content(text: Text) -> list[bool]:
    return [not (word.is_stop or word.is_punctuation) for word in text.words]


def _follow_exchanges(a: Text, b: Text, weights: np.ndarray) -> np.ndarray:
    """Return the weights, mended where words have traded places.

    Each is linked to itself, not to the word that is now in its place. The network learnt from
    paraphrases, in which such exchanges hardly occur.
    """
    same = _twins(a, b)
    rivals = np.where(np.outer(same.any(axis=1), same.any(axis=0)) & ~same, weights, 0)
    inherited = np.maximum.outer(rivals.max(axis=1), rivals.max(axis=0))
    return np.where(same, np.maximum(weights, inherited), weights - rivals)


def _prefer_heads(text: Text, links: list[Link]) -> list[Link]:
    """Return the same links, but where a word and its head share a partner, the head's is 1:1.

    So “died” goes with “passed” before “away”. A content word keeps a link that is clearly better.
    """
    by_ends = {(link.a, link.b): link for link in links}
    matched = {link.a for link in links if link.kind == ONE_TO_ONE}
    for link in links:
        word = text.words[link.a]
        of_head = by_ends.get((word.head, link.b))
        if link.kind != ONE_TO_ONE or of_head is None or word.head in matched:
            continue
        is_better = word.pos in CONTENT and link.weight > of_head.weight + _EQUALLY_GOOD
        if text.words[word.head].pos in CONTENT and not is_better:
            by_ends[link.a, link.b] = link._replace(kind=ONE_TO_MANY)
            by_ends[word.head, link.b] = of_head._replace(kind=ONE_TO_ONE)
            matched.add(word.head)
    return list(by_ends.values())


def choose(
    weights: np.ndarray, least: float = LEAST_WEIGHT, least_extra: float = LEAST_EXTRA_WEIGHT
) -> list[Link]:
    """Return the maximum-weight matching of the likely links, and the surest extra links."""
    links = [link for link in match(np.where(weights >= least, weights, 0)) if link.weight]
    extra = weights >= least_extra
    for link in links:
        extra[link.a, link.b] = False
    cells = np.argwhere(extra).tolist()
    return links + [Link(i, j, float(weights[i, j]), ONE_TO_MANY) for i, j in cells]
