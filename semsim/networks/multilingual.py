"""paraphrase-multilingual-MiniLM-L12-v2, with semsim's changes, as a pipeline's encoder."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text, Word
from semsim.core.vectors import unit_rows
from semsim.networks.multilingual_network import UNKNOWN, WIDTH, MultilingualNetwork, pooling
from semsim.resources.catalogue import MULTILINGUAL_ENCODER
from semsim.runtime.caching import load_once

_READ_AS_ONE, _MOST_WORDS = 60, 100
"""Texts of more words are read a sentence at a time: the encoder was trained on short ones."""
_MOST_PIECES = 500
_RARE_PIECES = range(200_000, 240_000)


@dataclass(frozen=True)
class MultilingualMiniLM(Encoder):
    name = "multilingual-MiniLM-1"
    downloads = (MULTILINGUAL_ENCODER.name,)
    is_multilingual = True

    @load_once
    def network(self) -> MultilingualNetwork:
        return MultilingualNetwork()

    def load(self) -> None:
        self.network()

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        encodings = []
        for text in texts:
            read = []
            for words in _windows(text):
                offset = words[0].start
                spans = [(word.start - offset, word.end - offset) for word in words]
                read.append(self._read(text.string[offset : words[-1].end], spans))
            states, shares = map(np.vstack, zip(*read, strict=True))
            encodings.append(Encoding(shares, unit_rows(states)))
        return encodings

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        shares = [self._read(word, [(0, len(word))])[1] for word in words]
        return unit_rows(np.reshape(shares, (-1, WIDTH)))

    def _read(self, string: str, words: list[tuple[int, int]]) -> tuple[np.ndarray, np.ndarray]:
        """For each of the words' spans, its state and its share."""
        found = self.network().tokenizer.encode(string, add_special_tokens=False)
        spans = found.offsets or [(0, len(string))]
        # One piece for all that is unknown would make any two rare signs look the same.
        pieces = [
            _stand_in(string[start:end]) if piece == UNKNOWN else piece
            for piece, (start, end) in zip(found.ids or [UNKNOWN], spans, strict=True)
        ]
        runs = (pieces[k : k + _MOST_PIECES] for k in range(0, len(pieces), _MOST_PIECES))
        states, shares = map(np.vstack, zip(*map(self.network().encode, runs), strict=True))
        pool = pooling(spans, words)
        return pool @ states, pool @ shares


def _windows(text: Text) -> Iterator[Sequence[Word]]:
    is_long = len(text.words) > _READ_AS_ONE
    for _, own in groupby(text.words, lambda word: is_long and word.sentence):
        words = list(own)
        yield from (words[k : k + _MOST_WORDS] for k in range(0, len(words), _MOST_WORDS))


def _stand_in(unknown: str) -> int:
    return _RARE_PIECES[zlib.crc32(unknown.encode()) % len(_RARE_PIECES)]
