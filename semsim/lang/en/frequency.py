"""How common each word is in general English."""

import math
import re
from collections import Counter
from pathlib import Path

import numpy as np

from semsim import resources
from semsim.lang.en.wordnet.database import wordnet
from semsim.runtime.caching import load_once
from semsim.runtime.files import replacing

FILE = resources.PACKAGE_DATA / "frequencies.npz"

_RAREST = 3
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


def compile_frequencies(path: Path) -> None:
    """Count the words of the Brown corpus and of WordNet's glosses."""
    from training.wordnet import nltk_corpora

    net = wordnet()
    texts = [" ".join([net.definition(s), *net.examples(s)]) for s in range(len(net))]
    for part in sorted((nltk_corpora() / "brown").glob("c[a-r][0-9][0-9]")):
        texts.append(re.sub(r"/\S+", "", part.read_text("latin-1")))
    pattern = re.compile(r"n't|'[a-z]+|[a-z]+(?=n't)|[a-z]+|\d+|[^\w\s]")
    counts = Counter(word for text in texts for word in pattern.findall(text.lower()))
    kept = {word: count for word, count in counts.most_common() if count >= _RAREST}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(
            file,
            words=np.frombuffer("\n".join(kept).encode(), np.uint8),
            counts=np.array(list(kept.values()), np.int32),
            total=counts.total(),
        )
