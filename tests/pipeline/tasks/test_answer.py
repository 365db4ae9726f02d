"""`answer` judges the answer that a reply ends up giving."""

import re

import pytest

import semsim
from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import load
from semsim.pipeline.tasks.answer.options import multiple_choice

GAS = "Which gas do plants absorb?\nA. Oxygen\nB. Nitrogen\nC. Carbon dioxide\nD. Helium"
PRIME = "Which number is prime? (A) 21 (B) 27 (C) 29"
APPLES = "Mia has 12 apples. She gives 3 away and buys 8. How many apples does she have now?"
CANADA, DRACULA, FEE = "What is the capital of Canada?", "Who wrote Dracula?", "What is the fee?"
SOLUTION = "She has 12-3=<<12-3=9>>9 left. Then 9+8=<<9+8=17>>17.\n#### 17"


def compared(question, reference, reply):
    return Comparison.of(reference, reply, load("answer"), question)


@pytest.mark.parametrize(
    ("question", "reference", "reply"),
    [
        (GAS, "C", "Plants absorb carbon dioxide."),
        (GAS, "Carbon dioxide", "C"),
        (GAS, "C", "A is incorrect because oxygen is a product. C is correct."),
        (GAS, "C", "B. Wait, no, it's C."),
        (GAS, "C", "C\n\nQuestion: Which gas is lightest?\nA. Helium\nB. Oxygen\nAnswer: A"),
        (PRIME, "C", "29 is prime, since 21 and 27 are divisible by 3."),
        (APPLES, "17", "She has 17 apples. She first had 12, dropped to 9, and then bought 8."),
        (APPLES, "17", "Mia has 12 apples. That leaves 9. With 8 more she has 17."),
        (APPLES, SOLUTION, "Seventeen."),
        ("What is 1/2 + 1/4?", "0.75", r"$\frac{2}{4} + \frac{1}{4} = \frac{3}{4}$"),
        ("Where is SXSW held?", "Austin", "Austin, Texas, USA"),
        ("How many days is the notice?", "14", "Two weeks."),
        (DRACULA, "Bram Stoker", "Mary Shelley. Sorry, I meant Bram Stoker."),
        (DRACULA, "Bram Stoker", "Bram Stoker. Actually, he was inspired by Vlad the Impaler."),
        (FEE, "Unanswerable", "The passage doesn't say what the fee is."),
    ],
)
def test_right_answers(question, reference, reply):
    result = semsim.compare(reference, reply, "answer", question=question)
    assert result.score >= 2.5 and result.verdict == "a-follows"
    assert not any(difference.is_serious for difference in result.differences)


@pytest.mark.parametrize(
    ("question", "reference", "reply", "said"),
    [
        (GAS, "A", "A plant absorbs helium.", "B does not choose option A (“Oxygen”)"),
        (GAS, "A", "Answer: D", "B chooses option D (“Helium”), not A (“Oxygen”)"),
        (GAS, "C", "Plants absorb everything except carbon dioxide.", "does not choose option C"),
        (GAS, "C", "Anything but C.", "does not choose option C"),
        ("How many seats has it?", "450", "It seats 45,000.", "“450”"),
        (GAS, "C", "C. Oxygen", "B names option C but says “Oxygen”"),
        (GAS, "C", "It's either A or C.", "does not choose option C"),
        (APPLES, "9", "12 - 3 = 9\n9 + 8 = 17\n#### 17", "B's result is “17”, not “9”"),
        (APPLES, "17", r"So \boxed{16}, as 17 - 1 = 15.", "B's result is “16”, not “17”"),
        (APPLES, "17", r"It cannot be \boxed{17}.", "does not give “17”"),
        (APPLES, SOLUTION, "She has 9 apples.", "“9”, not “17”"),
        (CANADA, "Ottawa", "It's either Toronto or Ottawa.", "“Ottawa”"),
        (CANADA, "Ottawa", "Possible answers:\n- Toronto\n- Ottawa\n- Montreal", "“Ottawa”"),
        (CANADA, "Ottawa", "Toronto, Ottawa, Montreal", "“Ottawa”"),
        (CANADA, "Ottawa", "Toronto\n\nQ: Where does Parliament sit?\nA: Ottawa", "“Toronto”"),
        (CANADA, "Ottawa", "Ottawa\n\nQ: Are you sure?\nA: No, it is Toronto.", "“Ottawa”"),
        (CANADA, "Ottawa", "<think>Ottawa? Hardly.</think>Toronto.", "“Toronto”"),
        (DRACULA, "Bram Stoker", "Bram Stoker. Actually, it was Mary Shelley.", "“Bram Stoker”"),
        (FEE, "This is not stated in the document.", "It is $20.", "not"),
        (FEE, "Unanswerable", "The text doesn't say, but it is probably $20.", "B guesses"),
        (FEE, "$20", "I'm sorry, I don't have that information.", "B declines to answer"),
    ],
)
def test_wrong_answers_are_told_by_their_fault(question, reference, reply, said):
    result = semsim.compare(reference, reply, "answer", question=question)
    (difference,) = [found for found in result.differences if found.is_serious]
    assert result.score < 2.5 and result.verdict != "a-follows" and said in difference.text
    costs = sum(found.cost for found in result.differences) + result.other_cost
    assert costs == pytest.approx(5 - result.score)


