"""Speed and memory, into docs/results.md: python -m benchmarks.speed [TABLE ...]

Every command is a whole process with an empty cache. The peers need the `benchmarks` extra.
"""

import csv
import json
import os
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks import peers
from benchmarks.command_line import chosen_tables
from benchmarks.figures import publish
from benchmarks.processes import PEERS_PYTHON, MeasuredRun, measure
from benchmarks.serving import home_with_resources
from benchmarks.workloads import endless, replies, sample
from corpora import datasets
from semsim import resources
from semsim.runtime.environment import FAST


def write(name: str, pairs: peers.Pairs) -> Path:
    """Write the pairs into a TSV file in the temporary home, and return its path."""
    path = resources.home() / f"{name}.tsv"
    path.write_text("text_a\ttext_b\n" + "".join(f"{a}\t{b}\n" for a, b in pairs), "utf-8")
    return path


def semsim(command: str, *arguments: object, keep_cache: bool = False) -> MeasuredRun:
    return measure("-m", "semsim", command, *arguments, keep_cache=keep_cache)


def _peer(name: str, file: Path) -> MeasuredRun:
    return measure("-m", "benchmarks.peers", name, file, python=PEERS_PYTHON)


def _table(name: str, what: str, runs: dict[str, MeasuredRun]) -> None:
    """Publish each run's time and memory, and its time relative to the first run's."""
    first = next(iter(runs.values())).seconds
    lines = [
        [title, f"{run.seconds:.1f}", f"{run.seconds / first:.2f}", f"{run.megabytes:,.0f}"]
        for title, run in runs.items()
    ]
    publish(name, [what, "seconds", "time relative to the first row", "peak MB"], lines)


def reader_beside_peer() -> None:
    file = write("pairs", sample(1000))
    runs = {
        "`semsim score`": semsim("score", file),
        "The same file again, from the cache": semsim("score", file, keep_cache=True),
        "stsb-roberta-large": _peer("stsb-roberta-large", file),
    }
    _table("speed-reader", "1,000 pairs", runs)


def fast_beside_peers() -> None:
    file = write("pairs", sample(2000))
    runs = {
        "`semsim score --fast`": semsim("score", file, "--fast"),
        "stsb-distilroberta-base": _peer("stsb-distilroberta-base", file),
        "stsb-distilroberta-base, unsorted": _peer("unsorted-distilroberta", file),
        "`semsim score --model contextual`": semsim("score", file, "--model", "contextual"),
        "all-MiniLM-L6-v2": _peer("all-MiniLM-L6-v2", file),
    }
    _table("speed-fast", "2,000 pairs", runs)


def support_beside_peer() -> None:
    count = 20
    file = write("replies", replies(count))
    runs = {
        "`semsim score --model support`": semsim("score", file, "--model", "support"),
        "The same with `--fast`": semsim("score", file, "--model", "support", "--fast"),
        "nli-deberta-v3-base": _peer("windowed-entailment", file),
    }
    _table("speed-support", f"{count} replies", runs)


def aligning_beside_peer() -> None:
    file = write("pairs", sample(500))
    runs = {
        "`semsim align`": semsim("align", file),
        "The same with `--fast`": semsim("align", file, "--fast"),
        "SimAlign, argmax": _peer("simalign", file),
    }
    _table("speed-align", "500 pairs", runs)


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
    publish("speed-pair", ["seconds", *(f"`{name}`" for name in names), "floor"], lines)


def sources() -> None:
    times = json.loads(measure("-m", "benchmarks.speed_pair", "sources").output)
    lines = [[size, f"{seconds:.2f}"] for size, seconds in times.items()]
    publish("speed-sources", ["`support`: three sentences against", "seconds"], lines)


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
    _table("speed-groups", "`evaluate`, 5,000 rows", runs)


def more_rows() -> None:
    """Publish how time and memory grow with the number of rows."""
    runs = {}
    for count in (1000, 10_000):
        file = write("rows", endless(count))
        runs[f"{count:,}"] = semsim("score", file, "--fast", "-o", resources.home() / "o.csv")
    _table("speed-rows", "rows", runs)


def long_texts() -> None:
    """Publish how much longer texts at the limit take than as many characters in short pairs."""
    lines: list[Sequence[str]] = []
    settings = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", FAST: "1"}
    # The other shipped models have the measures of `semantiklue`.
    for model in ("reader", "contextual", "semantiklue", "ukp", "ukp-run2"):
        run = measure("-m", "benchmarks.speed_pair", "limit", model, env=os.environ | settings)
        times = json.loads(run.output)
        usual = times.pop("sentence pairs")
        ratios = [f"{seconds / usual:.1f}×" for seconds in times.values()]
        lines.append([f"`{model}`", f"{usual:.1f} s", *ratios, f"{run.megabytes:,.0f}"])
    publish("speed-long", ["model", "as sentence pairs", *times, "peak MB"], lines)


TABLES = {
    "reader": reader_beside_peer,
    "fast": fast_beside_peers,
    "support": support_beside_peer,
    "align": aligning_beside_peer,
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
        semsim("compare", *sample(1)[0])  # the first use ever prepares the networks
        for table in tables:
            TABLES[table]()
