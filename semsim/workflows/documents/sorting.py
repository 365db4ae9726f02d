"""Gives each change its class. Only a change of words reaches the reader."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from semsim.core.difference import CONFIDENT, CRITICAL, LIKELY, MAJOR, MINOR
from semsim.core.parts import Language
from semsim.pipeline.parsing.segment import UNMARKED_LEVEL
from semsim.pipeline.scoring.models import Model
from semsim.runtime.caching import cached_property
from semsim.workflows import batch
from semsim.workflows.documents import numbering
from semsim.workflows.documents.document import CELL_WALL, LINK_TARGET, Document, link_targets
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
from semsim.workflows.documents.exact import substance
from semsim.workflows.documents.numbering import Number, Place

_DOUBT = 0.4
"""From this risk on, an edit is in doubt, and so counts as a change of meaning."""
_KINDS_OF_CONTENT = ("addition", "omission", "replacement", "specificity")
_LEAST_SHARE_OF_OBLIGATIONS = 1 / 8
"""Real agreements have one in a quarter of their sentences or more, and papers in a fiftieth."""

# These numbers are chosen, not fitted.
_CONFIDENCE_FOR_A_LINK = 0.6
"""The probability that a link to another page changes the meaning."""
_LEAST_USES_OF_A_TERM = 5
"""How often a defined term must have its capital within a sentence."""
_USES_TO_OUTWEIGH_LOWER_CASE = 4
"""How many more such uses it needs for each use without the capital."""
_LONGEST_TITLE = 5
"""In words. A longer heading that is new or gone may say something by itself."""

Detail = Mapping[str, Any]
"""A difference that the reader found, as a batch gives it."""


class Sorter:
    """Sets the class of each change between two versions: by exact rules, or else by reading."""

    def __init__(
        self,
        old: Document,
        new: Document,
        places: tuple[Sequence[Place], Sequence[Place]],
        renumbered: Mapping[Number, Number],
    ) -> None:
        self._old = old
        self._new = new
        self._old_places, self._new_places = places
        self._renumbered = renumbered

    def sort_exactly(self, change: DocumentChange) -> bool:
        """Set a change's class if no reading is needed for that, and return whether it was set."""
        old, new = (LINK_TARGET.sub("", body) for body in self._bodies(change))
        old, _ = numbering.following(old, new, self._renumbered)
        change.as_read = old, new
        a, b = substance(old), substance(new)
        if change.is_renumbering or not (a or b):
            change.class_ = FORM
        elif not (a and b) and self._is_a_heading(change):
            change.class_ = WORDING
        elif not (a and b):
            change.count_as_meaning("addition" if b else "omission", MAJOR, CONFIDENT)
        elif a == b:
            change.class_ = MOVED if change.is_moved else FORM
        elif not change.is_moved and is_only_form(self._old, self._new, change.words):
            change.class_ = FORM
        elif _without_signs(a) == _without_signs(b):
            signs_of_amounts = (set(a) ^ set(b)) - set("~&?")
            change.count_as_meaning("number" if signs_of_amounts else "replacement", MAJOR, LIKELY)
        elif _refer_to_other_clauses(old, new):
            change.count_as_meaning("number", CRITICAL, CONFIDENT)
        elif sorted(a) == sorted(b) and CELL_WALL in old and CELL_WALL in new:
            change.count_as_meaning("relation", MAJOR, CONFIDENT)  # a value is in another column
        else:
            return False
        self._check_surroundings(change)
        return True

    def sort_by_reading(
        self,
        changes: Sequence[DocumentChange],
        model: Model,
        execution: batch.Execution,
        progress: Callable[[float], None],
    ) -> None:
        """Set each change's class by the risk that the reader sees in it."""
        items = [batch.BatchItem(*change.as_read) for change in changes]
        results = batch.run(batch.Work(model, details=True), items, execution)
        language = model.pipeline.language
        is_agreement = self._is_an_agreement(language)
        for done, (change, result) in enumerate(zip(changes, results, strict=True), 1):
            confidence = LIKELY if result.confidence is None else result.confidence
            risk = confidence if result.kinds else 1 - confidence
            worst = _most_severe(result.details)
            of_content = [
                detail for detail in result.details if detail["kind"] in _KINDS_OF_CONTENT
            ]
            if risk < LIKELY and self._changes_a_term(change, language):
                risk = LIKELY
                worst = {"kind": "entity"}
            elif risk < _DOUBT and is_agreement and of_content:
                risk = LIKELY
                worst = of_content[0]

            if risk >= _DOUBT:
                severity = worst["severity"] if result.kinds else MAJOR
                change.count_as_meaning(worst.get("kind", "replacement"), severity, risk)
                change.telling = self._serious_edits(change, result.details)
            else:
                change.class_ = MOVED if change.is_moved else WORDING
                change.confidence = risk
                self._check_surroundings(change)
            progress(done / len(changes))

    def _bodies(self, change: DocumentChange) -> tuple[str, str]:
        a, b = change.sentences
        return self._old.quote(body_of(self._old, a)), self._new.quote(body_of(self._new, b))

    def _is_a_heading(self, change: DocumentChange) -> bool:
        """Return whether a change is a short heading that is marked as one.

        It is not enough to look like one, since a short clause may.
        """
        paragraphs = [self._old.paragraph_of(sentence) for sentence in change.sentences.a]
        paragraphs += [self._new.paragraph_of(sentence) for sentence in change.sentences.b]
        is_marked = all(0 < paragraph.level < UNMARKED_LEVEL for paragraph in paragraphs)
        return is_marked and len(substance("".join(change.as_read))) <= _LONGEST_TITLE

    def _check_surroundings(self, change: DocumentChange) -> None:
        """Raise the class where the same words link to another page, or have another lead-in."""
        if change.class_ == MEANING or change.is_renumbering or not all(change.sentences):
            return
        old_targets, new_targets = (link_targets(body) for body in self._bodies(change))
        if list(map(_page, old_targets)) != list(map(_page, new_targets)):
            change.count_as_meaning("verbatim", MAJOR, _CONFIDENCE_FOR_A_LINK)
        elif old_targets != new_targets and change.class_ == FORM:
            change.class_ = WORDING
        if change.is_moved and self._has_another_lead_in(change):
            change.count_as_meaning("relation", MAJOR, CONFIDENT)

    def _has_another_lead_in(self, change: DocumentChange) -> bool:
        a, b = change.sentences
        before = self._old_places[self._old.sentences[a.start].paragraph].lead_in
        after = self._new_places[self._new.sentences[b.start].paragraph].lead_in
        return bool(before and after) and substance(before) != substance(after)

    def _is_an_agreement(self, language: Language) -> bool:
        """Return whether many sentences state an obligation.

        In an agreement every qualifier binds, though the reader learnt from prose that few matter.
        """
        binds = [
            not language.cues.obligations.isdisjoint(substance(document.quote(sentence.words)))
            for document in (self._old, self._new)
            for sentence in document.sentences
        ]
        return sum(binds) >= _LEAST_SHARE_OF_OBLIGATIONS * len(binds)

    def _changes_a_term(self, change: DocumentChange, language: Language) -> bool:
        """Return whether a defined term comes or goes.

        The reader sees one sentence, and cannot know that the document defines its capitals.
        """
        if language.structure_words.capitalises_nouns:
            return False
        old_terms, new_terms = (
            self._terms.intersection(substance(text)) for text in change.as_read
        )
        return old_terms != new_terms

    @cached_property
    def _terms(self) -> set[str]:
        """The words that are nearly always capitalised within a sentence, such as a party."""
        uses: Counter[str] = Counter()
        for document in (self._old, self._new):
            for sentence in document.sentences:
                if not document.paragraphs[sentence.paragraph].level:
                    uses.update(re.findall(r"\w{3,}", document.quote(sentence.body[1:])))
        return {
            word.casefold()
            for word, count in uses.items()
            if word.istitle()
            and count >= _LEAST_USES_OF_A_TERM + _USES_TO_OUTWEIGH_LOWER_CASE * uses[word.lower()]
        }

    def _serious_edits(self, change: DocumentChange, details: Sequence[Detail]) -> list[Edit]:
        """Return the edits that have a word of a serious difference."""
        old_words = _serious_words(change.as_read[0], details, "a")
        new_words = _serious_words(change.as_read[1], details, "b")
        return [
            edit
            for edit in change.edits
            if old_words.intersection(substance(self._old.quote(edit.a)))
            or new_words.intersection(substance(self._new.quote(edit.b)))
        ]


def _without_signs(tokens: Sequence[str]) -> list[str]:
    return [token for token in tokens if token[0].isalnum()]


def _refer_to_other_clauses(old: str, new: str) -> bool:
    before = numbering.pointers(old)
    after = numbering.pointers(new)
    return bool(before and after) and before != after


def _most_severe(details: Sequence[Detail]) -> Detail:
    for severity in (CRITICAL, MAJOR, MINOR):
        for detail in details:
            if detail["severity"] == severity:
                return detail
    return {}


def _serious_words(text: str, details: Sequence[Detail], side: str) -> set[str]:
    words: set[str] = set()
    for detail in details:
        if detail["severity"] != MINOR:
            for start, end in detail["spans"][side]:
                words.update(substance(text[start:end]))
    return words


def _page(target: str) -> tuple[str, ...]:
    """Return a link's site, page name and query. At another path it is still the same page."""
    try:
        parts = urlsplit(target)
    except ValueError:
        return (target,)
    return parts.netloc, parts.path.rstrip("/").rpartition("/")[2], parts.query
