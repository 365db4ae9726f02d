"""Takes the running heads and feet off a PDF's pages, and reads each of them once."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from semsim.pipeline.parsing.vocabulary import NUMBERED_PART, OF_PAGES, PAGE
from semsim.workflows.documents.document import FOOTER, HEADER, Paragraph
from semsim.workflows.documents.formats.pdf.page import Line, Page
from semsim.workflows.documents.inline import PAGE_NUMBER, without_unread

_DEPTHS = {HEADER: 0.16, FOOTER: 0.2}
"""How far each margin may reach into the page, as a share of its height."""
_MOST_LINES = 6
_LEAST_GAP = 1.45
"""In ems, from the baseline of a running head to that of the body."""
_LEAST_SHARE_OF_PAGES = 0.4
"""Of those that have a running head at one height. It may be on every other page."""
_SAME_PLACE = 2.5
_LEAST_LIKENESS = 75
"""In percent, between a line and the header of a version that names its headers."""
_LONGEST_FRONT_MATTER = 30
"""In pages that are not counted."""

_NUMBER = re.compile(r"(?<![\w.,])\d{1,4}(?![.,]?\w)")
_NAMED_PAGE = re.compile(rf"(?<!\w)({PAGE}\s*)\d{{1,4}}(?![.,]?\w)")
_PAGE_COUNT = re.compile(rf"({PAGE_NUMBER}\s*(?:{OF_PAGES}|/)\s*)\d{{1,4}}(?![.,/]?\w)")
_NAMES_A_PART = re.compile(rf"{NUMBERED_PART}\s*$")
_ONLY_A_NUMBER = re.compile(
    rf"[-–—|\s(\[]*(?:{PAGE}\s*)?{PAGE_NUMBER}(?:\s*(?:{OF_PAGES}|/)\s*{PAGE_NUMBER})?[-–—|\s.)\]]*"
)
_ROMAN_PAGE = re.compile(r"[-–—\s]*(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})[-–—\s]*")


def is_only_a_page_number(text: str) -> bool:
    return bool(_ONLY_A_NUMBER.fullmatch(text))


@dataclass
class _Strip:
    """The lines at one height near the edge of a page."""

    lines: list[Line]
    depth: float
    """Its distance from that edge."""
    stands_apart: bool
    """Whether there is more than a line's space between it and the next strip inwards."""
    text: str

    @property
    def size(self) -> float:
        return self.lines[0].size

    def is_in_place_of(self, other: "_Strip") -> bool:
        return abs(self.depth - other.depth) < _SAME_PLACE and abs(self.size - other.size) < 0.6


def take_margins(
    versions: Sequence[Sequence[Page]], guide: Sequence[Paragraph]
) -> list[list[Paragraph]]:
    """Remove the headers and footers from the pages of each PDF, and return them.

    A line is one if it stands where a line recurs from page to page, or if the `guide`, which is
    the other version if that is no PDF, has it as one.
    """
    heads: list[list[list[Paragraph]]] = [[[] for _ in pages] for pages in versions]
    for part in (HEADER, FOOTER):
        strips = [_strips_of(pages, part) for pages in versions]
        recurring = [strip for version in strips for strip in _recurring(version)]
        judge = _Judge(recurring, guide, part)
        for version, pages in enumerate(versions):
            for number, page in enumerate(pages):
                is_outermost = number == (0 if part == HEADER else len(pages) - 1)
                found = judge.heads_among(strips[version][number], is_outermost)
                heads[version][number] += _taken(found, page, part)
    margins = [_distinct(of_pages) for of_pages in heads]
    if len(versions) == 2:
        _add_swapped_heads(versions, heads, margins)
    return [sorted(found, key=lambda head: head.part != HEADER) for found in margins]


def _taken(strips: Sequence[_Strip], page: Page, part: str) -> list[Paragraph]:
    """Remove some strips from a page, and return them from the top down."""
    lines = {line for strip in strips for line in strip.lines}
    page.lines = [line for line in page.lines if line not in lines]
    texts = [strip.text for strip in strips if not is_only_a_page_number(strip.text)]
    texts = texts + page.watermarks if part == HEADER else texts[::-1]
    return [Paragraph(text, part=part) for text in texts]


