from tests.samples import long_text
from tests.ui.browser.actions import address, enter, expect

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


def test_a_table_is_a_table_and_a_reasoning_trace_unfolds_unchecked(app, visit):
    source = "| Route | Fare |\n|---|---|\n| Turku | 12 euros |"
    reply = (
        f"<think>{long_text(40)}</think>\n- The fare to [Turku](https://example.org) is 12 euros."
    )
    page = visit(address(app, source, reply, "support"), 390)
    expect(page.locator(".source th")).to_have_text(["Route", "Fare"])
    expect(page.locator(".chosen .item")).to_contain_text("• The fare to Turku")
    expect(page.locator(".reading-view a")).to_have_count(0)
    trace = page.locator(".passage", has_text="not checked")
    expect(trace.locator(".framing")).to_be_hidden()
    trace.get_by_text("Reasoning trace").click()
    expect(trace.locator(".framing")).to_be_visible()
