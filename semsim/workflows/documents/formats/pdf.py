"""A PDF's text layer, without what only its pages put there."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from semsim.errors import InputError
from semsim.workflows.documents.document import BULLET, MOST_WORDS, too_long


class PdfLine(NamedTuple):
    text: str
    stands_apart: bool
    """Whether more than the usual space lies between it and the line before."""


Pages = list[list[PdfLine]]

_LOCK = threading.Lock()  # PDFium is not safe between threads
_MOST_PAGES, _MARGIN_LINES, _WIDE_SPACE = 5000, 3, 1.3
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:(?:page|p\.|seite|página|pagina)\s*)?(\d{1,4})(?:\s*(?:of|von|de|di|sur|van|/)\s*\d+)?[-–—\s]*",
    re.IGNORECASE,
)
_BROKEN_WORD = re.compile(r"(?<!\S)(\S*[^\s-][-/–—])\n(\S+) ?")


def read_pages(name: str, content: bytes) -> tuple[Pages, list[str]]:
    """Each page's lines, and a note on pages that are pictures."""
    pages, pictures, size = [], [], 0
    try:
        with _LOCK, pypdfium2.PdfDocument(content) as file:
            if len(file) > _MOST_PAGES:
                raise InputError(
                    f"{name} has more than {_MOST_PAGES:,} pages. Compare it in parts."
                )
            for number, page in enumerate(file, 1):
                text = (layer := page.get_textpage()).get_text_range()
                if (size := size + len(text.split())) > 1.2 * MOST_WORDS:
                    raise too_long(name)
                if len(text.split()) < 5 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                    pictures.append(number)
                pages.append(_lines(layer, text))
                page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name} is encrypted. Save a copy without a password.") from error
        raise InputError(f"{name} is a damaged PDF. Export it again.") from error
    if not size or len(pictures) == len(pages):
        raise InputError(f"{name} has no text layer, so it may be a scan. Run OCR on it first.")
    listed = ", ".join(map(str, pictures[:10]))
    return pages, [f"These pages of {name} are pictures, and are not compared: {listed}."] * bool(
        listed
    )


def _lines(layer: Any, text: str) -> list[PdfLine]:
    """PDFium marks a hyphen at a line's end, in place of the line break."""
    found = list(re.finditer(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?", text))
    last = layer.count_chars() - 1
    baselines = [layer.get_charbox(min(own.end() - 1, last), loose=True)[1] for own in found]
    steps = abs(np.diff(baselines))
    usual = np.percentile(steps[steps > 1], 25) if (steps > 1).any() else 0
    apart = [False, *(steps > _WIDE_SPACE * usual).tolist()]
    return [PdfLine(_plain(own[0]), flag) for own, flag in zip(found, apart, strict=False)]


def _plain(line: str) -> str:
    """Symbol fonts keep their bullets in private use, and a wide number touches its clause."""
    line = re.sub("[\x02\ufffe\xad]$", "-", line.strip())
    line = re.sub("^[\uf000-\uf8ff]", f"{BULLET} ", line)
    line = re.sub(r"^(\d[\d.]*\.|\(?\w{1,4}\))(?=[A-Z][a-z ])", r"\1 ", line)
    return re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), line)


def _signs(line: str, page: int) -> Iterator[tuple[str, int]]:
    """What a running head has on every page: its text, or that with a number that keeps pace."""
    yield line, 0
    for number in re.finditer(r"(?<!\d)\d{1,4}(?!\d)", line):
        yield f"{line[: number.start()]}#{line[number.end() :]}", int(number[0]) - page


def running_heads(pages: Pages) -> set[tuple[str, int]]:
    counts = Counter(
        sign
        for page, lines in enumerate(pages)
        for sign in {
            own
            for line in lines[:_MARGIN_LINES] + lines[-_MARGIN_LINES:]
            for own in _signs(line.text, page)
        }
    )
    return {sign for sign, count in counts.items() if count >= max(2, 0.4 * len(pages))}


def body(pages: Pages, heads: Collection[tuple[str, int]]) -> str:
    """With a blank line between paragraphs. A running head stands apart from them."""

    def is_marginal(line: PdfLine, page: int) -> bool:
        numbered = _PAGE_NUMBER.fullmatch(line.text)
        is_its_number = numbered and (int(numbered[1]) == page + 1 or line.text[0].isalpha())
        return bool(is_its_number) or any(sign in heads for sign in _signs(line.text, page))

    kept = []
    for page, lines in enumerate(pages):
        size, flags = len(lines), [is_marginal(line, page) for line in lines]
        cuts = [0, *(k for k, line in enumerate(lines) if line.stands_apart), size]
        start = max(k for k in cuts if k <= _MARGIN_LINES and all(flags[:k]))
        end = min(k for k in cuts if k >= size - _MARGIN_LINES and all(flags[k:]))
        kept += [
            "\n" * (k > start and lines[k].stands_apart) + lines[k].text for k in range(start, end)
        ]
    return "\n".join(kept)


def vocabulary(text: str) -> set[str]:
    return set(map(_bare, _BROKEN_WORD.sub(" ", text).split()))


def _bare(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word).casefold()


def with_whole_words(text: str, known: Collection[str]) -> str:
    """Whether a hyphen belongs to its word is looked up in the words of both versions."""

    def mended(found: re.Match[str]) -> str:
        first, second = found.groups()
        if first[-1] == "-" and first[-2].isalpha() and _bare(first + second) not in known:
            are_words = _bare(first) in known and _bare(second) in known
            if _bare(first[:-1] + second) in known or (second[0].islower() and not are_words):
                first = first[:-1]
        return f"{first}{second} "

    return _BROKEN_WORD.sub(mended, text)
