"""From submitting a new pair to its picture, in Chromium: python -m benchmarks.speed_page URL"""

import shutil
import statistics
import sys

from playwright.sync_api import sync_playwright

from benchmarks import datasets

_CLICK_AND_WAIT = """async (text) => {
  const shown = () => [...document.querySelectorAll('*')].some(
    (node) => node.shadowRoot?.querySelector('desc')?.textContent.endsWith(text));
  const start = performance.now();
  document.activeElement.blur();
  while (!shown()) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def main(url: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)
        page.wait_for_selector(".js-plotly-plot", timeout=120_000)
        waits = []
        for a, b in datasets.stsb("dev").pairs[::75]:
            page.get_by_label("Text A").fill(a)
            page.get_by_label("Text B").fill(b)
            page.wait_for_timeout(1000)
            waits.append(page.evaluate(_CLICK_AND_WAIT, b) / 1000)
    print(f"{len(waits)} pairs: median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1])
