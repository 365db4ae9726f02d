"""Two versions of a document, with every change between them sorted."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from semsim.core.difference import LIKELY, MAJOR
from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.workflows import batch
from semsim.workflows.documents import numbering, wording
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.edits import (
    CLASSES,
    FORM,
    MEANING,
    MOVED,
    WORDING,
    DocumentChange,
    NamedEdit,
    body_of,
    find_changes,
)
from semsim.workflows.documents.matching import Matching, match_sentences
from semsim.workflows.documents.numbering import Number, Place
from semsim.workflows.documents.reading import File, read_both
from semsim.workflows.documents.sorting import Sorter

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
    if not language:
        detected = registry.code_of(new.text)
        language = detected if detected in registry.LANGUAGES else None
    model = models.load(None, language, fast)

    matching = match_sentences(old, new)
    changes = find_changes(old, new, matching)
    old_places = numbering.places(old)
    new_places = numbering.places(new)
    renumbered = _renumbered(old, new, matching, old_places, new_places)

    sorter = Sorter(old, new, (old_places, new_places), renumbered)
    unsorted = [change for change in changes if not sorter.sort_exactly(change)]
    if language:
        execution = batch.Execution(caches=(), is_polite=is_polite)
        sorter.sort_by_reading(unsorted, model, execution, progress)
    elif unsorted:
        for change in unsorted:
            change.count_as_meaning("replacement", MAJOR, LIKELY)
        warnings.append(
            f"{new.name} is in no language that semsim reads, so every change of words counts as "
            f"one of {MEANING}. If it is, name the language with `language=`"
        )

    for change in changes:
        origin = _section(old, old_places, change.sentences.a)
        destination = _section(new, new_places, change.sentences.b)
        change.section = destination if change.sentences.b else origin
        change.text = wording.describe(old, new, change, origin)
        change.named_edits = [NamedEdit(old.quote(a), new.quote(b)) for a, b in change.edits]
    stale = _stale_references(old, new, matching, renumbered, new_places)
    if stale:
        warnings.append(_warning_of(stale))
    return Redline(old, new, matching, changes, warnings, model)


def _section(document: Document, places: Sequence[Place], sentences: range) -> str:
    if not sentences:
        return ""
    return places[document.sentences[sentences.start].paragraph].section


def _renumbered(
    old: Document,
    new: Document,
    matching: Matching,
    old_places: Sequence[Place],
    new_places: Sequence[Place],
) -> dict[Number, Number]:
    """Return each clause's new number by its old one.

    Where a number occurs twice, as in a table of contents, the later one counts.
    """
    partners = [(a.start, b.start) for a, b in matching.groups if a and b]
    renumbered = {}
    for in_old, in_new in sorted([*partners, *matching.moves.items()]):
        before = old.sentences[in_old]
        after = new.sentences[in_new]
        old_number = old_places[before.paragraph].number
        new_number = new_places[after.paragraph].number
        if before.marker and after.marker and old_number and new_number:
            renumbered[old_number] = new_number
    return renumbered


def _stale_references(
    old: Document,
    new: Document,
    matching: Matching,
    renumbered: Mapping[Number, Number],
    new_places: Sequence[Place],
) -> list[str]:
    """Return the references that were left behind, each with its section.

    No word changes there, but the reference now points to another clause.
    """
    if all(before == after for before, after in renumbered.items()):
        return []
    stale = []
    for a, b in matching.groups:
        if a and b:
            old_text = old.quote(body_of(old, a))
            new_text = new.quote(body_of(new, b))
            _, references = numbering.following(old_text, new_text, renumbered)
            section = _section(new, new_places, b)
            stale += [f"{reference} (under “{section}”)" for reference in references]
    return stale


def _warning_of(stale: list[str]) -> str:
    listed = "; ".join(stale[:_STALE_REFERENCES_TOLD])
    if len(stale) > _STALE_REFERENCES_TOLD:
        listed += "; …"
    return f"These references did not follow their renumbered clauses: {listed}."
