"""The Alignments page, from the files to the corrected links."""

import semsim
from semsim.workflows.alignments import sample
from tests.ui.browser.actions import choose, download, expect, settle


def upload(page, box, name, content):
    settle(page)
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    page.locator("input[type=file]").nth(box).set_input_files(file)


def test_links_typed_ahead_are_corrected_kept_and_exported(app, visit):
    page = visit(f"{app}/alignments")
    page.get_by_role("button", name="Open the sample").click()
    page.get_by_role("button", name="VERB").click()
    expect(page.locator("p.count")).to_contain_text("with errors at “VERB” in A")
    page.get_by_role("button", name="Correct this pair").click()
    page.get_by_role("spinbutton", name="Pair").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".pair-texts")).to_contain_text("lighthouse")
    choose(page, "Start from", "no links")
    expect(page.locator(".cell.sure")).to_have_count(0)
    page.locator('.cell[data-a="0"][data-b="0"]').click()
    typed = "ArrowDown ArrowRight p ArrowDown s u n ArrowRight ArrowRight s n k s b b ArrowDown P"
    for key in typed.split():
        page.keyboard.press(key)
    expect(page.locator("p.count")).to_contain_text("3 of 15 checked")
    expect(page.locator(".cell.possible[data-a='1'][data-b='0']")).to_have_count(1)
    settle(page)

    page.reload()
    expect(page.locator(".cell.sure[data-a='0'][data-b='2']")).to_have_count(1)
    page.get_by_role("button", name="Export").click()
    exported = download(page, "All links").splitlines()
    assert exported == ["0-0 1p1", "0-2 1p0", "", "0-0", *[""] * 11]
    scores = semsim.evaluate_links(sample.TEXTS, exported, {"same": exported}, semsim=False)
    assert scores.systems["same"]["aer"] == 0


def test_a_gold_that_counts_from_one_is_refused_until_the_visitor_says_so(app, visit):
    page = visit(f"{app}/alignments")
    page.get_by_role("button", name="Open the sample").wait_for()
    upload(page, 0, "texts.txt", "the red car ||| the crimson car\n<b>it</b> runs ||| it runs\n")
    upload(page, 1, "people.txt", "1-1 2-2 3-3\n1-1 2-2\n")
    error = page.locator(".notice.error")
    expect(error).to_contain_text("Line 1 of people.txt has the link 3-3")
    expect(error).to_contain_text("Say so with the “Gold counts from” box.")
    page.get_by_role("radio", name="1", exact=True).click()
    upload(page, 2, "mine.txt", "0-0 1-1 2-2\n0-1\n")
    expect(page.get_by_text("Other aligners: mine.txt.")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Open these texts").click()
    expect(page.locator(".link-scores tr", has_text="mine.txt")).to_contain_text("33.3")
    expect(page.locator(".pair-texts")).to_contain_text("<b>it</b> runs")
    expect(page.locator(".cell.missed")).to_have_count(2)
    expect(page.locator(".link-scores tr", has_text="semsim")).to_be_visible()
