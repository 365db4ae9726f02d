import re

import semsim
from tests.samples import graded_pairs, write_tsv
from tests.ui.browser.actions import choose, expect, patiently, retype

CUT_OFF = """[...document.querySelectorAll("td, th, .glossary *")]
    .filter(part => part.getBoundingClientRect().right > innerWidth - 15)
    .map(part => part.textContent)"""


@patiently
def expect_nothing_cut_off(page):
    cut_off = page.evaluate(CUT_OFF)
    assert not cut_off


def test_the_models_page_on_a_phone(app, visit, tmp_path):
    page = visit(f"{app}/models", 390, 800)
    expect(page.get_by_text("Is B backed by the source A?")).to_be_in_viewport()
    expect(page.locator("table.costs")).to_be_visible()
    expect(page.get_by_text("Licence of the data")).to_be_hidden()
    page.get_by_text("Training data and licences").click()
    expect(page.get_by_text("Licence of the data")).to_be_visible()
    expect_nothing_cut_off(page)
    choose(page, "Model", "Contextual")
    expect(page.locator("p.curve")).to_have_count(8)
    page.get_by_text("The curves as a table").click()
    expect(page.locator("table.curves")).to_be_visible()
    expect_nothing_cut_off(page)
    page.get_by_role("tab", name="Glossary").click()
    retype(page, "Search the measures", "tiles")
    expect(page.locator(".glossary")).to_contain_text(
        re.compile(r"Bär.*tile lengths / \|A\| = \d+ / \d+ = 0\.\d", re.S)
    )
    page.get_by_text("Where the numbers come from").last.click()
    expect_nothing_cut_off(page)
    page.get_by_role("tab", name="Train your own").click()
    page.locator("input[type=file]").first.set_input_files(
        write_tsv(tmp_path / "p.tsv", graded_pairs(40))
    )
    expect(page.get_by_role("button", name="Train on 40 rows")).to_be_visible()
    page.get_by_role("tab", name="The models").click()
    expect(page.get_by_text("What it relies on")).to_be_visible()
    page.get_by_role("tab", name="Train your own").click()
    page.get_by_role("button", name="Train on 40 rows").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Model file").click()
    assert semsim.load_model(download.value.path()).scale == (0, 3)
    page.get_by_role("button", name="Use it on the Compare page").click()
    expect(page.locator(".score .number")).to_contain_text("of 3")
    expect(page).to_have_url(re.compile("model=own"))
    page.reload()
    expect(page.locator(".score .number")).to_contain_text("of 3")
