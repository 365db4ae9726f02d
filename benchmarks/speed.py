"""Speed and memory, into docs/speed.md: python -m benchmarks.speed [TABLE ...]

Every command is a whole process with an empty cache. `peers` needs the `benchmarks` extra.
"""

import argparse
import json
import os
import random
import string
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks import datasets, peers
from benchmarks.figures import publish
from benchmarks.serving import home_with_resources
from semsim import resources

# Where PyTorch is installed, spaCy imports it too, which would slow semsim and the floor alike.
PEERS_PYTHON = os.environ.get("PEERS_PYTHON", sys.executable)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: str


def sample(count: int, seed: int = 0) -> list[tuple[str, str]]:
    return random.Random(seed).sample((datasets.stsb("train") + datasets.stsb("dev")).pairs, count)


def endless(count: int) -> list[tuple[str, str]]:
    """Pairs that each have a word of their own, so that no text recurs and the vocabulary grows."""
    pick, pairs = random.Random(0), sample(5000)
    names = ("".join(pick.choices(string.ascii_lowercase, k=7)).title() for _ in range(count))
    return [(f"{n}: {a}", f"{n}: {b}") for n in names for a, b in [pick.choice(pairs)]]


def write(name: str, pairs: peers.Pairs) -> Path:
    path = resources.home() / f"{name}.tsv"
    path.write_text("text_a\ttext_b\n" + "".join(f"{a}\t{b}\n" for a, b in pairs), "utf-8")
    return path


def measure(
    *arguments: object, python: str = sys.executable, keep_cache: bool = False, **options: object
) -> Run:
    if not keep_cache:
        (resources.home() / "cache" / "results.sqlite").unlink(missing_ok=True)
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [python, *map(str, arguments)], stdout=output, stderr=errors, **options
        )
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, *(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.2)
                break
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            raise SystemExit(f"{arguments} failed:\n{errors.read().decode()}")
        return Run(seconds, peak / 1e6, output.read().decode())


def semsim(command: str, *arguments: object, keep_cache: bool = False) -> Run:
    """With `contextual`, unless the arguments name another model."""
    return measure(
        "-m", "semsim", command, "--model", "contextual", *arguments, keep_cache=keep_cache
    )


def reader() -> None:
    file = write("pairs", sample(2000))
    runs = {
        "`reader`": semsim("score", file, "--model", "reader"),
        "`contextual`": semsim("score", file),
        "BERTScore, `roberta-base`": measure(
            "-m", "benchmarks.peers", "bertscore", file, python=PEERS_PYTHON
        ),
    }
    _table("reader", "2,000 pairs", runs)
    warm = json.loads(measure("-m", "benchmarks.speed_pair", "warm", "reader").output)[0]
    publish(
        "speed.md",
        "warm",
        ["`reader`", "seconds"],
        [["Warm `semsim.compare(…).to_dict()`, median", f"{warm:.3f}"]],
    )


def beside_peers() -> None:
    file, few = write("pairs", sample(2000)), write("few", sample(500))

    def peer(name: str, pairs: Path = file) -> Run:
        python = sys.executable if name == "floor" else PEERS_PYTHON
        return measure("-m", "benchmarks.peers", name, pairs, python=python)

    runs = {
        "`semsim score`": semsim("score", file),
        "the same file again": semsim("score", file, keep_cache=True),
        "`--jobs 1`": semsim("score", file, "--jobs", 1),
        **{
            f"`--model {' '.join([name, *flags])}`": semsim("score", file, "--model", name, *flags)
            for name in ("semantiklue", "ukp")
            for flags in ([], ["--no-differences"])
        },
        "floor: parsing, then encoding": peer("floor"),
        "BERTScore, `roberta-base`": peer("bertscore"),
        **{name: peer(name) for name in peers.SCORERS},
    }
    _table("batch", "2,000 pairs", runs)
    aligners = {"`semsim align`": semsim("align", few), "SimAlign, argmax": peer("simalign", few)}
    _table("align", "500 pairs", aligners)


def _table(name: str, what: str, runs: dict[str, Run]) -> None:
    first = next(iter(runs.values())).seconds
    lines = [
        [title, f"{run.seconds:.1f}", f"{run.seconds / first:.2f}", f"{run.megabytes:,.0f}"]
        for title, run in runs.items()
    ]
    publish("speed.md", name, [what, "seconds", "÷ first row", "MB, largest process"], lines)


def one_pair() -> None:
    floor = ("-c", "from benchmarks.peers import load_floor; load_floor()")
    cold = [
        (semsim("compare", a, b).seconds, measure(*floor).seconds) for a, b in sample(5, seed=1)
    ]
    warm = json.loads(measure("-m", "benchmarks.speed_pair", "warm", "contextual").output)
    lines = [
        [title, f"{own:.3f}", f"{least:.3f}", f"{own / least:.2f}"]
        for title, (own, least) in {
            "Warm `semsim.compare(…).to_dict()`; parsing and encoding that pair": warm,
            "Cold `semsim compare`; importing and loading parser and encoder": [
                median(times) for times in zip(*cold, strict=True)
            ],
        }.items()
    ]
    publish("speed.md", "pair", ["semsim; its floor", "seconds", "floor", "ratio"], lines)


def more_rows() -> None:
    runs = {
        f"{count:,}": semsim(
            "score", write("rows", endless(count)), "-o", resources.home() / "o.csv"
        )
        for count in (5000, 50_000)
    }
    _table("rows", "rows", runs)


def long_texts() -> None:
    lines: list[Sequence[str]] = []
    one_core = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    # The other shipped models have the measures of `semantiklue`.
    for model in ("contextual", "semantiklue", "ukp", "ukp-run2"):
        run = measure("-m", "benchmarks.speed_pair", model, env=os.environ | one_core)
        times = json.loads(run.output)
        usual = times.pop("sentence pairs")
        ratios = [f"{seconds / usual:.1f}×" for seconds in times.values()]
        lines.append([f"`{model}`", f"{usual:.1f} s", *ratios, f"{run.megabytes:,.0f}"])
    publish("speed.md", "long", ["model", "as sentence pairs", *times, "peak MB"], lines)


TABLES = {
    "reader": reader,
    "peers": beside_peers,
    "pair": one_pair,
    "rows": more_rows,
    "long": long_texts,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEMSIM_HOME"] = str(home_with_resources(Path(home)))
        for table in parser.parse_args().tables or TABLES:
            TABLES[table]()
