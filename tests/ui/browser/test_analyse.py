import csv
import re

from playwright.sync_api import expect

from tests.samples import PLANTED_HEADER, planted, write_tsv
from tests.ui.browser.actions import download, settle


def test_upload_find_the_weakness_tag_a_row_reload_export_and_delete(app, visit, tmp_path):
    page = visit(f"{app}/analyse")
    page.locator("input[type=file]").set_input_files(
        write_tsv(tmp_path / "p.tsv", planted(), PLANTED_HEADER)
    )
    page.get_by_role("button", name="Analyse 150 rows").click()
    page.get_by_role("button", name="weak is weak on the 30 rows with topic = legal").click()
    expect(page.locator(".count")).to_contain_text("30 of 150 rows")

    page.locator(".rows", has_text="Differences").get_by_role("button").first.click()
    expect(page.locator(".canvas .link").first).to_be_attached()
    settle(page)
    first = page.locator("table.typed").inner_text()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("table.typed")).not_to_have_text(first, use_inner_text=True)
    settle(page)
    page.get_by_label("Tags").fill("=odd one")
    page.get_by_label("Tags").press("Enter")
    expect(page.locator(".remark", has_text="=odd one")).to_be_attached()
    settle(page)
    assert len(download(page, "↓ CSV").splitlines()) == 31

    page.reload()
    expect(page.get_by_label("Tags")).to_have_value("=odd one")
    rows = list(csv.DictReader(download(page, "↓ CSV").splitlines()))
    assert [(row["topic"], row["tags"]) for row in rows if row["tags"]] == [("legal", "'=odd one")]
    assert "=odd one" in download(page, "↓ Report")

    link = page.url
    expect(
        visit(f"{app}/analyse").get_by_text("Sample: two similarity models").first
    ).to_be_visible()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Sample: two similarity models").first).to_be_visible()
    expect(visit(link).locator(".notice")).to_contain_text("no analysis with this link")


def test_the_sample_of_generated_text_and_its_chart(app, visit):
    page = visit(f"{app}/analyse", height=1600)
    page.get_by_role("button", name="Sample: two rewriting systems").first.click()
    expect(
        page.get_by_role("button", name=re.compile("system_b changes a number in"))
    ).to_be_visible()
    for tab, text in (
        ("Weak slices", "Where system_a"),
        ("Two systems", "Paired"),
        ("Words", "dropped"),
    ):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(text).first).to_be_visible()
    chart = page.locator(".nsewdrag")
    chart.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + 60, steps=8)
    page.mouse.up()
    expect(page.locator(".count")).not_to_contain_text("72 of 72")
