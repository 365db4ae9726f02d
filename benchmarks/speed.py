"""Speed and memory, into docs/speed.md: python -m benchmarks.speed [TABLE ...]

Every command is a whole process with an empty cache. `peers` needs the `benchmarks` extra.
"""

import argparse
import csv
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

from benchmarks import peers
from benchmarks.figures import publish
from benchmarks.serving import home_with_resources
from corpora import datasets, natural_sets
from semsim import resources
from semsim.runtime.environment import FAST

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
    return measure("-m", "semsim", command, *arguments, keep_cache=keep_cache)


def beside_peers() -> None:
    file, few = write("pairs", sample(2000)), write("few", sample(500))

    def peer(name: str, pairs: Path = file) -> Run:
        return measure("-m", "benchmarks.peers", name, pairs, python=PEERS_PYTHON)

    runs = {
        "`semsim score`": semsim("score", file),
        "the same file again": semsim("score", file, keep_cache=True),
        **{
            f"`{' '.join(flags)}`": semsim("score", file, *flags)
            for flags in (
                ["--jobs", "1"],
                ["--model", "contextual"],
                ["--model", "semantiklue"],
                ["--model", "semantiklue", "--no-differences"],
                ["--model", "ukp"],
                ["--model", "ukp", "--no-differences"],
            )
        },
        "BERTScore, `roberta-base`": peer("bertscore"),
        **{name: peer(name) for name in peers.SCORERS},
    }
    _table("batch", "2,000 pairs", runs)
    aligners = {
        "`semsim align`": semsim("align", few),
        "`--model contextual`": semsim("align", few, "--model", "contextual"),
        "SimAlign, argmax": peer("simalign", few),
    }
    _table("align", "500 pairs", aligners)


def _replies(count: int) -> Path:
    """Return a file of that many of RAGTruth's replies, each after its source."""
    tasks = ("qa", "summary", "data2txt")
    cases = [case for task in tasks for case in natural_sets.ragtruth("dev", task)]
    pairs = [(case.references[0], case.text) for case in random.Random(0).sample(cases, count)]
    return write("replies", [(" ".join(a.split()), " ".join(b.split())) for a, b in pairs])


def both_networks() -> None:
    jobs: dict[str, Sequence[object]] = {
        "`compare`, one pair": ("compare", *sample(1)[0]),
        "`score`, 500 pairs": ("score", write("few", sample(500))),
        "`score --model support`, 8 replies": ("score", _replies(8), "--model", "support"),
    }
    lines = []
    for title, arguments in jobs.items():
        large = measure("-m", "semsim", *arguments, env=os.environ | {FAST: "0"})
        small = measure("-m", "semsim", *arguments, "--fast")
        seconds = [f"{run.seconds:.1f}" for run in (large, small)]
        megabytes = [f"{run.megabytes:,.0f}" for run in (large, small)]
        lines.append([title, *seconds, f"{large.seconds / small.seconds:.1f}", *megabytes])
    head = ["", "seconds", "with `--fast`", "ratio", "peak MB, largest process", "with `--fast`"]
    publish("speed.md", "networks", head, lines)


def support_beside_peer() -> None:
    count = 20
    file = _replies(count)
    peer = ("-m", "benchmarks.peers", "windowed-entailment", file)
    runs = {
        "`semsim score --model support`": semsim("score", file, "--model", "support"),
        "nli-deberta-v3-base": measure(*peer, python=PEERS_PYTHON),
    }
    _table("support", f"{count} replies", runs)


def _table(name: str, what: str, runs: dict[str, Run]) -> None:
    first = next(iter(runs.values())).seconds
    lines = [
        [title, f"{run.seconds:.1f}", f"{run.seconds / first:.2f}", f"{run.megabytes:,.0f}"]
        for title, run in runs.items()
    ]
    publish(
        "speed.md",
        name,
        [what, "seconds", "time relative to first row", "peak MB, largest process"],
        lines,
    )


def one_pair() -> None:
    floor = ("-c", "from benchmarks.peers import load_floor; load_floor()")
    names = ("reader", "contextual")
    rounds = [
        [*(semsim("compare", a, b, "--model", name).seconds for name in names), measure(*floor)[0]]
        for a, b in sample(5, seed=1)
    ]
    cold = [median(times) for times in zip(*rounds, strict=True)]
    warm = json.loads(measure("-m", "benchmarks.speed_pair", "warm", *names).output)
    lines = [
        [title, *(f"{seconds:.3f}" for seconds in times)]
        for title, times in (
            ("Warm `semsim.compare(…).to_dict()`", warm),
            ("Cold `semsim compare`", cold),
        )
    ]
    publish("speed.md", "pair", ["seconds", *(f"`{name}`" for name in names), "floor"], lines)


def sources() -> None:
    times = json.loads(measure("-m", "benchmarks.speed_pair", "sources").output)
    lines = [[size, f"{seconds:.2f}"] for size, seconds in times.items()]
    publish("speed.md", "sources", ["`support`: three sentences against", "seconds"], lines)


def groups() -> None:
    """The scores are cached, so that the statistics are most of the time."""
    data, noise = datasets.stsb("train"), random.Random(0)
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
    runs = {
        f"{count:,}": semsim(
            "score", write("rows", endless(count)), "-o", resources.home() / "o.csv"
        )
        for count in (2000, 20_000)
    }
    _table("rows", "rows", runs)


def long_texts() -> None:
    lines: list[Sequence[str]] = []
    one_core = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    # The other shipped models have the measures of `semantiklue`.
    for model in ("reader", "contextual", "semantiklue", "ukp", "ukp-run2"):
        run = measure("-m", "benchmarks.speed_pair", "limit", model, env=os.environ | one_core)
        times = json.loads(run.output)
        usual = times.pop("sentence pairs")
        ratios = [f"{seconds / usual:.1f}×" for seconds in times.values()]
        lines.append([f"`{model}`", f"{usual:.1f} s", *ratios, f"{run.megabytes:,.0f}"])
    publish("speed.md", "long", ["model", "as sentence pairs", *times, "peak MB"], lines)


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEMSIM_HOME"] = str(home_with_resources(Path(home)))
        for table in parser.parse_args().tables or TABLES:
            TABLES[table]()
