"""Measures the languages without a folder, and `support` and `answer` beyond English.

python -m benchmarks.other_languages [TABLE ...]
"""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.command_line import chosen_tables
from benchmarks.figures import publish
from corpora import dev_sets, language_sets
from corpora.datasets import DATA, json_lines
from corpora.natural_sets import Case
from corpora.network_outputs import keep_outputs
from semsim.core.difference import Findings
from semsim.lang import registry
from semsim.lang.en.translation import apertium
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.loading import ModelChoice

WRITTEN = Path(__file__).with_suffix(".tsv")

_DEMETR_LANGUAGES = ("zh", "ja", "ru", "hi")
_EXACT_KINDS = {"number", "verbatim", "untranslated"}
_TRANSLATED_CASES = 150
"""How many cases of a set are translated."""
_TASKS = ("support", "answer")


def _findings(model: ModelChoice, language: str, case: Case) -> list[Findings]:
    """Return what the model finds under each reference."""
    loaded = keep_outputs(models.load(model, language))
    raw = [(reference, case.text) for reference in case.references]
    pairs = loaded.read(raw, questions=[case.question] * len(raw))
    return [pair.findings for pair in pairs]


def _kinds(language: str, reference: str, text: str) -> set[str]:
    (findings,) = _findings("multilingual", language, Case([reference], text, True))
    return {change.kind for change in findings.changes if change.is_serious}


def _passes(model: ModelChoice, language: str, case: Case) -> bool:
    found = _findings(model, language, case)
    return any(findings.passed and not findings.declines for findings in found)


def _count(outcomes: Iterable[object]) -> str:
    listed = list(outcomes)
    return f"{sum(map(bool, listed))} of {len(listed)}"


def _judged(model: ModelChoice, cases: Sequence[tuple[str, Case]]) -> list[str]:
    """Return how many right cases pass, and how many wrong ones fail."""
    return [
        _count(_passes(model, language, case) for language, case in cases if case.is_right),
        _count(not _passes(model, language, case) for language, case in cases if not case.is_right),
    ]


def differences() -> None:
    """Compare DEMETR's sources with their correct translations, and with two of their edits."""
    rows = []
    for code in _DEMETR_LANGUAGES:
        title, language = registry.LANGUAGES[code].title, f"{code},en"
        items = language_sets.demetr("dev", _demetr_name(code))
        alarms = [_kinds(language, source, translation) for source, translation, _ in items]
        row = [title, _count(alarms), _count(kinds & _EXACT_KINDS for kinds in alarms)]
        for edit, kind in (
            ("critical_numbers_replaced", "number"),
            ("critical_negation", "negation"),
        ):
            edited = [(source, edits[edit]) for source, _, edits in items if edit in edits]
            row.append(_count(kind in _kinds(language, *texts) for texts in edited))
        rows.append(row)
    head = [
        "source",
        "right translations that fail",
        "for a number, a literal or as untranslated",
        "changed numbers named",
        "negations named",
    ]
    publish("other-differences", head, rows)


def _demetr_name(code: str) -> str:
    """Return DEMETR's name for a language, which is `chinese_simple` for Chinese."""
    names = {row["language"] for row in json_lines(DATA / "demetr" / "dev.jsonl")}
    return next(name for name in names if name.startswith(registry.LANGUAGES[code].title.lower()))


def _written(task: str) -> list[tuple[str, Case]]:
    with WRITTEN.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        (row["language"], Case([row["reference"]], row[column], column == "right", row["question"]))
        for row in rows
        for column in ("right", "wrong")
        if task == (row["kind"] if row["kind"] in _TASKS else "multilingual")
    ]


def _in_spanish(cases: Sequence[Case]) -> tuple[list[Case], list[Case]]:
    """Return the cases in Spanish, and in Spanish but for their references."""
    texts = sorted(
        {text for case in cases for text in (*case.references, case.text, case.question)}
    )
    spanish = dict(zip(texts, apertium(texts, "eng-spa"), strict=True)) | {"": ""}
    across = [
        case._replace(text=spanish[case.text], question=spanish[case.question]) for case in cases
    ]
    within = [
        case._replace(references=[spanish[reference] for reference in case.references])
        for case in across
    ]
    return within, across


def tasks() -> None:
    """Judge kept-back English cases, the same in Apertium's Spanish, and the written cases."""
    rows = []
    for task, title in (("support", "DEMETR"), ("answer", "EVOUNA")):
        sets = dev_sets.of(
            dev_sets.MULTILINGUAL_SUPPORT if task == "support" else task, dev_sets.KEPT_BACK
        )
        dev_set = next(dev_set for name, dev_set in sets.items() if title in name)
        english = [judged.case for judged in dev_sets.evenly(dev_set, _TRANSLATED_CASES)]
        within, across = _in_spanish(english)
        twin = models.load(task, "es")
        for name, language, cases in (
            ("English", "en", english),
            ("Spanish", "es", within),
            ("English reference, Spanish reply", "en,es", across),
        ):
            judged = _judged(twin, [(language, case) for case in cases])
            rows.append([f"`{task}`", f"{title}: {name}", *judged])
    publish("other-tasks", ["model", "cases", "right ones pass", "wrong ones fail"], rows)


def written() -> None:
    rows = [[f"`{name}`", *_judged(name, _written(name))] for name in ("multilingual", *_TASKS)]
    publish("other-written", ["model", "right ones pass", "wrong ones fail"], rows)


TABLES = {"differences": differences, "tasks": tasks, "written": written}

if __name__ == "__main__":
    for table in chosen_tables(__doc__, TABLES):
        TABLES[table]()
