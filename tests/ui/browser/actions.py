"""What a visitor does on the pages, and what they expect to see."""

import time
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from urllib.parse import urlencode

from playwright import sync_api

import semsim

A, B = "An old farmer is feeding hungry goats in the barn.", "A peasant feeds animals."
PATIENCE = 90_000  # milliseconds
sync_api.expect.set_options(timeout=PATIENCE)


class _Expectation:
    """Playwright's assertions, which here also wait while a locator matches more than one element.

    Until a run ends, a control can stand beside the one that it replaces.
    """

    def __init__(self, subject):
        self.assertions = sync_api.expect(subject)

    def __getattr__(self, name):
        return partial(self.check, getattr(self.assertions, name))

    def check(self, assertion, *arguments, **options):
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            try:
                return assertion(*arguments, **options)
            except AssertionError as error:
                if "strict mode violation" not in str(error) or time.monotonic() > deadline:
                    raise
            time.sleep(0.1)


def expect(subject):
    return _Expectation(subject)


def patiently(check):
    """Repeats a check of the page until it passes, as `expect` does.

    Components and charts are drawn some time after the run that sent them has ended.
    """

    @wraps(check)
    def repeated(page, *arguments):
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline:
            with suppress(AssertionError):
                return check(page, *arguments)
            page.wait_for_timeout(100)
        return check(page, *arguments)

    return repeated


def address(app, a=A, b=B, model="semantiklue", **settings):
    return f"{app}/?{urlencode({'a': a, 'b': b, 'model': model, **settings})}"


def enter(page, a, b):
    expect(page.get_by_label("Text B")).to_be_visible()
    settle(page)  # the first run still fills the boxes from the address
    page.get_by_label("Text A").fill(a)
    page.get_by_label("Text B").fill(b)
    page.get_by_role("button", name="Compare", exact=True).click()


def expect_score(page, a, b, model="semantiklue"):
    expect(page.locator(".score b")).to_have_text(f"{semsim.compare(a, b, model).score:.2f}")
    expect(page.locator("svg desc").first).to_contain_text(f"A: {a} and B: {b}")


def choose(page, label, option):
    """A menu closes when the page scrolls or grows, so it is opened again until it stays open."""
    menu = page.get_by_role("combobox", name=label)
    wanted = page.get_by_role("option", name=option).first
    menu.click()
    for _ in range(10):
        page.wait_for_timeout(200)
        with suppress(sync_api.TimeoutError):
            wanted.wait_for(timeout=2_000)
            break
        if menu.get_attribute("aria-expanded") != "true":
            menu.click()
    wanted.click()


def retype(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")


def settle(page):
    """Until a run ends, the widgets of the run before are still on the page."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    # A widget whose code is still loading will move the page under the pointer.
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


@patiently
def wait_until_stored(page, word):
    """Waits until an item in the browser's store has the word."""
    items = stored(page)
    assert any(word in content for content in items.values()), f"“{word}” is not in {items}"


def stored(page, records=None):
    """Returns the browser's store, after writing the records as a tab of format 1 did.

    Like such a tab, this leaves its connection open and tells the other tabs.
    """
    return page.evaluate(
        """async (records) => {
          const done = (asked) => new Promise((go) => (asked.onsuccess = () => go(asked.result)));
          const opening = indexedDB.open("semsim");
          opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
          const kept = (await done(opening)).transaction("kept", "readwrite").objectStore("kept");
          for (const [name, content] of Object.entries(records ?? {})) kept.put(content, name);
          const [names, contents] = await Promise.all([kept.getAllKeys(), kept.getAll()].map(done));
          if (records) new BroadcastChannel("semsim").postMessage({ examples: records.examples });
          return Object.fromEntries(names.map((name, index) => [name, contents[index]]));
        }""",
        records,
    )


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_text()
