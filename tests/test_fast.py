"""The small network in place of the large one, from Python and the command line."""

import json
import os
import subprocess
import sys

import pytest

import semsim
from semsim.pipeline.scoring import models
from semsim.runtime.environment import FAST
from semsim.workflows import batch
from semsim.workflows.batch import processes
from tests.samples import FIXTURES, ROOT, graded_pairs, home_without_the_large_network, write_tsv

PAIR = ("The ferry runs.", "The ferry does not run.")
SMALL = "|encoder:small-reader-1|"
LARGE = "|encoder:large-reader-1|"
WITHOUT_THE_LARGE_NETWORK = ("contextual", "multilingual")


@pytest.mark.parametrize("name", sorted(set(models.SHIPPED) - set(WITHOUT_THE_LARGE_NETWORK)))
def test_the_signature_names_the_network(name):
    assert LARGE in semsim.load_model(name).signature
    assert SMALL in semsim.load_model(name, fast=True).signature


@pytest.mark.parametrize("name", WITHOUT_THE_LARGE_NETWORK)
def test_other_models_are_left_as_they_are(name):
    assert semsim.load_model(name, fast=True) is semsim.load_model(name)


def test_the_environment_sets_the_default_but_overrules_nothing(monkeypatch):
    large = semsim.load_model()
    monkeypatch.setenv(FAST, "1")
    assert SMALL in semsim.load_model().signature
    assert LARGE in semsim.load_model(fast=False).signature
    assert semsim.load_model(large) is large
    assert SMALL in semsim.load_model(large, fast=True).signature


def test_the_two_networks_do_not_share_cached_results():
    item = batch.BatchItem(*PAIR)
    keys = {batch.Work(models.load("ukp", fast=fast)).key(item) for fast in (False, True)}
    assert len(keys) == 2


def test_a_worker_that_reads_other_languages_too_is_given_more_memory(monkeypatch):
    monkeypatch.setattr(processes, "_cores_and_free_bytes", lambda: (8, 4_000_000_000))
    assert processes.usable_cores(["", "de"]) == 2
    assert processes.usable_cores() == 4


_RUN_COMMANDS = """
import json, sys
from semsim.cli import main

for command in json.loads(sys.argv[1]):
    assert main([*command, "--fast"]) == 0, command
"""


def test_no_command_asks_for_the_large_network(tmp_path):
    """In a new process, since this one may have loaded that network already."""
    semsim.load_model().save(tmp_path / "large.semsim")  # its probes are the large network's
    write_tsv(tmp_path / "pairs.tsv", graded_pairs(24))
    enough_for_two_workers = [("Dogs.", "A dog.", 1)] * 301
    write_tsv(tmp_path / "many.tsv", enough_for_two_workers)
    for name, text in zip(("old.txt", "new.txt"), PAIR, strict=True):
        (tmp_path / name).write_text(text)
    commands = [
        ["resources", "fetch"],
        ["resources", "fetch", "--model", "large.semsim"],
        *(["compare", *PAIR, "--model", name] for name in ("reader", "support", "answer")),
        *(["compare", *PAIR, "--model", name] for name in ("ukp", "entailment", "large.semsim")),
        ["compare", *PAIR, "--model", str(FIXTURES / "support-3.semsim")],
        ["diff", "old.txt", "new.txt", "--json"],
        ["align", "pairs.tsv"],
        ["score", "pairs.tsv", "--features", "all", "--details"],
        ["score", "many.tsv", "--jobs", "2"],
        ["evaluate", "pairs.tsv", "--report", "report.html"],
        ["train", "pairs.tsv", "--recipe", "reader", "-o", "trained.semsim"],
        ["train", "pairs.tsv", "--recipe", "ukp", "--measures", "entailment", "-o", "ukp.semsim"],
    ]
    environment = os.environ | home_without_the_large_network(tmp_path / "home")
    done = subprocess.run(
        [sys.executable, "-c", _RUN_COMMANDS, json.dumps(commands)],
        cwd=tmp_path,
        env=environment | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert SMALL in done.stdout and LARGE not in done.stdout + done.stderr
    assert not list((tmp_path / "home" / "resources").glob("reader*"))  # not even its lock
    assert SMALL in semsim.load_model(tmp_path / "trained.semsim").signature