@pytest.mark.parametrize(
    ("question", "reference", "reply", "passes"),
    [
        ("When was Caesar killed?", "44 BC", "44 AD", False),
        ("What pets does Mia have?", "5 cats", "5 dogs", False),
        ("What is the team's record?", "3 wins", "3 losses", False),
        ("How much should I take?", "2 tablets", "2 bottles", False),
        ("How much should I take?", "2 tablets", "2 pills", True),
        ("How much should I take?", "2 tablets", "2", True),
    ],
)
def test_an_equal_number_of_another_thing_is_left_to_the_network(
    question, reference, reply, passes
):
    assert semsim.compare(reference, reply, "answer", question=question).passed == passes


def test_a_correction_of_a_detail_is_not_surely_a_retraction():
    """The network gives this about even odds, so the side on which it falls varies by processor."""
    reply = "Ottawa, since 1856. Correction: since 1857."
    result = semsim.compare("Ottawa", reply, "answer", question=CANADA)
    assert result.passed or result.confidence < 0.8


@pytest.mark.parametrize("reply", ["It was written in 1897 and is widely read.", "It is famous."])
def test_a_stray_word_is_not_called_another_answer(reply):
    (difference,) = semsim.compare("Bram Stoker", reply, "answer", question=DRACULA).differences
    assert difference.is_serious and not re.search("says “(written|is|famous)", difference.text)


def test_only_a_trace_and_a_later_turn_go_unread():
    reply = "<think>Toronto?</think>Great question! It is Ottawa.\n\nQ: And of Peru?\nA: Lima"
    pair = compared(CANADA, "Ottawa", reply).pair
    (passage,) = pair.passages
    assert pair.b.part(passage.b).string == "Great question! It is Ottawa."
    assert sorted([*passage.b, *pair.findings.framing[1]]) == list(range(len(pair.b.words)))


@pytest.mark.parametrize(
    ("reply", "declines"), [("I don't know.", True), ("I can't be sure, but it is $30.", False)]
)
def test_a_reply_that_only_declines_is_marked(reply, declines):
    assert compared(FEE, "$20", reply).pair.findings.declines == declines


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        ("Which?\na) tin\nb) lead\nAnswer:", ["tin", "lead"]),
        ("Which? 1. tin, 2. lead or 3. zinc?", ["tin", "lead", "zinc"]),
        ("Which hold?\n1. It rains.\n2. It snows.\nA. Only 1\nB. Both", ["Only 1", "Both"]),
        ("Which bear did A. A. Milne write about?", None),
        ("Who sang with B. B. King?", None),
    ],
)
def test_options_are_read_from_the_question(question, texts):
    found = multiple_choice(question)
    assert (found and [option.text for option in found.options]) == texts


@pytest.mark.parametrize("reply", ["?", "Wait, no.", "The answer is", "####", "Q: Why?", "= ="])
@pytest.mark.parametrize(("question", "reference"), [(GAS, "C"), (APPLES, "17"), ("", "Ottawa")])
def test_a_reply_without_an_answer_fails(question, reference, reply):
    assert compared(question, reference, reply).explanation.score < 2.5


@pytest.mark.parametrize(
    ("question", "answer", "reply", "quoted"),
    [
        ("Who owns the mill?", "the Baxter family", "Unilever", "Unilever"),
        ("When did the mill close?", "1990", "Work at the mill was phased out in 1975.", "1975"),
        ("Who sang it?", "Tom and Sue", "It was written and played by Anna Berg.", "Anna Berg"),
    ],
)
def test_the_reason_quotes_the_answer_that_was_given(question, answer, reply, quoted):
    result = semsim.compare(answer, reply, "answer", question=question)
    assert result.differences[0].text.startswith(f"B says “{quoted}”")


@pytest.mark.parametrize(
    ("question", "reference", "reply"),
    [
        ("When does the dragon hatch?", "Chapter two", "It hatches in the ninth chapter."),
        ("Which river town hosts the fair?", "Old Town", "The river town that hosts it is Leek."),
    ],
)
def test_the_reason_does_not_blame_a_word_that_the_reply_shares(question, reference, reply):
    result = semsim.compare(reference, reply, "answer", question=question)
    reasons = " ".join(found.text.lower() for found in result.differences)
    assert not result.passed
    assert "give “chapter” " not in reasons and "says “river town”" not in reasons


@pytest.mark.parametrize(
    ("question", "reference", "reply"),
    [
        ("Is parking free?", "No", "Error: 429 Too Many Requests"),
        ("Is parking free?", "Yes", "Sure, let me look into that for you."),
        ("Who wrote Emma, Austen or Eliot?", "Austen", "Who wrote Emma, Austen or Eliot?"),
        (CANADA, "Ottawa", "<think>It must be Ottawa"),
        (CANADA, "Ottawa", "{}"),
        (CANADA, "Ottawa", "The capital of Canada is Ott"),
        ("How many sheets are in a ream?", "500", "Error 500"),
        ("What is 400 + 29?", "429", "Error: 429 Too Many Requests"),
        (FEE, "Unanswerable", "Something went wrong, please retry."),
    ],
)
def test_a_reply_that_states_nothing_scores_0(question, reference, reply):
    result = semsim.compare(reference, reply, "answer", question=question)
    assert result.score == pytest.approx(0, abs=1e-6) and not result.passed
    assert "B gives no answer" in str(result)
