import json

from playwright.sync_api import expect

from tests.ui.browser.actions import download, enter, settle
from tests.workflows.documents.test_exactness import SAMPLES


def test_upload_step_filter_overrule_open_and_download(app, app_home, visit):
    page, stored = visit(f"{app}/documents"), set(app_home.rglob("*"))
    expect(page.locator("input[type=file]")).to_have_count(2)
    for place, path in enumerate(SAMPLES):
        page.locator("input[type=file]").nth(place).set_input_files(path)
    page.get_by_role("button", name="Compare the versions").click()
    expect(page.locator("p.summary")).to_contain_text("3 changes of meaning, 2 of wording")
    expect(page.get_by_text("Planned maintenance").first).to_be_hidden()
    for name in ("form", "moved", "wording"):
        page.get_by_role("checkbox", name=name).uncheck()
    page.keyboard.press("j")
    current = page.locator(".note.current")
    expect(current).to_contain_text("“30” became “14”")
    current.get_by_role("button", name="Open in Compare").click()
    expect(page.get_by_role("dialog").locator(".canvas .link").first).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("j")
    current.get_by_role("combobox").select_option("wording")
    expect(page.locator("p.summary")).to_contain_text("2 changes of meaning, 3 of wording")
    settle(page)
    page.get_by_role("button", name="Next").click()
    expect(current).to_contain_text("Either party")
    classes = [change["class"] for change in json.loads(download(page, "↓ JSON"))["changes"]]
    assert classes.count("meaning") == 2
    assert {path for path in app_home.rglob("*") if path.parent.name != "analyses"} <= stored | {
        app_home / "analyses"
    }


def test_compare_offers_the_page_and_long_work_can_be_cancelled(app, visit):
    page = visit(app)
    lines = [f"Lot {number} is sold to the highest bidder." for number in range(3000)]
    enter(page, " ".join(lines), " ".join(lines).replace("sold", "given"))
    page.get_by_role("button", name="Two versions of a document").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_label("Old version")).to_contain_text("Lot 2999 is sold")
