"""The reading view and the picture, on texts of the length that people paste."""

import re

import pytest

from semsim.ui.examples import EXAMPLES
from tests.samples import long_text
from tests.ui.browser.actions import address, download, expect, expect_score, patiently, settle

LONG = EXAMPLES["Two long sentences"][:2]
SCROLLING_SIDEWAYS = """elements => elements.filter(element =>
    element.scrollWidth > element.clientWidth + 1
    && ["auto", "scroll"].includes(getComputedStyle(element).overflowX)
).map(element => element.className)"""


@patiently
def expect_legible(page):
    boxes = page.locator(".canvas text").evaluate_all(
        "texts => texts.map(text => [text.textContent, text.getBoundingClientRect().toJSON()])"
    )
    boxes = [(text, box) for text, box in boxes if text]
    assert boxes
    for k, (text, box) in enumerate(boxes):
        assert box["height"] >= 10, text
        assert 0 <= box["left"] < box["right"] <= page.viewport_size["width"], text
        for other_text, other in boxes[:k]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            # A line's box is taller than its letters, and reaches a little into the next line's.
            assert across < 1 or down < min(box["height"], other["height"]) / 4, (text, other_text)
    assert not page.locator("div").evaluate_all(SCROLLING_SIDEWAYS)


@pytest.mark.parametrize(("width", "form"), [(1280, "across"), (390, "upright")])
def test_forty_words_fit_as_phrases_that_open_into_words(app, visit, width, form):
    page = visit(address(app, *LONG, "reader"), width)
    expect_score(page, *LONG, "reader")
    expect(page.locator(f".{form} .phrase").first).to_be_visible()
    expect_legible(page)
    page.get_by_role("button", name="A: both bridges").click()
    expect(page.get_by_role("button", name="A: bridges, linked to bridges")).to_be_visible()
    expect(page.locator(".arc-label", has_text="dobj").first).to_be_visible()
    expect(page.locator("svg.focused")).to_have_count(0)
    expect_legible(page)
    assert "{bridges}" in download(page, "Download as TikZ")
    page.get_by_role("button", name="All phrases").click()
    expect(page.get_by_role("button", name="A: both bridges")).to_be_focused()


def test_pointer_and_keyboard_light_a_counterpart(app, visit):
    a, b = "The old painter has passed away in Lisbon.", "The old painter has died in Nairobi."
    page = visit(address(app, a, b, "reader"), 1280, 800)
    expect(page.locator(".serious.critical mark")).to_have_text(["Lisbon", "Nairobi"])
    expect(page.locator(".serious small")).to_have_text(re.compile(r"who, what or when −\d\.\d\d"))
    expect(page.locator('[data-word="b0"]')).to_be_in_viewport(ratio=0.99)
    settle(page)
    page.locator("span.linked", has_text="died").hover()
    expect(page.locator("span.lit")).to_have_text(["has passed away", "has died"])
    expect(page.locator(".relation")).to_have_text(
        "“has passed away” and “has died”: the same meaning"
    )
    expect(page.locator(".word.current")).to_have_text(["has", "passed", "away", "has", "died"])
    page.mouse.move(0, 0)
    page.locator("span.linked").first.focus()
    page.keyboard.press("Tab")
    expect(page.locator("span.lit")).to_have_text(["has passed away", "has died"])


def test_the_one_changed_fact_of_long_texts_is_in_sight_and_other_passages_open(app, visit):
    body = long_text(150)
    a, b = f"{body} It costs 5 euros.", f"{body} It costs 9 euros."
    page = visit(address(app, a, b, "reader"), 1280, 1100)
    expect(page.locator(".score .reading p")).to_contain_text("“5 euros” became “9 euros”")
    expect(page.locator("mark", has_text="9 euros")).to_be_in_viewport()
    expect(page.locator(".word.changed").first).to_have_text("5")
    page.get_by_role("button", name="Draw passage 1", exact=True).click()
    expect(page.locator('[data-word="a1"]')).to_have_text("farmer")
    page.locator(".note.critical").click()
    expect(page.locator(".word.changed").first).to_have_text("5")

    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    expect(page.locator(".score .reading p")).to_be_in_viewport(ratio=0.99)


def test_long_texts_fit_a_projector_a_passage_at_a_time(app, visit):
    body = long_text(150)
    a, b = f"{body} It costs 5 euros.", f"{body} It costs 9 euros."
    page = visit(address(app, a, b, "reader", present=1), 1280, 720)
    expect(page.locator(".word.changed").first).to_have_text("5")
    expect(page.locator(".canvas svg")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Draw passage 1", exact=True).click()
    expect(page.locator('[data-word="a1"]')).to_have_text("farmer")
    expect(page.locator(".canvas svg")).to_be_in_viewport(ratio=0.99)
