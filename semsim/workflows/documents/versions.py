"""Two versions with their sentences matched, and what follows from that for their outlines."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from semsim.runtime.caching import cached_property
from semsim.workflows.documents import contexts, numbering
from semsim.workflows.documents.contexts import Context
from semsim.workflows.documents.document import CONTENTS, Document, Paragraph
from semsim.workflows.documents.edits import DocumentChange, body_of
from semsim.workflows.documents.matching import Matching
from semsim.workflows.documents.numbering import Place
from semsim.workflows.documents.references import Renumbering


@dataclass(frozen=True, eq=False)
class Versions:
    """The old and the new version of a document."""

    old: Document
    new: Document
    matching: Matching

    @cached_property
    def old_places(self) -> Sequence[Place]:
        return numbering.places(self.old)

    @cached_property
    def new_places(self) -> Sequence[Place]:
        return numbering.places(self.new)

    @cached_property
    def old_contexts(self) -> Sequence[Context]:
        return contexts.contexts(self.old, self.old_places)

    @cached_property
    def new_contexts(self) -> Sequence[Context]:
        return contexts.contexts(self.new, self.new_places)

    def old_place(self, sentence: int) -> Place:
        return self.old_places[self.old.sentences[sentence].paragraph]

    def new_place(self, sentence: int) -> Place:
        return self.new_places[self.new.sentences[sentence].paragraph]

    def place_of(self, change: DocumentChange) -> Place:
        """Return where a change stands. A removal keeps its old number, in today's section."""
        a, b = change.sentences
        if b:
            return self.new_place(b.start)
        place = self.old_place(a.start)
        return place._replace(section=self.new_name_of(place.section))

    def new_name_of(self, section: str) -> str:
        return self._new_sections.get(section, section)

    @cached_property
    def _new_sections(self) -> dict[str, str]:
        return {
            self.old_place(a.start).section: self.new_place(b.start).section
            for a, b in self.matching.groups
            if a and b and self.old.paragraph_of(a.start).level
        }

    def paragraphs_of(self, change: DocumentChange) -> list[Paragraph]:
        """Return the paragraph of each of a change's sentences, the old ones first."""
        a, b = change.sentences
        return [*map(self.old.paragraph_of, a), *map(self.new.paragraph_of, b)]

    def bodies_of(self, a: range, b: range) -> tuple[str, str]:
        return self.old.quote(body_of(self.old, a)), self.new.quote(body_of(self.new, b))

    @property
    def have_like_outlines(self) -> bool:
        """Whether both mark their headings and lists alike. A PDF's are only inferred."""
        old_format, new_format = (PurePath(name).suffix for name in (self.old.name, self.new.name))
        return old_format.lower() == new_format.lower() != ".pdf"

    @cached_property
    def renumbering(self) -> Renumbering:
        """Where a number occurs twice, as in a typed table of contents, the later one counts."""
        partners = [(a.start, b.start) for a, b in self.matching.groups if a and b]
        numbers = {}
        for in_old, in_new in sorted([*partners, *self.matching.moves.items()]):
            before, after = self.old_place(in_old), self.new_place(in_new)
            have_markers = self.old.sentences[in_old].marker and self.new.sentences[in_new].marker
            is_listed = self.new.paragraph_of(in_new).part == CONTENTS
            if have_markers and before.number and after.number and not is_listed:
                numbers[before.number] = after.number
        return Renumbering(numbers)

    def following(self, old: str, new: str, old_sentence: int) -> tuple[str, list[str]]:
        """Return the old text with its references updated as in the new, and those left behind."""
        annex = numbering.annex_of(self.old_place(old_sentence).number)
        return self.renumbering.following(old, new, annex)
