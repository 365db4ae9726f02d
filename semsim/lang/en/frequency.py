"""How common each word is in general English."""

import math

import numpy as np

from semsim import resources
from semsim.runtime.caching import load_once

FILE = resources.PACKAGE_DATA / "frequencies.npz"

_UNSEEN = 3e-7


@load_once
def shares() -> dict[str, float]:
    """Each lower-cased word's share of running text, commonest first."""
    with np.load(FILE) as arrays:
        words = arrays["words"].tobytes().decode().split("\n")
        return dict(zip(words, (arrays["counts"] / arrays["total"]).tolist(), strict=True))


def share(word: str) -> float:
    return shares().get(word, _UNSEEN)


def rarity(word: str) -> float:
    """From near 0 for 'the' to 1 for a word never seen, on a logarithmic scale."""
    return 1 - math.log(share(word) / _UNSEEN) / math.log(0.1 / _UNSEEN)
