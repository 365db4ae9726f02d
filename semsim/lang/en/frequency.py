"""How common each word is in general English."""

import math

import numpy as np

from semsim import resources
from semsim.runtime.caching import load_once

FILE = resources.PACKAGE_DATA / "frequencies.npz"

_UNSEEN = 3e-7
"""The share that is assumed for a word that the file lacks."""

_COMMONEST = 0.1
"""A round share above that of any word, at which rarity would be 0."""


@load_once
def shares() -> dict[str, float]:
    """Return each lower-cased word's share of running text, commonest first."""
    with np.load(FILE) as arrays:
        words = arrays["words"].tobytes().decode().split("\n")
        return dict(zip(words, (arrays["counts"] / arrays["total"]).tolist(), strict=True))


def share(word: str) -> float:
    """Return a lower-cased word's share of running text, which is never 0."""
    return shares().get(word, _UNSEEN)


def rarity(word: str) -> float:
    """Return a value from near 0 for 'the' to 1 for a word never seen, on a logarithmic scale."""
    return 1 - math.log(share(word) / _UNSEEN) / math.log(_COMMONEST / _UNSEEN)
