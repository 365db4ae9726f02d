import json
import zipfile

from tests.samples import AGREEMENTS
from tests.ui.browser.actions import choose, download, enter, expect, patiently, settle


def test_upload_step_filter_overrule_open_and_download(app, app_home, visit):
    page, stored = visit(f"{app}/documents"), set(app_home.rglob("*"))
    expect(page.locator("input[type=file]")).to_have_count(2)
    for place, path in enumerate(AGREEMENTS):
        page.locator("input[type=file]").nth(place).set_input_files(path)
    page.get_by_role("button", name="Compare the versions").click()
    expect(page.locator("p.summary")).to_contain_text("3 changes of meaning, 3 of wording")
    expect(page.locator(".listed button")).to_have_count(3)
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
    expect(page.locator("p.summary")).to_contain_text("2 changes of meaning, 4 of wording")
    settle(page)
    page.get_by_role("button", name="Next").click()
    expect(current).to_contain_text("Either party")
    page.get_by_role("button", name="Download").click()
    classes = [change["class"] for change in json.loads(download(page, "↓ JSON"))["changes"]]
    assert classes.count("meaning") == 2
    assert {path for path in app_home.rglob("*") if path.parent.name != "analyses"} <= stored | {
        app_home / "analyses"
    }


OLD = """1. Keep the receipt.

2. The fee is 30 euros.

3. Subject to clause 2, the Buyer shall pay within 10 days.

4. The Seller shall deliver 5 boxes."""
NEW = """1. Keep the receipt.

2. The goods are insured by the Seller.

3. The fee is 30 euros.

4. Subject to clause 3, the Buyer shall pay within 20 days.

5. The Seller shall deliver 7 boxes."""


def compare_the_clauses(page):
    page.get_by_text("Paste two texts").click()
    for label, text in (("Old version", OLD), ("New version", NEW)):
        page.get_by_role("textbox", name=label).fill(text)
        page.get_by_role("textbox", name=label).blur()
        settle(page)
    page.get_by_role("button", name="Compare the versions").click()
    expect(page.locator("p.summary")).to_contain_text("3 changes of meaning")
    settle(page)


def has_comments(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="↓ Word").click()
    return "word/comments.xml" in zipfile.ZipFile(started.value.path()).namelist()


@patiently
def expect_leaving(page, expected):
    is_free = page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    assert ("is free" if is_free else "asks first") == expected


def test_the_list_leads_to_each_change_and_the_keys_outlast_an_overrule(app, visit):
    page = visit(f"{app}/documents", 1280, 800)
    compare_the_clauses(page)
    lines, current = page.locator(".listed button"), page.locator(".note.current")
    expect(lines.last).to_be_in_viewport(ratio=1)
    expect(lines.last.locator("del, ins")).to_have_text(["5", "7"])
    lines.nth(1).click()
    expect(current).to_be_in_viewport()
    current.get_by_role("button", name="Open in Compare").click()
    expect(page.get_by_role("dialog").locator("svg desc").first).to_contain_text(
        "A: Subject to clause 2,"
    )
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()

    current.get_by_role("combobox").press("ArrowDown")
    expect(current).to_contain_text("Overruled: semsim said meaning")
    expect(lines).to_have_count(2)
    expect(current.get_by_role("combobox")).to_be_focused()
    page.keyboard.press("j")  # past the next clause's number
    expect(current).to_contain_text("“5” became “7”")
    page.keyboard.press("l")
    expect(lines.last).to_be_focused()

    page.get_by_role("button", name="Download").click()
    assert not has_comments(page)
    page.get_by_text("verdicts as comments").click()
    expect(page.get_by_role("button", name="tracked changes and comments")).to_be_visible()
    assert has_comments(page)


def test_overrules_are_not_discarded_unasked(app, visit):
    page = visit(f"{app}/documents")
    compare_the_clauses(page)
    summary, question = page.locator("p.summary"), page.get_by_role("dialog", name="Discard")
    expect_leaving(page, "is free")
    page.get_by_role("combobox", name="Class of change 1", exact=True).select_option("wording")
    expect(summary).to_contain_text("2 changes of meaning")
    settle(page)
    expect_leaving(page, "asks first")

    for start_again in (
        page.get_by_role("button", name="Other documents").click,
        lambda: choose(page, "Language", "German"),
    ):
        start_again()
        question.get_by_role("button", name="Go back").click()
        expect(question).to_be_hidden()
        settle(page)
        expect(summary).to_contain_text("2 changes of meaning")

    page.get_by_role("button", name="Swap").first.click()
    question.get_by_role("button", name="Discard and go on").click()
    expect(page.locator(".listed button").last.locator("del, ins")).to_have_text(["7", "5"])
    expect(summary).to_contain_text("3 changes of meaning")
    settle(page)
    expect_leaving(page, "is free")


def test_compare_offers_the_page_and_long_work_can_be_cancelled(app, visit):
    page = visit(app)
    lines = [f"Lot {number} is sold to the highest bidder." for number in range(3000)]
    enter(page, " ".join(lines), " ".join(lines).replace("sold", "given"))
    page.get_by_role("button", name="Two versions of a document").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_label("Old version")).to_contain_text("Lot 2999 is sold")
