import pytest

from semsim.runtime.time_left import Estimate, Estimator, current_estimator

MINUTE = 60
HOUR = 3600


class TimedJob:
    """An estimator whose clock stands wherever the last chunk has arrived."""

    def __init__(self, rows):
        self.now = 0
        self.estimator = Estimator(clock=lambda: self.now)
        self.estimator.begin(rows)

    def chunk_at(self, now, computed, **counts):
        self.now = now
        self.estimator.note_chunk(computed, **counts)
        return self.estimator.estimate


def test_the_first_chunk_is_not_timed_and_fifteen_seconds_are_needed():
    job = TimedJob(1000)
    assert job.chunk_at(300, 100) is None
    assert job.chunk_at(310, 100) is None
    assert job.chunk_at(320, 100).seconds == 70  # 700 rows at 200 in 20 seconds
    assert job.chunk_at(360, 100).seconds == 120  # 600 rows at 300 in 60 seconds


def test_rows_from_the_cache_are_done_but_not_timed():
    job = TimedJob(10_000)
    job.chunk_at(10, 1, cached=99)
    assert job.chunk_at(40, 0, cached=4800) is None
    assert job.chunk_at(60, 50, cached=50).seconds == 2000  # 5,000 rows at 50 in 20 seconds


def test_a_burst_from_several_workers_is_timed_as_one():
    job = TimedJob(160)
    for now in (30, 31, 32, 50, 51):
        assert job.chunk_at(now, 10, workers=3) is None
    assert job.chunk_at(53, 10, workers=3).seconds == 70  # 100 rows at 30 in 21 seconds


def test_a_download_in_the_middle_is_not_timed():
    job = TimedJob(1000)
    job.chunk_at(10, 100)
    job.chunk_at(20, 100)
    job.estimator.note_loading()
    assert job.chunk_at(500, 100) is None
    assert job.chunk_at(510, 100).seconds == 60  # 600 rows at 200 in 20 seconds


def test_there_is_no_estimate_without_a_total():
    job = TimedJob(0)
    job.chunk_at(10, 100)
    assert job.chunk_at(100, 100) is None


@pytest.mark.parametrize(
    ("rows", "large", "expected"), [(3300, 51, True), (3200, 100, False), (3300, 50, False)]
)
def test_fast_mode_needs_over_ten_minutes_mostly_on_the_large_network(rows, large, expected):
    job = TimedJob(rows)
    job.chunk_at(10, 100)
    assert job.chunk_at(30, 100, on_the_large_network=large).suggests_fast_mode == expected


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (44, "less than a minute"),
        (45, "about a minute"),
        (100, "about 2 minutes"),
        (9 * MINUTE, "about 9 minutes"),
        (23 * MINUTE, "about 25 minutes"),
        (43 * MINUTE, "about 40 minutes"),
        (57 * MINUTE, "about an hour"),
        (88 * MINUTE, "about 90 minutes"),
        (100 * MINUTE, "about 2 hours"),
        (30.2 * HOUR, "about 30 hours"),
        (70 * HOUR, "about 3 days"),
    ],
)
def test_times_are_rounded_as_people_say_them(seconds, words):
    assert Estimate(seconds).in_words == words


def test_an_estimator_watches_only_inside_its_context():
    estimator = Estimator()
    with estimator.watching():
        assert current_estimator() is estimator
    assert current_estimator() is not estimator
