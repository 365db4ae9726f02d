"""Each word's vector in its context, from the encoder."""

import weakref
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from semsim.core.text import Text
from semsim.encoders.minilm import DIMENSIONS, encoder
from semsim.lang.en.vectors import unit_rows

_READ_AS_ONE = 96
"""Longer texts are read a sentence at a time: the encoder was trained on short ones."""
_RARE_PIECES = range(20_000, 29_000)


@dataclass(frozen=True, eq=False)
class Encoding:
    shares: np.ndarray
    """A row for each word. Their sum points the way of the text's mean-pooled vector."""
    words: np.ndarray
    """A unit vector for each word."""

    @cached_property
    def whole(self) -> np.ndarray:
        return self.shares.sum(axis=0, dtype=float)


_encodings: weakref.WeakKeyDictionary[Text, Encoding] = weakref.WeakKeyDictionary()


def encoding(text: Text) -> Encoding:
    if text not in _encodings:
        encode([text])
    return _encodings[text]


def excerpt(text: Text, positions: Sequence[int]) -> Text:
    """A part of a text that keeps the vectors that its words have in the whole."""
    part, whole = text.part(positions), encoding(text)
    if part is not text:
        _encodings[part] = Encoding(whole.shares[positions], whole.words[positions])
    return part


def encode(texts: Sequence[Text]) -> None:
    """Encode texts in one batch. Each result lives as long as its text."""
    texts = [text for text in dict.fromkeys(texts) if text not in _encodings]
    windows = [list(_windows(text)) for text in texts]
    states = iter(encoder().encode([ids for listed in windows for ids, _ in listed]))
    for text, listed in zip(texts, windows, strict=True):
        own = np.zeros((len(text.words), DIMENSIONS), np.float32)
        shares = np.zeros_like(own)
        for _, owners in listed:
            vectors = next(states)
            starts = np.flatnonzero(np.diff(owners, prepend=-1))
            sums = np.add.reduceat(vectors[1:-1], starts)
            own[owners[starts]] += sums
            # The two markers belong to no word, so all words share them equally.
            shares[owners[starts]] += sums + (vectors[0] + vectors[-1]) / len(starts)
        _encodings[text] = Encoding(shares, unit_rows(own))


def _windows(text: Text) -> Iterator[tuple[list[int], np.ndarray]]:
    """Runs of word pieces that the encoder can take, with the word that each piece is in."""
    ids, owners = _pieces(text)
    cuts = [0, len(ids)]
    if len(ids) > _READ_AS_ONE:
        sentences = np.array([word.sentence for word in text.words])[owners]
        cuts = [0, *(np.flatnonzero(np.diff(sentences)) + 1), len(ids)]
    for start, end in pairwise(cuts):
        for first in range(start, end, _READ_AS_ONE + 32):
            last = min(end, first + _READ_AS_ONE + 32)
            yield ids[first:last], owners[first:last]


def _pieces(text: Text) -> tuple[list[int], np.ndarray]:
    model = encoder()
    found = model.tokenizer.encode(text.string.replace("’", "'"), add_special_tokens=False)
    spans = found.offsets or [(0, len(text.string))]
    # One [UNK] for all would make any two emoji, or Chinese texts, look the same.
    ids = [
        _stand_in(text.string[start:end]) if piece == model.unknown else piece
        for piece, (start, end) in zip(found.ids or [model.unknown], spans, strict=True)
    ]
    starts = [word.start for word in text.words]
    owners = (np.searchsorted(starts, [end - 1 for _, end in spans], "right") - 1).clip(0)
    for position, meant in (text.respelt or {}).items():
        first, last = np.searchsorted(owners, [position, position + 1])
        ids[first:last] = pieces = model.pieces(meant)
        owners = np.r_[owners[:first], np.full(len(pieces), position), owners[last:]]
    return ids, owners


def _stand_in(unknown: str) -> int:
    return _RARE_PIECES[zlib.crc32(unknown.encode()) % len(_RARE_PIECES)]
