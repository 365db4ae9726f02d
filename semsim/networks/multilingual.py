"""paraphrase-multilingual-MiniLM-L12-v2, with LoRA adapters, as a pipeline's encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text, Word
from semsim.core.vectors import unit_rows
from semsim.networks.manifest import Manifest
from semsim.networks.runner import Network, load_network
from semsim.networks.tokenizer import Span

_MOST_WORDS_READ_AS_ONE = 60
"""A longer text is read a sentence at a time, since the encoder was trained on short ones."""
_WINDOW_WORDS = 100
"""A longer sentence is cut into windows of this length."""
_MOST_SUBWORDS = 500
"""The longest input, which stays within the backbone's 512 positions."""
_RARE_IDS = range(200_000, 240_000)
"""Rare subwords of its vocabulary, which stand in for unknown ones."""


@dataclass(frozen=True)
class MultilingualMiniLM(Encoder):
    """The bi-encoder whose vectors are comparable across languages."""

    name = "multilingual-MiniLM-1"
    downloads = (Manifest.read("multilingual").backbone,)
    is_multilingual = True

    def network(self) -> Network:
        return load_network("multilingual")

    def load(self) -> None:
        self.network()

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        return [self._encode_one(text) for text in texts]

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        shares = [self._read(word, [(0, len(word))])[1] for word in words]
        return unit_rows(np.reshape(shares, (-1, self.network().manifest.hidden_size)))

    def _encode_one(self, text: Text) -> Encoding:
        states, shares = [], []
        for words in _windows(text):
            offset = words[0].start
            spans = [(word.start - offset, word.end - offset) for word in words]
            window_states, window_shares = self._read(text.string[offset : words[-1].end], spans)
            states.append(window_states)
            shares.append(window_shares)
        return Encoding(np.vstack(shares), unit_rows(np.vstack(states)))

    def _read(self, string: str, words: list[Span]) -> tuple[np.ndarray, np.ndarray]:
        """Return, for each word, its hidden state and its share of the text's vector."""
        network = self.network()
        tokenizer = network.tokenizer
        ids, spans = tokenizer.encode_without_unknowns(string, _RARE_IDS)
        states, shares = [], []
        for first in range(0, len(ids), _MOST_SUBWORDS):
            chunk = ids[first : first + _MOST_SUBWORDS]
            chunk_states, chunk_shares = network.run([tokenizer.start, *chunk, tokenizer.end])
            states.append(chunk_states)
            shares.append(chunk_shares)
        pool = pooling(spans, words)
        return pool @ np.vstack(states), pool @ np.vstack(shares)


def pooling(subwords: Sequence[Span], words: Sequence[Span]) -> np.ndarray:
    """Return a words × subwords matrix, which shares each subword among the words it overlaps."""
    subword_starts, subword_ends = np.reshape(subwords, (-1, 2)).T
    word_starts, word_ends = np.array(words).T
    overlap_starts = np.maximum.outer(word_starts, subword_starts)
    overlap_ends = np.minimum.outer(word_ends, subword_ends)
    overlaps = (overlap_ends > overlap_starts).astype(np.float32)
    return overlaps / overlaps.sum(axis=0).clip(1)


def _windows(text: Text) -> Iterator[Sequence[Word]]:
    """Yield the text in runs of words that are short enough for the encoder."""
    if len(text.words) > _MOST_WORDS_READ_AS_ONE:
        runs = [tuple(words) for _, words in groupby(text.words, lambda word: word.sentence)]
    else:
        runs = [text.words]
    for words in runs:
        for first in range(0, len(words), _WINDOW_WORDS):
            yield words[first : first + _WINDOW_WORDS]
