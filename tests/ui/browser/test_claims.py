from playwright.sync_api import expect

from tests.samples import long_text
from tests.ui.browser.actions import address, enter

FIRST, LAST = "The ferry was built in Turku.", "Tickets cost 12 euros."


def test_a_click_on_a_claim_scrolls_to_its_evidence_and_draws_their_links(app, visit):
    page = visit(f"{app}/?model=support")
    enter(
        page,
        f"{FIRST} {long_text(300)} {LAST}",
        "The ferry comes from Turku. Tickets cost 40 euros.",
    )
    evidence = page.locator(".source .evidence")
    expect(evidence.last).to_contain_text("Tickets cost 12")
    expect(evidence.last).to_be_in_viewport()
    page.locator('.claims .passage[data-passage="0"] p').click()
    expect(evidence).to_have_text([FIRST])
    expect(evidence).to_be_in_viewport()
    expect(page.locator('.canvas [data-word="a5"]')).to_contain_text("Turku")


def test_the_question_comes_with_the_link(app, visit):
    link = address(app, "Yes", "Zinc is a metal.", "answer") + "&question=Is+zinc+a+metal%3F"
    page = visit(link)
    expect(page.get_by_label("Question")).to_have_value("Is zinc a metal?")
    expect(page.get_by_text("B gives the answer.")).to_be_visible()
