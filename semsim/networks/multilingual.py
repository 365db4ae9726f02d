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

_READ_AS_ONE, _MOST_WORDS = 60, 100
"""Texts of more words are read a sentence at a time: the encoder was trained on short ones."""
_MOST_SUBWORDS = 500
_RARE_IDS = range(200_000, 240_000)


@dataclass(frozen=True)
class MultilingualMiniLM(Encoder):
    name = "multilingual-MiniLM-1"
    downloads = (Manifest.read("multilingual").backbone,)
    is_multilingual = True

    def network(self) -> Network:
        return load_network("multilingual")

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
        return unit_rows(np.reshape(shares, (-1, self.network().manifest.hidden_size)))

    def _read(self, string: str, words: list[Span]) -> tuple[np.ndarray, np.ndarray]:
        """For each word, its hidden state and its share of the text's vector."""
        network, tokenizer = self.network(), self.network().tokenizer
        ids, spans = tokenizer.encode_without_unknowns(string, _RARE_IDS)
        outputs = [
            network.run([tokenizer.start, *ids[k : k + _MOST_SUBWORDS], tokenizer.end])
            for k in range(0, len(ids), _MOST_SUBWORDS)
        ]
        states, shares = map(np.vstack, zip(*outputs, strict=True))
        pool = pooling(spans, words)
        return pool @ states, pool @ shares


def pooling(subwords: Sequence[Span], words: Sequence[Span]) -> np.ndarray:
    """Words × subwords. A subword is shared by the words that it reaches into."""
    (first, last), (start, end) = np.reshape(subwords, (-1, 2)).T, np.array(words).T
    overlap = (np.minimum.outer(end, last) > np.maximum.outer(start, first)).astype(np.float32)
    return overlap / overlap.sum(axis=0).clip(1)


def _windows(text: Text) -> Iterator[Sequence[Word]]:
    is_long = len(text.words) > _READ_AS_ONE
    for _, own in groupby(text.words, lambda word: is_long and word.sentence):
        words = list(own)
        yield from (words[k : k + _MOST_WORDS] for k in range(0, len(words), _MOST_WORDS))
