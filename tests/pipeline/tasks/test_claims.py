"""`support` and `answer`, on texts that their network did not learn from."""

import pytest

import semsim
from semsim.core.difference import Change
from semsim.networks.minilm import MiniLM
from semsim.pipeline.scoring import models
from semsim.pipeline.tasks.support.rivals import are_rivals
from tests.samples import long_text

SOURCE = (
    "The harbour board met on Tuesday evening. It agreed to dredge the main channel in April, at a "
    "cost of 2 million euros. Fishing boats will not be allowed to leave port during the work. "
    "The harbour master, Ingrid Solberg, said that the channel had silted up after winter storms."
)


def serious(result):
    return [difference for difference in result.differences if difference.is_serious]


def marked(text, difference):
    return " ".join(text[start:end] for start, end in difference.spans["b"])


@pytest.mark.parametrize(
    "claim",
    [
        "The harbour board met on Tuesday evening.",
        "The main channel will be dredged in April.",
        "Dredging the channel will cost €2m.",
        "Ingrid Solberg is the harbour master.",
    ],
)
def test_what_the_claim_leaves_out_costs_nothing(claim):
    result = semsim.compare(SOURCE, claim, "support")
    assert result.score > 3.5 and result.verdict == "b-follows" and not serious(result)
    assert not any(result.word_contributions["a"])


@pytest.mark.parametrize(
    ("claim", "words", "severity"),
    [
        ("The dredging will cost 5 million euros.", "5", "critical"),
        ("The board agreed to dredge the main channel in October.", "October", "critical"),
        (
            "The board agreed to dredge the main channel and to build a lighthouse.",
            "lighthouse",
            "major",
        ),
    ],
)
def test_contradicted_is_told_from_not_in_the_source(claim, words, severity):
    result = semsim.compare(SOURCE, claim, "support")
    (difference,) = serious(result)
    assert result.score < 2.5 and words in marked(claim, difference)
    assert difference.severity == severity
    assert result.verdict == ("contradiction" if severity == "critical" else "neither")
    costs = sum(difference.cost for difference in result.differences) + result.other_cost
    assert costs == pytest.approx(5 - result.score) and difference.cost > costs / 2


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("Nazir Razak, who runs the bank, resigned in May.", "Nazir was arrested in May."),
        ("The keeper has played 1, 056 matches.", "The keeper has played 1,056 matches."),
    ],
)
def test_the_sources_own_words_do_not_contradict_it(source, claim):
    differences = semsim.compare(source, claim, "support").differences
    critical = [marked(claim, d) for d in differences if d.severity == "critical"]
    assert not {"Nazir", "1,056"} & set(critical)


def test_a_doubted_phrase_is_not_said_to_be_only_in_b():
    claim = "The board agreed to dredge the main channel and to build a lighthouse."
    html = semsim.compare(SOURCE, claim, "support")._repr_html_()
    assert "<small>not backed" in html and "only in B" not in html


def test_each_claim_points_at_its_evidence_in_the_text_as_typed():
    source = f"Caf&eacute; **prices** rose. {long_text(300)} {SOURCE} {long_text(50)}"
    summary = "Winter storms silted up the channel. The board met on Friday."
    first, second = semsim.compare(source, summary, "support").to_dict()["claims"]
    assert summary[slice(*second["span"])] == "The board met on Friday."
    assert first["score"] > 2.5 > second["score"]
    assert "The harbour board met on Tuesday evening." in [
        source[x:y] for x, y in second["evidence"]
    ]


def test_only_a_source_may_be_long():
    long = "word " * 4_001
    with pytest.raises(semsim.SemsimError, match=r"Text B .* limit is 20,000"):
        semsim.compare("word", long, "support")
    with pytest.raises(semsim.SemsimError, match=r"Text A .* limit is 200,000"):
        semsim.compare(long * 10, "word", "support")
    assert (
        semsim.compare(f"{long_text(4000)} {SOURCE}", "The board met on Tuesday.", "support").score
        > 2.5
    )


