import csv
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest

from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.evaluation.scoring import score_rows
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import Request, read_table, resolve
from tests.samples import FIXTURES, PLANTED_HEADER, planted, write_tsv
from tests.ui.browser.actions import choose, expect, retype, settle
from tests.workflows.evaluation.made import RIGHT, WRONG, audit_of


@pytest.fixture
def analysis(app, app_home, monkeypatch):
    """Saves the planted rows in the app's home. Each copy of the first 30 has the same scores."""
    monkeypatch.setenv("SEMSIM_HOME", str(app_home))

    def analysis(copies=1, is_scored=True):
        rows, model = (
            [dict(zip(PLANTED_HEADER, row, strict=True)) for row in planted(30)],
            models.load("contextual"),
        )
        first = read_table(rows)
        roles = resolve(first, Request("audit", systems=["weak"]))
        saved = SavedAnalysis.create(read_table(rows * copies), roles, model)
        for records in score_rows(model, first, roles, batch.Execution(1)) if is_scored else ():
            saved.add_records(0, records * copies)
        return saved, f"{app}/analyse?analysis={saved.id}"

    return analysis


@pytest.fixture
def replies(app, app_home, monkeypatch):
    """Saves 24 made-up results of a bot, of which 6 are wrong. Nobody has said what is random."""
    monkeypatch.setenv("SEMSIM_HOME", str(app_home))

    def replies(judgements=None):
        audit = audit_of(judgements, bot=[WRONG, RIGHT, RIGHT, RIGHT] * 6)
        roles = replace(audit.roles, is_sample_random=None)
        saved = SavedAnalysis.create(audit.table, roles, models.load(fast=True))
        saved.add_records(0, audit.records)
        return saved, f"{app}/analyse?analysis={saved.id}"

    return replies


def download(page, label):
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name=label)).to_be_hidden()
    settle(page)
    return Path(started.value.path()).read_text()


def listed(page):
    return page.locator(".rows:has(.excerpt)").get_by_role("button")


def unfold(page):
    page.get_by_text("What stands out, and all the figures").click()
    expect(page.get_by_role("tab", name="Words")).to_be_visible()
    settle(page)


def expect_judged(page, count):
    """Waits until the buttons take a press again."""
    expect(page.get_by_text(re.compile(f"^{count} outputs? judged"))).to_be_visible()
    settle(page)
    expect(page.get_by_role("button", name="Wrong", exact=True)).to_be_enabled()


def expect_row(page, number):
    expect(page.locator("h3#row")).to_have_text(f"Row {number}")
    settle(page)


def drag_over_chart(page):
    page.get_by_text("More filters").click()
    chart = page.locator(".nsewdrag").first
    chart.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 3, box["y"] + 3)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + box["height"] - 3, steps=8)
    page.mouse.up()
    expect(page.get_by_role("button", name="Remove the box")).to_be_visible()
    settle(page)


def test_upload_find_the_weakness_tag_a_row_reload_export_and_delete(app, visit, tmp_path):
    page = visit(f"{app}/analyse")
    page.locator("input[type=file]").set_input_files(
        write_tsv(tmp_path / "p.tsv", planted(), PLANTED_HEADER)
    )
    page.get_by_role("button", name="Analyse 150 rows").click()
    unfold(page)
    page.get_by_role("button", name="weak is weak on the 30 rows with topic = legal").click()
    expect(page.locator(".count")).to_contain_text("30 of 150 rows")

    number = listed(page).first.locator("span").first.inner_text()
    listed(page).first.click()
    expect(page.locator(".canvas .link").first).to_be_attached()
    settle(page)
    page.get_by_label("Tags").fill("=odd one")  # and straight to the download
    rows = list(csv.DictReader(download(page, "↓ CSV").splitlines()))
    tagged = [(row["semsim_row"], row["tags_weak"]) for row in rows if row["tags_weak"]]
    assert len(rows) == 30 and tagged == [(number, "'=odd one")]

    page.reload()
    expect(page.get_by_label("Tags")).to_have_value("=odd one")
    expect(page.locator(".count")).to_contain_text("30 of 150 rows · weak is weak")
    assert "=odd one" in download(page, "↓ Report")

    page.get_by_role("button", name="New analysis").click()
    expect(page.get_by_text("Sample: two similarity models").first).to_be_visible()
    settle(page)
    page.go_back()
    expect_row(page, number)


