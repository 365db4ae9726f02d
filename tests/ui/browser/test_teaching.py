import json
import re
from pathlib import Path

from playwright.sync_api import expect

import semsim
from semsim.ui.learn.lesson import LESSONS
from tests.samples import FIXTURES, graded_pairs, write_tsv
from tests.ui.browser.test_compare import address, choose, expect_score


def retype(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")


def test_every_lesson_at_a_projector(app, visit):
    page = visit(f"{app}/learn", 1280, 720)

    def on_to(key):
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".notice.info")).to_contain_text(LESSONS[key].takeaway)
        expect(page).to_have_url(re.compile(f"lesson={key}"))

    page.get_by_text("Reveal the models").click()
    lesson = LESSONS["guess"]
    scores = [
        semsim.compare(lesson.a, lesson.b, m).score for m in ("ukp", "semantiklue", "contextual")
    ]
    expect(page.locator(".answer b")).to_have_text([f"{score:.2f}" for score in scores])

    on_to("overlap")
    expect(page.locator("tr", has_text="Shared lemmas")).to_contain_text("fooled")
    expect(page.locator("tr", has_text="Contextual")).to_contain_text("prefers B")

    on_to("words")
    expect(page.locator("tr", has_text="Resnik")).to_contain_text("IC(stringed instrument)")
    retype(page, "Another word", "quickly")
    expect(page.get_by_text("WordNet has no path")).to_be_visible()

    on_to("matching")
    choose(page, "Partner of word 1", "queen")
    expect(page.locator(".link")).to_have_count(1)
    page.get_by_text("Greedy", exact=True).click()
    expect(page.get_by_text("the heaviest free link")).to_be_visible()
    page.get_by_text("Optimal", exact=True).click()
    expect(page.locator(".total")).to_contain_text("beats greedy")
    page.get_by_text("With one-to-many links").click()
    expect(page.locator(".link.one-to-many")).to_have_count(1)

    on_to("graphs")
    expect(page.locator(".arc-label", has_text="pobj")).to_have_count(2)
    page.get_by_text("Collapsed graph").click()
    expect(page.locator(".arc-label", has_text="conj_and")).to_have_count(2)
    expect(page.get_by_text("have swapped roles")).to_be_visible()

    on_to("features")
    page.get_by_test_id("stCheckbox").get_by_text("What changed").click()
    expect(page.locator(".total")).to_contain_text(re.compile(r"\(\+[12]\.\d\d\).*\(−0\.0"))

    on_to("fool")
    page.get_by_text("Roles", exact=True).click()
    expect(page.get_by_text("“critic” and “painter” have swapped roles")).to_be_visible()
    expect(page.locator("tr", has_text="UKP")).to_contain_text("fooled")
    expect(visit(page.url).locator("h1")).to_have_text("7. Fool the model")


def test_what_if(app, visit):
    page = visit(
        address(app, "The cheap hotel is clean.", "The cheap inn is clean.", "contextual"),
        height=1500,
    )
    page.get_by_text("What if").click()
    page.get_by_role("button", name="Forbid this link").click()
    expect(page.locator("p", has_text="Links lost")).to_contain_text("cheap – cheap")
    expect(page.locator(".moved")).to_contain_text("(−")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Antonym: expensive").click()
    expect(page.get_by_label("Text A")).to_have_value("The expensive hotel is clean.")
    page.get_by_text("All models side by side").click()
    expect(page.locator(".answer")).to_have_count(3)


def test_presenting_fits_the_projector(app, visit):
    page = visit(f"{app}/", 1280, 720)
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_text("How the score adds up")).to_have_count(0)
    expect(page.locator(".legend")).to_have_count(0)
    box = page.locator(".scroller svg").bounding_box()
    assert box["y"] + box["height"] <= 720
    assert page.locator(".word text").first.bounding_box()["height"] > 22


def test_a_teachers_examples_load_and_save(app, visit):
    fixture = FIXTURES / "examples-1.json"
    page = visit(address(app))
    page.get_by_role("button", name="My examples").click()
    page.locator("input[type=file]").set_input_files(fixture)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my 2").click()
    assert json.loads(Path(download.value.path()).read_text()) == json.loads(fixture.read_text())
    page.keyboard.press("Escape")
    choose(page, "Example", "*Weather*")
    expect_score(page, "It is raining.", "Rain is falling.")


def test_the_models_page(app, visit, tmp_path):
    page = visit(f"{app}/models")
    expect(page.locator("p.curve")).to_have_count(8)
    page.get_by_role("tab", name="Glossary").click()
    retype(page, "Search the measures", "tiles")
    expect(page.locator("table.glossary")).to_contain_text(
        re.compile(r"tile lengths.*Bär.*0\.\d{3}")
    )
    page.get_by_role("tab", name="Train your own").click()
    page.locator("input[type=file]").set_input_files(
        write_tsv(tmp_path / "p.tsv", graded_pairs(40))
    )
    page.get_by_role("button", name="Train on 40 rows").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Model file").click()
    assert semsim.load_model(download.value.path()).scale == (0, 3)
    page.get_by_role("button", name="Use it on the Compare page").click()
    expect(page.locator(".score .number")).to_contain_text("of 3")


def test_no_page_is_wider_than_a_phone(app, visit):
    for path, ready in (
        ("", ".js-plotly-plot"),
        ("learn?lesson=fool", ".contest"),
        ("models", "p.curve"),
    ):
        page = visit(f"{app}/{path}", 380, 800)
        expect(page.locator(ready).first).to_be_attached()
        assert page.get_by_test_id("stMain").evaluate(
            "main => main.scrollWidth <= main.clientWidth + 1"
        )
