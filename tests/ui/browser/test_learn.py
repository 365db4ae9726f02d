import re

import semsim
from semsim.ui.learn.lesson import LESSONS
from tests.ui.browser.actions import choose, expect, patiently, retype, settle, wait_until_stored


@patiently
def expect_to_fit(page):
    settle(page)
    expect(page.locator("[data-stale=true]")).to_have_count(0)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight") <= 720


@patiently
def expect_whole_text(page, label):
    assert page.get_by_label(label).evaluate(
        "box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth"
    )


def test_every_lesson_at_a_projector(app, visit):
    page = visit(f"{app}/learn", 1280, 720)

    def on_to(key):
        expect_to_fit(page)
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_text(LESSONS[key].takeaway)).to_be_visible()
        expect(page).to_have_url(re.compile(f"lesson={key}"))

    page.get_by_text("Reveal the models").click()
    lesson = LESSONS["guess"]
    scores = [
        semsim.compare(lesson.a, lesson.b, model).score
        for model in ("ukp", "semantiklue", "reader")
    ]
    expect(page.locator(".answer b")).to_have_text([f"{score:.2f}" for score in scores])

    on_to("overlap")
    expect(page.locator("tr", has_text="Shared lemmas")).to_contain_text("fooled")
    expect(page.locator("tr", has_text="Reader")).to_contain_text("prefers B")

    on_to("words")
    expect(page.locator("tr", has_text="Resnik")).to_contain_text("IC(physical entity)")
    expect_to_fit(page)
    choose(page, "Sense of the second word", "a punch served")
    expect(page.locator("tr", has_text="Resnik")).to_contain_text("IC(beverage)")

    on_to("matching")
    choose(page, "Partner of word 1", "king")
    expect(page.locator(".link")).to_have_count(1)
    expect_to_fit(page)
    page.get_by_text("Greedy", exact=True).click()
    expect(page.get_by_text("the heaviest free link")).to_be_visible()
    expect_to_fit(page)
    page.get_by_text("Optimal", exact=True).click()
    expect(page.locator(".total")).to_contain_text("beats greedy")
    expect_to_fit(page)
    page.get_by_text("By hand", exact=True).click()
    expect(page.locator(".total")).to_have_text("Total: 0.52")
    page.get_by_text("With one-to-many links").click()
    expect(page.locator(".link.one-to-many")).to_have_count(1)

    on_to("graphs")
    expect(page.locator(".arc-label", has_text="pobj")).to_have_count(2)
    expect_to_fit(page)
    page.get_by_text("Collapsed graph").click()
    expect(page.locator(".arc-label", has_text="conj_and")).to_have_count(2)
    expect(page.get_by_text("have swapped roles")).to_be_visible()
    expect(page.get_by_text("joined by “and”")).to_be_visible()
    expect(page.locator("table.edits")).to_contain_text("fox → dog")
    expect_to_fit(page)
    retype(page, "Text A", "The old fox was chased across the field by dogs.")
    expect(page.locator(".arc.dropped").first).to_be_attached()

    on_to("features")
    expect(page.locator(".waterfalllayer")).to_be_attached()
    expect_to_fit(page)
    page.get_by_test_id("stCheckbox").get_by_text("What changed").click()
    expect(page.locator(".total")).to_contain_text(re.compile(r"\(\+[12]\.\d\d\).*\(−0\.0"))

    on_to("fool")
    page.get_by_text("Roles", exact=True).click()
    expect(page.get_by_text("“critic” and “painter” have swapped roles")).to_be_visible()
    expect(page.locator("tr", has_text="UKP")).to_contain_text("fooled")

    on_to("eras")
    expect(page.locator(".evidence")).to_have_count(3)
    expect_to_fit(page)
    retype(page, "Text B", "Cars & <b>doctors</b>: 100%?")
    expect(page).to_have_url(re.compile("texts=.*doctors"))
    wait_until_stored(page, "doctors")
    page.goto(f"{app}/learn?lesson=eras")  # the browser has kept the sentences
    expect(page.get_by_label("Text B")).to_have_value("Cars & <b>doctors</b>: 100%?")
    page.get_by_role("button", name="Share").click()
    pupil = visit(page.locator("code", has_text="texts=").inner_text(), 390, 800)
    expect(pupil.locator("h1")).to_have_text("8. What each model sees")
    expect(pupil.get_by_label("Text B")).to_have_value("Cars & <b>doctors</b>: 100%?")
    expect_whole_text(pupil, "Text A")