def test_two_tabs_keep_each_others_marks_and_learn_of_a_deletion(analysis, visit):
    saved, link = analysis()
    one, two = visit(f"{link}&row=3"), visit(f"{link}&row=3")
    expect_row(one, 3)
    expect_row(two, 3)
    retype(one, "Tags", "first")
    expect(one.locator(".remark", has_text="first")).to_be_attached()
    retype(two, "Tags", "second")
    expect(two.get_by_label("Tags")).to_have_value("first, second")
    retype(one, "Note", "A note.")
    expect(one.get_by_label("Tags")).to_have_value("first, second")
    assert saved.marks().noted == {(2, "weak"): (["first", "second"], "A note.")}

    one.get_by_role("button", name="Delete").click()
    one.get_by_role("button", name="Delete for good").click()
    expect(one.get_by_text("Sample: two similarity models").first).to_be_visible()
    retype(two, "Note", "Too late.")
    expect(two.locator(".notice")).to_contain_text("may have been deleted")


def test_a_correction_is_checked_and_moves_neither_the_rows_nor_the_charts_box(analysis, visit):
    saved, link = analysis()
    page = visit(link, height=1600)
    drag_over_chart(page)
    count = page.locator(".count").inner_text()
    first, second = (listed(page).nth(row).locator("span").first.inner_text() for row in (0, 1))
    assert not count.startswith("30 of")
    listed(page).first.click()
    expect_row(page, first)
    retype(page, "Corrected gold", "45")
    expect(page.locator(".notice.error")).to_contain_text("not a number from 0 to 5")
    assert not saved.marks().gold
    settle(page)
    retype(page, "Corrected gold", "-")
    expect(page.get_by_role("button", name="1 of 30 rows lack gold")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Next").click()
    expect_row(page, second)
    expect(page.locator(".count")).to_have_text(count)
    page.reload()
    expect(page.get_by_role("button", name="Remove the box")).to_be_visible()


def test_above_5000_rows_the_results_wait_to_be_updated(analysis, visit):
    saved, link = analysis(copies=167)
    page = visit(f"{link}&row=1")
    metrics = page.locator("table", has_text="Pearson").first.locator("tr", has_text="weak")
    expect_row(page, 1)
    unfold(page)
    retype(page, "Corrected gold", "-")
    expect(page.get_by_text("The results follow when you update them")).to_be_visible()
    expect(metrics).to_contain_text("5,010")
    settle(page)
    page.get_by_role("button", name="Update the results").click()
    expect(metrics).to_contain_text("5,009")
    expect(page.get_by_role("button", name="Update the results")).to_be_hidden()
    assert saved.audit().metrics["weak"].n == 5009


def test_a_cancelled_analysis_waits_on_a_server_that_did_not_cancel_it(analysis, visit):
    saved, link = analysis(is_scored=False)
    saved.set_cancelled(True)
    page = visit(link)
    expect(page.get_by_text("Stopped after 0 of 30 rows")).to_be_visible()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".count")).to_have_text("30 of 30 rows")


def test_the_sample_of_generated_text(app, visit):
    page = visit(f"{app}/analyse", height=1600)
    page.get_by_role("button", name="Sample: two rewriting systems").first.click()
    expect(page.locator(".conclusion")).to_contain_text("system_a is better than system_b")
    unfold(page)
    page.get_by_role("button", name=re.compile("A changed number.*up from")).click()
    expect(page.locator(".count")).to_contain_text("system_b: a changed number")
    outputs = listed(page).first.locator(".scored")
    expect(outputs).to_have_count(2)
    expect(outputs.first.locator(".critical small")).to_have_text("date")

    listed(page).first.click()
    retype(page, "Note", "Only this one.")
    expect(page.locator(".remark", has_text="Only this one.")).to_be_attached()
    page.reload()
    expect(page.get_by_label("Note")).to_have_value("Only this one.")
    expect(page.locator(".count")).to_contain_text("system_b: a changed number")
    settle(page)
    unfold(page)
    page.get_by_role("tab", name="Two systems").click()
    page.get_by_role("button", name=re.compile("^system_b.?all rows where it is ahead")).click()
    expect(page.locator(".count")).to_contain_text("system_a is behind system_b")
    expect(listed(page).first.locator(".figure").first).to_have_attribute("data-name", "system_a")
    for tab, text in (("Weak slices", "Where system_a"), ("Words", "dropped")):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(text).first).to_be_visible()


