"""Every page by keyboard alone, and a language's first download."""

import re

from benchmarks.serving import serve
from semsim import resources
from tests.ui.browser.actions import address, expect, settle

FOCUSED = """() => {
    let focused = document.activeElement;
    while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    return focused === document.body ? "" : focused.ariaLabel || focused.textContent;
}"""


def press(page, name, key="Enter"):
    settle(page)
    for _ in range(150):
        if re.search(name, page.evaluate(FOCUSED)):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def test_every_page_by_keyboard_alone(app, visit):
    page = visit(address(app, "It runs.", "It stops.", "reader"))
    expect(page.locator(".canvas svg")).to_be_visible()
    press(page, "^Text B", "Control+A")
    page.keyboard.type("It does not run.")
    press(page, "^A: ")
    expect(page.locator(".score")).to_contain_text("negates")

    press(page, "^Documents$")
    expect(page.get_by_role("button", name="Sample").first).to_be_visible()
    press(page, "^Sample")
    expect(page.locator(".outline")).to_be_visible()
    press(page, r"^2\.1 Fees")
    expect(page.locator(".note.current")).to_contain_text("“30” became “14”")

    press(page, "^Learn$")
    expect(page.locator("h1.title")).to_contain_text("1.")
    press(page, "^Next")
    expect(page.locator(".contest")).to_be_visible()

    press(page, "^Models$")
    expect(page.locator("table.costs")).to_be_visible()
    press(page, "^The models$", "ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".glossary")).to_be_visible()

    press(page, "^Analyse$")
    expect(page.get_by_role("button", name="two summarisers").first).to_be_visible()
    press(page, "^Sample: two summarisers")
    expect(page.locator(".count")).to_be_visible()
    press(page, r"^\s*new\s")
    expect(page.locator(".count")).to_contain_text("the wrong outputs of new")
    press(page, r"^\d+.*wrong")
    expect(page.locator("h3#row")).to_contain_text("Row ")


def test_a_languages_first_download(visit, tmp_path):
    (tmp_path / "resources").mkdir()
    for path in (resources.home() / "resources").iterdir():
        if not path.name.startswith("parser-nl"):
            (tmp_path / "resources" / path.name).symlink_to(path)
    with serve(
        ["semsim", "app", "--no-browser", "--port"], tmp_path, SEMSIM_HOME=str(tmp_path)
    ) as url:
        texts = "De winkel is open.", "De winkel is niet open."
        page = visit(address(url, *texts, "multilingual", language="nl"))
        expect(page.get_by_text(resources.CATALOGUE["parser-nl"].title)).to_be_visible()
        expect(page.locator(".score")).to_contain_text("negates")
        page.goto("about:blank")
    assert (tmp_path / "resources" / "parser-nl").is_dir()
