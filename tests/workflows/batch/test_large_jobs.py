"""Real processes, really killed."""

import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

import psutil
import pytest

from semsim.cli import main
from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.batch.processes import ProcessExecutor
from semsim.workflows.batch.resuming import resumable
from tests.samples import graded_pairs, write_tsv

ROWS = [(f"{a} {k}", b if k % 97 else "", k) for k, (a, b, _) in enumerate(graded_pairs(700))]
QUICK = ("--model", "contextual")


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write_tsv(tmp_path_factory.mktemp("large") / "pairs.tsv", ROWS)


@pytest.fixture(scope="module")
def expected(file):
    assert (
        main(["score", str(file), *QUICK, "--jobs", "1", "-o", str(file.with_name("alone.csv"))])
        == 0
    )
    return file.with_name("alone.csv").read_bytes()


def start(*arguments):
    command = [sys.executable, "-m", "semsim", "score", *QUICK, *map(str, arguments)]
    return psutil.Popen(command, stderr=subprocess.PIPE, text=True)


def saved_rows(output):
    path = output.with_name(f".{output.name}.unfinished") / "results.sqlite"
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0


def wait_for_progress(job, output, beyond=0):
    while saved_rows(output) <= beyond:
        assert job.poll() is None, job.stderr.read()
        time.sleep(0.02)


def test_killed_midway_the_same_command_writes_the_same_file(file, expected, tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("older")
    job = start(file, "-o", output, "--jobs", 2)
    wait_for_progress(job, output)
    workers = [child for child in job.children() if "LokyProcess" in " ".join(child.cmdline())]
    job.kill()
    job.communicate(timeout=60)  # which ends only when the workers have closed the pipe too
    assert len(workers) == 2 and output.read_text() == "older"

    job = start(file, "-o", output, "--jobs", 2)
    wait_for_progress(job, output, beyond=saved_rows(output))
    max(job.children(), key=lambda child: child.memory_info().rss).kill()
    assert "Scored 692 rows" in job.communicate()[1]
    assert output.read_bytes() == expected and list(tmp_path.iterdir()) == [output]


def test_saved_progress_is_used(run, tmp_path):
    file, output = write_tsv(tmp_path / "p.tsv", ROWS[1:3]), tmp_path / "out.csv"
    with suppress(KeyboardInterrupt), resumable(output) as (_, progress):
        item = batch.BatchItem(*ROWS[1][:2])
        key = batch.Work(models.load()).key(item)
        progress.keep({key: batch.Scored(-7.0)}, {key: item})
        assert "Another semsim is writing" in run("score", file, "-o", output)[2]
        raise KeyboardInterrupt
    run("score", file, "-o", output)
    assert [",-7.0," in line for line in output.read_text().splitlines()] == [False, True, False]


def test_on_a_dask_cluster_that_loses_a_worker(file, expected, tmp_path):
    from distributed import LocalCluster

    output = tmp_path / "out.csv"
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        job = start(file, "-o", output, "--scheduler", cluster.scheduler_address)
        wait_for_progress(job, output)
        busiest = max(cluster.scheduler.workers.values(), key=lambda w: len(w.processing))
        assert busiest.processing
        psutil.Process(cluster.workers[busiest.name].pid).kill()
        assert "Scored 692 rows" in job.communicate()[1]
    assert output.read_bytes() == expected


def test_jobs_in_different_threads_share_their_workers():
    def pool(_):
        with closing(ProcessExecutor(batch.Work(models.load()), 1, is_polite=True)) as processes:
            assert processes.submit([batch.BatchItem("", "")])()[0].note
            return processes._pool

    with ThreadPoolExecutor(3) as analyses:
        (shared,) = set(analyses.map(pool, range(3)))
    shared.shutdown()


def test_input_is_streamed():
    endless = (batch.BatchItem("A dog.", f"{n} dogs.") for n in count())
    results = batch.run(batch.Work(models.load(), "align"), endless, batch.Execution(jobs=1))
    assert all(result.links for result in islice(results, 3))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--jobs", 0], "1 or more"), (["--scheduler", "nonsense://x"], "Cannot reach")],
)
def test_mistakes(run, file, arguments, message):
    status, _, err = run("score", file, *arguments)
    assert status == 2 and message in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_disk_under_standard_output(tmp_path):
    command = [sys.executable, "-m", "semsim", "score", write_tsv(tmp_path / "p.tsv", ROWS[:1])]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "The output is incomplete" in done.stderr
