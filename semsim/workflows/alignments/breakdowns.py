"""Where a system goes wrong: its links grouped by their words' tags, their shape, and their words.

Each link falls into one group of a breakdown, so the groups' errors add up to the system's.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from semsim.workflows.alignments.corpus import Column, Corpus
from semsim.workflows.alignments.links import Links, keys_of
from semsim.workflows.alignments.scoring import Counts, ScoredSystem

Kind = Literal["pos", "relation", "shape", "word"]

MOST_WORDS = 50
"""How many of the most often mislinked words are listed."""
SHAPES = ("one-to-one", "one-to-many", "many-to-one", "many-to-many")
"""In a link that is one-to-many, the word of A has several links and the word of B only this."""
UNLABELLED = "(none)"

_COLUMNS: dict[Kind, Column] = {"pos": "pos", "relation": "relations", "word": "forms"}


class Group(NamedTuple):
    """The links that share a label."""

    label: str
    right: int
    missed: int
    extra: int
    aer: float
    sentences: np.ndarray
    """The pairs that have an error among these links, from 0. Those with the most come first."""


class Breakdown(NamedTuple):
    """One way to group a system's links."""

    kind: Kind
    side: int | None
    """Whose words give the labels: 0 for A and 1 for B. A link's shape has no side."""
    groups: list[Group]
    """Those with the most errors come first. There are none if the side has no such labels."""


def breakdowns(system: ScoredSystem) -> list[Breakdown]:
    """Return every breakdown: by part of speech, by relation, by shape and by word."""
    return [
        *(by_label(system, "pos", side) for side in (0, 1)),
        *(by_label(system, "relation", side) for side in (0, 1)),
        by_shape(system),
        *(by_label(system, "word", side) for side in (0, 1)),
    ]


def breakdown(system: ScoredSystem, kind: Kind, side: int) -> Breakdown:
    """Return one breakdown. The side does not matter to that by shape."""
    return by_shape(system) if kind == "shape" else by_label(system, kind, side)


def by_label(system: ScoredSystem, kind: Kind, side: int) -> Breakdown:
    """Return the links grouped by the tag, relation or lower-cased form of one side's word."""
    corpus = system.corpus
    codes, labels = _labels(corpus, kind, side)
    if not any(labels):
        return Breakdown(kind, side, [])

    def group_of(links: Links) -> np.ndarray:
        return codes[corpus.starts[side, links.sentence] + (links.a, links.b)[side]]

    names = [label or UNLABELLED for label in labels]
    if kind == "word":
        groups = _groups(system, names, group_of, MOST_WORDS)
        return Breakdown(kind, side, [group for group in groups if len(group.sentences)])
    return Breakdown(kind, side, _groups(system, names, group_of))


def by_shape(system: ScoredSystem) -> Breakdown:
    """Return the links grouped by whether their words have other links.

    A sure link has the shape that it has among the sure links, and any other that which it has
    among the system's.
    """
    keys, firsts = np.unique(np.r_[system.sure.keys, system.links.keys], return_index=True)
    shapes = np.r_[_shapes(system.sure), _shapes(system.links)][firsts]
    groups = _groups(system, SHAPES, lambda links: shapes[keys.searchsorted(links.keys)])
    return Breakdown("shape", None, groups)


def _labels(corpus: Corpus, kind: Kind, side: int) -> tuple[np.ndarray, list[str]]:
    """Return a number for each word of one side, and the label that each number stands for."""
    codes, written = pd.factorize(np.array(corpus.column(_COLUMNS[kind], side), object))
    if kind == "pos":
        return codes, list(written)
    merged, labels = pd.factorize(np.array([label.lower() for label in written], object))
    return merged[codes], list(labels)


def _shapes(links: Links) -> np.ndarray:
    """Return each link's place in `SHAPES`."""

    def shares_its_word(positions: np.ndarray) -> np.ndarray:
        words = keys_of(links.sentence, positions, np.zeros_like(positions))
        _, word_of_link, uses = np.unique(words, return_inverse=True, return_counts=True)
        return uses[word_of_link] > 1

    return shares_its_word(links.a) + 2 * shares_its_word(links.b)


def _groups(
    system: ScoredSystem,
    labels: Sequence[str],
    group_of: Callable[[Links], np.ndarray],
    most: int | None = None,
) -> list[Group]:
    """Return the groups that have links, those with the most errors first."""
    counts = Counts(
        *(np.bincount(group_of(links), minlength=len(labels)) for links in system.by_outcome)
    )
    errors, at_stake = counts.errors, counts.at_stake
    group_of_error = np.r_[group_of(system.missed), group_of(system.extra)]
    sentence_of_error = np.r_[system.missed.sentence, system.extra.sentence]
    rank = np.argsort(system.worst_first)

    order = np.lexsort((at_stake, -errors))
    groups = []
    for code in order[at_stake[order] > 0][:most]:
        sentences, uses = np.unique(sentence_of_error[group_of_error == code], return_counts=True)
        groups.append(
            Group(
                label=labels[code],
                right=int(counts.right[code]),
                missed=int(counts.missed[code]),
                extra=int(counts.extra[code]),
                aer=float(errors[code] / at_stake[code]),
                sentences=sentences[np.lexsort((rank[sentences], -uses))],
            )
        )
    return groups
