"""Two versions of a document, with every change between them sorted."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from semsim.core.difference import MAJOR
from semsim.lang import detection
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.workflows import batch
from semsim.workflows.documents import inline, wording
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.edits import (
    CLASSES,
    FORM,
    MEANING,
    MOVED,
    WORDING,
    DocumentChange,
    find_changes,
)
from semsim.workflows.documents.matching import Matching, match_sentences
from semsim.workflows.documents.reading import File, read_both
from semsim.workflows.documents.restructuring import note_restructuring
from semsim.workflows.documents.shifts import readings_of_contexts
from semsim.workflows.documents.sorting import Sorter
from semsim.workflows.documents.versions import Versions

_STALE_REFERENCES_TOLD = 5
"""How many the warning lists, so that it stays short."""


@dataclass(frozen=True, eq=False)
class Redline:
    """The result of comparing two versions."""

    old: Document
    new: Document
    matching: Matching
    changes: Sequence[DocumentChange]
    warnings: Sequence[str]
    model: Model

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(change.class_ for change in self.changes)
        return {name: counted[name] for name in CLASSES}

    @property
    def summary(self) -> str:
        if not self.changes:
            return "The two versions have the same words."
        counts = self.counts
        noun = "change" if counts[MEANING] == 1 else "changes"
        parts = [
            f"{counts[MEANING]:,} {noun} of meaning",
            f"{counts[WORDING]:,} of wording",
            f"{counts[FORM]:,} of form",
        ]
        if counts[MOVED]:
            parts.append(f"{counts[MOVED]:,} moved")
        return ", ".join(parts)

    def overruled(self, classes: Mapping[int, str]) -> "Redline":
        """Return a copy with the user's classes for some changes, given by their places."""
        changes = list(self.changes)
        for place, class_ in classes.items():
            change = changes[place]
            if class_ != change.class_:
                changes[place] = replace(
                    change,
                    class_=class_,
                    kind=change.kind or "replacement",
                    severity=change.severity or MAJOR,
                    confidence=None,
                )
        return replace(self, changes=changes)


def compare(
    old_file: File,
    new_file: File,
    language: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
    is_polite: bool = False,
    fast: bool | None = None,
) -> Redline:
    """Return every change between two versions, each with its class and its description."""
    old, new, warnings = read_both(old_file, new_file)
    code = language or detection.language_of(inline.readable(new.text)).code
    is_unknown = not language and code == detection.ANY_LANGUAGE
    model = models.load(None, "en" if is_unknown else code, fast)

    matching = match_sentences(old, new)
    versions = Versions(old, new, matching)
    changes = find_changes(old, new, matching)
    note_restructuring(versions, changes)
    of_contexts = readings_of_contexts(versions, changes)
    sorter = Sorter(versions, model)
    readings = [reading for change in changes for reading in sorter.sort_exactly(change)]
    readings += of_contexts
    if not is_unknown:
        sorter.sort_by_reading(readings, batch.Execution(caches=(), is_polite=is_polite), progress)
    elif readings:
        sorter.sort_unread(readings)
        warnings.append(
            f"{new.name} is in no language that semsim reads, so every change of words counts as "
            f"one of {MEANING}. If it is, name the language with `language=`"
        )

    for change in changes:
        place = versions.place_of(change)
        change.section = place.section
        change.clause = place.clause
        wording.describe(versions, change)
    stale = _stale_references(versions)
    if stale:
        warnings.append(_warning_of(stale))
    return Redline(old, new, matching, changes, warnings, model)


def _stale_references(versions: Versions) -> list[str]:
    """Return the references that were left behind, each with its section.

    No word changes there, but the reference now points to another clause.
    """
    if all(before == after for before, after in versions.renumbering.numbers.items()):
        return []
    stale = []
    for a, b in versions.matching.groups:
        if a and b:
            _, references = versions.following(*versions.bodies_of(a, b), a.start)
            section = versions.new_place(b.start).section
            where = f" (under “{section}”)" if section else ""
            stale += [reference + where for reference in references]
    return stale


def _warning_of(stale: list[str]) -> str:
    listed = "; ".join(stale[:_STALE_REFERENCES_TOLD])
    if len(stale) > _STALE_REFERENCES_TOLD:
        listed += "; …"
    return f"These references did not follow their renumbered clauses: {listed}."
