from xml.etree import ElementTree

import pytest

from semsim.api.result import Result
from semsim.cli.readable import describe
from semsim.core.difference import Difference
from semsim.core.passage import Passage
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import prose
from semsim.render.scene import Scene
from tests.samples import long_text


def compared(a, b, model="reader"):
    return Comparison.of(a, b, models.load(model))


@pytest.mark.parametrize("model", ["reader", "semantiklue"])
@pytest.mark.parametrize(
    "text",
    ["It DOESN'T  cost\n$5 &amp; more.", "<b>x</b> *a* [a](b) a -> b 😀 שלום", long_text(90)],
)
def test_the_stretches_spell_the_text_as_typed(text, model):
    rows = prose.rows(Scene.of(compared(text, "It costs $7.", model)))
    spelt = [
        "".join(
            span.text for segment in paragraph.segments for span in segment.space + segment.text
        )
        for row in rows
        for paragraph in row.a
    ]
    assert " ".join(spelt).split() == text.split()


def test_serious_differences_are_marked_once_with_their_cost_and_minor_ones_folded():
    a, b = compared("<i>Ann</i> ate two figs", "Bo ate two dates").texts
    last_a, last_b = len(a.words) - 1, len(b.words) - 1
    found = [
        Difference("replacement", [last_a], [last_b], "<figs>", "minor", 0.9, {}),
        Difference("entity", list(range(last_a - 2)), [0], "<Ann>", "critical", 0.5, {}),
    ]
    whole = Passage(list(range(last_a + 1)), list(range(last_b + 1)), 1)
    markup = prose.reading_view(Scene(a, b, [], differences=found, passages=[whole]))
    view = ElementTree.fromstring(markup)
    assert [mark.text for mark in view.iter("mark")] == ["<i>Ann</i>", "Bo"]
    assert [tag.text for tag in view.iter("small")] == ["who, what or when −0.50"]
    (folded,) = view.iter("details")
    assert folded.get("open") is None
    assert " ".join("".join(folded.itertext()).split()) == "1 minor <figs> minor, −0.90"


@pytest.mark.parametrize(
    ("a", "b", "answer"),
    [
        (
            "She takes 5 mg daily.",
            "She takes 50 mg daily.",
            "B contradicts A: “5 mg” became “50 mg”.",
        ),
        (
            "A man is cooking rice in the kitchen.",
            "A man is cooking rice.",
            "B follows from A: only A says “in the kitchen”.",
        ),
        ("It rains.", "It rains.", "The texts mean the same thing."),
    ],
)
@pytest.mark.large_network
def test_the_answer_is_the_verdict_and_the_worst_difference(a, b, answer):
    assert compared(a, b).answer == answer


def test_unrelated_texts_are_not_quoted_whole():
    answer = compared("The lentils need more salt.", "Parliament adjourned until spring.").answer
    assert "different things" in answer
    assert "lentils" not in answer


def test_the_terminal_marks_in_brackets_or_colour_and_passes_over_what_is_the_same():
    body = long_text(120)
    made = compared(f"{body} It costs 5 euros.\x1b", f"{body} It costs 9 euros.\x1b")
    plain, coloured = (describe(made, Result(made), in_colour) for in_colour in (False, True))
    assert "A: It costs [1: 5 euros]." in plain
    assert "1. “5 euros” became “9 euros” (critical" in plain
    assert "passages without a serious difference)" in plain
    assert "\x1b" not in plain
    assert "B: It costs \x1b[1;4;31m9 euros[1]\x1b[0m." in coloured


def test_the_notebook_has_the_reading_view_and_a_picture():
    shown = Result(compared("She takes 5 mg daily.", "She takes 50 mg daily."))._repr_html_()
    assert shown.index("B contradicts A") < shown.index("<mark>50 mg</mark>") < shown.index("<svg")


def test_a_document_folds_what_is_the_same_so_that_a_late_change_is_in_sight():
    body = long_text(120)
    scene = Scene.of(compared(f"{body} It costs 5 euros.", f"{body} It costs 9 euros."))
    folded, last = ElementTree.fromstring(prose.reading_view(scene)).find("div")
    assert folded.find("summary").text == "14 passages without a serious difference"
    assert [passage.get("data-passage") for passage in (*folded[1:], last)] == list(
        map(str, range(15))
    )
    assert [mark.text for mark in last.iter("mark")] == ["5 euros", "9 euros"]


def test_of_many_links_the_terminal_lists_those_that_tell_something():
    body = long_text(120)
    made = compared(f"{body} The doctor earns 5 euros.", f"{body} The physician earns 9 euros.")
    result = Result(made)
    (links,) = (part for part in describe(made, result).split("\n\n") if part.startswith("Links"))
    _, *listed, rest = links.splitlines()
    assert [line.split()[:3:2] for line in listed] == [["doctor", "physician"], ["5", "9"]]
    assert rest.split()[0] == str(len(result.links) - 2)
