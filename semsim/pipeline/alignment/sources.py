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
from semsim.pipeline.alignment.overlap import WEIGHT_OF_PAIRS, SearchTerm, all_terms, stem, terms
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.runtime.caching import remembered

# These limits and weights are chosen, not fitted. A claim's stems together weigh 1.
_LONGEST_CONTEXT = 40
"""How many words of its headings and its antecedent a claim is read with."""
_WEIGHT_OF_MEANING = 0.45
"""What a sentence gains by the cosine of its vector with the claim's."""
_WEIGHT_OF_CONTEXT = 0.25
"""What the stems of the claim's context weigh together."""
_FULL_CLAIM = 4
"""With fewer content words, a claim leans on its context and the question to find its evidence."""
_NEAR = 0.6
"""A source's word at this cosine or more stands in for a word that the source lacks."""
_WEIGHT_OF_A_NEAR_WORD = 0.7
"""It gets this share of that word's weight."""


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
    """A source's sentences, with a unit vector for each and an index of their terms."""

    sentences: list[Sentence]
    vectors: np.ndarray
    holders: dict[SearchTerm, list[int]]
    """The numbers of the sentences that have each term, in their words or their context."""


@remembered
def indexed(text: Text, pipeline: Preprocessor) -> IndexedSource:
    """Return a source ready for searching. It is worked out once for all its claims."""
    listed = sentences(text)
    (encoding,) = pipeline.encode([text])
    holders: dict[SearchTerm, list[int]] = defaultdict(list)
    for number, sentence in enumerate(listed):
        for term in all_terms(text, sentence.context) | all_terms(text, sentence.words):
            holders[term].append(number)
    vectors = np.array([encoding.shares[sentence.words].sum(axis=0) for sentence in listed])
    return IndexedSource(listed, unit_rows(vectors), dict(holders))


def with_evidence(
    texts: ParsedPair,
    claims: Sequence[Sentence],
    limits: EvidenceLimits,
    within: Collection[int] | None = None,
) -> list[Passage]:
    """Return a passage for each claim of B, with its evidence in A.

    Two passages may share sentences of A, and some sentences are in none.
    `within` has the words of A that may serve as evidence, if not all may.
    """
    source = indexed(texts.a, texts.pipeline)
    encoding_a, encoding_b = texts.encodings
    allowed = set(range(len(texts.a.words)) if within is None else within)
    passages = []
    for claim in claims:
        context = sorted({*claim.context, *claim.antecedent} - {*claim.words})[-_LONGEST_CONTEXT:]
        vector = encoding_b.shares[claim.words].sum(axis=0)
        if len(allowed) <= limits.words:
            evidence = sorted(allowed)
        else:
            wanted = _wanted(texts, source, claim.words, context)
            evidence = _evidence(source, allowed, wanted, unit_rows(vector[None])[0], limits)
        similarity = cosine(encoding_a.shares[evidence].sum(axis=0), vector)
        passages.append(Passage(evidence, claim.words, similarity, context))
    return passages


def _wanted(
    texts: ParsedPair, source: IndexedSource, claim: list[int], context: list[int]
) -> dict[SearchTerm, float]:
    """Return the share of the claim that each term stands for, for those that the source has."""
    stems, pairs = terms(texts.b, claim)
    context_stems, _ = terms(texts.b, context)
    weight_of_context = _WEIGHT_OF_CONTEXT
    if len(stems) < _FULL_CLAIM:
        context_stems |= {stem(word) for word in re.findall(r"\w+", texts.question.lower())}
        weight_of_context = 1.0
    wanted = _term_weights(source, sorted(context_stems), weight_of_context)
    wanted |= _term_weights(source, sorted(stems), 1.0)
    wanted |= _term_weights(source, sorted(pairs), WEIGHT_OF_PAIRS)

    for position in claim:
        word_stems, _ = terms(texts.b, [position])
        for missing in word_stems - source.holders.keys():
            for near in _near_stems(texts, position):
                wanted.setdefault(near, _WEIGHT_OF_A_NEAR_WORD * wanted[missing])
    return {term: share for term, share in wanted.items() if term in source.holders}


def _term_weights(
    source: IndexedSource, sought: Sequence[SearchTerm], total: float
) -> dict[SearchTerm, float]:
    """Return a total weight shared out among terms. One that is rare in the source gets more."""
    counts = np.array([len(source.holders.get(term, ())) or 1 for term in sought])
    weights = np.log(2 + len(source.sentences) / counts)
    return dict(zip(sought, total * weights / weights.sum(), strict=True))


def _near_stems(texts: ParsedPair, position: int) -> set[str]:
    """Return the stem of the source's word that is nearest to a word of B, if it is near enough."""
    encoding_a, encoding_b = texts.encodings
    cosines = encoding_a.words @ encoding_b.words[position]
    if cosines.max() < _NEAR:
        return set()
    stems, _ = terms(texts.a, [int(cosines.argmax())])
    return stems


def _evidence(
    source: IndexedSource,
    allowed: set[int],
    wanted: dict[SearchTerm, float],
    vector: np.ndarray,
    limits: EvidenceLimits,
) -> list[int]:
    """Return the words of the sentences that add most of what is wanted, chosen greedily."""
    lengths = np.array([len(sentence.words) for sentence in source.sentences])
    is_barred = np.array([allowed.isdisjoint(sentence.words) for sentence in source.sentences])
    cosines = (source.vectors @ vector).clip(0)
    evidence: set[int] = set()
    chosen: list[int] = []
    while len(chosen) < limits.sentences:
        # Likeness in meaning counts for less with each sentence that is already chosen.
        gains = _WEIGHT_OF_MEANING * cosines**2 / (1 + len(chosen)) ** 0.5
        for term, share in wanted.items():
            gains[source.holders[term]] += share
        is_too_long = lengths > limits.words - len(evidence)
        gains[is_barred | is_too_long] = -1
        gains[chosen] = -1
        best = int(gains.argmax())
        if chosen and gains[best] < limits.least_gain:
            break
        chosen.append(best)
        evidence.update(source.sentences[best].words, source.sentences[best].context)
        wanted = {term: share for term, share in wanted.items() if best not in source.holders[term]}

    for words in _preceding(source, chosen):
        if len(evidence.union(words)) <= limits.words:
            evidence.update(words)
    return sorted(evidence & allowed)


def _preceding(source: IndexedSource, chosen: list[int]) -> list[list[int]]:
    """Return the antecedents of the chosen sentences, and the two sentences before the best one.

    They tell who "he" or "the firm" is, and may deny all that follows.
    """
    antecedents = [source.sentences[number].antecedent for number in chosen]
    before_the_best = source.sentences[max(chosen[0] - 2, 0) : chosen[0]]
    return antecedents + [sentence.words for sentence in reversed(before_the_best)]
