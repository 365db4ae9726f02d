"""Finds the sentences of a source that bear on each claim of a text that draws on it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.parsed_pair import ParsedPair, Preprocessor
from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.core.vectors import cosine, unit_rows
from semsim.pipeline.alignment.overlap import STEM, WEIGHT_OF_PAIRS, Term, all_terms, terms
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.runtime.caching import remembered

_LONGEST_CONTEXT = 40
_WEIGHT_OF_MEANING = 0.45
_WEIGHT_OF_CONTEXT = 0.25
_FULL_CLAIM = 4
"""With fewer content words, a claim leans on its context and the question to find its evidence."""
_WEIGHT_OF_A_NEAR_WORD, _NEAR = 0.7, 0.6
"""A source's word at this cosine or more stands in, at that weight, for one that it lacks."""


class EvidenceLimits(NamedTuple):
    """How much of a source is read for one claim."""

    words: int
    sentences: int
    least_gain: float
    """The share of the claim that a further sentence must bear on."""


NARROW = EvidenceLimits(words=130, sentences=8, least_gain=0.04)
WIDE = EvidenceLimits(words=300, sentences=24, least_gain=0.005)
"""The networks were trained on both. Only the large one gains from the wide one."""


@dataclass(frozen=True)
class IndexedSource:
    sentences: list[Sentence]
    vectors: np.ndarray
    holders: dict[Term, list[int]]
    """The numbers of the sentences that have each term, in their words or their context."""


@remembered
def indexed(text: Text, pipeline: Preprocessor) -> IndexedSource:
    listed, (encoding,) = sentences(text), pipeline.encode([text])
    holders: dict[Term, list[int]] = defaultdict(list)
    for number, sentence in enumerate(listed):
        for term in all_terms(text, sentence.context) | all_terms(text, sentence.words):
            holders[term].append(number)
    vectors = unit_rows(np.array([encoding.shares[own.words].sum(axis=0) for own in listed]))
    return IndexedSource(listed, vectors, dict(holders))


def with_evidence(
    texts: ParsedPair,
    claims: Sequence[Sentence],
    limits: EvidenceLimits,
    within: Collection[int] | None = None,
) -> list[Passage]:
    """A passage for each claim of B. Two may share sentences of A, and some are in none.

    `within` has the words of A that may serve as evidence, if not all may.
    """
    source, (of_a, of_b) = indexed(texts.a, texts.pipeline), texts.encodings
    allowed = set(range(len(texts.a.words)) if within is None else within)
    passages = []
    for claim in claims:
        context = sorted({*claim.context, *claim.antecedent} - {*claim.words})[-_LONGEST_CONTEXT:]
        vector = of_b.shares[claim.words].sum(axis=0)
        evidence = sorted(allowed)
        if len(allowed) > limits.words:
            wanted = _wanted(texts, source, claim.words, context)
            evidence = _evidence(source, allowed, wanted, unit_rows(vector[None])[0], limits)
        similarity = cosine(of_a.shares[evidence].sum(axis=0), vector)
        passages.append(Passage(evidence, claim.words, similarity, context))
    return passages


def _wanted(
    texts: ParsedPair, source: IndexedSource, claim: list[int], context: list[int]
) -> dict[Term, float]:
    """The share of the claim that each of its terms stands for. Rare terms stand for more."""
    stems, pairs = terms(texts.b, claim)
    around, is_short = terms(texts.b, context)[0], len(stems) < _FULL_CLAIM
    if is_short:
        around |= {word[:STEM] for word in re.findall(r"\w+", texts.question.lower())}
    wanted: dict[Term, float] = {}
    for own, whole in (
        (sorted(around), 1.0 if is_short else _WEIGHT_OF_CONTEXT),
        (sorted(stems), 1.0),
        (sorted(pairs), WEIGHT_OF_PAIRS),
    ):
        counts = np.array([len(source.holders.get(term, "")) or 1 for term in own])
        weights = np.log(2 + len(source.sentences) / counts)
        wanted |= dict(zip(own, whole * weights / weights.sum(), strict=True))
    of_a, of_b = texts.encodings
    for position in claim:
        for stem in sorted(terms(texts.b, [position])[0] - source.holders.keys()):
            cosines = of_a.words @ of_b.words[position]
            for near in (
                terms(texts.a, [int(cosines.argmax())])[0] if cosines.max() >= _NEAR else ()
            ):
                wanted.setdefault(near, _WEIGHT_OF_A_NEAR_WORD * wanted[stem])
    return {term: share for term, share in wanted.items() if term in source.holders}


def _evidence(
    source: IndexedSource,
    allowed: set[int],
    wanted: dict[Term, float],
    vector: np.ndarray,
    limits: EvidenceLimits,
) -> list[int]:
    """Greedily, the sentences that add most of what is still wanted, as far as there is room."""
    lengths = np.array([len(sentence.words) for sentence in source.sentences])
    is_out = np.array([allowed.isdisjoint(sentence.words) for sentence in source.sentences])
    meaning, evidence = (source.vectors @ vector).clip(0), set[int]()
    chosen: list[int] = []
    while len(chosen) < limits.sentences:
        gains = _WEIGHT_OF_MEANING * meaning**2 / (1 + len(chosen)) ** 0.5
        for term, share in wanted.items():
            gains[source.holders[term]] += share
        gains[chosen] = gains[is_out | (lengths > limits.words - len(evidence))] = -1
        best = int(gains.argmax())
        if chosen and gains[best] < limits.least_gain:
            break
        chosen.append(best)
        evidence.update(source.sentences[best].words, source.sentences[best].context)
        wanted = {t: share for t, share in wanted.items() if best not in source.holders[t]}
    # What stands before a sentence tells who "he" or "the firm" is, and may deny all that follows.
    before = [source.sentences[k].antecedent for k in chosen]
    before += [source.sentences[k].words for k in (chosen[0] - 1, chosen[0] - 2) if k >= 0]
    for words in before:
        if len(evidence.union(words)) <= limits.words:
            evidence.update(words)
    return sorted(evidence & allowed)
