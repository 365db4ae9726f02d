"""Reads a PDF's text layer, without running heads, page numbers and broken words."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from semsim.errors import InputError
from semsim.pipeline.parsing.vocabulary import OF_PAGES, PAGE
from semsim.workflows.documents.document import BULLET, MOST_WORDS, too_long


class PdfLine(NamedTuple):
    """A line of a page."""

    text: str
    stands_apart: bool
    """Whether more than the usual space lies between it and the line before."""


Pages = Sequence[list[PdfLine]]
Head = tuple[str, int]
"""A line's text, with # for one of its numbers, and by how much that exceeds the page's."""

_LOCK = threading.Lock()  # PDFium is not safe between threads

# These limits are chosen, not fitted.
_MOST_PAGES = 5000
_MOST_WORDS_WITH_MARGINS = 1.2 * MOST_WORDS
"""Running heads and broken words are still counted while the pages are read."""
_FEWEST_WORDS_OF_A_PAGE = 5
"""A page with a picture and fewer words is taken for a scan."""
_PICTURES_TOLD = 10
_MARGIN_LINES = 3
"""How many lines at the top and at the foot of a page may be running heads."""
_LEAST_SHARE_WITH_A_HEAD = 0.4
"""The share of the pages on which a running head stands. It may be on every other page."""
_WIDE_SPACE = 1.3
"""A step of this many times the usual one from line to line starts a paragraph."""

_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")
"""PDFium gives one of those two characters for a hyphen at a line's end, and no line break."""
_PAGE_NUMBER = re.compile(
    rf"[-–—\s]*(?:{PAGE}\s*)?(\d{{1,4}})(?:\s*(?:{OF_PAGES}|/)\s*\d+)?[-–—\s]*"
)
_BROKEN_WORD = re.compile(r"(?<!\S)(\S*[^\s-][-/–—])\n(\S+) ?")


def read_pages(name: str, content: bytes) -> tuple[Pages, list[str]]:
    """Return each page's lines, and a note on the pages that are pictures."""
    try:
        with _LOCK, pypdfium2.PdfDocument(content) as file:
            pages, pictures = _pages(name, file)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name} is encrypted. Save a copy without a password.") from error
        raise InputError(f"{name} is a damaged PDF. Export it again.") from error
    if not any(pages) or len(pictures) == len(pages):
        raise InputError(f"{name} has no text layer, so it may be a scan. Run OCR on it first.")
    if not pictures:
        return pages, []
    listed = ", ".join(map(str, pictures[:_PICTURES_TOLD]))
    return pages, [f"These pages of {name} are pictures, and are not compared: {listed}."]


def _pages(name: str, file: Any) -> tuple[Pages, list[int]]:
    """Return each page's lines, and the numbers of the pages that are pictures."""
    if len(file) > _MOST_PAGES:
        raise InputError(f"{name} has more than {_MOST_PAGES:,} pages. Compare it in parts.")
    pages = []
    pictures = []
    total_words = 0
    for number, page in enumerate(file, 1):
        layer = page.get_textpage()
        text = layer.get_text_range()
        words = len(text.split())
        total_words += words
        if total_words > _MOST_WORDS_WITH_MARGINS:
            raise too_long(name)
        if words < _FEWEST_WORDS_OF_A_PAGE and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
            pictures.append(number)
        pages.append(_lines(layer, text))
        page.close()
    return pages, pictures


def _lines(layer: Any, text: str) -> list[PdfLine]:
    lines = list(_LINE.finditer(text))
    last_character = layer.count_chars() - 1
    baselines = []
    for line in lines:
        _, bottom, _, _ = layer.get_charbox(min(line.end() - 1, last_character), loose=True)
        baselines.append(bottom)
    steps = abs(np.diff(baselines))
    real_steps = steps[steps > 1]  # in points
    usual_step = np.percentile(real_steps, 25) if real_steps.size else 0
    stand_apart = [False, *(steps > _WIDE_SPACE * usual_step).tolist()]
    return [
        PdfLine(_plain(line[0]), apart) for line, apart in zip(lines, stand_apart, strict=False)
    ]


