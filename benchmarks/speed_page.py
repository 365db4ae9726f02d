"""The app's latencies, into docs/results.md: python -m benchmarks.speed_page [TABLE ...]"""

import os
import random
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Page, sync_playwright

import semsim
from benchmarks.command_line import chosen_tables
from benchmarks.figures import publish
from benchmarks.serving import all_at_once, beside, home_with_resources, serve, wait_for_one
from benchmarks.workloads import endless, longest_prose, sample
from corpora import datasets
from semsim.pipeline.scoring import models
from semsim.ui.documents.session import PASTED
from semsim.workflows import batch
from semsim.workflows.evaluation.scoring import score_rows
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import Request, read_table, resolve

# Submits the text box, and returns the milliseconds until a picture of that text is shown.
_CLICK_AND_WAIT = """async (text) => {
  const shown = () => [...document.querySelectorAll('*')].some(
    (node) => node.shadowRoot?.querySelector('desc')?.textContent.endsWith(text));
  const start = performance.now();
  document.activeElement.blur();
  while (!shown()) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""
# Starts a clock that stops when the page's next run has been drawn.
_RUN_TIME = """() => { window.runTime = new Promise((done) => {
  const app = document.querySelector('[data-testid=stApp]'), start = performance.now();
  new MutationObserver(() => app.dataset.testScriptState === 'notRunning' &&
    requestAnimationFrame(() => done(performance.now() - start))).observe(app, {attributes: true});
}); }"""
# A class of this size submits its pairs in the same instant.
_VISITORS = 30


def _row_of_waits(title: str, waits: list[float]) -> list[str]:
    return [title, f"{median(waits):.2f}", f"{max(waits):.2f}"]


def _save(rows: list[dict[str, object]], model: str = "contextual") -> SavedAnalysis:
    table = read_table(rows)
    roles = resolve(table, Request("audit", systems=["system"]))
    return SavedAnalysis.create(table, roles, models.load(model))


def compare(page: Page, url: str) -> None:
    """Publish how long a visitor waits for the Compare page, alone and beside other work."""
    waits = {
        "20 words, from submitting the pair to its picture in Chromium": _alone(page),
        "20 words, beside a running analysis": _beside_an_analysis(page, url),
        "20 words, beside two documents": _beside_documents(page, url),
        "A short pair, beside two texts at the limit": beside(
            url, longest_prose(seed=8), sample(100, seed=9), "reader"
        ),
        f"{_VISITORS} visitors in the same instant": _whole_class(url),
    }
    lines = [_row_of_waits(title, seconds) for title, seconds in waits.items()]
    publish("speed-page", ["Compare page", "median, s", "worst, s"], lines)


def _pairs_of_20_words(seed: int) -> list[tuple[str, str]]:
    """Return 20 pairs in which each text has about that many words."""
    return [
        pair for pair in sample(3000, seed) if all(18 <= len(text.split()) <= 22 for text in pair)
    ][:20]


def _alone(page: Page) -> list[float]:
    waits = []
    for a, b in _pairs_of_20_words(seed=5):
        page.get_by_label("Text A").fill(a)
        page.get_by_label("Text B").fill(b)
        page.wait_for_timeout(1000)
        waits.append(page.evaluate(_CLICK_AND_WAIT, b) / 1000)
    return waits


def _beside_documents(page: Page, url: str) -> list[float]:
    """Return the waits of visitors who come while two documents are compared.

    Every sentence of the documents differs, so that their job outlasts the visitors.
    """
    page.goto(f"{url}/documents")
    page.get_by_text(PASTED).click()
    old, new = zip(*sample(3000, seed=7), strict=True)
    for label, sentences in (("Old version", old), ("New version", new)):
        box = page.get_by_role("textbox", name=label)
        box.fill("\n\n".join(sentences))
        box.blur()
    page.get_by_role("button", name="Compare the versions").click()
    page.get_by_role("button", name="Cancel").wait_for()
    waits = [wait_for_one(url, pair, "reader") for pair in _pairs_of_20_words(seed=6)]
    page.get_by_role("button", name="Cancel").click()
    return waits


def _whole_class(url: str) -> list[float]:
    """Return the waits of visitors who come at once, and check that each got the right score."""
    pairs = sample(_VISITORS, seed=10)
    answers = all_at_once(url, pairs, "reader")
    for (a, b), (_, content) in zip(pairs, answers, strict=True):
        assert f">{semsim.compare(a, b).score:.2f}<" in content
    return [wait for wait, _ in answers]


def _beside_an_analysis(page: Page, url: str) -> list[float]:
    rows: list[dict[str, object]] = [
        {"a": a, "b": b, "gold": number % 6, "system": number}
        for number, (a, b) in enumerate(endless(20_000))
    ]
    saved = _save(rows, "reader")
    page.goto(f"{url}/analyse?analysis={saved.id}")  # which starts the scoring
    while saved.scored() < 100:
        time.sleep(0.5)
    waits = [wait_for_one(url, pair, "reader") for pair in _pairs_of_20_words(seed=11)]
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Resume").wait_for()
    return waits


def analyse(page: Page, url: str) -> None:
    """Publish how long each action takes in a small analysis and in a large one.

    The large one repeats the small one's scored pairs, each with a new system score.
    """
    dev = datasets.stsb("dev")
    noise = random.Random(0)
    rows: list[dict[str, object]] = [
        {"a": a, "b": b, "gold": gold, "source": source, "system": gold + noise.gauss(0, 1)}
        for _ in range(100)
        for (a, b), gold, source in zip(dev.pairs[:1000], dev.gold, dev.groups, strict=False)
    ]
    table = read_table(rows[:1000])
    roles = resolve(table, Request("audit"))
    chunks = score_rows(models.load("contextual"), table, roles, batch.Execution())
    records = [record for chunk in chunks for record in chunk]

    def time_analysis(copies: int) -> dict[str, float]:
        saved = _save(rows[: 1000 * copies])
        saved.add_records(0, records * copies)
        saved.audit()  # as a job does at its end
        start = time.perf_counter()
        page.goto(f"{url}/analyse?analysis={saved.id}")
        page.get_by_text("Click a row above").wait_for()
        opening = time.perf_counter() - start
        return {"First opening": opening} | _time_actions(page)

    small = time_analysis(copies=1)
    large = time_analysis(copies=100)
    lines = [
        [action, f"{seconds:.2f}", f"{large[action]:.2f}", f"{large[action] / seconds:.1f}"]
        for action, seconds in small.items()
    ]
    head = ["Analyse page", "1,000 rows, s", "100,000 rows, s", "ratio"]
    publish("speed-analyse", head, lines)


def _time_actions(page: Page) -> dict[str, float]:
    """Return the mean seconds of each action, which is done four times with other values."""

    def enter(label: str, text: str) -> None:
        box = page.get_by_label(re.compile(f"^{label}")).and_(page.locator("input"))
        box.fill(text)
        box.press("Enter")

    def click(selector: str, index: int) -> None:
        page.locator(selector).get_by_role("button").nth(index).dispatch_event("click")

    def open_tab(name: str) -> None:
        page.get_by_role("tab", name=name).dispatch_event("click")

    searches = ["man", "the", "dog", "a"]
    tabs = ["Weak slices", "Two systems", "Words", "Metrics"]
    actions: dict[str, Callable[[int], object]] = {
        "Search": lambda turn: enter("Search", searches[turn]),
        "Another tab": lambda turn: open_tab(tabs[turn]),
        "Open a row": lambda turn: click(".rows:has(.excerpt)", turn),
        "Tag a row": lambda turn: enter("Tags", f"tag {turn}"),
        "Correct a gold score": lambda turn: enter("Corrected gold", str(turn)),
        "Click a finding": lambda turn: click("[class*=st-key-findings] .rows", 0),
    }
    page.get_by_text("What stands out, and all the figures").click()
    times = {}
    for name, action in actions.items():
        waits = []
        for turn in range(4):
            page.wait_for_timeout(1000)
            page.evaluate(_RUN_TIME)
            action(turn)
            waits.append(page.evaluate("window.runTime") / 1000)
        times[name] = mean(waits)  # not the median, which would hide a slow first time
    return times


TABLES = {"analyse": analyse, "compare": compare}


def main(tables: list[str], home: Path) -> None:
    os.environ["SEMSIM_HOME"] = str(home_with_resources(home))
    with serve(["semsim", "app", "--no-browser", "--port"], home) as url, sync_playwright() as play:
        browser = play.chromium.launch(executable_path=shutil.which("chromium"))
        for table in tables:
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(url)
            page.get_by_role("button", name="Swap").wait_for()
            TABLES[table](page, url)
            page.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(chosen_tables(__doc__, TABLES), Path(folder))
