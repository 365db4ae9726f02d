from benchmarks.serving import serve
from tests.samples import ROOT
from tests.ui.browser.actions import expect, patiently, settle


@patiently
def expect_no_sideways_scrolling(page):
    settle(page)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth + 1")


def test_no_page_is_wider_than_a_phone(app, visit):
    page = visit("about:blank", 380, 800)
    for path, ready in (
        ("", ".js-plotly-plot"),
        ("learn?lesson=fool", ".contest"),
        ("models?model=contextual", "p.curve"),
    ):
        page.goto(f"{app}/{path}")
        expect(page.locator(ready).first).to_be_attached()
        expect_no_sideways_scrolling(page)


def test_streamlit_run_works_in_the_checkout_from_a_deep_link(visit):
    with serve(["streamlit", "run", "app.py", "--server.port"], ROOT) as url:
        page = visit(f"{url}/learn")
        expect(page.locator("h1.title")).to_contain_text("1.")
        page.get_by_role("link", name="Analyse").click()
        expect(page.locator("h1.title")).to_contain_text("Analyse")
        page.goto("about:blank")
