"""What benchmarks.speed times inside a warm process. Prints seconds as JSON."""

import json
import random
import string
import sys
import time
from collections.abc import Callable
from itertools import islice
from statistics import median

import semsim
from benchmarks import peers
from benchmarks.speed import sample
from corpora import source_sets
from semsim.core.checks import MAX_CHARACTERS


def _timed(function: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def _explained(a: str, b: str, model: str) -> object:
    return semsim.compare(a, b, model).to_dict()


def warm(*models: str) -> list[float]:
    """For each model, then for the floor. Each has its own pairs, since parses are remembered."""
    floor, pairs = peers.load_floor(), iter(sample(220 * (len(models) + 1), seed=2))
    times = [
        [*(_timed(_explained, *next(pairs), name) for name in models), _timed(floor, [next(pairs)])]
        for _ in range(220)
    ]
    return [median(own) for own in zip(*times[20:], strict=True)]


def sources() -> dict[str, float]:
    """Medians of three sources, none of which has been read before."""
    rows = source_sets.qags("cnndm") + source_sets.qags("xsum")
    words = iter(" ".join(row.article for row in rows * 4).split())
    summary = " ".join(rows[0].sentences[:3])
    _explained(rows[-1].article, summary, "support")
    return {
        f"{count:,} words": median(
            _timed(_explained, " ".join(islice(words, count)), summary, "support") for _ in range(3)
        )
        for count in (800, 3200, 32_000)
    }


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
    task, *arguments = sys.argv[1:]
    tasks: dict[str, Callable[..., object]] = {
        "warm": warm,
        "sources": sources,
        "limit": at_the_limit,
    }
    print(json.dumps(tasks[task](*arguments)))
