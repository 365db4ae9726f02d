import pytest

from corpora import cache
from corpora.natural_sets import Case
from semsim.pipeline.tasks.answer.task import Answer
from training.claims.reading import NARROW_SUPPORT, claims_in, pair_of


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)


def claims_of(case, task):
    pair = pair_of(case, task)
    return [pair.b.part(claim.passage.b).string for claim in claims_in(pair, task)]


def test_only_the_claims_of_a_reply_are_claims_to_train_on():
    source = "The museum opens at nine. Tickets cost five euros."
    reply = (
        "Thanks for your question! The museum opens at nine. "
        "The text does not mention parking. Let me know if you need anything else."
    )
    assert claims_of(Case([source], reply, True), NARROW_SUPPORT) == ["The museum opens at nine."]


def test_a_reference_answer_is_a_claim_though_it_has_no_role():
    case = Case(["Paris"], "It is Paris.", True, "What is the capital of France?")
    assert claims_of(case, Answer(reads_widely=False)) == ["Paris"]
