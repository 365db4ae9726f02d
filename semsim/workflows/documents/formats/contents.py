"""Finds a table of contents among lines of text, where the format does not mark it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# These limits are chosen, not fitted.
_FEWEST_ENTRIES = 2
_LEAST_SHARE_OF_HEADINGS = 0.6
"""Of the entries, whose titles must recur further on. Those of a price list do not."""
_MOST_LINES_BETWEEN = 2
"""An entry may be wrapped, or stand under a line that has no page number."""
_LETTERS_COMPARED = 24
"""Of a title, since its heading may be wrapped at another word."""
_FEWEST_WORDS_ON_A_PAGE = 150
_MOST_MISSING_PAGES = 20
"""That the contents list and the file lacks, such as annexes that are sent apart."""
_LONGEST_ENTRY = 400
"""In characters, with its row of dots."""

_PAGE = re.compile(r"(?:\d{1,4}|[ivx]{1,5})$")
_LEADER = " \t.·…_-"


class _Entry(NamedTuple):
    """A line that ends like one of a table of contents."""

    place: int
    title: str
    page: int
    has_dots: bool


def contents_among(lines: Sequence[str], pages: int = 0) -> dict[int, str]:
    """Return the text of each line of a table of contents, by its place, without the page number.

    A tab or several spaces stand for a gap. A wrapped entry is given whole at its last line, and
    its other lines are given as empty. `pages` is how many the document has, if that is known.
    """
    titles = {}
    last_places = None
    # A number that no page can have is an amount, whose edits must not be lost.
    words = sum(len(line.split()) for line in lines)
    most_pages = (pages or words // _FEWEST_WORDS_ON_A_PAGE) + _MOST_MISSING_PAGES
    for run in _runs(lines):
        if last_places is None:
            last_places = {_key(line): place for place, line in enumerate(lines)}
        recurring = sum(last_places.get(_key(entry.title), 0) > run[-1].place for entry in run)
        is_in_order = all(entry.page <= after.page for entry, after in pairwise(run))
        if not is_in_order or recurring < _LEAST_SHARE_OF_HEADINGS * len(run):
            continue
        # Without dots or numbered titles it may be a table of amounts that are explained below.
        looks_like_one = any(entry.has_dots or entry.title[0].isdigit() for entry in run)
        if run[-1].page > (most_pages if looks_like_one else pages):
            continue
        titles[run[0].place] = run[0].title
        for before, entry in pairwise(run):
            between = range(before.place + 1, entry.place)
            start = " ".join(lines[place] for place in between)
            if start.strip() and last_places.get(_key(f"{start} {entry.title}"), 0) > entry.place:
                titles.update(dict.fromkeys(between, ""))
                titles[entry.place] = f"{start} {entry.title}"
            else:
                titles[entry.place] = entry.title
    return titles


def _runs(lines: Sequence[str]) -> Iterator[list[_Entry]]:
    run: list[_Entry] = []
    for place, line in enumerate(lines):
        entry = _entry(place, line.strip())
        if entry is None:
            continue
        if run and place - run[-1].place > _MOST_LINES_BETWEEN + 1:
            if len(run) >= _FEWEST_ENTRIES:
                yield run
            run = []
        run.append(entry)
    if len(run) >= _FEWEST_ENTRIES:
        yield run


def _entry(place: int, line: str) -> _Entry | None:
    page = _PAGE.search(line[-5:])
    if not page or len(line) > _LONGEST_ENTRY:
        return None
    before = line.removesuffix(page[0])
    title = before.rstrip(_LEADER)
    leader = before[len(title) :]
    is_led = "\t" in leader or "…" in leader or "  " in leader or len(leader) > 2
    if not is_led or not any(map(str.isalpha, title)):
        return None
    return _Entry(place, title, int(page[0]) if page[0].isdigit() else 0, bool(leader.strip()))


def _key(title: str) -> str:
    return "".join(filter(str.isalpha, title)).casefold()[:_LETTERS_COMPARED]
