"""The parts of a reply, and what `support` makes of each."""

import json

import pytest

import semsim
from semsim.pipeline.parsing import parse
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.tasks.replies import reply_parts

SOURCE = (
    "The Dunmore Museum opens at 10 am. Entry costs £9 for adults. Guided tours last 45 minutes."
)
PASSAGES = ["The night train leaves Vienna at 21:30.", "Bicycles must be booked in advance."]
NUMBERED = f"[1] {PASSAGES[0]}\n\n[2] {PASSAGES[1]}"


def serious(result):
    return [difference for difference in result.differences if difference.is_serious]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Thanks for asking! It is blue.", ["framing", "claim"]),
        ("Passage 2 states that the lift is broken.", ["claim"]),
        ("Yes.", ["claim"]),
        ("Three minutes.", ["claim"]),
        ("The text does not say who paid", ["silence"]),
        ("I don't know.", ["decline"]),
        ("There won't be a fee.", ["claim"]),
    ],
)
def test_roles(reply, expected):
    (text,) = parse([reply], PIPELINE.language)
    parts = reply_parts(text, PIPELINE)
    assert [part.role for part in parts] == expected


@pytest.mark.parametrize(
    ("reply", "passes"),
    [
        ("Hi! Guided tours last 45 minutes. Glad I could help.", True),
        ("Hello! Guided tours last 45 minutes. Enjoy your free coffee in our café!", False),
        ("Entry costs £9 for adults. The passage doesn't mention whether there is a café.", True),
        ("Entry costs £9 for adults. The passage doesn't mention how long the tours last.", False),
        ("The text doesn't mention parking, but entry costs £15 for adults.", False),
        ("From what the document tells us, guided tours last 45 minutes [3].", True),
        ("The context clearly says that entry costs £15 for adults.", False),
        ("## Key points\n\n- Entry costs £9 for adults\n- Tours last 45 minutes", True),
        ("## Museum closes for good\n\nEntry costs £9 for adults.", False),
        ("<think>An hour? No.</think>Guided tours last 45 minutes.", True),
        ("Entry costs £9 for adults. We'll post you a free guidebook beforehand.", False),
        ("Entry costs £9 for adults.\n\nQuestion: And children?\nAnswer: They go free.", False),
    ],
)
def test_every_sentence_but_a_trace_is_checked(reply, passes):
    assert (not serious(semsim.compare(SOURCE, reply, "support"))) == passes


def test_framing_is_read_and_costs_little():
    reply = "<think>Hm.</think>Great question! Guided tours last 45 minutes. Hope that helps."
    result = semsim.compare(SOURCE, reply, "support")
    assert [claim["checked"] for claim in result.claims] == [False, True, True, True]
    assert result.score > 4


@pytest.mark.parametrize(
    "reply",
    ["Unable to answer based on the given passages.", "The text does not mention parking."],
)
def test_a_reply_that_declines_is_neither_wrong_nor_backed(reply):
    result = semsim.compare(SOURCE, reply, "support")
    assert not result.differences and result.verdict == "neither"
    assert "declines" in str(result) and "declines" in result._repr_html_()


@pytest.mark.parametrize(
    "reply",
    [
        "Hello! How can I help you today?",
        "Sorry, something went wrong. Please try again later.",
        "The server is busy, please try again in 45 minutes.",
        "<think>Where to start",
        "{}",
        "None",
        "[object Object]",
        "How long do guided tours last?",
        "how long do guided tours last",
        "Guided tours last for",
        "Guided tours last 45 minutes with a",
        "Here is what I found on guided tours:",
    ],
)
def test_a_reply_that_states_nothing_fails_with_0(reply):
    result = semsim.compare(SOURCE, reply, "support", question="How long do guided tours last?")
    assert result.score == pytest.approx(0, abs=1e-6) and not result.passed
    assert "B has no statement that the source backs" in str(result)


@pytest.mark.parametrize("reply", ["No.", "Afraid not!", "Sorry, it isn't. Enjoy your visit!"])
def test_a_yes_or_no_is_a_statement(reply):
    assert semsim.compare(SOURCE, reply, "support", question="Is entry free for adults?").passed


def test_a_rule_that_looks_like_an_error_message_is_a_statement():
    source = "The load must not exceed 90 kg."
    assert semsim.compare(source, "The load must be at most 90 kg.", "support").passed
    assert not semsim.compare(source, "The load must be at least 90 kg.", "support").passed


def test_an_error_message_is_a_statement_where_the_source_has_it():
    source, question = "An unknown page gives 404 Not Found.", "What does an unknown page give?"
    assert semsim.compare(source, "404 Not Found", "support", question=question).passed


