import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import semsim
from semsim.ui.examples import EXAMPLES
from tests.samples import FIXTURES
from tests.ui.browser.actions import (
    A,
    B,
    address,
    choose,
    enter,
    expect,
    expect_score,
    patiently,
    settle,
)


def number(text):
    return float(text.replace("−", "-"))


def test_a_typed_pair_gets_links_arcs_and_contributions_that_add_up(app, visit):
    page = visit(f"{app}/?model=semantiklue")
    enter(page, A, B)
    expect_score(page, A, B)
    expect(page.locator(".link.one-to-one path:not([stroke-dasharray])")).to_have_count(4)
    expect(page.locator(".link.one-to-many path[stroke-dasharray]").nth(2)).to_be_attached()
    expect(page.locator(".arc-label", has_text=re.compile("^prep_in$"))).to_be_attached()
    expect(page.locator(".js-plotly-plot .waterfalllayer")).to_be_visible()
    settle(page)

    parts = page.locator("details.family td:last-child").all_text_contents()
    baseline, score = map(number, page.locator("p.sum b").all_text_contents())
    assert len(parts) >= 39
    assert baseline + sum(map(number, parts)) == pytest.approx(score)
    assert score == number(page.locator(".score b").inner_text())


def test_pointer_and_keyboard_light_a_word_and_open_its_card(app, visit):
    page = visit(address(app))
    page.locator('[data-word="a4"]').wait_for()
    settle(page)
    page.locator('[data-word="a4"]').hover()
    expect(page.locator(".link.lit")).to_have_attribute("data-words", "a4 b2")
    expect(page.locator(".arc.lit")).to_have_count(4)
    page.mouse.move(0, 0)
    page.locator('[data-word="a4"]').focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_contain_text(
        re.compile(r"Lemmagoat.*NNS.*animals 0\.\d\d.*Runners-up\w")
    )


def test_settings_survive_a_refresh_a_page_switch_and_a_share_link(app, visit):
    page = visit(f"{app}/?model=semantiklue")
    enter(page, B, A)
    expect_score(page, B, A)
    page.get_by_role("button", name="Swap").click()
    expect_score(page, A, B)
    page.get_by_text("Dependency arcs").click()
    expect(page.locator(".arc")).to_have_count(0)
    choose(page, "Link words by", "WordNet information (Lin)")
    expect(page).to_have_url(re.compile("measure=lin"))

    def expect_restored(page):
        expect_score(page, A, B)
        expect(page.locator(".arc")).to_have_count(0)
        expect(page.locator(".link")).to_have_count(len(semsim.align(A, B, word_measure="lin")))

    page.reload()
    expect_restored(page)
    page.get_by_role("link", name="Models").click()
    expect(page.get_by_text("Training data").first).to_be_visible()
    page.get_by_role("link", name="Compare").click()
    expect_restored(page)
    page.get_by_role("button", name="Share").click()
    expect_restored(visit(page.locator("code", has_text="v=3").inner_text()))


def test_the_switches_work_after_a_change_of_model(app, visit):
    page = visit(address(app, model="contextual"))
    expect(page.get_by_role("combobox", name="Link words by")).to_be_visible()
    choose(page, "Model", "SemantiKLUE")
    expect_score(page, A, B)
    page.get_by_role("button", name="Swap").click()
    expect_score(page, B, A)
    page.get_by_text("Dependency arcs").click()
    expect(page).to_have_url(re.compile("arcs=0"))
    assert "measure=" not in page.url


def test_bad_input_is_explained_and_kept(app, visit):
    page = visit(address(app, b=" "))
    expect(page.locator(".notice")).to_contain_text("Text B is empty")
    enter(page, "word " * 4001, "x")
    expect(page.locator(".notice")).to_contain_text("limit is 20,000")
    page.reload()
    expect(page.get_by_label("Text A")).to_have_value("word " * 4001)
    enter(page, "Der Hund läuft durch den Park.", "The dog runs.")
    expect(page.locator(".notice")).to_contain_text("Text A looks like German")


def test_markup_stays_text_everywhere(app, visit):
    typed = "<b>x</b> $x$ *a* :red[x] [a](b) a -> b & 😀 שלום"
    page = visit(address(app, a=typed))
    expect_score(page, typed, B)
    assert "".join(page.locator('[data-word^="a"]').all_text_contents()) == typed.replace(" ", "")
    page.get_by_text("Similarity matrix").click()
    expect(page.locator(".ytick", has_text="x</b")).to_be_visible()
    page.get_by_text("JSON", exact=True).click()
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button").click()
    words = json.loads(Path(download.value.path()).read_text())["words"]["a"]
    assert "".join(words) == typed.replace(" ", "")


def test_the_picture_downloads_in_the_readers_theme(app, visit):
    page = visit(address(app), theme="dark")
    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download as {kind}").click()
        saved[kind] = Path(download.value.path()).read_bytes()
    assert saved["PNG"].startswith(b"\x89PNG")
    ink = ElementTree.fromstring(saved["SVG"]).get("color")
    assert min(map(int, re.findall(r"\d+", ink))) > 200


