"""The two texts of a passage, each with its language and its view of the other."""

from functools import lru_cache
from typing import cast

import numpy as np

from semsim.core.pair import Pair
from semsim.core.parts import Encoder
from semsim.core.text import Word
from semsim.lang.common.language import Listed
from semsim.lang.en.rules.correspondence import Side, face


class LanguageSide(Side):
    other: "LanguageSide"
    language: Listed
    encoder: Encoder
    shares: np.ndarray
    link_weights: np.ndarray
    """Of each word's strongest link, whether or not that was chosen."""

    def alike(self, own: Word, theirs: Word) -> float:
        """Out of context, where the words around them cannot make two words look the same."""
        return float(_alone(self.encoder, own.form) @ _alone(self.encoder, theirs.form))

    def are_linked(self, own: Word, theirs: Word) -> bool:
        return theirs.position in self.linked.get(own.position, ())


@lru_cache(maxsize=30_000)
def _alone(encoder: Encoder, form: str) -> np.ndarray:
    return encoder.encode_alone([form])[0]


def sides_of(pair: Pair) -> tuple[LanguageSide, LanguageSide]:
    sides = face(pair, LanguageSide)
    own = pair.pipeline.languages, pair.encodings, pair.word_links.strongest()
    for side, language, encoding, weights in zip(sides, *own, strict=True):
        side.language, side.encoder = cast(Listed, language), pair.pipeline.encoder
        side.shares, side.link_weights = encoding.shares, weights
    return sides
