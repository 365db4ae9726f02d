"""Renews the README's picture. Needs the dev extra, and `chromium` on the PATH."""

import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import FloatRect, Page, sync_playwright

from benchmarks.serving import home_with_resources, serve
from corpora.datasets import ROOT
from semsim.ui.examples import EXAMPLES

# The pair that the README quotes.
PAIR = EXAMPLES["A rewrite with two errors"].texts
# Pixels around the picture.
_MARGIN = 16


def _score_and_picture(page: Page) -> FloatRect:
    """Return the part of the page from the score down to the end of the picture."""
    score = page.locator(".score").bounding_box()
    picture = page.locator(".viewer").bounding_box()
    assert score and picture
    return {
        "x": picture["x"] - _MARGIN,
        "y": score["y"] - _MARGIN / 2,
        "width": picture["width"] + 2 * _MARGIN,
        "height": picture["y"] + picture["height"] - score["y"] + _MARGIN,
    }


def main() -> None:
    a, b = PAIR
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = home_with_resources(Path(folder))
        with serve(["semsim", "app", "--no-browser", "--port"], home, SEMSIM_HOME=folder) as url:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 1300})
            page.goto(f"{url}/?{urlencode({'a': a, 'b': b})}")
            page.locator(".waterfalllayer").wait_for(state="attached", timeout=120_000)
            page.screenshot(path=ROOT / "assets" / "compare.png", clip=_score_and_picture(page))
            browser.close()


if __name__ == "__main__":
    main()
