"""The encoders that have cross-encoders, and which networks those are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text
from semsim.networks.manifest import Manifest
from semsim.networks.minilm import MiniLM
from semsim.networks.multilingual import MultilingualMiniLM
from semsim.networks.prepared import prepared_graph
from semsim.networks.runner import load_network
from semsim.networks.tokenizer import SubwordTokenizer


@dataclass(frozen=True)
class Reader(Encoder):
    """A bi-encoder for each text by itself, and cross-encoders for the two together."""

    bi_encoder: ClassVar[Encoder] = MiniLM()
    networks: ClassVar[tuple[str, ...]]
    """The names of its cross-encoders, which share a vocabulary. The last has the final word."""

    @property
    def tokenizer(self) -> SubwordTokenizer:
        return load_network(self.networks[0]).tokenizer

    def prepare(self) -> None:
        for name in self.networks:
            prepared_graph(name)

    def load(self) -> None:
        self.bi_encoder.load()
        self.tokenizer  # noqa: B018 (it is loaded at its first use)
        for name in self.networks:
            load_network(name)

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        return self.bi_encoder.encode(texts)

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        return self.bi_encoder.encode_alone(words)


def _backbones(networks: Sequence[str]) -> list[str]:
    return [Manifest.read(name).backbone for name in networks]


@dataclass(frozen=True)
class SmallReader(Reader):
    """The reader of `--fast`, which is distilled from the large one."""

    name = "small-reader-1"
    networks = ("small_reader",)
    downloads = (*MiniLM.downloads, *_backbones(networks))


@dataclass(frozen=True)
class LargeReader(Reader):
    """A cascade: the small network reads first, and the large one rereads all but clear cases.

    `training/cascade.py` fits the thresholds. Without them, the large network reads alone.
    """

    name = "large-reader-1"
    networks = (*SmallReader.networks, "reader")
    downloads = (*MiniLM.downloads, *_backbones(networks))

    clearly_right: float | None = None
    """The small network's logit of a failure, below which its reading stands."""
    least_entailment: float = 0.0
    """It stands only if that network also gives this probability that A entails B."""
    clearly_apart: float | None = None
    """The distance between the texts by the small network, above which its reading stands."""
    highest_cosine: float | None = None
    """Texts whose embeddings are closer than this are hardly ever apart, and skip the small one."""

    @property
    def is_a_cascade(self) -> bool:
        return self.clearly_right is not None or self.clearly_apart is not None

    def is_clear(self, wrong_logit: float, entailment: float, distance: float) -> bool:
        """Return whether these outputs of the small network need no second reading."""
        if self.clearly_right is not None and wrong_logit < self.clearly_right:
            return entailment >= self.least_entailment
        return self.clearly_apart is not None and distance > self.clearly_apart


@dataclass(frozen=True)
class MultilingualReader(Reader):
    """The reader for other languages than English, and for two different languages."""

    name = "multilingual-reader-2"
    networks = ("multilingual_reader",)
    bi_encoder = MultilingualMiniLM()
    is_multilingual = True
    downloads = (*MultilingualMiniLM.downloads, *_backbones(networks))
