"""Gives each change its class: by exact rules where there are any, or else by reading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from semsim.core.difference import CONFIDENT, CRITICAL, LIKELY, MAJOR, MINOR
from semsim.pipeline.parsing.segment import UNMARKED_LEVEL
from semsim.pipeline.scoring.models import Model
from semsim.workflows import batch
from semsim.workflows.documents import cells, form, inline, numbering, references, rules, signs
from semsim.workflows.documents.conventions import conventions_of
from semsim.workflows.documents.document import COMMENT, CONTENTS, FOOTER, HEADER, LINK_TARGET
from semsim.workflows.documents.edits import (
    FORM,
    MEANING,
    MOVED,
    WORDING,
    DocumentChange,
    words_of,
)
from semsim.workflows.documents.exact import substance
from semsim.workflows.documents.rules import Ruling
from semsim.workflows.documents.versions import Versions

_DOUBT = 0.4
"""From this risk on, an edit is in doubt, and so counts as a change of meaning."""
_LONGEST_TITLE = 5
"""In words. A longer heading that is new or gone may say something by itself."""
_UNREAD = Ruling(MEANING, "replacement", LIKELY)
"""What was not read cannot be called harmless."""

Detail = Mapping[str, Any]
"""A difference that the reader found, as a batch gives it."""


class Reading(NamedTuple):
    """Two texts that the reader is to compare for a change."""

    change: DocumentChange
    old: str
    new: str
    is_of_context: bool = False
    """Whether they are one sentence under two different headings."""


class Sorter:
    """Sets the class of each change. A change has that of its gravest edit."""

    def __init__(self, versions: Versions, model: Model) -> None:
        self._versions = versions
        self._model = model
        self._conventions = conventions_of(versions.old, versions.new, model.pipeline.language)
        self._series = form.Series(versions.old), form.Series(versions.new)

    def sort_exactly(self, change: DocumentChange) -> list[Reading]:
        """Set a change's class as far as rules can, and return what is still to be read."""
        change.class_ = MOVED if change.is_moved else FORM
        findings = list(self._findings(change))
        for finding in findings:
            if isinstance(finding, Ruling):
                _apply(finding, change)
        if change.class_ == MEANING:
            return []
        return [finding for finding in findings if isinstance(finding, Reading)]

    def sort_by_reading(
        self,
        readings: Sequence[Reading],
        execution: batch.Execution,
        progress: Callable[[float], None],
    ) -> None:
        """Raise each change's class by the risk that the reader sees in it."""
        items = [batch.BatchItem(reading.old, reading.new) for reading in readings]
        results = batch.run(batch.Work(self._model, details=True), items, execution, len(items))
        for done, (reading, result) in enumerate(zip(readings, results, strict=True), 1):
            ruling = self._ruling_on(reading, result)
            if ruling.class_ == MEANING or not reading.is_of_context:
                _apply(ruling, reading.change)
            progress(done / len(readings))

    def sort_unread(self, readings: Sequence[Reading]) -> None:
        for reading in readings:
            _apply(_UNREAD, reading.change)

    def _findings(self, change: DocumentChange) -> Iterator[Ruling | Reading]:
        paragraphs = self._versions.paragraphs_of(change)
        parts = {paragraph.part for paragraph in paragraphs}
        if parts == {CONTENTS}:
            return
        if parts == {COMMENT}:
            yield Ruling(FORM if change.is_renumbering else WORDING)
            return
        if change.restructuring:
            yield Ruling(MEANING, "relation", LIKELY)
        if change.is_renumbering or (change.is_moved and len(change.sentences.b) == 1):
            yield self._on_markers(change)
        if change.is_renumbering:
            return

        old, new = self._texts(change)
        if ruling := rules.on_what_is_not_words(old, new):
            yield ruling
        elif any(paragraph.is_code for paragraph in paragraphs):
            is_only_moved = change.is_moved and old == new
            yield Ruling(FORM) if is_only_moved else Ruling(MEANING, "verbatim", CONFIDENT)
        elif not (old and new) and self._is_a_title(change):
            yield Ruling(WORDING)  # what now stands under it is read with its context
        else:
            yield from self._on_words(change, old, new)

    def _texts(self, change: DocumentChange) -> tuple[str, str]:
        """Return a change's sentences, with the references that followed their clauses updated."""
        versions = self._versions
        a, b = change.sentences
        old, new = versions.bodies_of(a, b)
        if not (a and b):
            return old, new
        if change.is_moved and not change.edits:  # its inner numbers may differ, but no word
            return new, new
        whole_old, whole_new = words_of(versions.old, a), words_of(versions.new, b)
        as_words = versions.old.quote(whole_old), versions.new.quote(whole_new)
        if substance(old) != substance(new) and substance(as_words[0]) == substance(as_words[1]):
            old, new = as_words  # one version has its number as a word
        return versions.following(old, new, a.start)[0], new

    def _on_markers(self, change: DocumentChange) -> Ruling:
        old, *_, new = self._versions.paragraphs_of(change)
        a, b = change.sentences
        first_sentences = (
            self._versions.old.sentences[a.start],
            self._versions.new.sentences[b.start],
        )
        has_a_marker = any(sentence.marker for sentence in first_sentences)
        if not has_a_marker or old.marker == new.marker:
            return Ruling(FORM)
        says_which_pages = new.part in (HEADER, FOOTER)  # as in `(first page)`
        if says_which_pages or not form.is_another_bullet(old.marker, new.marker):
            return Ruling(MEANING, "replacement", LIKELY)
        old_series, new_series = self._series
        if old_series.counts(old.marker) and new_series.counts(new.marker):
            return Ruling(FORM)
        is_an_initial = (old.marker or new.marker)[0].isalpha()
        return Ruling(MEANING, "entity" if is_an_initial else "number", LIKELY)

    def _is_a_title(self, change: DocumentChange) -> bool:
        """Return whether a change is a short heading that is marked as one.

        It is not enough to look like one, since a short clause may.
        """
        paragraphs = self._versions.paragraphs_of(change)
        is_marked = all(0 < paragraph.level < UNMARKED_LEVEL for paragraph in paragraphs)
        words = [word for paragraph in paragraphs for word in substance(paragraph.text)]
        return is_marked and len(words) <= _LONGEST_TITLE

    def _on_words(self, change: DocumentChange, old: str, new: str) -> Iterator[Ruling | Reading]:
        if old and new:
            yield rules.on_links(old, new)
            yield self._on_notes(old, new)
        old, new = (LINK_TARGET.sub("", inline.in_force(text)) for text in (old, new))
        is_heading = self._is_of_headings(change)
        for label, before, after in cells.differing(self._versions, change, old, new):
            if ruling := rules.on_words(before, after, self._conventions, is_heading):
                yield ruling
            else:
                yield Reading(
                    change, label + inline.readable(before), label + inline.readable(after)
                )

    def _on_notes(self, old: str, new: str) -> Ruling:
        """Return a change of meaning if a note that both versions have is attached elsewhere."""
        numbers = self._versions.renumbering.numbers
        before, after = references.pointers(old), references.pointers(new)
        gone = [number for number in before - after if number in numbers]
        come = [number for number in after - before if number in numbers.values()]
        if any(number[0] == numbering.NOTE for number in gone + come):
            return Ruling(MEANING, "relation", LIKELY)
        return Ruling(FORM)

    def _ruling_on(self, reading: Reading, result: batch.Scored) -> Ruling:
        if result.score is None:
            return _UNREAD
        confidence = LIKELY if result.confidence is None else result.confidence
        risk = confidence if result.kinds else 1 - confidence
        worst = _most_severe(result.details)
        kind = "relation" if reading.is_of_context else worst.get("kind", "replacement")
        if risk >= LIKELY:
            return Ruling(MEANING, kind, risk, worst["severity"] if result.kinds else MAJOR)
        if self._changes_a_term(reading):
            return Ruling(MEANING, "entity", LIKELY)
        if risk >= _DOUBT:
            return Ruling(MEANING, kind, risk)
        # In an agreement every qualifier binds, though the reader learnt from prose that few do.
        if worst and (self._conventions.is_agreement or reading.is_of_context):
            return Ruling(MEANING, kind, LIKELY)
        return Ruling(WORDING)

    def _changes_a_term(self, reading: Reading) -> bool:
        if reading.is_of_context or self._is_of_headings(reading.change):
            return False
        return signs.changes_a_term(reading.old, reading.new, self._conventions)

    def _is_of_headings(self, change: DocumentChange) -> bool:
        return all(paragraph.level for paragraph in self._versions.paragraphs_of(change))


def _apply(ruling: Ruling, change: DocumentChange) -> None:
    """Give a change a ruling's class, unless it has a graver one or a surer change of meaning."""
    if ruling.class_ == MEANING:
        if change.class_ != MEANING or (ruling.confidence or 0) > (change.confidence or 0):
            change.class_ = MEANING
            change.kind = ruling.kind
            change.severity = ruling.severity
            change.confidence = ruling.confidence
    elif ruling.class_ == WORDING and change.class_ == FORM:
        change.class_ = WORDING


def _most_severe(details: Sequence[Detail]) -> Detail:
    for severity in (CRITICAL, MAJOR, MINOR):
        for detail in details:
            if detail["severity"] == severity:
                return detail
    return {}
