"""The app's latencies, into docs/speed.md: python -m benchmarks.speed_page [TABLE ...]"""

import argparse
import os
import random
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Page, sync_playwright

import semsim
from benchmarks.figures import publish
from benchmarks.serving import all_at_once, beside, home_with_resources, serve
from benchmarks.speed import endless, sample
from corpora import datasets
from semsim.core.checks import MAX_CHARACTERS
from semsim.pipeline.scoring import models
from semsim.ui.documents.session import PASTED
from semsim.workflows import batch
from semsim.workflows.evaluation.scoring import score_rows
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import Request, read_table, resolve

_CLICK_AND_WAIT = """async (text) => {
  const shown = () => [...document.querySelectorAll('*')].some(
    (node) => node.shadowRoot?.querySelector('desc')?.textContent.endsWith(text));
  const start = performance.now();
  document.activeElement.blur();
  while (!shown()) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""
_RUN_TIME = """() => { window.runTime = new Promise((done) => {
  const app = document.querySelector('[data-testid=stApp]'), start = performance.now();
  new MutationObserver(() => app.dataset.testScriptState === 'notRunning' &&
    requestAnimationFrame(() => done(performance.now() - start))).observe(app, {attributes: true});
}); }"""
_VISITORS = 30


def _waits(title: str, waits: list[float]) -> list[str]:
    return [title, f"{median(waits):.2f}", f"{max(waits):.2f}"]


def _save(rows: list[dict[str, object]]) -> SavedAnalysis:
    table = read_table(rows)
    return SavedAnalysis.create(
        table, resolve(table, Request("audit", systems=["system"])), models.load("contextual")
    )


def _beside_documents(page: Page, url: str) -> list[float]:
    """Every sentence of the documents differs, so that their job outlasts the visitors."""
    page.goto(f"{url}/documents")
    page.get_by_text(PASTED).click()
    for label, side in zip(
        ("Old version", "New version"), zip(*sample(3000, 7), strict=True), strict=True
    ):
        box = page.get_by_role("textbox", name=label)
        box.fill("\n\n".join(side))
        box.blur()
    page.get_by_role("button", name="Compare the versions").click()
    page.get_by_role("button", name="Cancel").wait_for()
    pairs = [pair for pair in sample(1000, 6) if 18 <= len(pair[0].split()) <= 22][:20]
    waits = [all_at_once(url, [pair], "reader")[0][0] for pair in pairs]
    page.get_by_role("button", name="Cancel").click()
    return waits


def compare(page: Page, url: str) -> None:
    waits = []
    for a, b in datasets.stsb("dev").pairs[::75]:
        page.get_by_label("Text A").fill(a)
        page.get_by_label("Text B").fill(b)
        page.wait_for_timeout(1000)
        waits.append(page.evaluate(_CLICK_AND_WAIT, b) / 1000)
    lines = [_waits("One visitor: from submitting a pair to its picture, in Chromium", waits)]
    a, b = (" ".join(side)[:MAX_CHARACTERS] for side in zip(*sample(500, 8), strict=True))
    waits = beside(url, (a, b), sample(100, seed=9), "reader")
    lines.append(_waits("One visitor of `reader`, beside two texts at the limit", waits))
    lines.append(
        _waits("20 words for `reader`, beside two documents", _beside_documents(page, url))
    )

    rows = [
        {"a": a, "b": b, "gold": k % 6, "system": k} for k, (a, b) in enumerate(endless(20_000))
    ]
    saved = _save(rows)
    for seed, title in enumerate(("on an idle server", "while 20,000 rows are being scored")):
        if seed:
            page.goto(f"{url}/analyse?analysis={saved.id}")
            while saved.scored() < 500:
                time.sleep(0.5)
        pairs = sample(_VISITORS, seed=10 + seed)
        answers = all_at_once(url, pairs, "contextual")
        for (a, b), (_, content) in zip(pairs, answers, strict=True):
            assert f">{semsim.compare(a, b, 'contextual').score:.2f}<" in content
        waits = [wait for wait, _ in answers]
        lines.append(_waits(f"{_VISITORS} in the same instant, {title}: to the page's end", waits))
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Resume").wait_for()
    publish("speed.md", "page", ["Compare page", "median, s", "worst, s"], lines)


def analyse(page: Page, url: str) -> None:
    """The large analysis repeats the small one's scored pairs, each with a new system score."""
    dev, noise = datasets.stsb("dev"), random.Random(0)
    rows: list[dict[str, object]] = [
        {"a": a, "b": b, "gold": gold, "source": source, "system": gold + noise.gauss(0, 1)}
        for _ in range(100)
        for (a, b), gold, source in zip(dev.pairs[:1000], dev.gold, dev.groups, strict=False)
    ]
    table = read_table(rows[:1000])
    scored = score_rows(
        models.load("contextual"), table, resolve(table, Request("audit")), batch.Execution()
    )
    records, columns = [record for some in scored for record in some], []
    for size in (1000, 100_000):
        saved = _save(rows[:size])
        saved.add_records(0, records * (size // 1000))
        saved.audit()  # as a job does at its end
        start = time.perf_counter()
        page.goto(f"{url}/analyse?analysis={saved.id}")
        page.get_by_text("Click a row above").wait_for()
        columns.append({"First opening": time.perf_counter() - start} | _time_actions(page))
    small, large = columns
    lines = [[k, f"{small[k]:.2f}", f"{large[k]:.2f}", f"{large[k] / small[k]:.1f}"] for k in small]
    head = ["Analyse page", "1,000 rows, s", "100,000 rows, s", "ratio"]
    publish("speed.md", "analyse", head, lines)


def _time_actions(page: Page) -> dict[str, float]:
    def enter(label: str, text: str) -> None:
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).press("Enter")

    def click(where: str, k: int) -> None:
        page.locator(where).get_by_role("button").nth(k).dispatch_event("click")

    tabs = ["Weak slices", "Two systems", "Words", "Metrics"]
    actions: dict[str, Callable[[int], object]] = {
        "Search": lambda k: enter("Search", ["man", "the", "dog", "a"][k]),
        "Another tab": lambda k: page.get_by_role("tab", name=tabs[k]).dispatch_event("click"),
        "Open a row": lambda k: click(".rows:has(.excerpt)", k),
        "Tag a row": lambda k: enter("Tags", f"tag {k}"),
        "Correct a gold score": lambda k: enter("Corrected gold", str(k)),
        "Click a finding": lambda k: click(".rows.prose", k % 2),
    }
    times = {}
    for name, action in actions.items():
        waits = []
        for k in range(4):
            page.wait_for_timeout(1000)
            page.evaluate(_RUN_TIME)
            action(k)
            waits.append(page.evaluate("window.runTime") / 1000)
        times[name] = mean(waits)  # not the median, which would hide a slow first time
    return times


TABLES = {"analyse": analyse, "compare": compare}


def main(tables: list[str], home: Path) -> None:
    os.environ["SEMSIM_HOME"] = str(home_with_resources(home))
    with serve(["semsim", "app", "--no-browser", "--port"], home) as url, sync_playwright() as play:
        browser = play.chromium.launch(executable_path=shutil.which("chromium"))
        for table in tables or TABLES:
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(f"{url}/?model=contextual")
            page.wait_for_selector(".js-plotly-plot")
            TABLES[table](page, url)
            page.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args().tables, Path(folder))
