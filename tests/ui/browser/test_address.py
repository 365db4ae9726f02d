"""The address, Back and Forward, and typing that a browser could lose."""

import re

from tests.samples import long_text
from tests.ui.browser.actions import A, B, address, expect, expect_score, patiently, settle


@patiently
def expect_entries(page, count):
    settle(page)
    assert page.evaluate("history.length") == count


def test_each_action_is_one_step_back_and_forward(app, visit):
    page = visit(address(app))
    expect_score(page, A, B)
    expect_entries(page, 2)  # with the blank page that the browser starts on
    page.get_by_role("button", name="Swap").click()
    expect_score(page, B, A)
    page.get_by_text("What if").click()
    page.get_by_role("button", name="Force this link").click()
    expect(page.locator(".wish")).to_have_text("Forced: peasant – old")
    page.get_by_role("link", name="Learn").click()
    expect(page).to_have_url(f"{app}/learn")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("h1.title")).to_contain_text("2.")
    expect_entries(page, 7)

    page.go_back()
    expect(page.locator("h1.title")).to_contain_text("1.")
    page.go_back()
    expect(page.locator(".wish")).to_be_visible()
    page.go_back()
    expect(page.locator(".wish")).to_have_count(0)
    expect(page.get_by_role("button", name="Force this link")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("button", name="Force this link")).to_be_hidden()
    page.go_back()
    expect_score(page, A, B)
    expect(page.get_by_label("Text A")).to_have_value(A)
    page.go_forward()
    expect(page.get_by_label("Text A")).to_have_value(B)
    page.go_forward()
    expect(page.get_by_role("button", name="Force this link")).to_be_visible()
    expect_entries(page, 7)


def test_a_share_link_restores_the_screen(app, visit):
    body = long_text(70)
    page = visit(address(app, f"{body} It costs 5.", f"{body} It costs 9.", "contextual"))
    page.get_by_role("button", name="Draw passage 1", exact=True).click()
    expect(page).to_have_url(re.compile("passage=0"))
    page.get_by_text("What if").click()
    page.get_by_role("button", name="Forbid this link").click()
    expect(page.locator(".moved")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Share").click()
    other = visit(page.locator("code", has_text="pinned=").inner_text())
    for part in (".score", ".wish", ".moved", '[data-word="a1"]'):
        expect(other.locator(part).first).to_have_text(page.locator(part).first.text_content())
    expect(other.get_by_role("button", name="Forbid this link")).to_be_visible()


def test_no_typing_is_lost_in_present_or_to_escape(app, visit):
    page = visit(address(app, present=1))
    page.get_by_text("Edit the texts").click()
    page.get_by_label("Text A").fill("Snow fell.")
    page.keyboard.press("Escape")
    page.get_by_label("Text B").fill("It snowed.")
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_role("button", name="Swap")).to_be_visible()
    expect_score(page, "Snow fell.", "It snowed.")
    expect(page.get_by_label("Text B")).to_have_value("It snowed.")

    page.get_by_role("button", name="My examples").click()
    page.get_by_label("Name for the current pair").press_sequentially("Winter", delay=100)
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    page.get_by_role("button", name="My examples").click()
    page.get_by_label("Name for the current pair").press("End")
    page.keyboard.type(" day")
    page.get_by_role("button", name="Add to my examples").click()
    expect(page.locator(".notice")).to_have_text("Added “Winter day”.")


@patiently
def expect_the_waterfall_to_fit(page):
    labels = page.locator(".js-plotly-plot :is(.ytick, .annotation) text")
    expect(labels.first).to_be_attached()
    frame = page.locator(".js-plotly-plot").bounding_box()
    for box in labels.evaluate_all("all => all.map(t => t.getBoundingClientRect().toJSON())"):
        assert frame["x"] <= box["left"] and box["right"] <= frame["x"] + frame["width"] <= 390
    assert page.locator(".waterfalllayer").bounding_box()["width"] > 80


def test_the_waterfall_fits_a_phone(app, visit):
    expect_the_waterfall_to_fit(visit(address(app, family="Shared words and length"), 390, 800))