def _distinct(heads: Sequence[Sequence[Paragraph]]) -> list[Paragraph]:
    return list(dict.fromkeys(head for of_page in heads for head in of_page))


def _add_swapped_heads(
    versions: Sequence[Sequence[Page]],
    heads: Sequence[Sequence[list[Paragraph]]],
    margins: Sequence[list[Paragraph]],
) -> None:
    """Add a head again where a page gained or lost it, although both versions have it elsewhere."""
    shared = set(margins[0]) & set(margins[1])
    for old_page, new_page, old, new in zip(*versions, *heads, strict=False):
        if shared.issuperset(old + new) and _bounds(old_page) == _bounds(new_page):
            margins[0].extend(head for head in old if head not in new)
            margins[1].extend(head for head in new if head not in old)


def _bounds(page: Page) -> list[str]:
    """Return a page's first and last line, which are the same as long as it is not reflowed."""
    return [line.text for line in page.lines[:1] + page.lines[-1:]]


class _Judge:
    """Decides which strips of one margin are running heads."""

    def __init__(self, recurring: Sequence[_Strip], guide: Sequence[Paragraph], part: str) -> None:
        self._places = list({round(strip.depth): strip for strip in recurring}.values())
        self._part = part
        self._looks = {(strip.text, round(strip.size)) for strip in recurring}
        self._guides_heads = _squeezed(*(each.line for each in guide if each.part == part))
        self._guides_body = _squeezed(*(each.line for each in guide if each.part not in _DEPTHS))

    def heads_among(self, strips: Sequence[_Strip], is_outermost: bool) -> Sequence[_Strip]:
        """Return those of a page's strips, from the edge inwards, that are running heads.

        `is_outermost` says that the body starts or ends beside this margin.
        """
        count = 0
        for place, strip in enumerate(strips):
            text = _squeezed(strip.text)
            if not text and not self._recurs(strip):  # a logo, if a head follows it
                continue
            is_in_the_body = bool(text) and text in self._guides_body
            may_be_a_title = is_outermost and not self._is_in_place(strip)
            if may_be_a_title and any(_squeezed(head.text) == text for head in strips[:count]):
                break
            if is_only_a_page_number(strip.text):
                if strip.stands_apart or strip.text != PAGE_NUMBER or self._recurs(strip):
                    count = place + 1
            elif self._is_in_the_guides_margin(text):
                is_repeated = any(_squeezed(other.text) == text for other in strips[place + 1 :])
                if is_outermost:
                    is_the_bodys = may_be_a_title and self._bounds_the_body(text)
                else:
                    is_the_bodys = is_in_the_body and not self._recurs(strip)
                if is_the_bodys and not is_repeated:
                    break
                count = place + 1
            elif is_in_the_body or not self._recurs(strip):
                break
            elif strip.stands_apart:
                count = place + 1
        return strips[:count]

    def _recurs(self, strip: _Strip) -> bool:
        return (strip.text, round(strip.size)) in self._looks or self._is_in_place(strip)

    def _is_in_place(self, strip: _Strip) -> bool:
        return any(map(strip.is_in_place_of, self._places))

    def _bounds_the_body(self, text: str) -> bool:
        if self._part == HEADER:
            return self._guides_body.startswith(text)
        return self._guides_body.endswith(text)

    def _is_in_the_guides_margin(self, text: str) -> bool:
        if not text or not self._guides_heads:
            return False
        likeness = fuzz.partial_ratio(text, self._guides_heads)
        if text in self._guides_body:
            return likeness == 100
        is_no_longer = len(text) <= 2 * len(self._guides_heads)
        return is_no_longer and likeness >= _LEAST_LIKENESS


def _squeezed(*texts: str) -> str:
    return re.sub(r"[\s|]", "", without_unread(" ".join(texts))).casefold()


