"""Finds the sentences of a source that bear on each sentence of a text that draws on it."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from semsim.core.overlap import LONGEST_SENTENCE, WEIGHT_OF_PAIRS, Term, all_terms, sentences, terms
from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.core.text_pair import Preprocessor, TextPair
from semsim.core.vectors import cosine, unit_rows
from semsim.runtime.caching import remembered

MOST_WORDS_OF_EVIDENCE, _MOST_SENTENCES = 140, 5
_SHORTEST_CLAIM = 3
_WEIGHT_OF_MEANING, _LEAST_GAIN = 0.45, 0.06


def claims(text: Text) -> list[list[int]]:
    """A scrap, such as the number of an item or a stray quotation mark, joins its neighbour."""

    def is_scrap(positions: list[int]) -> bool:
        words = [text.words[k] for k in positions]
        return len(words) < _SHORTEST_CLAIM and not any(word.form.isalpha() for word in words)

    found: list[list[int]] = []
    for sentence in sentences(text):
        first = text.words[sentence[0]]
        opens_a_line = found and "\n" in text.string[text.words[found[-1][-1]].end : first.start]
        is_joined = found and (is_scrap(found[-1]) or (is_scrap(sentence) and not opens_a_line))
        if is_joined and len(found[-1]) < LONGEST_SENTENCE:
            found[-1] += sentence
        else:
            found.append(sentence)
    return found


@dataclass(frozen=True)
class Source:
    sentences: list[list[int]]
    vectors: np.ndarray
    holders: dict[Term, list[int]]
    """The numbers of the sentences that have each term."""


@remembered
def indexed(text: Text, pipeline: Preprocessor) -> Source:
    listed, (encoding,) = sentences(text), pipeline.encode([text])
    holders: dict[Term, list[int]] = defaultdict(list)
    for number, positions in enumerate(listed):
        for term in all_terms(text, positions):
            holders[term].append(number)
    vectors = unit_rows(np.array([encoding.shares[own].sum(axis=0) for own in listed]))
    return Source(listed, vectors, dict(holders))


def with_evidence(pair: TextPair, is_read_whole: bool = False) -> list[Passage]:
    """A passage for each sentence of B. Two may share sentences of A, and some are in none."""
    source, (of_a, of_b) = indexed(pair.a, pair.pipeline), pair.encodings
    is_short = len(pair.a.words) <= MOST_WORDS_OF_EVIDENCE / (1 if is_read_whole else 2)
    is_one_claim = is_read_whole and len(pair.b.words) <= LONGEST_SENTENCE / 2
    passages = []
    for claim in [list(range(len(pair.b.words)))] if is_one_claim else claims(pair.b):
        vector = of_b.shares[claim].sum(axis=0)
        chosen = (
            range(len(source.sentences))
            if is_short
            else _evidence(source, _wanted(pair, source, claim), unit_rows(vector[None])[0])
        )
        evidence = [position for number in sorted(chosen) for position in source.sentences[number]]
        passages.append(Passage(evidence, claim, cosine(of_a.shares[evidence].sum(axis=0), vector)))
    return passages


def _wanted(pair: TextPair, source: Source, claim: list[int]) -> dict[Term, float]:
    """The share of the claim that each of its terms stands for. Rare terms stand for more."""
    wanted: dict[Term, float] = {}
    stems, pairs = terms(pair.b, claim)
    for own, whole in ((sorted(stems), 1.0), (sorted(pairs), WEIGHT_OF_PAIRS)):
        counts = np.array([len(source.holders.get(term, "")) or 1 for term in own])
        weights = np.log(2 + len(source.sentences) / counts)
        wanted |= dict(zip(own, whole * weights / weights.sum(), strict=True))
    return {term: share for term, share in wanted.items() if term in source.holders}


def _evidence(source: Source, wanted: dict[Term, float], vector: np.ndarray) -> list[int]:
    """Greedily, the sentences that add most of what is still wanted, as far as there is room."""
    lengths = np.array([len(sentence) for sentence in source.sentences])
    meaning, room = (source.vectors @ vector).clip(0), MOST_WORDS_OF_EVIDENCE
    chosen: list[int] = []
    while len(chosen) < _MOST_SENTENCES:
        gains = _WEIGHT_OF_MEANING * meaning**2 / (1 + len(chosen)) ** 0.5
        for term, share in wanted.items():
            gains[source.holders[term]] += share
        gains[chosen] = gains[lengths > room] = -1
        best = int(gains.argmax())
        if chosen and gains[best] < _LEAST_GAIN:
            break
        chosen.append(best)
        room -= lengths[best]
        wanted = {t: share for t, share in wanted.items() if best not in source.holders[t]}
    before = chosen[0] - 1  # it often tells who "he" or "the firm" is
    has_room = before >= 0 and before not in chosen and lengths[before] <= room
    return [*chosen, before] if has_room else chosen
