"""Reads the real outputs and edits that people labelled."""

import json
import random
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NamedTuple

from corpora import change_sets, language_sets
from corpora.datasets import DATA, json_lines
from semsim.core.text import Text

Span = tuple[int, int]
RatedRow = dict[str, Any]
"""A translation from an MQM set, with the errors that each of its three raters marked."""

DEMETR_ERRORS = (
    "critical_negation",
    "critical_antonym",
    "critical_numbers_replaced",
    "critical_ne_replaced",
    "critical_gender",
    "critical_addition",
    "major_tense",
)
"""DEMETR's names for the edits that count as errors here."""
CLEARLY = 0.8
"""SwissGov's labels say from 0 to 1 how much a word differs. From this one on, it counts."""
HARDLY = 0.3
"""Up to this label of SwissGov's, a word counts as unchanged."""
_CONTENT_INTENTS = {"Content", "meaning-changed"}
_UNCLEAR_INTENTS = {"clarity", "coherence", "others", "Lang-accurate-spefific"}  # spelt so there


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


class RatedError(NamedTuple):
    """An error that one rater of an MQM set marked."""

    severity: str
    span: Span | None
    """Its place in the translation. An omission is marked in the source, if at all."""


def records(name: str, part: str) -> list[dict[str, Any]]:
    """Return the rows of a part of a set in the folder `natural`."""
    rows = json_lines(DATA / "natural" / f"{name}.jsonl.gz")
    return [row for row in rows if row["part"] == part]


def accuracy_errors(row: RatedRow) -> list[list[RatedError]]:
    """Return each rater's errors of accuracy. Those of fluency and style are left out."""
    by_rater = []
    for marks in row["raters"]:
        errors = []
        for category, severity, start, end in marks:
            if category.startswith(("Accuracy", "Non-translation")):
                has_span = "Omission" not in category and None not in (start, end)
                errors.append(RatedError(severity, (start, end) if has_span else None))
        by_rater.append(errors)
    return by_rater


def rated(row: RatedRow, reference: str) -> Case | None:
    """Return the translation as a case, or None where its raters give no clear verdict.

    It is wrong if two raters found a major error of accuracy. It is right if none did, and at most
    one found a minor one.
    """
    by_rater = accuracy_errors(row)
    with_a_major = sum(any(error.severity == "Major" for error in errors) for errors in by_rater)
    with_any = sum(bool(errors) for errors in by_rater)
    is_right = with_a_major == 0 and with_any <= 1
    if not is_right and with_a_major < 2:
        return None
    votes: Counter[int] = Counter()
    for errors in by_rater:
        votes.update({place for error in errors if error.span for place in range(*error.span)})
    agreed = [] if is_right else [place for place, count in votes.items() if count > 1]
    return Case([reference], row["text"], is_right, "", _spans(agreed), _spans(votes))


def rated_cases(rows: Iterable[tuple[RatedRow, str]]) -> Iterator[Case]:
    """Yield the translations with a clear verdict, each against the text that comes with it."""
    for row, reference in rows:
        if case := rated(row, reference):
            yield case


def is_passed(row: RatedRow) -> bool:
    """Return whether the raters found the translation right."""
    case = rated(row, reference="")
    return case is not None and case.is_right


def _spans(places: Iterable[int]) -> list[Span]:
    """Return the runs of neighbouring characters as spans."""
    spans: list[Span] = []
    for place in sorted(places):
        if spans and spans[-1][1] == place:
            spans[-1] = (spans[-1][0], place + 1)
        else:
            spans.append((place, place + 1))
    return spans


def rows_with_references(part: str) -> Iterator[tuple[RatedRow, str]]:
    """Yield each translation of MQM zh-en with a person's translation that the raters passed."""
    segments = defaultdict(list)
    for row in records("mqm-zh-en", part):
        segments[row["doc"], row["segment"]].append(row)
    for rows in segments.values():
        by_people = (row for row in rows if row["system"].startswith("Human"))
        reference = next((row["text"] for row in by_people if is_passed(row)), None)
        if reference:
            distinct = {row["text"]: row for row in rows if row["text"] != reference}
            for row in distinct.values():
                yield row, reference


def with_sources(rows: Iterable[RatedRow]) -> list[tuple[RatedRow, str]]:
    """Return each distinct translation with its source."""
    distinct = {(row["source"], row["text"]): row for row in rows}
    return [(row, row["source"]) for row in distinct.values()]


def rows_with_sources(part: str) -> list[tuple[RatedRow, str]]:
    """Return each translation of MQM en-de with its source."""
    return with_sources(records("mqm-en-de", part))