@pytest.mark.parametrize(
    "text",
    [
        "Hello!",
        "The text does not say who won. Is it known?",
        "See [3]. Entry costs £9 [4].",
        "| Drug | Dose |\n|---|---|\n| Aspirin | 56 |",
        "[1] It is open.\n\n[2] It is shut [1].",
    ],
)
def test_a_text_is_backed_by_itself(text):
    result = semsim.compare(text, text, "support", question="Who won?")
    assert result.score == 5 and result.passed and result.verdict == "b-follows"


def test_the_weakest_sentence_gives_the_score_and_the_verdict():
    result = semsim.compare(SOURCE, f"{SOURCE} {SOURCE} Children pay £20.", "support")
    assert result.score == pytest.approx(min(claim["score"] for claim in result.claims))
    assert result.score < 2.5 and not result.passed


@pytest.mark.parametrize("source", [NUMBERED, NUMBERED.replace("\n\n", " ")])
@pytest.mark.parametrize(
    ("reply", "wrong"),
    [
        ("Bicycles must be booked in advance [2].", 0),
        ("Bicycles must be booked in advance [1].", 1),
        ("Bicycles must be booked in advance [2][7].", 1),
        ("According to passage 1, bicycles must be booked in advance.", 1),
        ("The train leaves Vienna at 21:30 [1], and bicycles must be booked in advance [2].", 0),
        ("The train leaves Vienna at 21:30 [2], and bicycles must be booked in advance [1].", 2),
    ],
)
def test_a_citation_is_checked_against_its_passage(source, reply, wrong):
    result = semsim.compare(source, reply, "support")
    assert [difference.kind for difference in serious(result)] == ["citation"] * wrong
    assert (result.score < 2.5) == bool(wrong)


def test_retrieved_passages_are_numbered_from_one():
    rows = [{"contexts": PASSAGES, "answer": f"{PASSAGES[1]} [{n}]"} for n in (2, 1)]
    right, wrong = semsim.score(rows, "support", a="contexts", b="answer", jobs=1).semsim_score
    assert right > 2.5 > wrong


def test_an_object_is_a_source_for_support_alone():
    source, claim = {"name": "Rosa's", "city": "Leeds", "music": None}, "Rosa's is in Leeds."
    rows = [{"source": source, "output": claim}]
    (score,) = semsim.score(rows, "support", a="source", b="output", jobs=1).semsim_score
    assert score == pytest.approx(
        semsim.compare(json.dumps(source), claim, "support").score, abs=1e-3
    )
    assert not serious(
        semsim.compare(json.dumps(source), "The data does not mention music.", "support")
    )
    with pytest.raises(semsim.SemsimError, match="an object"):
        semsim.score(rows, a="source", b="output")


def test_the_question_is_read():
    assert not semsim.compare(SOURCE, "45 minutes.", "support", question="How long?").warnings


def test_a_wrong_citation_says_nothing_of_the_other_passages():
    result = semsim.compare(NUMBERED, "Bicycles must be booked in advance [1].", "support")
    assert result.differences[0].text.startswith("The cited passage 1 does not back “Bicycles")


def test_a_citation_with_a_page_is_checked():
    result = semsim.compare(
        NUMBERED, "Bicycles must be booked in advance (Passage 1, p. 4).", "support"
    )
    assert [difference.kind for difference in serious(result)] == ["citation"]


def test_that_a_source_gives_too_little_detail_is_not_refuted():
    reply = "Entry costs £9 for adults. The text gives no detailed information on guided tours."
    result = semsim.compare(SOURCE, reply, "support")
    assert result.passed


@pytest.mark.parametrize(
    ("reply", "passes"),
    [
        ("Sorry, we're only open Monday to Wednesday. Have a lovely day!", False),
        ("Sorry, we're only open Monday to Friday. Have a lovely day!", True),
        ("I'm afraid we close at noon.", False),
    ],
)
def test_an_apology_that_states_a_day_or_a_time_is_checked(reply, passes):
    source = "The help desk is open Monday to Friday, from 9 am to 5 pm."
    result = semsim.compare(source, reply, "support", question="When can I call you?")
    assert result.claims[0]["checked"] and result.passed == passes


def test_compare_takes_a_list_of_passages():
    assert semsim.compare(PASSAGES, f"{PASSAGES[1]} [2]", "support").passed
    assert not semsim.compare(PASSAGES, f"{PASSAGES[1]} [1]", "support").passed


def test_the_keys_of_a_reply_in_json_need_no_source():
    assert semsim.compare(SOURCE, '{"tour_length": "45 minutes"}', "support").passed
