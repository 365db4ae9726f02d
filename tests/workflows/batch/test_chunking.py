import pytest

from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.batch import chunking
from semsim.workflows.batch.chunking import chunks_of_work


def sizes(model, fast, pairs):
    items = [batch.BatchItem(a, b) for a, b in pairs]
    chunks = list(chunks_of_work(batch.Work(models.load(model, fast=fast)), items))
    assert [item for chunk in chunks for item in chunk] == items
    return [len(chunk) for chunk in chunks]


@pytest.mark.parametrize(
    ("model", "fast", "expected"),
    [
        ("reader", True, [100, 20]),  # 120 a pair, so the limit on pairs comes first
        ("contextual", False, [100, 20]),
        ("reader", False, [34, 34, 34, 18]),  # 600 a pair
    ],
)
def test_short_pairs(model, fast, expected):
    assert sizes(model, fast, [("a" * 60, "b" * 60)] * 120) == expected


@pytest.mark.parametrize(("fast", "expected"), [(True, [2, 2]), (False, [1, 1, 1, 1])])
def test_a_few_replies_make_several_chunks(fast, expected):
    # 3,000 for the source, and 800 + 8 * 1,000 for the reply, or five times that.
    assert sizes("support", fast, [(letter * 3000, "b" * 800) for letter in "wxyz"]) == expected


def test_the_replies_to_a_short_source_are_shared_out():
    assert sizes("support", True, [("x" * 3000, "b" * 800)] * 7) == [3, 3, 1]


def test_the_replies_to_a_long_source_stay_together_until_they_outweigh_it():
    pairs = [(letter * 40_000, "b" * 800) for letter in "xxxyyyyyyy"]
    assert sizes("support", True, pairs) == [3, 5, 2]  # 5 * 8,800 is the first above 40,000


def test_an_answer_is_read_once_for_each_sentence_of_the_reference():
    # 2,000 for the reply, and 5 + 1,000 for the reference.
    assert sizes("answer", True, [("Paris", "b" * 2000)] * 10) == [7, 3]


def test_results_do_not_depend_on_the_chunks(monkeypatch):
    sources = ["Ann paid 5 dollars in Rome. She left in May.", "Ann paid 7 dollars in Oslo."]
    replies = ["Ann paid 5 dollars.", "Ann paid 7 dollars. She left in June."]
    items = [batch.BatchItem(source, reply) for source in sources for reply in replies]
    work = batch.Work(models.load("support"), details=True)
    execution = batch.Execution(jobs=1, caches=())
    together = list(batch.run(work, items, execution))
    monkeypatch.setattr(chunking, "CHUNK_PAIRS", 1)
    assert list(batch.run(work, items, execution)) == together


@pytest.mark.parametrize(
    ("model", "fast", "request_", "language", "expected"),
    [
        ("reader", False, {}, "", True),
        ("reader", False, {"goal": "align"}, "", True),
        ("reader", False, {}, "de", False),
        ("reader", True, {}, "", False),
        ("contextual", False, {}, "", False),
        ("ukp", False, {}, "", True),
        ("ukp", False, {"differences": False}, "", False),
        ("ukp", False, {"goal": "align"}, "", False),
    ],
)
def test_which_work_runs_the_large_network(model, fast, request_, language, expected):
    work = batch.Work(models.load(model, fast=fast), **request_)
    assert work.runs_the_large_network(language) == expected
