"""chrF (Popović 2015) and the word error rate, from counts that are made once for each row.

The figures are those of sacreBLEU and jiwer with their default settings. sacreBLEU counts one row
at a time. Counting the n-grams of many rows at once is about four times as fast.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from semsim.workflows.metrics import Metric

ORDERS = 6  # the longest character n-grams, as in sacreBLEU
BETA = 2  # how much more recall weighs than precision, as in sacreBLEU
_CHARACTERS_AT_ONCE = 50_000  # so that the arrays stay in the processor's cache
_CODE_POINTS = 0x110000

# A row's counts: three for each order of n-grams, and two of words.
_IN_OUTPUT = slice(0, ORDERS)
_IN_REFERENCE = slice(ORDERS, 2 * ORDERS)
_SHARED = slice(2 * ORDERS, 3 * ORDERS)
_EDITS = 3 * ORDERS
_WORDS = _EDITS + 1
_WIDTH = _WORDS + 1

RowTexts = tuple[int, Sequence[str], str]
"""A row's number, its references, of which none is blank, and its output."""


def count(rows: Iterable[RowTexts], size: int) -> np.ndarray:
    """Return the counts of each row against its best reference; zeros for a row not given."""
    counts = np.zeros((size, _WIDTH), np.int32)
    for block in _blocks(rows):
        pairs = [(text, output) for _, references, output in block for text in references]
        of_pairs = np.hstack([_ngram_counts(pairs), [_word_counts(*pair) for pair in pairs]])
        scores = chrf(of_pairs)
        rates = error_rate(of_pairs)
        first = 0
        for number, references, _ in block:
            rivals = slice(first, first + len(references))
            counts[number, :_EDITS] = of_pairs[first + scores[rivals].argmax(), :_EDITS]
            counts[number, _EDITS:] = of_pairs[first + rates[rivals].argmin(), _EDITS:]
            first = rivals.stop
    return counts


def chrf(counts: np.ndarray) -> np.ndarray:
    """Return chrF, from 0 to 100, for each line of counts; NaN for a line of zeros."""
    in_output, in_reference = counts[:, _IN_OUTPUT], counts[:, _IN_REFERENCE]
    orders = np.maximum(((in_output > 0) & (in_reference > 0)).sum(1), 1)
    precision = (counts[:, _SHARED] / np.maximum(in_output, 1)).sum(1) / orders
    recall = (counts[:, _SHARED] / np.maximum(in_reference, 1)).sum(1) / orders
    weighted = np.where(recall > 0, BETA**2 * precision + recall, 1)
    scores = 100 * (1 + BETA**2) * precision * recall / weighted
    return np.where(counts[:, _WORDS] > 0, scores, np.nan)


def error_rate(counts: np.ndarray) -> np.ndarray:
    """Return the edits for each word of the reference; NaN for a line of zeros."""
    return counts[:, _EDITS] / np.where(counts[:, _WORDS] > 0, counts[:, _WORDS], np.nan)


def corpus_metrics(counts: np.ndarray) -> dict[str, Metric]:
    """Return both figures for the rows as one corpus, which is not the mean over the rows."""
    values = counts.astype(float)
    return {
        "chrf": lambda drawn: chrf(drawn.T @ values),
        "wer": lambda drawn: error_rate(drawn.T @ values),
    }


def _blocks(rows: Iterable[RowTexts]) -> Iterator[list[RowTexts]]:
    block: list[RowTexts] = []
    size = 0
    for number, references, output in rows:
        block.append((number, references, output))
        size += sum(len(reference) + len(output) for reference in references)
        if size >= _CHARACTERS_AT_ONCE:
            yield block
            block, size = [], 0
    if block:
        yield block


def _word_counts(reference: str, output: str) -> tuple[int, int]:
    words = reference.split()
    return Levenshtein.distance(words, output.split()), len(words)


def _ngram_counts(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """Return, for each reference and output, the n-grams of each and those that they share."""
    texts = ["".join(text.split()) for pair in pairs for text in pair]
    lengths = np.array([len(text) for text in texts])
    characters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    counts = np.zeros((len(pairs), _EDITS), np.int64)
    ngrams_in_texts = np.maximum(lengths[:, None] - np.arange(ORDERS), 0)
    counts[:, _IN_REFERENCE] = ngrams_in_texts[0::2]
    # An order that is longer than the reference does not count against the output.
    counts[:, _IN_OUTPUT] = np.where(ngrams_in_texts[0::2] > 0, ngrams_in_texts[1::2], 0)

    text_at = np.repeat(np.arange(len(texts)), lengths)
    ends = lengths.cumsum()[text_at]
    starts = np.arange(len(characters))
    ngrams = text_at // 2  # an id for the n-gram at each start, which only its own pair can share
    for order in range(ORDERS):
        fits = starts + order < ends[starts]
        starts = starts[fits]
        ngrams, distinct = pd.factorize(ngrams[fits] * _CODE_POINTS + characters[starts + order])
        pair_of_ngram = np.zeros(len(distinct), int)
        pair_of_ngram[ngrams] = text_at[starts] // 2
        by_side = np.bincount(2 * ngrams + text_at[starts] % 2, minlength=2 * len(distinct))
        shared = np.minimum(by_side[0::2], by_side[1::2])
        counts[:, _SHARED.start + order] = np.bincount(pair_of_ngram, shared, len(pairs))
    return counts
