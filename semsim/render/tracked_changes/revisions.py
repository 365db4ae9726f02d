"""Makes the elements that track changes, and remembers where each change was written."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import count

from semsim.render.tracked_changes.elements import Element, make, name_of, properties, w
from semsim.render.tracked_changes.package import WordPackage

AUTHOR = "semsim"
_FIRST_ID = 100_000
"""Above the ids of comments and bookmarks, which Word counts together with revisions."""


class Revisions:
    """The tracked changes of one file."""

    def __init__(self, package: WordPackage) -> None:
        ids = (
            element.get(w("id"), "") for root in package.story_roots() for element in root.iter()
        )
        taken = set(ids)
        self._ids = (number for number in count(_FIRST_ID) if str(number) not in taken)
        self._now = datetime.now(UTC)
        self.by_paragraph: dict[Element, list[Element]] = defaultdict(list)
        """For a paragraph of either version, the `w:ins` or `w:del` elements with its text."""

    def make(self, name: str, *children: Element) -> Element:
        """Return a new revision, such as `w:ins` or `w:pPrChange`."""
        return make(name, *children, id=next(self._ids), author=AUTHOR, date=_written(self._now))

    def make_range(self, name: str) -> tuple[Element, Element]:
        """Return the start and the end of a new range, such as `customXmlIns`."""
        start = self.make(f"{name}RangeStart")
        return start, make(f"{name}RangeEnd", id=start.get(w("id")))

    def date_apart(self, paragraphs: Iterable[Element]) -> None:
        """Date the changes after every other kept mark of a story two minutes earlier.

        LibreOffice joins changes of the same minute, and with them a kept mark that lies between.
        """
        earlier = _written(self._now - timedelta(minutes=2))
        is_earlier = False
        for paragraph in paragraphs:
            within = list(paragraph.iter(w("ins"), w("del")))
            revisions = [each for each in within if next(each.iterancestors(w("p"))) is paragraph]
            if is_earlier:
                for revision in revisions:
                    revision.set(w("date"), earlier)
            if all(name_of(each.getparent()) != "rPr" for each in revisions):
                is_earlier = not is_earlier

    def track_mark(self, paragraph: Element, fate: str) -> None:
        """Track the mark that ends a paragraph as inserted or deleted."""
        settings = properties(paragraph, "pPr")
        of_mark = settings.find(w("rPr"))
        if of_mark is None:
            of_mark = make("rPr")
            later = [each for each in settings if name_of(each) in ("sectPr", "pPrChange")]
            settings.insert(len(settings) - len(later), of_mark)
        of_mark.insert(0, self.make(fate))

    def track_row(self, row: Element, fate: str) -> None:
        properties(row, "trPr").append(self.make(fate))

    def track_cell(self, cell: Element, fate: str) -> None:
        properties(cell, "tcPr").append(self.make(f"cell{fate.title()}"))


def _written(date: datetime) -> str:
    return f"{date:%Y-%m-%dT%H:%M:%SZ}"
