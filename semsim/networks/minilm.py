"""all-MiniLM-L6-v2 as a pipeline's encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.networks.bert import Bert
from semsim.networks.tokenizer import SubwordTokenizer
from semsim.runtime.caching import load_once

DIMENSIONS = 384
"""The encoder's hidden size."""
_MAX_SUBWORDS = 254
"""The longest input that the encoder was made for, less its two special tokens."""
_MOST_SUBWORDS_READ_AS_ONE = 96
"""A longer text is read a sentence at a time, since the encoder was trained on short ones."""
_WINDOW_SUBWORDS = 128
"""A longer sentence is cut into windows of this length."""
_RARE_IDS = range(20_000, 29_000)
"""Rare subwords of its vocabulary, which stand in for unknown ones."""


class _Window(NamedTuple):
    """A run of subwords that the encoder reads at once."""

    ids: list[int]
    owners: np.ndarray
    """For each subword, the position of the word that it is in."""


@dataclass(frozen=True)
class MiniLM(Encoder):
    """The English bi-encoder."""

    name = "all-MiniLM-L6-v2"
    downloads = ("encoder",)

    @load_once
    def network(self) -> Bert:
        return Bert(*self.downloads)

    def load(self) -> None:
        self.network()

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        network = self.network()
        windows_by_text = [list(_windows(network.tokenizer, text)) for text in texts]
        inputs = [window.ids for windows in windows_by_text for window in windows]
        outputs = iter(network.encode(inputs))
        encodings = []
        for text, windows in zip(texts, windows_by_text, strict=True):
            states = [next(outputs) for _ in windows]
            encodings.append(_pooled(len(text.words), windows, states))
        return encodings

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        network = self.network()
        subwords = [network.tokenizer.encode(word)[0][:_MAX_SUBWORDS] for word in words]
        means = [states.mean(axis=0) for states in network.encode(subwords)]
        vectors = unit_rows(np.array(means))
        for row, ids in enumerate(subwords):
            if not ids or network.tokenizer.unknown in ids:
                vectors[row] = 0
        return vectors


def _pooled(word_count: int, windows: list[_Window], states: list[np.ndarray]) -> Encoding:
    """Return a text's encoding, from the hidden states of each of its windows."""
    word_sums = np.zeros((word_count, DIMENSIONS), np.float32)
    shares = np.zeros_like(word_sums)
    for window, vectors in zip(windows, states, strict=True):
        first_subwords = np.flatnonzero(np.diff(window.owners, prepend=-1))
        positions = window.owners[first_subwords]
        sums = np.add.reduceat(vectors[1:-1], first_subwords)
        word_sums[positions] += sums
        # The special tokens belong to no word, so all words share them equally.
        shares[positions] += sums + (vectors[0] + vectors[-1]) / len(positions)
    return Encoding(shares, unit_rows(word_sums))


def _windows(tokenizer: SubwordTokenizer, text: Text) -> Iterator[_Window]:
    """Yield the text in runs of subwords that are short enough for the encoder."""
    ids, owners = _subwords(tokenizer, text)
    cuts = [0, len(ids)]
    if len(ids) > _MOST_SUBWORDS_READ_AS_ONE:
        sentences = np.array([word.sentence for word in text.words])[owners]
        sentence_starts = np.flatnonzero(np.diff(sentences)) + 1
        cuts = [0, *sentence_starts, len(ids)]
    for start, end in pairwise(cuts):
        for first in range(start, end, _WINDOW_SUBWORDS):
            last = min(end, first + _WINDOW_SUBWORDS)
            yield _Window(ids[first:last], owners[first:last])


def _subwords(tokenizer: SubwordTokenizer, text: Text) -> tuple[list[int], np.ndarray]:
    """Return the ids of a text's subwords, and the position of the word that each is in."""
    ids, spans = tokenizer.encode_without_unknowns(text.string, _RARE_IDS)
    word_starts = [word.start for word in text.words]
    last_characters = [end - 1 for _, end in spans]
    owners = (np.searchsorted(word_starts, last_characters, "right") - 1).clip(0)
    # A misspelt word is read as the word that was meant.
    for position, meant in (text.respelt or {}).items():
        first, last = np.searchsorted(owners, [position, position + 1])
        meant_ids, _ = tokenizer.encode(meant)
        ids[first:last] = meant_ids
        owners = np.concatenate([owners[:first], np.full(len(meant_ids), position), owners[last:]])
    return ids, owners