def test_two_bots_from_upload_to_corrected_rates(app, visit, tmp_path):
    lines = (FIXTURES / "files" / "named-bots.csv").read_text().splitlines()
    rows = [line.rsplit(",", 1)[0] + "," for line in lines[1:5]]  # nobody judged the second bot
    (tmp_path / "bots.csv").write_text("\n".join([lines[0], *rows * 3]))
    page = visit(f"{app}/analyse", height=1600)
    page.locator("input[type=file]").set_input_files(tmp_path / "bots.csv")
    expect(page.get_by_role("combobox", name="system 1")).to_have_value("GPT-4 ← GPT-4 ok")
    page.get_by_role("button", name="Analyse 12 rows").click()
    page.get_by_role("button", name="semsim: 12 of 12 wrong").click()
    expect(listed(page).first.locator(".verdict")).to_have_text(["wrong", "right"])

    page.get_by_role("button", name="Judge a random sample").click()
    for count in range(10):
        expect_judged(page, count)
        assert not page.locator(".verdict, .system-card, mark").count()
        page.keyboard.press("f")
    expect(page.get_by_text("10 outputs judged")).to_be_visible()
    page.get_by_role("button", name="Back to the results").click()
    conclusion = page.locator(".conclusion")
    expect(conclusion).to_contain_text("GPT-4 is better than Claude: people would find 0%")
    expect(page.locator(".system-card").last).to_contain_text("100% wrong, corrected")

    unfold(page)
    settle(page)
    choose(page, "Baseline", "Claude")
    expect(page.get_by_text("down from 100%").first).to_be_visible()
    settle(page)
    report = re.sub("</?b>", "", download(page, "↓ Report"))
    assert "are against Claude" in report and conclusion.inner_text() in report
    assert "Wrong, corrected by people & 0" in download(page, "LaTeX")


def test_a_held_key_and_a_double_click_are_one_verdict_each(replies, visit):
    saved, link = replies()
    page = visit(f"{link}&judging=1")
    expect_judged(page, 0)
    page.keyboard.down("f")
    expect_judged(page, 1)
    page.keyboard.down("f")  # a key that is already down repeats
    page.keyboard.up("f")

    right = page.get_by_role("button", name="Right", exact=True)
    right.hover()
    for clicks in (1, 2):  # the second half of the double click comes after the next output
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect_judged(page, 2)
    page.keyboard.down("Enter")
    expect_judged(page, 3)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.get_by_role("button", name="Cannot tell").dblclick()
    expect_judged(page, 4)
    assert list(saved.marks().sample.values()) == [False, True, True, None]


def test_two_judges_at_once_and_their_verdicts_in_the_list(replies, visit):
    saved, link = replies()
    one, two = visit(f"{link}&judging=1"), visit(f"{link}&judging=1")
    for page in (one, two):
        expect_judged(page, 0)
    for count, (page, key) in enumerate([(one, "j"), (two, "f")], 1):
        page.keyboard.press(key)
        expect_judged(page, count)
    assert list(saved.marks().sample.values()) == [True, False]
    one.keyboard.press("u")
    expect(one.get_by_role("button", name="Undo")).to_be_disabled()
    expect_judged(one, 1)
    ((output, is_right),) = saved.marks().sample.items()
    assert is_right is False

    label = f"People's verdict on bot in row {output[0] + 1}"
    for page in (one, two):
        page.get_by_role("button", name="Back to the results").click()
        expect(page.get_by_label(label)).to_have_value("wrong")
        settle(page)
    one.get_by_label(label).select_option("right")
    expect(one.locator(".people.right")).to_be_attached()
    two.get_by_label(label).select_option("undecided")
    expect(two.locator(".notice.error")).to_contain_text("Someone else has changed")
    expect(two.get_by_label(label)).to_have_value("right")
    assert saved.marks().sample == {output: True}


def test_randomness_is_said_and_a_system_is_added_afterwards(replies, visit, tmp_path):
    saved, link = replies({"bot": ["no", "yes", "yes", "yes"] * 3 + [""] * 12})
    page = visit(link)
    expect(page.locator(".basis")).to_contain_text("nobody has said whether")
    page.get_by_test_id("stRadio").get_by_text("Yes").click()
    expect(page.locator(".conclusion")).to_contain_text("People would find 25% of the outputs")
    assert saved.about().plan.is_sample_random

    page.get_by_role("button", name="Add a system").click()
    file = write_tsv(tmp_path / "later.tsv", [["A text.", "A text."]] * 24, ["source", "output"])
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Add it").click()
    expect(page.locator(".conclusion")).to_contain_text("later is better than bot")


