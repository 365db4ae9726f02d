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
from benchmarks.workloads import longest_prose, sample
from corpora import source_sets
from semsim.core.checks import MAX_CHARACTERS

# Rounds that warm the process up and are not counted, and rounds that are.
_WARM_UP_ROUNDS = 20
_COUNTED_ROUNDS = 200


def _timed(function: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def _explained(a: str, b: str, model: str) -> object:
    return semsim.compare(a, b, model).to_dict()


def warm(*models: str) -> list[float]:
    """Return the median seconds for a pair under each model, and then under the floor.

    No pair is used twice, since parses are remembered.
    """
    floor = peers.load_floor()
    round_count = _WARM_UP_ROUNDS + _COUNTED_ROUNDS
    pairs = iter(sample(round_count * (len(models) + 1), seed=2))
    rounds = []
    for _ in range(round_count):
        seconds = [_timed(_explained, *next(pairs), name) for name in models]
        seconds.append(_timed(floor, [next(pairs)]))
        rounds.append(seconds)
    return [median(seconds) for seconds in zip(*rounds[_WARM_UP_ROUNDS:], strict=True)]


def sources() -> dict[str, float]:
    """Return, for each length, the median seconds of three sources that were not read before."""
    rows = source_sets.qags("cnndm") + source_sets.qags("xsum")
    words = iter(" ".join(row.article for row in rows * 4).split())
    summary = " ".join(rows[0].sentences[:3])
    _explained(rows[-1].article, summary, "support")  # loads the networks
    medians = {}
    for length in (800, 3200, 32_000):
        texts = [" ".join(islice(words, length)) for _ in range(3)]
        seconds = [_timed(_explained, source, summary, "support") for source in texts]
        medians[f"{length:,} words"] = median(seconds)
    return medians


def at_the_limit(model: str) -> dict[str, float]:
    """Return the seconds for as many characters in sentence pairs, and for each longest pair."""
    longest_pairs = _longest_pairs()
    sentence_pairs = _sentence_pairs_of(2 * MAX_CHARACTERS)
    semsim.score(sample(100, seed=6), model, jobs=1)  # loads the model
    seconds = {"sentence pairs": _timed(semsim.score, sentence_pairs, model, jobs=1)}
    for title, (a, b) in longest_pairs.items():
        seconds[title] = _timed(semsim.compare, a, b, model)
    return seconds


def _longest_pairs() -> dict[str, tuple[str, str]]:
    """Return pairs that are as long as semsim allows: prose, and texts that could be slow."""

    def repeated(unit: str) -> str:
        return unit * (MAX_CHARACTERS // len(unit))

    a, b = longest_prose(seed=4)
    letters = "".join(random.Random(0).choices(string.ascii_lowercase, k=2 * MAX_CHARACTERS))
    return {
        "prose": longest_prose(seed=3),
        "one word repeated": (repeated("the "), repeated("they ")),
        "one letter repeated": (repeated("a "), repeated("b ")),
        "prose without spaces": (a.replace(" ", ""), b.replace(" ", "")),
        "random letters": (letters[0::2], letters[1::2]),
        "punctuation": (repeated("!?"), repeated(",;(")),
    }


def _sentence_pairs_of(characters: int) -> list[tuple[str, str]]:
    """Return as many sentence pairs as fit into that many characters."""
    pairs = []
    size = 0
    for a, b in sample(1000, seed=5):
        size += len(a) + len(b)
        if size > characters:
            break
        pairs.append((a, b))
    return pairs


if __name__ == "__main__":
    task, *arguments = sys.argv[1:]
    tasks: dict[str, Callable[..., object]] = {
        "warm": warm,
        "sources": sources,
        "limit": at_the_limit,
    }
    print(json.dumps(tasks[task](*arguments)))
