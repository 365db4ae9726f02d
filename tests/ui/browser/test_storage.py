"""A teacher's work outlasts restarts, other tabs and links, and no hidden text travels."""

import base64
import json
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from semsim.ui import share
from semsim.ui.learn.lesson import LESSONS
from tests.samples import FIXTURES
from tests.ui.browser.actions import (
    PATIENCE,
    A,
    B,
    address,
    choose,
    expect,
    retype,
    settle,
    stored,
    wait_until_stored,
)


@pytest.fixture
def beside():
    """Opens an address in another tab of the same browser."""
    tabs = []

    def beside(page, url):
        tabs.append(page.context.new_page())
        tabs[-1].set_default_timeout(PATIENCE)
        tabs[-1].goto(url)
        return tabs[-1]

    yield beside
    for tab in tabs:
        tab.close()


def click(page, name):
    page.get_by_role("button", name=name).click()


def add(page, name):
    page.get_by_label("Name for the current pair").fill(name)
    click(page, "Add to my examples")
    wait_until_stored(page, name)


def expect_examples(page, count):
    expect(page.get_by_role("button", name=f"Save my {count}")).to_be_visible()


def titles(page):
    items = stored(page).items()
    return [json.loads(item)["title"] for name, item in items if name.startswith("example/")]


def link(page):
    settle(page)
    click(page, "Share")
    shared = page.locator("code", has_text="?v=").inner_text()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    return shared


def test_a_restart_of_the_server_loses_nothing(app, server, visit, beside):
    page = visit(address(app))
    click(page, "My examples")
    add(page, "Before")
    page.keyboard.press("Escape")
    lesson = beside(page, f"{app}/learn")
    retype(lesson, "Text A", "Snow fell.")
    wait_until_stored(lesson, "Snow fell.")
    expect(lesson).to_have_url(re.compile("Snow"))
    settle(page)
    lesson.get_by_label("Text B").fill("It snowed.")
    page.get_by_label("Text B").fill("A peasant sleeps.")

    server.stop()
    try:
        expect(page.get_by_label("Text B")).to_be_disabled()
    finally:
        server.start()

    wait_until_stored(lesson, "It snowed.")
    expect(lesson.get_by_label("Text A")).to_have_value("Snow fell.")
    expect(lesson.get_by_label("Text B")).to_have_value("It snowed.")
    expect(page.locator("svg desc").first).to_contain_text("A peasant sleeps.")
    expect(page).to_have_url(re.compile("sleeps"))
    settle(page)
    click(page, "My examples")
    expect_examples(page, 1)
    add(page, "After")
    assert titles(page) == ["Before", "After"]
    assert stored(page)["lesson/mine/guess.b"] == "It snowed."


def test_two_tabs_and_one_of_the_first_format(app, visit, beside):
    old = json.loads((FIXTURES / "browser-store-1.json").read_text())
    model = base64.b64encode((FIXTURES / "linear-1.semsim").read_bytes()).decode()
    first = visit(f"{app}/_stcore/health")
    old_tab = beside(first, first.url)
    stored(old_tab, old | {"model": f"{model} trained long ago"})
    first.goto(address(app))
    second = beside(first, address(app, "Snow fell.", "It snowed."))
    for tab in (first, second):
        click(tab, "My examples")
        expect_examples(tab, 2)

    click(first, "Remove")
    expect_examples(second, 1)
    # From here on the second tab hears nothing of the first, so its list is stale.
    first.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {}; }")
    first.get_by_label("New name").fill("Renamed")
    click(first, "Rename")
    wait_until_stored(first, "Renamed")
    add(first, "First")
    add(second, "Second")
    expect_examples(first, 3)
    assert titles(first) == ["Renamed", "First", "Second"]

    examples = json.loads(old["examples"])
    examples["examples"].append({"title": "Late", "text_a": "late", "text_b": "tardy"})
    stored(old_tab, {"examples": json.dumps(examples)})
    expect_examples(second, 4)
    wait_until_stored(first, '{"title": "Late", "text_a": "late", "text_b": "tardy"}')

    second.keyboard.press("Escape")
    second.get_by_role("link", name="Learn").click()
    expect(second.get_by_role("button", name="Swap")).to_be_hidden()
    settle(second)
    expect(second.get_by_label("Text A")).to_have_value("Snow fell in the café.")
    assert titles(first) == ["Renamed", "Late", "First", "Second"]
    first.keyboard.press("Escape")
    first.get_by_role("link", name="Models").click()
    first.get_by_role("tab", name="Train your own").click()
    expect(first.get_by_text("trained long ago. It stays in this browser")).to_be_visible()