def test_a_reload_keeps_the_filters_and_a_garbled_address_has_none(replies, visit):
    _, link = replies()
    garbled = '{"kinds":[["x"],"y"],"order":7,"only":[1],"score of bot":[1,"NaN"],"column":{}}'
    page = visit(f"{link}&filters={quote(garbled)}")
    expect(page.locator(".count")).to_have_text("24 of 24 rows")
    settle(page)
    page.get_by_test_id("stButtonGroup").get_by_text("wrong").click()
    expect(page.locator(".count")).to_have_text("6 of 24 rows")
    retype(page, "Search", "text")
    expect(page).to_have_url(re.compile("search"))
    page.reload()
    expect(page.get_by_label("Search", exact=True)).to_have_value("text")
    expect(page.locator(".count")).to_have_text("6 of 24 rows")
    page.get_by_role("button", name="Show all rows").click()
    expect(page.locator(".count")).to_have_text("24 of 24 rows")
    expect(page.get_by_label("Search", exact=True)).to_have_value("")


def test_the_sample_of_replies_has_its_answer_on_the_first_screen(app, visit):
    page = visit(f"{app}/analyse", 1280, 800)
    expect(page.get_by_text("Exports of other tools are welcome")).to_be_in_viewport()
    page.get_by_role("button", name="replies to questions").click()
    expect(page.locator(".conclusion")).to_contain_text("new_bot is better than old_bot")
    settle(page)
    expect(page.get_by_role("button", name="Download", exact=True)).to_be_in_viewport()
    expect(listed(page).first).to_be_in_viewport(ratio=1)
    assert not re.search(r"fail_rate|semsim_|scored by|reader", page.locator("body").inner_text())


def test_an_analysis_of_an_older_format_opens_on_the_page(app, app_home, visit):
    (app_home / "analyses").mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "analysis-2.sqlite", app_home / "analyses" / f"{'2' * 32}.sqlite")
    page = visit(f"{app}/analyse?analysis={'2' * 32}&row=2&system=new")
    expect(page.get_by_label("Note")).to_have_value("Lost the count.")
    page.get_by_role("button", name="Judge a random sample").click()
    page.get_by_role("button", name="Cannot tell").click()
    expect(page.get_by_text("1 output judged")).to_be_visible()


def test_two_runs_are_two_systems_with_their_own_passages(app, visit, tmp_path):
    for name, hour in (("v1", "nine"), ("v2", "ten")):
        record = {
            "user_input": "When does the shop open?",
            "retrieved_contexts": [f"The shop opens at {hour}."],
            "response": "The shop opens at nine.",
        }
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(record))
    page = visit(f"{app}/analyse")
    page.locator("input[type=file]").set_input_files([tmp_path / "v1.jsonl", tmp_path / "v2.jsonl"])
    retype(page, "Join on", "user_input")
    expect(page.get_by_text("Each run is checked against its own")).to_be_visible()
    page.get_by_role("button", name="Analyse 1 row").click()
    expect(page.get_by_text("1 of 1").first).to_be_visible()
    (row,) = csv.DictReader(download(page, "CSV").splitlines())
    assert [row[f"{run}_semsim_passed"].lower() for run in ("v1", "v2")] == ["true", "false"]


def test_a_ruined_column_is_chosen_and_a_doubtful_one_is_named(app, visit, tmp_path):
    rows = [[text, text, "", "N/A"] for text in ("The ferry runs daily.", "She sold the piano.")]
    file = write_tsv(tmp_path / "p.tsv", rows, ["reference", "old", "new", "zephyr"])
    page = visit(f"{app}/analyse")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Not checked: “zephyr”")).to_be_visible()
    page.get_by_role("button", name="Analyse 2 rows").click()
    expect(page.get_by_text("2 of 2 rows of new are empty")).to_be_visible()
    unfold(page)
    page.get_by_role("tab", name="Metrics").click()
    expect(page.get_by_text("Word error rate", exact=True)).to_be_visible()