def test_a_shared_source_is_encoded_once_and_scores_as_it_does_alone(monkeypatch):
    encoded, encode = [], MiniLM.encode
    monkeypatch.setattr(
        MiniLM, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts)
    )
    rows = [
        (SOURCE, claim) for claim in ("The board met.", "Boats must stay in port.", "It snowd.")
    ]
    scores = semsim.score(rows, "support", jobs=1).semsim_score
    assert [text.string for text in encoded].count(SOURCE) == 1
    assert list(scores) == pytest.approx(
        [semsim.compare(*row, "support").score for row in rows], abs=1e-4
    )


@pytest.mark.parametrize("between", [[], ["Tea grows in Assam."]])
def test_retrieved_passages_are_one_source(between):
    passages = ["Solberg runs the harbour.", *between, "The harbour is in Bodø."]
    rows = [{"context": passages, "answer": "Solberg runs the harbour, which is in Bodø."}]
    assert semsim.score(rows, "support", a="context", b="answer").semsim_score[0] > 2.5


CITY, YEAR = "Which city is the Prado in?", "When was the treaty signed?"


@pytest.mark.parametrize(
    ("question", "reference", "reply", "is_right"),
    [
        (CITY, "Madrid", "The Prado is in Madrid, the capital of Spain. It opened in 1819.", True),
        (CITY, "Madrid", "It is in Madrid, not Seville.", True),
        (CITY, "Madrid", "The Prado is in Barcelona.", False),
        (CITY, "Madrid", "It is either in Madrid or in Toledo.", False),
        (CITY, "Madrid", "It is certainly not in Madrid.", False),
        (CITY, "Madrid", "I have no idea.", False),
        (YEAR, "28 June 1919", "It was signed on June 28th, 1919.", True),
        (YEAR, "28 June 1919", "It was signed on 28 June 1920.", False),
        ("How many moons has Mars?", "2", "Mars has two small moons.", True),
        ("Is zinc a metal?", "Yes", "No.", False),
        ("Is zinc a metal?", "Yes", "Yes, zinc is a metal.", True),
        (None, "Yes", "No", False),
        (None, "Madrid", "The answer is Madrid.", True),
    ],
)
def test_answers(question, reference, reply, is_right):
    result = semsim.compare(reference, reply, "answer", question=question)
    assert (result.score >= 2.5) == is_right == (result.verdict == "a-follows")
    assert bool(serious(result)) != is_right and result.claims is None


def test_a_wrong_answer_is_named_beside_the_right_one():
    result = semsim.compare("Madrid", "The Prado is in Barcelona.", "answer", question=CITY)
    assert [d.text for d in serious(result)] == ["B says “Barcelona”, not “Madrid”"]


def test_hours_in_json_are_times():
    source = '{"name": "Corner Bakery", "hours": {"Sunday": "9:0-17:30"}}'
    right, wrong = (f"On Sunday, Corner Bakery is open from 9 am to {n}:30 pm." for n in (5, 8))
    assert semsim.compare(source, right, "support").passed
    assert not semsim.compare(source, wrong, "support").passed


@pytest.mark.parametrize(
    ("source", "said", "claim", "claimed", "expected"),
    [
        ("They fixed the roof.", "roof", "They fixed the floor.", "floor", True),
        ("The fee is £9.", "£9", "The fee is €12.", "€12", True),
        ("Anna Berg runs the mill.", "Anna Berg", "Tom Hale runs the mill.", "Tom Hale", True),
        ("They fixed the car.", "car", "They fixed the automobile.", "automobile", False),
        ("Anna Berg runs the mill.", "Anna Berg", "The council runs the mill.", "council", False),
        ("Call us at 1-2 pm.", "1-2", "Call us at 1-800-555-0199.", "1-800-555-0199", False),
        ("The inn has a bar.", "has", "You can bring your cat.", "You can bring your cat", False),
        ("The trip costs £9.", "£9", "The trip takes 40 minutes.", "40 minutes", False),
        ("The roof leaks.", "roof", "Her cousin sings.", "cousin", False),
    ],
)
def test_rivals_are_values_of_one_thing(source, said, claim, claimed, expected):
    (pair,) = models.load("support").read([(source, claim)])
    a, b = (
        tuple(w.position for w in text.words if 0 <= w.start - text.string.index(part) < len(part))
        for text, part in ((pair.a, said), (pair.b, claimed))
    )
    assert are_rivals(pair.linked_passages[0], Change("replacement", a, b)) == expected
