from functools import partial
from itertools import count

import pytest

from semsim.cli import progress
from semsim.runtime.time_left import Estimate, Estimator
from semsim.workflows.batch import chunking
from tests.samples import graded_pairs, write_tsv


def lines(*estimates_by_time):
    times, estimates = zip(*estimates_by_time, strict=True)
    announcer = progress.Announcer("Scoring", iter(times).__next__)
    return [announcer.line_for(estimate) for estimate in estimates]


def test_a_short_job_says_nothing():
    assert lines((20, Estimate(40))) == [""]


def test_an_estimate_is_said_again_only_if_it_is_twofold_off():
    assert lines(
        (0, Estimate(300)),
        (290, Estimate(200)),  # 490 seconds in place of 300
        (400, Estimate(3000)),
        (500, Estimate(1500)),  # 1,600 in place of 3,000
        (600, Estimate(1200)),
    ) == [
        "Scoring will take about 5 minutes more.",
        "",
        "Scoring is slower than it seemed, and will take about 50 minutes more.",
        "",
        "Scoring is faster than it seemed, and will take about 20 minutes more.",
    ]


def test_each_stage_is_announced_and_fast_is_named():
    parsing = Estimate(900, stage="Parsing")
    measuring = Estimate(900, is_on_the_large_network=True, stage="Measuring")
    assert lines((0, parsing), (10, measuring)) == [
        "Parsing will take about 15 minutes more.",
        "Measuring will take about 15 minutes more. "
        "--fast uses a smaller network, which is faster but wrong more often.",
    ]


@pytest.mark.parametrize(
    ("command", "title"), [("score", "Scoring"), ("evaluate", "Scoring"), ("align", "Aligning")]
)
def test_a_long_job_says_so_once_without_a_terminal(run, tmp_path, monkeypatch, command, title):
    five_minutes_a_chunk = count(step=300).__next__
    monkeypatch.setattr(progress, "Estimator", partial(Estimator, clock=five_minutes_a_chunk))
    announcer = partial(progress.Announcer, clock=count(step=300).__next__)
    monkeypatch.setattr(progress, "Announcer", announcer)
    monkeypatch.setattr(chunking, "CHUNK_PAIRS", 2)
    file = write_tsv(tmp_path / "pairs.tsv", [(a, b) for a, b, _ in graded_pairs(10)], ("a", "b"))
    status, out, err = run(command, file, "-a", "a", "-b", "b", "--jobs", 1)
    assert status == 0
    assert f"{title} will take about 15 minutes more." in err.splitlines()
    assert err.count("will take") == 1
    assert "will take" not in out
