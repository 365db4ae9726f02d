"""The Compare page's controls, without a browser."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from streamlit.testing.v1 import AppTest

import semsim
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import prose
from semsim.render.scene import Scene
from semsim.ui import first_run, share
from semsim.ui.example_lists import from_table, to_json
from semsim.ui.examples import EXAMPLES
from semsim.ui.pair import ScoreInputs
from semsim.ui.share import Settings
from semsim.workflows.tables import read_table
from tests.samples import FIXTURES, ROOT
from tests.ui.pages import labelled, shown

A, B = "The cheap hotel is in town.", "The cheap inn is clean."


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setattr(first_run, "is_ready", lambda: True)

    def visit(query=None, **settings):
        page = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        chosen = Settings(**{"a": A, "b": B, "model": "contextual", **settings})
        page.query_params.update(query or share.to_query(chosen))
        assert not page.run().exception
        return page

    return visit


def click(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception


def said(page):
    return " ".join(element.proto.body for element in page.get("html"))


def in_address(page):
    return share.from_query(
        {
            name: value if isinstance(value, str) else value[0]
            for name, value in page.query_params.items()
        }
    )


def test_edits_and_links_are_undone_step_by_step(visit):
    page = visit(sections=("what-if",))
    start = in_address(page)
    click(page, "Forbid this link")
    forbidden = in_address(page)
    assert forbidden.forbidden == ((1, 1),) and forbidden.pinned == start.case
    click(page, "Antonym: expensive")
    click(page, "Drop it")
    assert page.text_area("a").value == "The hotel is in town."
    assert "Forbidden" not in said(page)
    click(page, "↶ Undo")
    assert page.text_area("a").value == "The expensive hotel is in town."
    click(page, "↶ Undo")
    assert in_address(page) == forbidden and "Forbidden: cheap – cheap" in said(page)
    click(page, "↶ Undo")
    assert in_address(page) == start


def test_typing_ends_what_pointed_into_the_old_text_and_is_never_undone(visit):
    page = visit(sections=("what-if",), passage=0, phrase="a1")
    click(page, "Force this link")
    page.text_area("b").set_value("An inn.").run()
    page.text_area("b").set_value(B).run()
    now = in_address(page)
    assert (now.forced, now.passage, now.phrase) == ((), -1, "")
    assert next(button for button in page.button if button.label == "↶ Undo").disabled


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "Forced: in – clean"),
        ({"present": True}, "Forced: in – clean"),
        ({"measure": "lin"}, "Forced for the score: in – clean. This word measure cannot"),
        ({"model": "semantiklue"}, "Not linked: in – clean, since “in” has become"),
    ],
)
def test_a_forced_link_is_told_truly_with_its_section_closed(visit, settings, expected):
    page = visit(forced=((4, 4),), **settings)
    assert expected in said(page)
    click(page, "Release")
    assert "in – clean" not in said(page)


def test_the_parts_of_a_contraction_are_named_in_full(visit):
    page = visit(a="I can't come.", b="I can't go.", forbidden=((1, 1),), sections=("what-if",))
    assert "Forbidden: can – can" in said(page)
    click(page, "Pin this result")
    click(page, "Release")
    assert "New links:</b> can – can" in said(page)


def test_positions_beyond_the_texts_and_an_empty_pin_are_harmless(visit):
    beyond = {"forced": ((999, 0),), "forbidden": ((0, 999),), "passage": 99, "phrase": "b999"}
    page = visit(
        **beyond, pinned=ScoreInputs("", "x", "ukp"), family="?", sections=("none", "what-if")
    )
    assert "The pinned result cannot be shown" in said(page)
    assert page.session_state["on screen"].popitem()[1].pair.constraints == {}
    assert 'class="score"' in said(page)


def test_the_open_family_is_in_the_address(visit):
    page = visit()
    page.selectbox("chart").set_value("What changed").run()
    assert visit(share.to_query(in_address(page))).selectbox("chart").value == "What changed"


def test_every_model_is_offered_with_its_purpose(visit):
    options = visit().selectbox("model").options
    assert len(options) == len(models.SCORING)
    assert all(len(option.split()) >= 5 for option in options)


def test_examples_are_named_renamed_and_removed(visit):
    page = visit()
    for name in ("*Hotels*", "Inns"):
        page.text_input("example name").set_value(name)
        click(page, "Add to my examples")
    page.selectbox("own example").set_value("*Hotels*")
    page.text_input("example new name").set_value("Inns")
    click(page, "Rename")
    assert "Choose another name" in said(page)
    page.text_input("example new name").set_value("Rooms")
    click(page, "Rename")
    assert page.selectbox("example").options[:2] == ["Rooms", "Inns"]
    click(page, "Remove")
    assert page.selectbox("own example").options == ["Inns"]
    click(page, "Put the removed one back")
    assert page.selectbox("own example").options == ["Rooms", "Inns"]


def link(page):
    (code,) = [code.value for code in page.code if "?v=" in code.value]
    return dict(parse_qsl(urlsplit(code).query))


def test_a_question_travels_only_while_it_is_on_screen(visit):
    page = visit(model="answer", question="Where?", sections=("what-if",))
    click(page, "Pin this result")
    assert link(page)["question"] == share.from_query(link(page)).pinned.question == "Where?"
    assert any("both texts, the question, the pinned" in caption.value for caption in page.caption)
    assert "Question: Where?" in shown(visit(model="answer", question="Where?", present=True))

    page.selectbox("model").set_value("contextual").run()
    click(page, "Add to my examples")
    assert in_address(page) == share.from_query(link(page))
    assert (in_address(page).question, in_address(page).pinned) == ("", None)
    page.selectbox("example").set_value("Unrelated").run()
    page.selectbox("example").set_value("Example 1").run()
    assert page.session_state["question"] == ""


@pytest.mark.parametrize(
    ("settings", "travels"),
    [
        ({"pinned": ScoreInputs(A, B, "ukp")}, True),
        ({"pinned": ScoreInputs(A, B, "ukp"), "present": True}, False),
        ({"pinned": ScoreInputs(A, "An inn.", "ukp")}, False),
        ({"pinned": ScoreInputs(A, "An inn.", "ukp"), "autopin": True}, True),
        ({"pinned": ScoreInputs(A, f"{B} " * 7, "ukp"), "autopin": True}, False),
    ],
)
def test_a_pin_is_in_the_address_only_if_its_texts_are_in_sight(visit, settings, travels):
    page = visit(**settings)
    page.selectbox("model").set_value("ukp").run()
    assert ("pinned" in page.query_params) == travels


def test_an_earlier_pin_is_shared_only_on_request(visit):
    pinned = ScoreInputs("Ann is ill.", "Ann is sick.", "ukp")
    page = visit(pinned=pinned)
    assert "pinned" not in link(page)
    labelled(page.checkbox, "Include the pinned").check().run()
    assert share.from_query(link(page)).pinned == pinned
    assert "Pinned: Ann is ill." in shown(page)


def test_two_visitors_see_only_their_own_texts(visit):
    first, second = visit(), visit()
    first.text_area("a").set_value("Snow fell overnight.").run()
    assert second.run().text_area("a").value == A
    assert visit({"model": "contextual"}).text_area("a").value == Settings.a


def test_ukp_shows_its_tiles_and_added_words(visit):
    texts = {"a": "The car stopped at the house.", "b": "An automobile stopped."}
    page = visit(**texts, model="ukp", sections=("added",))
    assert said(page).count('<mark data-tile="1"> stopped</mark>') == 2
    assert "car: auto" in shown(page)


def test_the_readers_verdict_stands_first_and_the_old_classifier_under_its_name(visit):
    a, b = "She takes 5 mg with food.", "She takes 50 mg with food."
    (difference,) = semsim.compare(a, b).differences
    text = shown(visit(a=a, b=b, model="reader"))
    assert "of 5 B contradicts A: “5 mg” became “50 mg”." in text
    assert f"A changed number −{difference.cost:.2f}" in text
    assert "it takes B" not in text
    assert "it takes B" in shown(visit(a=a, b=b, model="reader", sections=("entailment",)))


def test_what_a_forbidden_link_moves_and_all_models_side_by_side(visit):
    page = visit(sections=("all-models", "what-if"))
    assert said(page).count('class="answer"') >= 4
    click(page, "Forbid this link")
    assert re.search(r"now \d\.\d\d \(−.*Links lost: cheap – cheap", shown(page))


def test_an_example_keeps_its_model_question_and_languages(visit):
    for given in (
        {"model": "answer", "question": "Where?"},
        {"model": "multilingual", "language_a": "de"},
    ):
        page = visit(**given)
        click(page, "Add to my examples")
        page.selectbox(key="example").set_value("Unrelated").run()
        assert in_address(page).case == EXAMPLES["Unrelated"]
        page.selectbox(key="example").set_value("Example 1").run()
        assert in_address(page) == Settings(A, B, **given)


def test_lists_of_examples_of_each_format_open():
    old, new = (
        dict(from_table(read_table(FIXTURES / f"examples-{version}.json"))) for version in (1, 2)
    )
    assert old["Sums"] == ScoreInputs("=1+1", "Two, or “deux”.")
    assert json.loads(to_json(new)) == json.loads((FIXTURES / "examples-2.json").read_text("utf-8"))
    german = new["Museum"]
    assert from_table(read_table([german[:2]]))[0][1] == german


def test_an_edits_pin_goes_with_its_texts_and_a_chosen_one_stays(visit):
    for is_chosen in (False, True):
        page = visit(sections=("what-if",))
        click(page, "Pin this result" if is_chosen else "Drop it")
        page = visit(share.to_query(in_address(page)))  # a reload
        page.text_area(key="a").set_value("Snow fell all night.").run()
        assert bool(page.session_state["pinned"]) == is_chosen


def test_swap_takes_the_forced_links_along_and_the_matrix_owns_up_to_them(visit):
    page = visit(forced=((1, 4),), sections=("matrix",))
    click(page, "⇄ Swap")
    assert in_address(page).forced == ((4, 1),) and "Forced: clean – cheap" in shown(page)
    assert any("keeps to your forced" in caption.value for caption in page.caption)


def test_a_summary_is_offered_its_own_question_and_gets_a_confidence(visit):
    source, summary = EXAMPLES["A summary and its source"][:2]
    page = visit(a=summary, b=source, model="reader")
    click(page, "Is A a summary? Check it against its source →")
    assert in_address(page).case == ScoreInputs(source, summary, "support")
    assert "Confidence" in shown(page) and "would likely say" not in shown(page)
    page.radio(key="purpose").set_value("Same meaning?").run()
    assert in_address(page).model == "reader"


def test_the_headline_the_list_and_the_picture_start_with_one_difference():
    a = "The council met on Monday to talk about the long delayed plans for a new harbour bridge. "
    rest = (
        "The mayor spoke for an hour about the many costs of the work, and the hall was full. " * 3
    )
    made = Comparison.of(a + rest + "It passed.", rest + "It did not pass.", models.load())
    scene = Scene.of(made)
    first = prose.differences(scene)[0].difference
    assert first.kind == "negation" and first.text in made.headline
    assert first.b[0] in scene.passages[scene.worst_passage].b
