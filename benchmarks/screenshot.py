"""Renews the README's picture. Needs the dev extra, and `chromium` on the PATH."""

import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.serving import home_with_resources, serve
from corpora.datasets import ROOT
from semsim.ui.examples import EXAMPLES

PAIR = EXAMPLES["A rewrite with two errors"][:2]
_MARGIN = 16


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = home_with_resources(Path(folder))
        with serve(["semsim", "app", "--no-browser", "--port"], home, SEMSIM_HOME=folder) as url:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 1300})
            page.goto(f"{url}/?{urlencode(dict(zip('ab', PAIR, strict=True)))}")
            page.locator(".waterfalllayer").wait_for(state="attached", timeout=120_000)
            top, bottom = (page.locator(part).bounding_box() for part in (".score", ".viewer"))
            assert top and bottom
            page.screenshot(
                path=ROOT / "assets" / "compare.png",
                clip={
                    "x": bottom["x"] - _MARGIN,
                    "y": top["y"] - _MARGIN / 2,
                    "width": bottom["width"] + 2 * _MARGIN,
                    "height": bottom["y"] + bottom["height"] - top["y"] + _MARGIN,
                },
            )
            browser.close()


if __name__ == "__main__":
    main()
