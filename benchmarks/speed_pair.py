"""What benchmarks.speed times inside a warm process. Prints seconds as JSON."""

import json
import random
import string
import sys
import time
from collections.abc import Callable
from statistics import median

import semsim
from benchmarks import peers
from benchmarks.speed import sample
from semsim.core.checks import MAX_CHARACTERS


def _timed(function: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def warm(model: str) -> list[float]:
    floor = peers.load_floor()
    times = [
        (_timed(lambda p: semsim.compare(p[0], p[1], model).to_dict(), pair), _timed(floor, [pair]))
        for pair in sample(220, seed=2)
    ]
    return [median(own) for own in zip(*times[20:], strict=True)]


def at_the_limit(model: str) -> dict[str, float]:
    def prose(seed: int) -> list[str]:
        return [" ".join(side)[:MAX_CHARACTERS] for side in zip(*sample(500, seed), strict=True)]

    def repeated(*units: str) -> list[str]:
        return [unit * (MAX_CHARACTERS // len(unit)) for unit in units]

    letters = random.Random(0).choices(string.ascii_lowercase, k=2 * MAX_CHARACTERS)
    cases = {
        "prose": prose(3),
        "one word repeated": repeated("the ", "they "),
        "one letter repeated": repeated("a ", "b "),
        "prose without spaces": [text.replace(" ", "") for text in prose(4)],
        "random letters": ["".join(letters[side::2]) for side in (0, 1)],
        "punctuation": repeated("!?", ",;("),
    }
    pairs, size = [], 0
    for a, b in sample(1000, seed=5):
        if (size := size + len(a) + len(b)) <= 2 * MAX_CHARACTERS:
            pairs.append((a, b))
    semsim.score(sample(100, seed=6), model, jobs=1)
    usual = {"sentence pairs": _timed(semsim.score, pairs, model, jobs=1)}
    return usual | {name: _timed(semsim.compare, *texts, model) for name, texts in cases.items()}


if __name__ == "__main__":
    print(json.dumps(warm(sys.argv[2]) if sys.argv[1] == "warm" else at_the_limit(sys.argv[1])))