def _recurring(pages: Sequence[Sequence[_Strip]]) -> list[_Strip]:
    """Return the strips that recur on other pages, at a height where many pages have such a one."""
    pages = [_up_to_the_last_gap(strips) for strips in pages]
    counts = Counter(text for strips in pages for text in {strip.text for strip in strips})
    repeated = [strip for strips in pages for strip in strips if counts[strip.text] > 1]
    least = max(2, _LEAST_SHARE_OF_PAGES * len(pages))
    places = {round(strip.depth): strip for strip in repeated}.values()
    usual = [place for place in places if sum(map(place.is_in_place_of, repeated)) >= least]
    return [strip for strip in repeated if any(map(strip.is_in_place_of, usual))]


def _up_to_the_last_gap(strips: Sequence[_Strip]) -> Sequence[_Strip]:
    ends = [place for place, strip in enumerate(strips, 1) if strip.stands_apart]
    return strips[: max(ends, default=0)]


def _strips_of(pages: Sequence[Page], part: str) -> list[list[_Strip]]:
    """Return each page's strips in a margin, with `PAGE_NUMBER` for page numbers and counts."""
    strips = [list(_strips(page, part)) for page in pages]
    readings = Counter(
        reading
        for number, of_page in enumerate(strips, 1)
        for reading in {each for strip in of_page for each in _readings(strip.text, number)}
    )
    for number, of_page in enumerate(strips, 1):
        for strip in of_page:
            if _ROMAN_PAGE.fullmatch(strip.text) and len(pages) > 1:
                strip.text = PAGE_NUMBER
            for text, offset in _readings(strip.text, number):
                if readings[text, offset] > 1 or (offset == 0 and is_only_a_page_number(text)):
                    strip.text = text
            if PAGE_NUMBER not in strip.text and len(strip.lines[0].words) < 12:
                strip.text = _with_count(_NAMED_PAGE.sub(rf"\1{PAGE_NUMBER}", strip.text))
    return strips


def _readings(text: str, page: int) -> Iterator[tuple[str, int]]:
    """Yield a text with each number that may be the page's, and by how much it exceeds that."""
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        reading = _with_count(before + PAGE_NUMBER + after)
        offset = int(number[0]) - page
        may_count = -_LONGEST_FRONT_MATTER <= offset <= 0 and not _NAMES_A_PART.search(before)
        if may_count or is_only_a_page_number(reading):
            yield reading, offset


def _with_count(text: str) -> str:
    return _PAGE_COUNT.sub(rf"\1{PAGE_NUMBER}", text)


def _strips(page: Page, part: str) -> Iterator[_Strip]:
    def depth(line: Line) -> float:
        if part == HEADER:
            return page.frame.top - line.baseline
        return line.baseline - page.frame.bottom

    levels: list[list[Line]] = []
    for line in sorted(page.lines, key=depth):
        if levels and line.is_level_with(levels[-1][0]):
            levels[-1].append(line)
        else:
            levels.append([line])
    for lines in levels:
        lines.sort(key=lambda line: line.left)
    for place, lines in enumerate(levels[:_MOST_LINES]):
        first = lines[0]
        if depth(first) > _DEPTHS[part] * page.frame.height:
            return
        inner = levels[place + 1][0] if place + 1 < len(levels) else None
        if _opens_a_table(lines, levels[place + 1 :]):
            return
        is_apart = inner is None or (
            depth(inner) - depth(first) > _LEAST_GAP * min(first.size, inner.size)
        )
        yield _Strip(lines, depth(first), is_apart, " ".join(line.text for line in lines))


def _opens_a_table(lines: Sequence[Line], further: Sequence[Sequence[Line]]) -> bool:
    """Return whether lines are the cells of a table that reaches beyond the margin."""
    if lines[0].cell and further:
        return all(level[0].cell for level in further[:_MOST_LINES])
    edges = _inner_edges(lines)
    return sum(bool(edges & _inner_edges(level)) for level in further[2:]) > 1


def _inner_edges(lines: Sequence[Line]) -> set[tuple[str, float]]:
    lefts = {("left", round(line.left, 1)) for line in lines[1:]}
    return lefts | {("right", round(line.right, 1)) for line in lines[:-1]}
