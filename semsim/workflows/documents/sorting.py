"""Gives each change its class. Only a change of words reaches the reader."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from semsim.core.difference import CONFIDENT, CRITICAL, LIKELY, MAJOR, MINOR
from semsim.pipeline.scoring.models import Model
from semsim.runtime.caching import cached_property
from semsim.workflows import batch
from semsim.workflows.documents import numbering
from semsim.workflows.documents.document import CELL_WALL, LINK_TARGET, UNMARKED_LEVEL, Document
from semsim.workflows.documents.edits import (
    FORM,
    MEANING,
    MOVED,
    WORDING,
    DocumentChange,
    Edit,
    body_of,
    is_only_form,
)
from semsim.workflows.documents.matching import substance
from semsim.workflows.documents.numbering import Number, Place

_DOUBT = 0.4
"""From this risk on, an edit is in doubt, and so counts as a change of meaning."""
_OF_CONTENT = ("addition", "omission", "replacement", "specificity")
_LEAST_SHARE_OF_OBLIGATIONS = 1 / 8
"""Real agreements have one in a quarter of their sentences or more, and papers in a fiftieth."""
_OF_A_LINK, _LEAST_USES_OF_A_TERM, _LONGEST_TITLE = 0.6, 5, 5


class Sorter:
    def __init__(
        self,
        old: Document,
        new: Document,
        places: tuple[Sequence[Place], Sequence[Place]],
        renumbered: Mapping[Number, Number],
    ) -> None:
        self._documents, self._places, self._renumbered = (old, new), places, renumbered

    def _bodies(self, change: DocumentChange) -> list[str]:
        sides = zip(self._documents, change.sentences, strict=True)
        return [document.quote(body_of(document, own)) for document, own in sides]

    def sort_exactly(self, change: DocumentChange) -> bool:
        """Whether that was possible."""
        old, new = (LINK_TARGET.sub("", text) for text in self._bodies(change))
        change.as_read = numbering.following(old, new, self._renumbered)[0], new
        a, b = map(substance, change.as_read)
        if change.is_renumbering or not (a or b):
            change.class_ = FORM
        elif not (a and b) and self._is_a_heading(change):
            change.class_ = WORDING
        elif not (a and b):
            _as_meaning(change, "addition" if b else "omission", MAJOR, CONFIDENT)
        elif a == b or (not change.is_moved and is_only_form(*self._documents, change.words)):
            change.class_ = MOVED if change.is_moved else FORM
        elif [own for own in a if own[0].isalnum()] == [own for own in b if own[0].isalnum()]:
            signs = set(a) ^ set(b)
            _as_meaning(change, "number" if signs - set("~&?") else "replacement", MAJOR, LIKELY)
        elif (
            all(pointers := list(map(numbering.pointers, change.as_read)))
            and pointers[0] != pointers[1]
        ):
            _as_meaning(change, "number", CRITICAL, CONFIDENT)
        elif sorted(a) == sorted(b) and all(CELL_WALL in text for text in change.as_read):
            _as_meaning(change, "relation", MAJOR, CONFIDENT)  # a value is in another column
        else:
            return False
        self._check_surroundings(change)
        return True

    def _is_a_heading(self, change: DocumentChange) -> bool:
        """Only one that is marked as such: a short clause may look like a heading."""
        return (
            all(
                0 < document.paragraphs[document.sentences[k].paragraph].level < UNMARKED_LEVEL
                for document, own in zip(self._documents, change.sentences, strict=True)
                for k in own
            )
            and len(substance("".join(change.as_read))) <= _LONGEST_TITLE
        )

    def _check_surroundings(self, change: DocumentChange) -> None:
        """The same words may link to another page, or have moved under another lead-in."""
        if change.class_ == MEANING or change.is_renumbering or not all(change.sentences):
            return
        a, b = ([own.strip(" []") for own in LINK_TARGET.findall(t)] for t in self._bodies(change))
        if list(map(_page, a)) != list(map(_page, b)):
            _as_meaning(change, "verbatim", MAJOR, _OF_A_LINK)
        elif a != b and change.class_ == FORM:
            change.class_ = WORDING
        lead_ins = [
            places[document.sentences[own.start].paragraph].lead_in
            for document, places, own in zip(
                self._documents, self._places, change.sentences, strict=True
            )
        ]
        if change.is_moved and all(lead_ins) and len(set(map(substance, lead_ins))) > 1:
            _as_meaning(change, "relation", MAJOR, CONFIDENT)

    def sort_by_reading(
        self,
        changes: Sequence[DocumentChange],
        model: Model,
        execution: batch.Execution,
        progress: Callable[[float], None],
    ) -> None:
        items = [batch.BatchItem(*change.as_read) for change in changes]
        results = batch.run(batch.Work(model, details=True), items, execution)
        is_agreement = self._is_an_agreement(model)
        for number, (change, item, result) in enumerate(zip(changes, items, results, strict=True)):
            risk = LIKELY if result.confidence is None else result.confidence
            risk = risk if result.kinds else 1 - risk
            worst: dict[str, Any] = min(
                result.details,
                key=lambda own: (own["severity"] != CRITICAL, own["severity"] == MINOR),
                default={},
            )
            if risk < LIKELY and self._changes_a_term(change, model):
                risk, worst = LIKELY, {"kind": "entity"}
            marked = [own for own in result.details if own["kind"] in _OF_CONTENT]
            if risk < _DOUBT and is_agreement and marked:
                risk, worst = LIKELY, marked[0]
            if risk >= _DOUBT:
                severity = worst["severity"] if result.kinds else MAJOR
                _as_meaning(change, worst.get("kind", "replacement"), severity, risk)
                change.telling = self._edits_in(change, item, result.details)
            else:
                change.class_, change.confidence = MOVED if change.is_moved else WORDING, risk
                self._check_surroundings(change)
            progress((number + 1) / len(changes))

    def _is_an_agreement(self, model: Model) -> bool:
        """There every qualifier binds, though the reader learnt from prose that few matter."""
        obligations = model.pipeline.language.cues.obligations
        binds = [
            not obligations.isdisjoint(substance(document.quote(own.words)))
            for document in self._documents
            for own in document.sentences
        ]
        return sum(binds) >= _LEAST_SHARE_OF_OBLIGATIONS * len(binds)

    def _changes_a_term(self, change: DocumentChange, model: Model) -> bool:
        """The reader sees one sentence, and cannot know that the document defines its capitals."""
        a, b = (set(substance(text)) & self._terms for text in change.as_read)
        return a != b and model.pipeline.language.code != "de"  # where every noun has one

    @cached_property
    def _terms(self) -> set[str]:
        """The words that are nearly always capitalised within a sentence, such as a party."""
        inner = Counter(
            word
            for document in self._documents
            for own in document.sentences
            if not document.paragraphs[own.paragraph].level
            for word in re.findall(r"\w{3,}", document.quote(own.words[own.marker + 1 :]))
        )
        return {
            word.casefold()
            for word, count in inner.items()
            if word.istitle() and count >= _LEAST_USES_OF_A_TERM + 4 * inner[word.lower()]
        }

    def _edits_in(
        self, change: DocumentChange, item: batch.BatchItem, details: Sequence[Mapping[str, Any]]
    ) -> list[Edit]:
        """Those with a word of a serious difference."""
        marked = [
            {
                word
                for own in details
                for start, end in own["spans"][side] * (own["severity"] != MINOR)
                for word in substance(str(getattr(item, side))[start:end])
            }
            for side in "ab"
        ]
        return [
            edit
            for edit in change.edits
            if any(
                words.intersection(substance(document.quote(own)))
                for words, document, own in zip(marked, self._documents, edit, strict=True)
            )
        ]


def _as_meaning(change: DocumentChange, kind: str, severity: str, confidence: float) -> None:
    change.class_, change.kind, change.severity = MEANING, kind, severity
    change.confidence = confidence


def _page(target: str) -> tuple[str, ...]:
    """A page that keeps its name on its site has only been filed elsewhere."""
    try:
        parts = urlsplit(target)
    except ValueError:
        return (target,)
    return parts.netloc, parts.path.rstrip("/").rpartition("/")[2], parts.query
