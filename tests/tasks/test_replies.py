"""The parts of a reply, and what `support` makes of each."""

import json

import pytest

import semsim
from semsim.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.structure import parse
from semsim.tasks.replies import reply_parts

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
        ("Thanks for asking! It is blue.", [("framing", ""), ("claim", "It is blue.")]),
        ("Passage 2 states that the lift is broken.", [("claim", "the lift is broken.")]),
        ("Yes.", [("claim", "Yes.")]),
        ("Three minutes.", [("claim", "Three minutes.")]),
        ("The text does not say who paid", [("silence", "who paid")]),
        ("I don't know.", [("decline", "")]),
        ("<think>Red?</think>It is blue.", [("framing", ""), ("claim", "It is blue.")]),
        ("It is blue.\n\nQ: Why?\nA: Paint.", [("claim", "It is blue."), *[("framing", "")] * 2]),
    ],
)
def test_roles(reply, expected):
    (text,) = parse([reply], PIPELINE.language)
    parts = reply_parts(text, PIPELINE)
    assert [(p.role, text.part(p.words).string if p.words else "") for p in parts] == expected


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
    ],
)
def test_only_claims_and_silences_are_checked(reply, passes):
    assert (not serious(semsim.compare(SOURCE, reply, "support"))) == passes


def test_framing_costs_nothing_and_has_a_record():
    claim = "Guided tours last 45 minutes."
    framed = semsim.compare(SOURCE, f"Great question! {claim} Hope that helps.", "support")
    assert [own["checked"] for own in framed.claims] == [False, True, False]
    assert framed.score == pytest.approx(semsim.compare(SOURCE, claim, "support").score, abs=0.05)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("Unable to answer based on the given passages.", "declines"),
        ("The text does not mention parking.", "declines"),
        ("Hello! How can I help you today?", "no claim"),
        ("<think>Where to start", "no claim"),
    ],
)
def test_a_reply_without_a_claim_is_neither_wrong_nor_backed(reply, said):
    result = semsim.compare(SOURCE, reply, "support")
    assert not result.differences and result.verdict == "neither"
    assert said in str(result) and said in result._repr_html_()


def test_a_wrong_silence_points_to_where_the_source_says_it():
    (difference,) = semsim.compare(
        SOURCE, "The text omits how long tours last.", "support"
    ).differences
    assert [SOURCE[x:y] for x, y in difference.spans["a"]] == ["Guided tours last 45 minutes."]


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


@pytest.mark.parametrize(
    ("reply", "claimed"),
    [
        ("Book your bicycle early (Passage 2, step 3).", "Book your bicycle early."),
        ("Take the night train as described in passage 1.", "Take the night train"),
        (
            "Bicycles: the passages state that they must be booked.",
            "Bicycles: they must be booked.",
        ),
        (
            "The plan is based on the passage of the bill.",
            "The plan is based on the passage of the bill.",
        ),
    ],
)
def test_a_pointer_to_the_source_is_no_part_of_a_claim(reply, claimed):
    (text,) = parse([reply], PIPELINE.language)
    (part,) = reply_parts(text, PIPELINE)
    assert "".join(text.words[k].form for k in part.words) == claimed.replace(" ", "")


def test_a_citation_with_a_page_is_checked():
    result = semsim.compare(
        NUMBERED, "Bicycles must be booked in advance (Passage 1, p. 4).", "support"
    )
    assert [difference.kind for difference in serious(result)] == ["citation"]


def test_that_a_source_gives_too_little_detail_is_left_unchecked():
    reply = "Entry costs £9 for adults. The text gives no detailed information on guided tours."
    result = semsim.compare(SOURCE, reply, "support")
    assert result.passed
    assert [claim["checked"] for claim in result.to_dict()["claims"]] == [True, False]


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
