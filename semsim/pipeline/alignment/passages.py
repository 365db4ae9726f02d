"""Cuts a parsed pair into passages: sentences that answer to each other, each in its context."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage, in_reading_order
from semsim.core.text import Text
from semsim.core.vectors import cosine, unit_rows
from semsim.pipeline.alignment.sentence_matching import (
    SentenceGroup,
    best_partners,
    join_leftovers,
    with_sentence,
)
from semsim.pipeline.parsing.sentences import Sentence, sentences

# These limits and weights are chosen, not fitted.
LONGEST_SHORT_TEXT = 60
"""Up to this many words a side, prose is one passage unless its sentences changed places."""
_LONGEST_PASSAGE = 130
"""In words a side. No sentence joins a passage that would grow longer."""
_LEAST_SIMILARITY = 0.35
"""The cosine above which two sentences can be partners."""
_SURELY_PAIRED = 0.7
"""The cosine above which two sentences count as evidence that the order changed."""
_LEAST_GAIN = 0.02
"""By how much a leftover sentence must improve a passage to join it."""
_CONTEXT_WEIGHT = 0.1
"""Small, since context only settles ties between sentences."""
_CONTEXT_WEIGHT_OF_A_CELL = 0.8
"""Large, since a cell is known by its row and column."""
_WEIGHT_OF_AN_ITEMS_WORDS = 0.5
"""`weight_of_words` for a list item, a cell or a heading."""


def pair_up(pair: ParsedPair, weight_of_words: float = 0.0) -> list[Passage]:
    """Return the passages of a pair, in reading order. A reasoning trace stands alone.

    `weight_of_words` favours joining a sentence that has words which its neighbour lacks.
    """
    sentences_a = _outside_traces(pair.a)
    sentences_b = _outside_traces(pair.b)
    words_a = [position for sentence in sentences_a for position in sentence.words]
    words_b = [position for sentence in sentences_b for position in sentence.words]
    have_several_sentences = min(len(sentences_a), len(sentences_b)) > 1
    longest = LONGEST_SHORT_TEXT
    if pair.pipeline.language_b and not have_several_sentences:
        longest = _LONGEST_PASSAGE  # translators often make several sentences of a long one
    is_short = max(len(words_a), len(words_b)) <= longest

    passages = []
    if not is_short or have_several_sentences:
        pairing = _SentencePairing(pair, sentences_a, sentences_b, weight_of_words, is_short)
        passages = pairing.passages()
    if is_short:
        have_blocks = _has_several_blocks(sentences_a) and _has_several_blocks(sentences_b)
        stay_apart = _changed_places(passages) or (have_blocks and _are_all_paired(passages))
        if not stay_apart:
            passages = [Passage(words_a, words_b, _similarity(pair, words_a, words_b))]

    if pair.a.trace:
        passages.append(Passage(sorted(pair.a.trace), [], 0.0))
    if pair.b.trace:
        passages.append(Passage([], sorted(pair.b.trace), 0.0))
    return in_reading_order(passages)


def as_given(
    pair: ParsedPair, partners: Sequence[tuple[Sequence[int], Sequence[int]]]
) -> list[Passage]:
    """Return a passage for each two runs of words, such as the fields of one key.

    The mark after a run joins it. Each stretch of the other words stands alone.
    """
    words: list[tuple[list[int], list[int]]] = [([], []) for _ in partners]
    for side, text in enumerate((pair.a, pair.b)):
        run_of = _run_of_each_word(text, [runs[side] for runs in partners])
        for number, stretch in groupby(range(len(text.words)), run_of.get):
            if number is None:
                number = len(words)
                words.append(([], []))
            words[number][side].extend(stretch)
    return in_reading_order(
        [Passage(a, b, _similarity(pair, a, b) if a and b else 0.0) for a, b in words if a or b]
    )


def _run_of_each_word(text: Text, runs: Sequence[Sequence[int]]) -> dict[int, int]:
    """Return the number of the first run that has each position, or that a mark follows."""
    run_of: dict[int, int] = {}
    for number, run in enumerate(runs):
        for position in run:
            run_of.setdefault(position, number)
    for word in text.words:
        if word.is_punctuation and word.position - 1 in run_of:
            run_of.setdefault(word.position, run_of[word.position - 1])
    return run_of


def _outside_traces(text: Text) -> list[Sentence]:
    return [sentence for sentence in sentences(text) if sentence.words[0] not in text.trace]


def _has_several_blocks(listed: Sequence[Sentence]) -> bool:
    return listed[0].block != listed[-1].block


def _similarity(pair: ParsedPair, a: list[int], b: list[int]) -> float:
    encoding_a, encoding_b = pair.encodings
    vector_a = encoding_a.shares[a].sum(axis=0, dtype=float)
    vector_b = encoding_b.shares[b].sum(axis=0, dtype=float)
    return cosine(vector_a, vector_b)


def _changed_places(passages: Sequence[Passage]) -> bool:
    sure = sorted(
        passage
        for passage in passages
        if passage.a and passage.b and passage.similarity > _SURELY_PAIRED
    )
    return any(first.b > second.b for first, second in pairwise(sure))


def _are_all_paired(passages: Sequence[Passage]) -> bool:
    """Return whether at most one text has sentences without a partner, and so adds to the other."""
    return all(passage.a for passage in passages) or all(passage.b for passage in passages)


class _EncodedSentences:
    """The sentences of one text, with their vectors and those of their contexts."""

    def __init__(self, pair: ParsedPair, text: Text, listed: list[Sentence], apart: bool) -> None:
        self.text = text
        self.sentences = listed
        self.numbers = range(len(listed))
        self.vectors = _sentence_vectors(pair, text, listed, apart)
        self.context_vectors = _context_vectors(listed, self.vectors)
        self.is_value = np.array(_are_values(listed))

    def words(self, numbers: Sequence[int]) -> list[int]:
        return [position for number in sorted(numbers) for position in self.sentences[number].words]

    def content_lemmas(self, numbers: Sequence[int]) -> set[str]:
        words = (self.text.words[position] for position in self.words(numbers))
        return {word.lemma for word in words if not (word.is_stop or word.is_punctuation)}

    def kind(self, number: int) -> str:
        return self.sentences[number].block.kind


class _SentencePairing:
    """Tells the sentence matcher how alike a pair's sentences are, by meaning and by context."""

    def __init__(
        self,
        pair: ParsedPair,
        sentences_a: list[Sentence],
        sentences_b: list[Sentence],
        weight_of_words: float,
        is_short: bool,
    ) -> None:
        # In a list or a short text, a word's vector says as much of its neighbours as of itself.
        apart = is_short or bool(pair.a.found_blocks or pair.b.found_blocks)
        self._a = _EncodedSentences(pair, pair.a, sentences_a, apart)
        self._b = _EncodedSentences(pair, pair.b, sentences_b, apart)
        self._weight_of_words = weight_of_words

    def passages(self) -> list[Passage]:
        a, b = self._a.numbers, self._b.numbers
        if len(a) == len(b) == 1:
            partners = [(0, 0)]
        else:
            partners = best_partners(a, b, self._similarities, _LEAST_SIMILARITY)
        partners += self._in_the_same_gap(partners)
        groups = join_leftovers(partners, a, b, self._gain, _LEAST_GAIN)
        paired_a = {number for in_a, _ in groups for number in in_a}
        paired_b = {number for _, in_b in groups for number in in_b}
        groups += [([number], []) for number in a if number not in paired_a]
        groups += [([], [number]) for number in b if number not in paired_b]
        return [self._passage(group) for group in groups]

    def _similarities(self, rows: list[int], columns: list[int]) -> np.ndarray:
        a, b = self._a, self._b
        cosines = (unit_rows(a.vectors[rows]) @ unit_rows(b.vectors[columns]).T).astype(float)
        of_contexts = a.context_vectors[rows] @ b.context_vectors[columns].T
        return np.where(
            np.outer(a.is_value[rows], b.is_value[columns]),
            cosines + _CONTEXT_WEIGHT_OF_A_CELL * (of_contexts - cosines),
            cosines * (1 + _CONTEXT_WEIGHT * of_contexts),
        )

    def _in_the_same_gap(self, partners: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Return the items and headings that stand in each other's place, however unlike."""
        partner_of = {-1: -1} | dict(partners)  # the starts of the texts are partners too
        taken = set(partner_of.values())
        added = []
        for in_a in self._a.numbers:
            if in_a in partner_of or in_a - 1 not in partner_of:
                continue
            in_b = partner_of[in_a - 1] + 1
            is_free = in_b in self._b.numbers and in_b not in taken
            if is_free and self._a.kind(in_a) == self._b.kind(in_b) != "paragraph":
                partner_of[in_a] = in_b
                taken.add(in_b)
                added.append((in_a, in_b))
        return added

    def _cosine(self, group: SentenceGroup) -> float:
        in_a, in_b = group
        return cosine(self._a.vectors[in_a].sum(axis=0), self._b.vectors[in_b].sum(axis=0))

    def _gain(self, group: SentenceGroup, side: int, sentence: int) -> float:
        """Return the rise in a group's cosine, plus a bonus for the missing words supplied."""
        this, other = (self._a, self._b) if side == 0 else (self._b, self._a)
        grown = with_sentence(group, side, sentence)
        if len(this.words(grown[side])) > _LONGEST_PASSAGE:
            return 0.0
        missing = other.content_lemmas(group[1 - side]) - this.content_lemmas(group[side])
        offered = this.content_lemmas([sentence])
        share_supplied = len(offered & missing) / len(offered) if offered else 0.0
        is_listed = this.kind(sentence) in ("item", "cell", "heading")
        weight = _WEIGHT_OF_AN_ITEMS_WORDS if is_listed else self._weight_of_words
        return self._cosine(grown) - self._cosine(group) + weight * share_supplied

    def _passage(self, group: SentenceGroup) -> Passage:
        in_a, in_b = group
        context = []
        if in_a and in_b:
            first = self._b.sentences[min(in_b)]
            context = sorted({*first.context, *first.antecedent})
        return Passage(self._a.words(in_a), self._b.words(in_b), self._cosine(group), context or ())


def _sentence_vectors(
    pair: ParsedPair, text: Text, listed: list[Sentence], apart: bool
) -> np.ndarray:
    """Return a vector for each sentence, encoded apart from the others or within its text.

    Longer sentences have longer vectors, so that a sum stands for several.
    """
    if not apart:
        (encoding,) = pair.pipeline.encode([text])
        return np.array([encoding.shares[sentence.words].sum(axis=0) for sentence in listed])
    encodings = pair.pipeline.encode([text.part(sentence.words) for sentence in listed])
    lengths = np.array([[len(sentence.words)] for sentence in listed])
    return unit_rows(np.array([encoding.whole for encoding in encodings])) * lengths


def _context_vectors(listed: list[Sentence], vectors: np.ndarray) -> np.ndarray:
    """Return a unit vector for what each sentence stands under, or zeros if it stands alone."""
    sentence_at = {
        position: number for number, sentence in enumerate(listed) for position in sentence.words
    }
    directions = unit_rows(vectors)
    sums = []
    for sentence in listed:
        positions = sentence.context + sentence.antecedent
        above = {sentence_at[position] for position in positions if position in sentence_at}
        sums.append(directions[sorted(above)].sum(axis=0))
    return unit_rows(np.array(sums))


def _are_values(listed: list[Sentence]) -> list[bool]:
    """Return which sentences are cells that name neither their row nor their column."""
    names = {position for sentence in listed for position in sentence.context}
    return [
        sentence.block.kind == "cell" and sentence.words[-1] not in names for sentence in listed
    ]
