"""Reads the real outputs and edits that people labelled."""

import gzip
import json
import random
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, starmap
from typing import Any, NamedTuple

from corpora import change_sets, language_sets
from corpora.datasets import DATA
from semsim.core.text import Text

Span = tuple[int, int]

DEMETR_ERRORS = (
    *("critical_negation", "critical_antonym", "critical_numbers_replaced"),
    *("critical_ne_replaced", "critical_gender", "critical_addition", "major_tense"),
)
CLEARLY, HARDLY = 0.8, 0.3
"""SwissGov's labels say from 0 to 1 how much a word differs."""
_CONTENT_INTENTS = {"Content", "meaning-changed"}
_UNCLEAR_INTENTS = {"clarity", "coherence", "others", "Lang-accurate-spefific"}


class Case(NamedTuple):
    """A text, what it is compared with, and what people said of it."""

    references: Sequence[str]
    text: str
    is_right: bool
    question: str = ""
    spans: Sequence[Span] = ()
    """The stretches of the text that people marked as wrong."""
    doubted: Sequence[Span] = ()
    """Those that only some of them marked."""


def records(name: str, part: str) -> list[dict[str, Any]]:
    with gzip.open(DATA / "natural" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [row for row in map(json.loads, file) if row["part"] == part]


def accuracy_errors(row: dict[str, Any]) -> list[list[Any]]:
    """For each rater: category, severity, start and end."""
    return [
        [error for error in own if error[0].startswith(("Accuracy", "Non-translation"))]
        for own in row["raters"]
    ]


def rated(row: dict[str, Any], reference: str) -> Case | None:
    """Right: no major error of accuracy, and one rater's minor one at most. Wrong: two major."""
    errors = accuracy_errors(row)
    major = sum(any(error[1] == "Major" for error in own) for own in errors)
    if major == 1 or (not major and sum(map(bool, errors)) > 1):
        return None
    votes: Counter[int] = Counter()
    for own in errors:  # an omission is marked in the source, if at all
        spans = [span for kind, _, *span in own if "Omission" not in kind and None not in span]
        votes.update({place for span in spans for place in range(*span)})
    agreed = _spans([place for place, count in votes.items() if count > 1 and major])
    return Case([reference], row["text"], not major, "", agreed, _spans(list(votes)))


def _spans(places: Sequence[int]) -> list[Span]:
    spans: list[Span] = []
    for place in sorted(places):
        start = spans.pop()[0] if spans and spans[-1][1] == place else place
        spans.append((start, place + 1))
    return spans


def rows_with_references(part: str) -> Iterator[tuple[dict[str, Any], str]]:
    """MQM zh-en. The reference is a person's translation that the raters found right."""
    segments = defaultdict(list)
    for row in records("mqm-zh-en", part):
        segments[row["doc"], row["segment"]].append(row)
    for rows in segments.values():
        people = (rated(row, "") for row in rows if row["system"].startswith("Human"))
        if reference := next((case.text for case in people if case and case.is_right), None):
            distinct = {row["text"]: row for row in rows if row["text"] != reference}
            yield from ((row, reference) for row in distinct.values())


def rows_with_sources(part: str) -> Iterator[tuple[dict[str, Any], str]]:
    """MQM en-de."""
    distinct = {(row["source"], row["text"]): row for row in records("mqm-en-de", part)}
    return ((row, row["source"]) for row in distinct.values())


def against_references(part: str) -> Iterator[Case]:
    return filter(None, starmap(rated, rows_with_references(part)))


def against_sources(part: str) -> Iterator[Case]:
    return filter(None, starmap(rated, rows_with_sources(part)))


def edits(part: str) -> Iterator[Case]:
    """arXivEdits and IteraTeR. An edit of wording counts as right, and one of content as wrong."""
    for row in records("arxiv-edits", part) + records("iterater", part):
        intents = {edit["intent"] for edit in row["edits"]} if "edits" in row else {row["intent"]}
        is_content = bool(intents & _CONTENT_INTENTS)
        if (
            row["before"].strip()
            and row["after"].strip()
            and (is_content or not intents & _UNCLEAR_INTENTS)
        ):
            yield Case([row["before"].strip()], row["after"].strip(), not is_content)


def evouna(part: str) -> Iterator[Case]:
    for row in records("evouna", part):
        references = [own for own in row["references"] if own.strip()]
        if references and (row["answer"] or "").strip():
            yield Case(references, row["answer"], row["accepted"], row["question"])


def ragtruth(part: str, task: str) -> Iterator[Case]:
    """`task` is qa, summary or data2txt."""
    for row in records("ragtruth", part):
        if row["task"] == task:
            source = row["source"] if isinstance(row["source"], str) else json.dumps(row["source"])
            spans = [(span["start"], span["end"]) for span in row["spans"]]
            yield Case([source], row["response"], not spans, row["question"] or "", spans)


def token_labels(text: Text, positions: Sequence[int], labels: Sequence[float]) -> list[float]:
    """SwissGov labels what stands between spaces. These are the labels of the parser's words."""
    ends = list(accumulate(len(token) + 1 for token in text.string.split(" ")))
    return [
        labels[min(bisect_right(ends, text.words[k].start), len(labels) - 1)] for k in positions
    ]


def summedits(part: str) -> Iterator[Case]:
    return (Case([r["source"]], r["summary"], r["consistent"]) for r in records("summedits", part))


def defacto(part: str) -> Iterator[Case]:
    return (Case([r["source"]], r["summary"], not r["has_error"]) for r in records("defacto", part))


def _edited(reference: str, old: str, new: str) -> Case:
    """Wrong, with the words that the edit put in."""
    words = [match.span() for match in re.finditer(r"\S+", new)]
    steps = SequenceMatcher(None, old.split(), new.split(), False).get_opcodes()
    spans = [
        (words[j][0], words[end - 1][1])
        for tag, _, _, j, end in steps
        if tag != "equal" and j < end
    ]
    return Case([reference], new, False, "", spans, spans)


def demetr(part: str, language: str = "", kinds: Sequence[str] = DEMETR_ERRORS) -> Iterator[Case]:
    """Against the reference or, if a language is named by its title, against the source."""
    rows = language_sets.demetr(part, language) if language else change_sets.demetr(part)
    for reference, translation, edited in rows:
        yield Case([reference], translation, True)
        yield from (_edited(reference, translation, edited[k]) for k in kinds if k in edited)


def written(part: str) -> Iterator[Case]:
    """The project's own rewordings, with and without an edit."""
    for row in change_sets.written(part):
        text, same = (change_sets.fill(own, False)[0] for own in (row.text, row.rewording))
        edited, spans = change_sets.fill(row.rewording, True)
        yield from (Case([text], same, True), Case([text], edited, False, "", spans, spans))


def balanced(cases: Iterable[Case], most: int) -> list[Case]:
    """A seeded sample of at most that many right cases, and as many wrong ones."""
    listed = list(cases)
    random.Random(0).shuffle(listed)
    return [
        case for own in (True, False) for case in [c for c in listed if c.is_right == own][:most]
    ]
