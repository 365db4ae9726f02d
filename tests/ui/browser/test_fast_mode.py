"""The switch between the two networks."""

import re

from filelock import FileLock

from benchmarks.serving import serve
from tests.samples import home_without_the_large_network
from tests.ui.browser.actions import address, expect, settle

SMALL = "encoder:small-reader-1"
LARGE = "encoder:large-reader-1"


def flip(page):
    # The first-run page has these words too, and may show them before the switch has loaded.
    page.locator(".st-key-fast").get_by_text("Fast mode", exact=True).click()


def switch(page):
    return page.locator(".st-key-fast input")


def open_a_row(page):
    page.locator(".rows:has(.excerpt) button").first.click()
    expect(page.locator("h3#row")).to_contain_text("Row ")


def test_the_switch_outlasts_a_page_switch_and_a_reload_and_goes_with_a_link(app, visit):
    page = visit(address(app, model="reader"))
    expect(page.locator(".signature")).to_contain_text(SMALL)
    flip(page)
    expect(page.locator(".signature")).to_contain_text(LARGE)
    settle(page)
    page.get_by_role("button", name="Share").click()
    receiver = visit(page.locator("code", has_text="model=reader").inner_text())
    expect(receiver.locator(".signature")).to_contain_text(LARGE)

    receiver.get_by_role("link", name="Documents").click()
    expect(receiver).to_have_url(f"{app}/documents?fast=0")
    receiver.reload()
    expect(receiver.locator("h1.title")).to_contain_text("Documents")
    expect(switch(receiver)).not_to_be_checked()


def test_an_analysis_keeps_the_network_that_made_it(app, visit):
    page = visit(f"{app}/analyse")
    page.get_by_role("button", name="Sample: two rewriting systems").first.click()
    expect(page.locator(".count")).to_be_visible()
    settle(page)
    flip(page)
    expect(page.get_by_text("It was made with fast mode on")).to_be_visible()
    settle(page)
    open_a_row(page)
    expect(page.locator(".signature")).to_contain_text(SMALL)


def test_on_a_phone_the_switch_takes_no_room_and_leaves_the_menu_free(app, visit):
    page = visit(app, 380, 800)
    expect(page.locator(".score")).to_be_visible()
    settle(page)
    box, bar = (page.locator(part).bounding_box() for part in (".st-key-fast", "header"))
    assert box["y"] + box["height"] <= bar["height"]
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click(timeout=10_000)


def test_no_page_of_a_fast_server_asks_for_the_large_network(visit, tmp_path):
    environment = home_without_the_large_network(tmp_path)
    command = ["semsim", "app", "--fast", "--no-browser", "--port"]
    with serve(command, tmp_path, **environment) as url:
        page = visit(address(url, model="reader", sections="all-models_entailment_what-if"))
        expect(page.locator(".signature")).to_contain_text(SMALL)
        for path, ready in (
            ("learn?lesson=eras", ".notice.info"),
            ("learn?lesson=fool", ".contest"),
            ("learn?lesson=matching", ".notice.info"),
            ("models", "table.costs"),
        ):
            page.goto(f"{url}/{path}")
            expect(page.locator(ready).first).to_be_attached()
            expect(page.locator(".notice.error")).to_have_count(0)
        page.goto(f"{url}/documents")
        page.get_by_role("button", name="Sample: a service agreement").first.click()
        expect(page.locator("p.summary")).to_be_visible()

        flip(page)
        expect(page.get_by_role("button", name="Download it (879 MB)")).to_be_visible()
        page.goto("about:blank")
    assert not list((tmp_path / "resources").glob("reader*"))  # not even its lock


def test_the_first_run_page_offers_fast_mode_instead_of_the_large_download(visit, tmp_path):
    environment = home_without_the_large_network(tmp_path) | {"SEMSIM_FAST": "0"}
    command = ["semsim", "app", "--no-browser", "--port"]
    # While the lock is held, the download waits as a slow one would.
    with (
        FileLock(tmp_path / "resources" / "reader.lock"),
        serve(command, tmp_path, **environment) as url,
    ):
        page = visit(url)
        expect(page.get_by_text("This needs 879 MB")).to_be_visible()
        expect(page.get_by_text("semsim app --fast")).to_be_visible()
        flip(page)
        expect(page.locator(".signature")).to_contain_text(SMALL)
        expect(page).to_have_url(re.compile("fast=1"))
        page.goto("about:blank")