def against_references(part: str) -> Iterator[Case]:
    return rated_cases(rows_with_references(part))


def against_sources(part: str) -> Iterator[Case]:
    return rated_cases(rows_with_sources(part))


def edits(part: str) -> Iterator[Case]:
    """Yield the edits of arXivEdits and IteraTeR. One of wording is right, one of content wrong."""
    for row in records("arxiv-edits", part) + records("iterater", part):
        before, after = row["before"].strip(), row["after"].strip()
        intents = {edit["intent"] for edit in row["edits"]} if "edits" in row else {row["intent"]}
        changes_content = bool(intents & _CONTENT_INTENTS)
        is_clear = changes_content or not intents & _UNCLEAR_INTENTS
        if before and after and is_clear:
            yield Case([before], after, not changes_content)


def evouna(part: str) -> Iterator[Case]:
    for row in records("evouna", part):
        references = [reference for reference in row["references"] if reference.strip()]
        if references and (row["answer"] or "").strip():
            yield Case(references, row["answer"], row["accepted"], row["question"])


def ragtruth_source(row: dict[str, Any]) -> str:
    """Return the source of a RAGTruth reply as text. That of data2txt is a JSON object."""
    return row["source"] if isinstance(row["source"], str) else json.dumps(row["source"])


def ragtruth(part: str, task: str) -> Iterator[Case]:
    """Yield the replies of one of RAGTruth's tasks: qa, summary or data2txt."""
    for row in records("ragtruth", part):
        if row["task"] == task:
            spans = [(span["start"], span["end"]) for span in row["spans"]]
            question = row["question"] or ""
            yield Case([ragtruth_source(row)], row["response"], not spans, question, spans)


def token_labels(text: Text, positions: Sequence[int], labels: Sequence[float]) -> list[float]:
    """Return the labels of the parser's words, from SwissGov's for what stands between spaces."""
    token_ends = list(accumulate(len(token) + 1 for token in text.string.split(" ")))
    tokens = (bisect_right(token_ends, text.words[position].start) for position in positions)
    return [labels[min(token, len(labels) - 1)] for token in tokens]


def summedits(part: str) -> Iterator[Case]:
    for row in records("summedits", part):
        yield Case([row["source"]], row["summary"], row["consistent"])


def defacto(part: str) -> Iterator[Case]:
    for row in records("defacto", part):
        yield Case([row["source"]], row["summary"], not row["has_error"])


def _edited(reference: str, old: str, new: str) -> Case:
    """Return the new text as a wrong case, with the words that the edit put in marked."""
    words = list(re.finditer(r"\S+", new))
    matcher = SequenceMatcher(None, old.split(), new.split(), autojunk=False)
    spans = [
        (words[start].start(), words[end - 1].end())
        for operation, _, _, start, end in matcher.get_opcodes()
        if operation != "equal" and start < end
    ]
    return Case([reference], new, False, spans=spans, doubted=spans)


def demetr(part: str, language: str = "", kinds: Sequence[str] = DEMETR_ERRORS) -> Iterator[Case]:
    """Yield each correct translation of DEMETR, and its edits of those kinds.

    They stand against the reference or, if a language is named by its title, against the source.
    """
    rows = language_sets.demetr(part, language) if language else change_sets.demetr(part)
    for reference, translation, edited in rows:
        yield Case([reference], translation, True)
        for kind in kinds:
            if kind in edited:
                yield _edited(reference, translation, edited[kind])


def with_and_without_edit(template_a: str, template_b: str) -> Iterator[Case]:
    """Yield the first template's text against the second's, filled alike and then differently."""
    text, _ = change_sets.fill(template_a, is_new=False)
    same, _ = change_sets.fill(template_b, is_new=False)
    edited, spans = change_sets.fill(template_b, is_new=True)
    yield Case([text], same, True)
    yield Case([text], edited, False, spans=spans, doubted=spans)


def written(part: str) -> Iterator[Case]:
    """Yield the pairs of corpora/rewordings, with and without their edit."""
    for row in change_sets.written(part):
        yield from with_and_without_edit(row.text, row.rewording)


def balanced(cases: Iterable[Case], most: int | None) -> list[Case]:
    """Return a seeded sample of at most that many right cases, and at most as many wrong ones."""
    shuffled = list(cases)
    random.Random(0).shuffle(shuffled)
    right = [case for case in shuffled if case.is_right]
    wrong = [case for case in shuffled if not case.is_right]
    return right[:most] + wrong[:most]
