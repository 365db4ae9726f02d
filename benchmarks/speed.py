"""Speed and memory, into docs/results.md: python -m benchmarks.speed [TABLE ...]

Every command is a whole process with an empty cache. `peers` needs the `benchmarks` extra.
"""

import csv
import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks import peers
from benchmarks.command_line import chosen_tables
from benchmarks.figures import publish
from benchmarks.serving import home_with_resources
from benchmarks.workloads import endless, replies, sample
from corpora import datasets
from semsim import resources
from semsim.runtime.environment import FAST

# Where PyTorch is installed, spaCy imports it too, which would slow semsim and the floor alike.
PEERS_PYTHON = os.environ.get("PEERS_PYTHON", sys.executable)


# Seconds between two looks at a process's memory.
_POLLING_INTERVAL = 0.2


class MeasuredRun(NamedTuple):
    """The time and memory that a command took, and what it printed."""

    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: str


def write(name: str, pairs: peers.Pairs) -> Path:
    """Write the pairs into a TSV file in the temporary home, and return its path."""
    path = resources.home() / f"{name}.tsv"
    path.write_text("text_a\ttext_b\n" + "".join(f"{a}\t{b}\n" for a, b in pairs), "utf-8")
    return path


def measure(
    *arguments: object, python: str = sys.executable, keep_cache: bool = False, **options: object
) -> MeasuredRun:
    """Run Python with these arguments as a new process, and return what that took."""
    if not keep_cache:
        (resources.home() / "cache" / "results.sqlite").unlink(missing_ok=True)
    command = [python, *map(str, arguments)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=output, stderr=errors, **options)
        status, peak_bytes = _wait_and_watch(process)
        seconds = time.perf_counter() - start
        if status:
            errors.seek(0)
            raise SystemExit(f"{arguments} failed:\n{errors.read().decode()}")
        output.seek(0)
        return MeasuredRun(seconds, peak_bytes / 1e6, output.read().decode())