def test_the_sense_picker(app, visit):
    page = visit(address(app, "money", "bank", "word-sense"))
    choose(page, "WordNet sense for B", "bank#n#2")
    expect(page.get_by_label("Text B")).to_have_value("bank#n#2")
    expect(page.locator("svg desc").first).to_contain_text("B: depository financial institution")
    expect(page.locator(".score .number")).to_contain_text("of 4")


def test_a_difference_stands_under_the_score_and_lights_its_words(app, visit):
    page = visit(address(app, "The ferry runs.", "The ferry doesn't run.", "contextual"))
    note = page.get_by_role("button", name="B negates “run”")
    expect(note).to_contain_text("−")
    settle(page)
    note.hover()
    expect(page.locator(".word.current")).to_have_text(["runs", "does", "n't", "run"])
    expect(page.locator(".likely")).to_contain_text("80%")


@patiently
def expect_a_picture_for_the_projector(page):
    picture, word = (page.locator(part).first for part in (".canvas svg", ".word text"))
    box, letters = picture.bounding_box(), word.bounding_box()
    assert box and box["y"] + box["height"] <= 720
    assert letters and letters["height"] > 22


def test_presenting_fits_the_projector(app, visit):
    page = visit(f"{app}/", 1280, 720)
    expect(page.locator(".legend")).to_be_visible()
    settle(page)
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_text("How the score adds up")).to_have_count(0)
    expect(page.locator(".legend")).to_have_count(0)
    expect_a_picture_for_the_projector(page)


def test_a_teachers_examples_load_and_save(app, visit):
    fixture = FIXTURES / "examples-1.json"
    page = visit(address(app))
    page.get_by_role("button", name="My examples").click()
    page.locator("input[type=file]").set_input_files(fixture)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my 2").click()
    saved = json.loads(Path(download.value.path()).read_text())["examples"]
    assert [example["text_a"] for example in saved] == ["It is raining.", "=1+1"]
    page.reload()
    page.get_by_role("button", name="My examples").click()
    expect(page.get_by_role("button", name="Save my 2")).to_be_visible()
    page.keyboard.press("Escape")
    choose(page, "Example", "*Weather*")
    expect_score(page, "It is raining.", "Rain is falling.", "reader")


def expect_on_the_first_screen(page, *parts):
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0
    for part in parts:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.999)


def test_the_texts_the_verdict_its_parts_and_the_picture_fit_the_first_screen(app, visit):
    page = visit(app, 1280, 800)
    parts = (".st-key-a textarea", ".st-key-b textarea", ".score", ".score .parts", ".canvas svg")
    expect_score(page, *EXAMPLES["Almost a paraphrase"].texts, "reader")
    expect_on_the_first_screen(page, *parts)
    # The solid link to "died" comes from "passed", and not from "away".
    expect(page.locator('.link.one-to-one[data-words$=" b2"]')).to_have_attribute(
        "data-words", "a3 b2"
    )
    expect(page.locator(".js-plotly-plot .waterfalllayer")).to_be_visible()
    settle(page)
    chart = page.locator(".js-plotly-plot").bounding_box()
    assert chart["y"] + chart["height"] < 2 * 800
    tools, bar = (page.locator(part).bounding_box() for part in (".st-key-tools", "header"))
    assert tools["y"] + tools["height"] <= bar["height"]

    choose(page, "Model", "SemantiKLUE")
    expect(page.locator(".score .origin")).to_be_visible()
    expect_on_the_first_screen(page, *parts)


def test_the_picture_is_fitted_again_when_what_stands_above_it_grows(app, visit):
    page = visit(app, 1280, 800)
    expect(page.locator(".js-plotly-plot .waterfalllayer")).to_be_visible()
    settle(page)
    expect_on_the_first_screen(page, ".canvas svg")
    page.locator(".score").evaluate("score => { score.style.paddingTop = '20px'; }")
    expect_on_the_first_screen(page, ".canvas svg")


def is_cut(locator):
    return locator.evaluate(
        """element => [element, ...element.querySelectorAll("*")]
            .some(part => part.clientWidth && part.scrollWidth > part.clientWidth + 1)"""
    )


@patiently
def expect_whole_arc_labels(page):
    frame = page.locator(".canvas").bounding_box()
    boxes = page.locator(".arc-label").evaluate_all(
        "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    )
    assert boxes
    for box in boxes:
        assert frame["x"] + 3 <= box["left"] and box["right"] <= frame["x"] + frame["width"] - 3


def test_a_phone_shows_the_questions_the_verdict_and_whole_names(app, visit):
    page = visit(address(app, *EXAMPLES["Swapped roles"].texts, "reader"), 390, 800)
    expect(page.locator(".upright")).to_be_attached()
    settle(page)
    expect_on_the_first_screen(page, ".score")
    assert not is_cut(page.locator(".st-key-purpose"))
    expect_whole_arc_labels(page)

    longest = max(EXAMPLES, key=len)
    page.get_by_role("combobox", name="Example").click()
    page.keyboard.type(longest[:7])
    option = page.get_by_role("option", name=longest)
    expect(option).to_be_in_viewport(ratio=0.99)
    assert not is_cut(option)
