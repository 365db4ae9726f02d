"""Two versions of a document, with every change between them sorted."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from semsim.core.difference import LIKELY, MAJOR
from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.workflows import batch
from semsim.workflows.documents import numbering, wording
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.edits import CLASSES, MEANING, DocumentChange, body_of, find_changes
from semsim.workflows.documents.matching import Matching, match_sentences
from semsim.workflows.documents.numbering import Number, Place
from semsim.workflows.documents.reading import File, read_both
from semsim.workflows.documents.sorting import Sorter

_STALE_REFERENCES_TOLD = 5


@dataclass(frozen=True, eq=False)
class Redline:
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
        meaning, wording_, form, moved = self.counts.values()
        said = f"{meaning:,} change{'s' * (meaning != 1)} of meaning, {wording_:,} of wording"
        return f"{said}, {form:,} of form" + f", {moved:,} moved" * bool(moved)

    def overruled(self, classes: Mapping[int, str]) -> "Redline":
        """With the user's classes for some changes, by their places."""
        changes = list(self.changes)
        for place, class_ in classes.items():
            own = changes[place]
            if class_ != own.class_:
                kind, severity = own.kind or "replacement", own.severity or MAJOR
                changes[place] = replace(
                    own, class_=class_, kind=kind, severity=severity, confidence=None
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
    old, new, warnings = read_both(old_file, new_file)
    code = language or registry.code_of(new.text)
    model = models.load(None, language or (code if code in registry.LANGUAGES else None), fast)
    matching = match_sentences(old, new)
    changes, places = (
        find_changes(old, new, matching),
        (numbering.places(old), numbering.places(new)),
    )
    renumbered = dict(_renumbered(old, new, matching, places))
    sorter = Sorter(old, new, places, renumbered)
    unsorted = [change for change in changes if not sorter.sort_exactly(change)]
    if language or code in registry.LANGUAGES:
        execution = batch.Execution(caches=(), is_polite=is_polite)
        sorter.sort_by_reading(unsorted, model, execution, progress)
    elif unsorted:
        for change in unsorted:
            change.kind, change.severity, change.confidence = "replacement", MAJOR, LIKELY
        warnings.append(
            f"{new.name} is in no language that semsim reads, so every change of words counts as "
            f"one of {MEANING}. If it is, name the language with `language=`"
        )
    for change in changes:
        origin, section = (
            own[document.sentences[sentences.start].paragraph].section if sentences else ""
            for own, document, sentences in zip(places, (old, new), change.sentences, strict=True)
        )
        change.section = section if change.sentences.b else origin
        change.text = wording.describe(old, new, change, origin)
    warnings += _stale_references(old, new, matching, renumbered, places[1])
    return Redline(old, new, matching, changes, warnings, model)


def _renumbered(
    old: Document, new: Document, matching: Matching, places: Sequence[Sequence[Place]]
) -> Iterator[tuple[Number, Number]]:
    """Where a number occurs twice, as in a table of contents, the later one counts."""
    partners = [(own.a.start, own.b.start) for own in matching.groups if all(own)]
    for i, j in sorted([*partners, *matching.moves.items()]):
        before, after = old.sentences[i], new.sentences[j]
        numbers = places[0][before.paragraph].number, places[1][after.paragraph].number
        if before.marker and after.marker and all(numbers):
            yield numbers


def _stale_references(
    old: Document,
    new: Document,
    matching: Matching,
    renumbered: Mapping[Number, Number],
    places: Sequence[Place],
) -> list[str]:
    """No word changes where a reference is left behind, but it now points to another clause."""
    if all(before == after for before, after in renumbered.items()):
        return []
    found = [
        f"{written} (under “{places[new.sentences[b.start].paragraph].section}”)"
        for a, b in matching.groups
        if a and b
        for written in numbering.following(
            old.quote(body_of(old, a)),
            new.quote(body_of(new, b)),
            renumbered,
        )[1]
    ]
    listed = "; ".join(found[:_STALE_REFERENCES_TOLD]) + "; …" * (
        len(found) > _STALE_REFERENCES_TOLD
    )
    return [f"These references did not follow their renumbered clauses: {listed}."] * bool(found)