def _wait_and_watch(process: psutil.Popen) -> tuple[int, int]:
    """Return a process's exit status, and the most bytes that it or a child was seen to hold."""
    peak_bytes = 0
    while True:
        with suppress(psutil.Error):  # a process may end at any time
            family = [process, *process.children(recursive=True)]
            peak_bytes = max(peak_bytes, *(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            return process.wait(_POLLING_INTERVAL), peak_bytes


def semsim(command: str, *arguments: object, keep_cache: bool = False) -> MeasuredRun:
    return measure("-m", "semsim", command, *arguments, keep_cache=keep_cache)


def _peer(name: str, file: Path) -> MeasuredRun:
    return measure("-m", "benchmarks.peers", name, file, python=PEERS_PYTHON)


def beside_peers() -> None:
    _scoring_beside_peers()
    _aligning_beside_peer()


def _scoring_beside_peers() -> None:
    file = write("pairs", sample(2000))
    runs = {
        "`semsim score`": semsim("score", file),
        "the same file again": semsim("score", file, keep_cache=True),
    }
    for flags in (
        "--jobs 1",
        "--model contextual",
        "--model semantiklue",
        "--model semantiklue --no-differences",
        "--model ukp",
        "--model ukp --no-differences",
    ):
        runs[f"`{flags}`"] = semsim("score", file, *flags.split())
    runs["BERTScore, `roberta-base`"] = _peer("bertscore", file)
    for name in peers.SCORERS:
        runs[name] = _peer(name, file)
    _table("batch", "2,000 pairs", runs)


def _aligning_beside_peer() -> None:
    file = write("few", sample(500))
    runs = {
        "`semsim align`": semsim("align", file),
        "`--model contextual`": semsim("align", file, "--model", "contextual"),
        "SimAlign, argmax": _peer("simalign", file),
    }
    _table("align", "500 pairs", runs)


def both_networks() -> None:
    """Publish the time and memory of three commands, with the large network and the small."""
    few_replies = write("replies", replies(8))
    jobs: dict[str, Sequence[object]] = {
        "`compare`, one pair": ("compare", *sample(1)[0]),
        "`score`, 500 pairs": ("score", write("few", sample(500))),
        "`score --model support`, 8 replies": ("score", few_replies, "--model", "support"),
    }
    lines = []
    for title, arguments in jobs.items():
        large = measure("-m", "semsim", *arguments, env=os.environ | {FAST: "0"})
        small = measure("-m", "semsim", *arguments, "--fast")
        seconds = [f"{run.seconds:.1f}" for run in (large, small)]
        megabytes = [f"{run.megabytes:,.0f}" for run in (large, small)]
        lines.append([title, *seconds, f"{large.seconds / small.seconds:.1f}", *megabytes])
    head = ["", "seconds", "with `--fast`", "ratio", "peak MB, largest process", "with `--fast`"]
    publish("networks", head, lines)


def support_beside_peer() -> None:
    count = 20
    file = write("replies", replies(count))
    runs = {
        "`semsim score --model support`": semsim("score", file, "--model", "support"),
        "nli-deberta-v3-base": _peer("windowed-entailment", file),
    }
    _table("support", f"{count} replies", runs)


def _table(name: str, what: str, runs: dict[str, MeasuredRun]) -> None:
    """Publish each run's time and memory, and its time relative to the first run's."""
    first = next(iter(runs.values())).seconds
    lines = [
        [title, f"{run.seconds:.1f}", f"{run.seconds / first:.2f}", f"{run.megabytes:,.0f}"]
        for title, run in runs.items()
    ]
    head = [what, "seconds", "time relative to first row", "peak MB, largest process"]
    publish(name, head, lines)


def one_pair() -> None:
    """Publish the median time for one pair, in a warm process and in a new one."""
    names = ("reader", "contextual")
    rounds = []
    for a, b in sample(5, seed=1):
        runs = [semsim("compare", a, b, "--model", name) for name in names]
        runs.append(measure("-c", "from benchmarks.peers import load_floor; load_floor()"))
        rounds.append([run.seconds for run in runs])
    cold = [median(times) for times in zip(*rounds, strict=True)]
    warm = json.loads(measure("-m", "benchmarks.speed_pair", "warm", *names).output)
    lines = [
        ["Warm `semsim.compare(…).to_dict()`", *(f"{seconds:.3f}" for seconds in warm)],
        ["Cold `semsim compare`", *(f"{seconds:.3f}" for seconds in cold)],
    ]
    publish("pair", ["seconds", *(f"`{name}`" for name in names), "floor"], lines)


def sources() -> None:
    times = json.loads(measure("-m", "benchmarks.speed_pair", "sources").output)
    lines = [[size, f"{seconds:.2f}"] for size, seconds in times.items()]
    publish("sources", ["`support`: three sentences against", "seconds"], lines)


def groups() -> None:
    """Publish what `--by` adds. The scores are cached, so the statistics are most of the time."""
    data = datasets.stsb("train")
    noise = random.Random(0)
    file = resources.home() / "groups.csv"
    with file.open("w", encoding="utf-8", newline="") as opened:
        writer = csv.writer(opened)
        writer.writerow(["text_a", "text_b", "gold", "system", "group"])
        for row, (pair, gold) in enumerate(zip(data.pairs[:5000], data.gold, strict=False)):
            writer.writerow([*pair, gold, gold + noise.gauss(0, 1), f"g{row % 500}"])
    command = ("evaluate", file, "--system", "system", "--model", "contextual")
    semsim(*command)
    runs = {
        "No groups": semsim(*command, keep_cache=True),
        "`--by`, 500 groups": semsim(*command, "--by", "group", keep_cache=True),
    }
    _table("groups", "`evaluate`, 5,000 rows", runs)


def more_rows() -> None:
    """Publish how time and memory grow with the number of rows."""
    runs = {}
    for count in (2000, 20_000):
        file = write("rows", endless(count))
        runs[f"{count:,}"] = semsim("score", file, "-o", resources.home() / "o.csv")
    _table("rows", "rows", runs)


def long_texts() -> None:
    """Publish how much longer texts at the limit take than as many characters in short pairs."""
    lines: list[Sequence[str]] = []
    one_core = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    # The other shipped models have the measures of `semantiklue`.
    for model in ("reader", "contextual", "semantiklue", "ukp", "ukp-run2"):
        run = measure("-m", "benchmarks.speed_pair", "limit", model, env=os.environ | one_core)
        times = json.loads(run.output)
        usual = times.pop("sentence pairs")
        ratios = [f"{seconds / usual:.1f}×" for seconds in times.values()]
        lines.append([f"`{model}`", f"{usual:.1f} s", *ratios, f"{run.megabytes:,.0f}"])
    publish("long", ["model", "as sentence pairs", *times, "peak MB"], lines)


TABLES = {
    "networks": both_networks,
    "peers": beside_peers,
    "support": support_beside_peer,
    "pair": one_pair,
    "sources": sources,
    "groups": groups,
    "rows": more_rows,
    "long": long_texts,
}

if __name__ == "__main__":
    tables = chosen_tables(__doc__, TABLES)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEMSIM_HOME"] = str(home_with_resources(Path(home)))
        for table in tables:
            TABLES[table]()