def test_links_that_are_opened_over_stored_work(app, visit):
    page = visit(f"{app}/_stcore/health")
    mine = {"lesson/mine/guess.b": "My first.", "lesson/mine/overlap.a": "My second."}
    stored(page, mine)
    texts = json.dumps({"guess.a": "Their first.", "words.a": "tea"})
    page.goto(f"{app}/learn?{urlencode({'lesson': 'guess', 'texts': texts})}")
    wait_until_stored(page, "Their first.")
    expect(page.get_by_label("Text A")).to_have_value("Their first.")
    expect(page.get_by_label("Text B")).to_have_value(LESSONS["guess"].b)
    expect(page.get_by_text("Your own sentences for this lesson are kept")).to_be_visible()
    retype(page, "Text B", "Theirs, edited.")
    expect(page).to_have_url(re.compile("edited"))
    shared = link(page)
    assert json.loads(dict(parse_qsl(urlsplit(shared).query))["texts"]) == {
        "guess.a": "Their first.",
        "guess.b": "Theirs, edited.",
    }
    choose(page, "Sentences", "My sentences")
    expect(page.get_by_label("Text B")).to_have_value("My first.")
    page.go_back()
    expect(page.get_by_label("Text B")).to_have_value("Theirs, edited.")
    click(page, "Next")
    expect(page).to_have_url(re.compile(r"^(?!.*first).*My\+second"))
    settle(page)
    expect(page.get_by_label("Text A")).to_have_value("My second.")

    page.goto(shared[: shared.index("edited")])
    expect(page.get_by_label("Text B")).to_have_value("My first.")
    settle(page)
    expect(page.locator(".notice.warning")).to_contain_text("incomplete or damaged")
    assert mine.items() <= stored(page).items() and "tea" in stored(page).values()


def test_a_browser_that_refuses_to_store_and_a_link_that_was_cut_short(app, visit):
    page = visit(f"{app}/?v=3&model=semantiklue&a=Snow+fell.&b=It+sno")
    expect(page.get_by_label("Text B")).to_have_value("It sno")
    page.evaluate(
        """() => {
          indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); };
        }"""
    )
    click(page, "My examples")
    click(page, "Add to my examples")
    expect(page.get_by_text("This browser refuses to store your work")).to_be_visible()
    expect(page.get_by_text("This link was cut short")).to_be_visible()
    expect_examples(page, 1)

    page.evaluate("() => { delete indexedDB.open; }")
    add(page, "Allowed")
    expect(page.get_by_text("This browser refuses")).to_be_hidden()
    assert titles(page) == ["Example 1", "Allowed"]


def test_no_hidden_text_is_in_an_address_a_link_or_the_history(app, visit):
    def readable(url):
        query = dict(parse_qsl(urlsplit(url).query))
        return f"{url} {share.from_query(query) if 'pinned' in query else ''}"

    def history():
        entries = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
        return [readable(entry["url"]) for entry in entries]

    page = visit(
        address(app, "Ann is ill.", "Ann.", "answer", question="Whom?", sections="what-if")
    )
    click(page, "Pin this result")
    expect(page).to_have_url(re.compile("pinned="))
    page.get_by_role("radio", name="Do A and B mean the same?").click()
    expect(page).to_have_url(re.compile("model=reader"))
    settle(page)
    choose(page, "Model", "SemantiKLUE")
    expect(page).to_have_url(re.compile("semantiklue"))
    assert "Whom" not in readable(page.url) + readable(link(page))
    page.get_by_label("Text A").fill(A)
    page.get_by_label("Text B").fill(B)
    page.get_by_label("Text B").blur()
    expect(page).to_have_url(re.compile("peasant"))
    since = len(history()) - 1
    assert "Ann" not in readable(link(page))
    click(page, "Unpin")
    expect(page.locator(".moved")).to_be_hidden()

    for name in ("Models", "Learn", "Documents"):
        page.get_by_role("link", name=name).click()
        expect(page).to_have_url(f"{app}/{name.lower()}")
        expect(page.get_by_role("button", name="Swap")).to_be_hidden()
        settle(page)
    page.get_by_role("link", name="Compare").click()
    expect(page).to_have_url(re.compile("peasant"))
    for url in history()[since:]:
        assert not re.search("Whom|Ann", url)
        assert ("peasant" in url) == (urlsplit(url).path == "/")

    page.evaluate("history.go(-3)")  # to Models, whose bare address must not reset the pair
    expect(page.get_by_role("button", name="Swap")).to_be_hidden()
    settle(page)
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_label("Text B")).to_have_value(B)
