"""The Compare page's controls, without a browser."""

import json
import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

import semsim
from semsim.core.difference import in_percent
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


def ask(page, question):
    page.segmented_control(key="purpose").set_value(question).run()
    assert not page.exception


def offered_models(page):
    return [option.partition(":")[0] for option in page.selectbox("model").options]


def test_the_menu_has_only_the_models_of_the_question_and_each_is_in_one(visit):
    page = visit()
    assert page.segmented_control(key="purpose").label == "What do you want to know?"
    options = page.selectbox("model").options
    assert len(options) == len(models.SCORING) - 2
    assert all(len(option.split()) >= 5 for option in options)
    assert not {"Support", "Answer"} & set(offered_models(page))
    ask(page, "Is B backed by A?")
    assert offered_models(page) == ["Support"] and in_address(page).model == "support"
    ask(page, "Does B give the answer A?")
    assert offered_models(page) == ["Answer"] and in_address(page).model == "answer"
    ask(page, "Do A and B mean the same?")
    assert in_address(page).model == "reader"


def test_chosen_languages_narrow_the_menu_and_are_named_beside_the_verdict(visit):
    page = visit(a="Das Hotel ist billig.", model="multilingual", language_a="de", language_b="en")
    assert offered_models(page) == ["Multilingual"]
    assert "Read as German against English." in shown(page)


@pytest.mark.parametrize("path", [None, "/usr/bin/apertium"])
def test_the_menu_says_that_a_models_program_is_missing(visit, monkeypatch, path):
    monkeypatch.setattr(shutil, "which", lambda name: path)
    lacking = [option for option in visit().selectbox("model").options if "installed" in option]
    assert lacking == ([] if path else ["UKP run 2 (2012): Apertium is not installed"])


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

    ask(page, "Do A and B mean the same?")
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
    for chosen in (
        {"model": "answer", "question": "Where?"},
        {"model": "multilingual", "language_a": "de"},
    ):
        page = visit(**chosen)
        click(page, "Add to my examples")
        page.selectbox(key="example").set_value("Unrelated").run()
        assert in_address(page).case == EXAMPLES["Unrelated"]
        page.selectbox(key="example").set_value("Example 1").run()
        assert in_address(page) == Settings(A, B, **chosen)


def test_lists_of_examples_of_each_format_open():
    old, new = (
        dict(from_table(read_table(FIXTURES / f"examples-{version}.json"))) for version in (1, 2)
    )
    assert old["Sums"] == ScoreInputs("=1+1", "Two, or “deux”.", language="en")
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


def test_swap_is_one_more_step_to_undo(visit):
    page = visit(sections=("what-if",), language_a="en")
    start = in_address(page)
    click(page, "Drop it")
    edited = in_address(page)
    click(page, "⇄ Swap")
    assert in_address(page).pinned == start.case.swapped()
    click(page, "↶ Undo")
    assert in_address(page) == edited
    click(page, "↶ Undo")
    assert in_address(page) == start


SOURCE, SUMMARY = EXAMPLES["A summary and its source"].texts
POLICY = (
    "Unused items can be returned within 30 days of delivery. Refunds go to the original card "
    "within a week. Gift cards cannot be returned."
)
REWORDED_POLICY = (
    "Goods that were not used may be sent back up to 30 days after they arrive. The money is "
    "paid to the same card within a week. There are no returns of gift cards."
)


def offers(page):
    return [button.label for button in page.button if button.label.startswith("Is ")]


def test_a_summary_in_a_is_offered_the_source_check_or_else_a_swap(visit):
    for model, offer in (
        ("reader", "Is A a summary? Check it against its source →"),
        ("support", "Is A the summary? Its source goes in A: swap the texts ⇄"),
    ):
        page = visit(a=SUMMARY, b=SOURCE, model=model)
        click(page, offer)
        assert in_address(page).case == ScoreInputs(SOURCE, SUMMARY, "support")
        assert not offers(page)


def test_a_reply_in_a_is_offered_a_swap_with_its_answer(visit):
    answer, reply = EXAMPLES["A reply and the right answer"].texts
    page = visit(a=reply, b=answer, model="answer")
    click(page, "Is A the reply? The right answer goes in A: swap the texts ⇄")
    assert in_address(page).case.texts == (answer, reply) and not offers(page)


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure, happy to help! {REWORDED_POLICY}",
        f"{REWORDED_POLICY} {REWORDED_POLICY} Let me know if you need anything else.",
        "According to the document, you have 30 days to send back anything that is unused.",
        "- You have 30 days to return unused items.\n- Refunds take up to a week.",
    ],
)
def test_a_chat_reply_of_any_length_is_offered_the_source_check(visit, reply):
    assert offers(visit(a=POLICY, b=reply)) == ["Is B a chat reply? Check it against its source →"]
    assert offers(visit(a=reply, b=POLICY)) == ["Is A a chat reply? Check it against its source →"]


def test_a_paraphrase_is_offered_no_other_question(visit):
    assert not offers(visit(a=POLICY, b=REWORDED_POLICY))


def test_chinese_is_not_taken_for_a_short_answer(visit):
    chinese = "未使用的商品可在送达后三十天内退货。退款将在一周内退回原卡。礼品卡不能退货。"
    assert not offers(visit(a=chinese, b=POLICY))


@pytest.mark.parametrize(
    ("model", "a", "b", "agreement"),
    [
        ("support", "The ferry runs daily.", "The ferry runs daily.", "A backs all of B"),
        ("support", "It costs 5 euros.", "It costs 9 euros.", "A does not back all of B"),
        ("answer", "Paris", "It is Paris.", "B gives the answer"),
        ("answer", "Paris", "It is Rome.", "B does not give the answer"),
    ],
)
def test_the_confidence_says_what_it_is_a_confidence_in(visit, model, a, b, agreement):
    text = shown(visit(a=a, b=b, model=model))
    assert re.search(rf"Confidence \d\d% that people would say “{agreement}”", text)
    assert "would likely say" not in text


@given(st.floats(0.5, 0.99))
@example(0.797)
@example(0.8)
def test_a_confidence_is_shown_as_80_percent_only_if_it_is_not_unsure(confidence):
    percent = int(in_percent(confidence).removesuffix("%"))
    assert (percent >= 80) == (confidence >= 0.8)
    assert abs(percent - 100 * confidence) <= 1


def answer_of(page):
    (markup,) = [part.proto.body for part in page.get("html") if 'class="score"' in part.proto.body]
    return markup


def test_borrowed_differences_are_owned_up_to_beside_the_verdict(visit):
    borrowing = answer_of(visit(model="semantiklue"))
    assert "The score is from SemantiKLUE (2014). The differences are from the model" in borrowing
    assert "The differences are from" not in answer_of(visit(model="reader"))


@pytest.mark.parametrize("model", ["reader", "contextual", "semantiklue"])
def test_the_parts_beside_the_verdict_add_up_to_the_score(visit, model):
    answer = answer_of(visit(model=model))
    amounts = [float(amount.replace("−", "-")) for amount in re.findall("<data>(.*?)<", answer)]
    assert 2 <= len(amounts) <= 4
    assert sum(amounts) == pytest.approx(round(semsim.compare(A, B, model).score, 2))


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


def test_an_example_does_not_cost_the_typed_texts(visit):
    page = visit(sections=("what-if",))
    page.selectbox("example").set_value(next(iter(EXAMPLES))).run()
    assert in_address(page).a != A
    click(page, "↶ Undo")
    assert (in_address(page).a, in_address(page).b) == (A, B)
