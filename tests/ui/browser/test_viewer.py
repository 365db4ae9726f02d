"""The grid, the correcting of links, and the widths of other scripts."""

import re
import shutil
import subprocess

import babel

import semsim
from benchmarks.serving import serve
from semsim.render.picture import draw_scene
from semsim.render.scene import Scene
from tests.ui.browser.actions import A, B, address, download, expect, settle

CORRECTING = """
import time
import streamlit as st
from semsim.render.picture import forms, grid_forms
from semsim.render.scene import Scene
from semsim.render.shapes import paint
from semsim.render.statuses import annotated
from semsim.ui.viewer import Editing, viewer

st.set_page_config(layout="wide")
actions = st.session_state.setdefault("actions", [])
time.sleep(0.2)  # so that keys are pressed during a run
links = [action.ends for action in actions if action.ends]
scene = Scene.given("I read books".split(), "אני קורא ספרים".split(), annotated(links))
for key, draw in (("lines", forms), ("grid", grid_forms)):
    pictures = [paint(picture, scene.description) for picture in draw(scene, scene.whole)]
    viewer(pictures, key, editing=Editing(actions.append, ["p", "n"]))
st.text(" ".join(f"{key}{ends or ''}" for key, ends, _ in actions))
"""


def test_compare_shows_a_grid_and_downloads_its_links(app, visit):
    page = visit(address(app))
    page.locator(".link").first.wait_for(state="attached")
    settle(page)
    page.get_by_text("Grid", exact=True).click()
    expect(page).to_have_url(re.compile("grid=1"))
    page.locator('.cell[data-a="4"][data-b="2"]').hover()
    expect(page.locator(".word.current")).to_have_text(["feeding", "feeds"])
    expect(page.locator(".card")).to_contain_text("one-to-one, similarity")

    words_a, words_b, links = download(page, "Download the links").rstrip("\n").split("\t")
    result = semsim.compare(A, B, "semantiklue").to_dict()
    assert {"a": words_a.split(), "b": words_b.split()} == result["words"]
    assert sorted(links.split()) == sorted(f"{link['a']}-{link['b']}" for link in result["links"])


def test_every_click_and_key_arrives_once_and_the_cursor_stays(visit, tmp_path):
    (tmp_path / "page.py").write_text(CORRECTING, encoding="utf-8")
    options = ["--server.address=127.0.0.1", "--server.headless=true"]
    options += ["--browser.gatherUsageStats=false", "--server.port"]
    with serve(["streamlit", "run", "page.py", *options], tmp_path) as url:
        page = visit(url)
        log = page.get_by_test_id("stText")
        page.locator('.cell[data-a="0"][data-b="0"]').click()
        for key in ("ArrowDown", "ArrowLeft", "p", "x", "ArrowDown", "Shift+Enter"):
            page.keyboard.press(key)
        said = "click(0, 0) p(1, 1) shift-click(2, 1)"
        expect(log).to_have_text(said)
        expect(page.locator(".cell.sure")).to_have_count(3)
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")
        expect(log).to_have_text(f"{said} click(2, 2)")
        expect(page.locator(".link")).to_have_count(4)

        page.locator('.across [data-word="b0"]').click()
        page.locator('.across [data-word="a2"]').click()
        expect(page.locator(".link")).to_have_count(5)
        page.keyboard.press("n")
        expect(log).to_have_text(f"{said} click(2, 2) click(2, 0) n")


def test_boxes_hold_the_words_of_other_scripts(browser, unavailable):
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", "Noto Sans Bengali"])):
        unavailable("the Noto fonts are not installed")
    words = ["😀", "🇫🇷", "e\u0301te\u0301", "مَدْرَسَةٌ", "שָׁלוֹם"]
    for language in ("ar", "fa", "he", "hi", "bn", "th", "zh", "ja", "ko", "ru"):
        words += " ".join(babel.Locale(language).months["format"]["wide"].values()).split()
    page = browser.new_page()
    page.set_content(draw_scene(Scene.given(words, [], {})))
    overflowing = page.locator(".word").evaluate_all(
        """(words) => words
            .filter((word) => word.lastChild.getBBox().width > word.firstChild.getBBox().width)
            .map((word) => word.textContent)"""
    )
    assert page.locator(".word").count() == len(words)
    page.close()
    assert not overflowing
