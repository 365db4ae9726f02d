"""What all the parts of one Word file share while they are read."""

from collections.abc import Callable
from typing import Any

from semsim.workflows.documents.document import Paragraph
from semsim.workflows.documents.formats.word import package
from semsim.workflows.documents.formats.word.controls import BoundData
from semsim.workflows.documents.formats.word.elements import attribute, child
from semsim.workflows.documents.formats.word.numbering import Numbering
from semsim.workflows.documents.formats.word.styles import WHITE, Styles, Surroundings, colour


class WordFile:
    """A file's styles and lists, and the notes, comments and sections that were met so far."""

    def __init__(self, document: Any, read_embedded: Callable[[Any], list[Paragraph]]) -> None:
        self.main_part = document.part
        self.read_embedded = read_embedded
        """Returns the paragraphs of a part that is a whole document itself."""
        self.styles = Styles(package.root_of(self.part("styles")))
        self.numbering = Numbering(self.part("numbering"), self.styles)
        self.bound_data = BoundData(self.main_part)
        self.background = child(document.element, "background")
        self.page = Surroundings(colour(attribute(self.background, "color"), WHITE))
        self.notes: dict[tuple[str, str], int] = {}
        """The number of each note by its kind and id, counted as the text refers to them."""
        self.comment_ids: list[str] = []
        self.sections: list[Any] = []
        """The `w:sectPr` elements."""

    def part(self, kind: str) -> Any:
        return package.part_of_kind(self.main_part, kind)

    def note_number(self, kind: str, note_id: str) -> int:
        return self.notes.setdefault((kind, note_id), len(self.notes) + 1)