def _plain(line: str) -> str:
    """Return a line without the traces of its typesetting."""
    line = re.sub("[\x02\ufffe\xad]$", "-", line.strip())
    # Symbol fonts keep their bullets in Unicode's area for private use.
    line = re.sub("^[\uf000-\uf8ff]", f"{BULLET} ", line)
    # A wide number touches its clause.
    line = re.sub(r"^(\d[\d.]*\.|\(?\w{1,4}\))(?=[A-Z][a-z ])", r"\1 ", line)
    return re.sub(
        "[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), line
    )


def _as_heads(line: str, page: int) -> Iterator[Head]:
    """Yield what a running head keeps from page to page: its text, or that and a rising number."""
    yield line, 0
    for number in re.finditer(r"(?<!\d)\d{1,4}(?!\d)", line):
        yield f"{line[: number.start()]}#{line[number.end() :]}", int(number[0]) - page


def running_heads(pages: Pages) -> set[Head]:
    """Return what stands at the top or at the foot of many pages."""
    counts: Counter[Head] = Counter()
    for page, lines in enumerate(pages):
        margins = lines[:_MARGIN_LINES] + lines[-_MARGIN_LINES:]
        counts.update({head for line in margins for head in _as_heads(line.text, page)})
    least = max(2, _LEAST_SHARE_WITH_A_HEAD * len(pages))
    return {head for head, count in counts.items() if count >= least}


def body(pages: Pages, heads: Collection[Head]) -> str:
    """Return the text of all pages without their margins, with a blank line between paragraphs."""
    kept = []
    for page, lines in enumerate(pages):
        for place, line in enumerate(_without_margins(lines, page, heads)):
            if place > 0 and line.stands_apart:
                kept.append("")
            kept.append(line.text)
    return "\n".join(kept)


def _without_margins(lines: list[PdfLine], page: int, heads: Collection[Head]) -> list[PdfLine]:
    """Return a page's lines without the running heads that stand apart at its top and foot."""
    is_marginal = [_is_marginal(line.text, page, heads) for line in lines]
    cuts = [0, *(place for place, line in enumerate(lines) if line.stands_apart), len(lines)]
    start = max(cut for cut in cuts if cut <= _MARGIN_LINES and all(is_marginal[:cut]))
    end = min(cut for cut in cuts if cut >= len(lines) - _MARGIN_LINES and all(is_marginal[cut:]))
    return lines[start:end]


def _is_marginal(line: str, page: int, heads: Collection[Head]) -> bool:
    number = _PAGE_NUMBER.fullmatch(line)
    if number and (int(number[1]) == page + 1 or line[0].isalpha()):
        return True
    return any(head in heads for head in _as_heads(line, page))


def vocabulary(text: str) -> set[str]:
    """Return the words of a text that no line's end breaks, without case or punctuation."""
    return {_bare(word) for word in _BROKEN_WORD.sub(" ", text).split()}


def _bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word).casefold()


def with_whole_words(text: str, known: Collection[str]) -> str:
    """Return a text in which the words that were broken at a line's end are joined."""

    def mended(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        if _is_hyphenation(first, second, known):
            first = first.removesuffix("-")
        return f"{first}{second} "

    return _BROKEN_WORD.sub(mended, text)


def _is_hyphenation(first: str, second: str, known: Collection[str]) -> bool:
    """Return whether the hyphen between two halves is there only because the line ends.

    That is looked up in the words of both versions.
    """
    if first[-1] != "-" or not first[-2].isalpha() or _bare(first + second) in known:
        return False
    if _bare(first[:-1] + second) in known:
        return True
    are_two_words = _bare(first) in known and _bare(second) in known
    return second[0].islower() and not are_two_words
