"""all-MiniLM-L6-v2 as a pipeline's encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.networks.bert import Bert
from semsim.networks.tokenizer import SubwordTokenizer
from semsim.runtime.caching import load_once

DIMENSIONS = 384
_MAX_SUBWORDS = 254
"""The longest input that the encoder was made for, less its two special tokens."""
_READ_AS_ONE, _WINDOW = 96, 128
"""Texts of more subwords are read a sentence at a time: the encoder was trained on short ones."""
_RARE_IDS = range(20_000, 29_000)


@dataclass(frozen=True)
class MiniLM(Encoder):
    name = "all-MiniLM-L6-v2"
    downloads = ("encoder",)

    @load_once
    def network(self) -> Bert:
        return Bert(*self.downloads)

    def load(self) -> None:
        self.network()

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        windows = [list(_windows(self.network().tokenizer, text)) for text in texts]
        states = iter(self.network().encode([ids for listed in windows for ids, _ in listed]))
        encodings = []
        for text, listed in zip(texts, windows, strict=True):
            own = np.zeros((len(text.words), DIMENSIONS), np.float32)
            shares = np.zeros_like(own)
            for _, owners in listed:
                vectors = next(states)
                starts = np.flatnonzero(np.diff(owners, prepend=-1))
                sums = np.add.reduceat(vectors[1:-1], starts)
                own[owners[starts]] += sums
                # The special tokens belong to no word, so all words share them equally.
                shares[owners[starts]] += sums + (vectors[0] + vectors[-1]) / len(starts)
            encodings.append(Encoding(shares, unit_rows(own)))
        return encodings

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        network = self.network()
        subwords = [network.tokenizer.encode(word)[0][:_MAX_SUBWORDS] for word in words]
        known = np.array([[bool(ids) and network.tokenizer.unknown not in ids] for ids in subwords])
        means = [states.mean(axis=0) for states in network.encode(subwords)]
        return unit_rows(np.array(means)) * known


def _windows(tokenizer: SubwordTokenizer, text: Text) -> Iterator[tuple[list[int], np.ndarray]]:
    """Runs of subwords that the encoder can take, with the word that each is in."""
    ids, owners = _subwords(tokenizer, text)
    cuts = [0, len(ids)]
    if len(ids) > _READ_AS_ONE:
        sentences = np.array([word.sentence for word in text.words])[owners]
        cuts = [0, *(np.flatnonzero(np.diff(sentences)) + 1), len(ids)]
    for start, end in pairwise(cuts):
        for first in range(start, end, _WINDOW):
            last = min(end, first + _WINDOW)
            yield ids[first:last], owners[first:last]


def _subwords(tokenizer: SubwordTokenizer, text: Text) -> tuple[list[int], np.ndarray]:
    ids, spans = tokenizer.encode_without_unknowns(text.string, _RARE_IDS)
    starts = [word.start for word in text.words]
    owners = (np.searchsorted(starts, [end - 1 for _, end in spans], "right") - 1).clip(0)
    for position, meant in (text.respelt or {}).items():
        first, last = np.searchsorted(owners, [position, position + 1])
        ids[first:last] = respelt = tokenizer.encode(meant)[0]
        owners = np.r_[owners[:first], np.full(len(respelt), position), owners[last:]]
    return ids, owners
