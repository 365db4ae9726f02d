"""Reads the headers and footers that are shown, and says on which pages each line is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from semsim.workflows.documents.document import Paragraph
from semsim.workflows.documents.formats.word import package
from semsim.workflows.documents.formats.word.elements import R, by_attribute, child, is_on
from semsim.workflows.documents.formats.word.file import WordFile
from semsim.workflows.documents.formats.word.story import Story

Place = tuple[int, str]
"""The number of a section, and a kind of page in it: `first`, `default` or `even`."""
_WHERE = re.compile(r"^\((?:(?:first|later|odd|even) page|section \d)[^)]*\) ?")


def on_any_page(line: Paragraph) -> Paragraph:
    """Return a line of a header or footer without the marker that says on which pages it is."""
    return line._replace(marker=_WHERE.sub("", line.marker))


def margin_lines(file: WordFile, kind: str) -> list[Paragraph]:
    """Return each distinct line of the `HEADER`s or the `FOOTER`s once.

    A line that is not on every page has a marker that says where it is, such as `(first page)`.
    """
    shown = dict(_shown_parts(file, kind))
    paragraphs_of = {
        part: list(Story(file, part).paragraphs(package.root_of(part), file.page))
        for part in dict.fromkeys(shown.values())
        if part is not None
    }
    lines: dict[tuple[str, int], Paragraph] = {}
    places = defaultdict(set)
    for place, part in shown.items():
        repeats: Counter[str] = Counter()
        for paragraph in paragraphs_of.get(part, ()):
            if line := " ".join(paragraph.line.split()):
                repeats[line] += 1
                lines.setdefault((line, repeats[line]), paragraph)
                places[line, repeats[line]].add(place)
    return [
        paragraph._replace(
            part=kind, marker=f"{_where(places[key], list(shown))} {paragraph.marker}".strip()
        )
        for key, paragraph in lines.items()
    ]


def _shown_parts(file: WordFile, kind: str) -> Iterator[tuple[Place, Any]]:
    """Yield each kind of page of each section, with the part that it shows or None."""
    settings = package.root_of(file.part("settings"))
    has_even_pages = is_on(child(settings, "evenAndOddHeaders"))
    parts: dict[str, Any] = {}  # a section inherits those that it does not name
    for number, section in enumerate(list(file.sections), 1):
        for page, reference in by_attribute(section, f"{kind}Reference", "type").items():
            parts[page or "default"] = package.related(file.main_part, reference.get(R + "id"))
        if is_on(child(section, "titlePg")):
            yield (number, "first"), parts.get("first")
        yield (number, "default"), parts.get("default")
        if has_even_pages:
            yield (number, "even"), parts.get("even")


def _where(places: set[Place], all_places: list[Place]) -> str:
    """Return some places in words, or nothing if they are all."""
    if len(places) == len(all_places):
        return ""
    pages_of = defaultdict(list)
    for number, page in all_places:
        pages_of[number].append(page)
    sections_by_pages = defaultdict(list)
    for number, pages in pages_of.items():
        if chosen := [page for page in pages if (number, page) in places]:
            sections_by_pages[_pages(chosen, pages)].append(str(number))

    phrases = []
    for named_pages, numbers in sections_by_pages.items():
        sections = "" if len(numbers) == len(pages_of) else f"section {', '.join(numbers)}"
        phrases.append(" of ".join(filter(None, (named_pages, sections))))
    return f"({'; '.join(phrases)})"


def _pages(chosen: list[str], pages: list[str]) -> str:
    if chosen == pages:
        return ""
    names = {
        "first": "first page",
        "default": "odd pages" if "even" in pages else "later pages",
        "even": "even pages",
    }
    return " and ".join(names[page] for page in chosen)
