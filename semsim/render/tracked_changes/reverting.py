"""Undoes the edits in a copy of the new Word file, where the old version is in another format.

The copy then stands in for the old version. It has the old words in the new layout, so only words
and whole paragraphs become tracked changes.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy

from docx.oxml.ns import qn
from docx.text.font import Font

from semsim.render.tracked_changes.elements import (
    Element,
    child,
    make,
    make_text,
    members,
    name_of,
    remove,
    w,
)
from semsim.render.tracked_changes.package import Sources
from semsim.render.typography import without_controls
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    CELL_WALL,
    COMMENT,
    CONTENTS,
    EMPTY_CELL,
    Document,
    Paragraph,
)
from semsim.workflows.documents.edits import words_of
from semsim.workflows.documents.exact import common_runs, substance
from semsim.workflows.documents.redline import Redline

_GAPS = [w(name) for name in ("p", "tab", "br", "cr", "footnoteReference", "endnoteReference")]
_UNCOMPARED = (CONTENTS, COMMENT)


class _Characters:
    """The text of a paragraph or a row, in which each character can be replaced by a string."""

    def __init__(self, sources: Sequence[Element]) -> None:
        self.strings: list[str] = []
        self._texts: list[tuple[Element, slice]] = []
        for source in sources:
            boxes = source.iter(w("txbxContent"))
            in_boxes = {element for box in boxes for element in box.iter()}
            for element in source.iter(w("t"), *_GAPS):
                start = len(self.strings)
                if element in in_boxes:
                    continue
                if element.tag == w("t"):
                    self.strings += element.text or ""
                    self._texts.append((element, slice(start, len(self.strings))))
                else:
                    self.strings.append(" ")
        self._original = "".join(self.strings)

    def spans(self, words: Sequence[str]) -> dict[int, tuple[int, int]]:
        """Return where those of the reader's words stand that are typed text here."""
        found = list(re.finditer(r"\S+", self._original))
        runs = common_runs([inline.unvoided(word) for word in words], [each[0] for each in found])
        return {
            start + step: found[start_here + step].span()
            for start, start_here, size in runs
            for step in range(size)
        }

    def show_plainly(self, start: int, end: int) -> None:
        """Make the runs with some characters neither hidden nor struck out."""
        for element, characters in self._texts:
            if characters.start < end and start < characters.stop:
                font = Font(element.getparent())
                font.strike = font.double_strike = font.hidden = False

    def save(self) -> None:
        for element, characters in self._texts:
            element.text = "".join(self.strings[characters])
            element.set(qn("xml:space"), "preserve")


class _Words:
    """Which paragraph each word of a version is in."""

    def __init__(self, document: Document) -> None:
        self.starts = [0]
        for paragraph in document.paragraphs:
            self.starts.append(self.starts[-1] + len(paragraph.line.split()))

    def paragraph_at(self, word: int) -> int:
        return bisect_right(self.starts, word) - 1

    def of(self, paragraph: int) -> range:
        return range(self.starts[paragraph], self.starts[paragraph + 1])


def revert(redline: Redline, sources: Sources) -> Sources:
    """Put the old words into the file that `sources` are in, and return the old paragraphs'."""
    return _Reverter(redline, sources).run()


class _Reverter:
    """Edits the text first, and then puts whole paragraphs back and removes the new ones."""

    def __init__(self, redline: Redline, sources: Sources) -> None:
        self._redline = redline
        self._old, self._new = redline.old, redline.new
        self._sources = sources
        self._old_words, self._new_words = _Words(self._old), _Words(self._new)
        self._characters = [_Characters(elements) for elements in sources]
        self._spans: dict[int, tuple[int, int]] = {}
        """For each word of the new version that is typed text, its place in its paragraph."""
        for number, characters in enumerate(self._characters):
            if self._new.paragraphs[number].part in _UNCOMPARED:
                continue
            words = self._new_words.of(number)
            found = characters.spans(self._new.words[words.start : words.stop])
            self._spans |= {words[place]: span for place, span in found.items()}

        pairs = [group for group in redline.matching.groups if group.a and group.b]
        self._partners = {
            self._old.sentences[sentence].paragraph: self._new.sentences[b.start].paragraph
            for a, b in pairs
            for sentence in a
        }
        """For each old paragraph of which something stayed, the new one that has it."""
        self._lasting = {self._new.sentences[each].paragraph for _, b in pairs for each in b}

    def run(self) -> Sources:
        for a, b in self._edits():
            self._replace(a, b)
        for characters in self._characters:
            characters.save()
        old_sources = self._restore_paragraphs()
        for number, paragraph in enumerate(self._new.paragraphs):
            if number not in self._lasting and paragraph.part not in _UNCOMPARED:
                for source in self._sources[number]:
                    _drop(source)
        return old_sources

    def _edits(self) -> Iterator[tuple[range, range]]:
        """Yield the old words and the new words of each edit within paragraphs that stayed."""
        for group in self._redline.matching.groups:
            a, b = words_of(self._old, group.a), words_of(self._new, group.b)
            if a and self._old_words.paragraph_at(a.start) not in self._partners:
                continue
            runs = common_runs(self._old.words[a.start : a.stop], self._new.words[b.start : b.stop])
            done_a = done_b = 0
            for start_a, start_b, size in runs:
                if start_a > done_a or start_b > done_b:
                    yield a[done_a:start_a], b[done_b:start_b]
                done_a, done_b = start_a + size, start_b + size

    def _replace(self, a: range, b: range) -> None:
        typed = [word for word in b if word in self._spans]
        if len(typed) < len(b) and substance(self._old.quote(a)) == substance(self._new.quote(b)):
            return  # The same note or number, as two formats write it.
        for word in typed:
            strings, start, end = self._place(word)
            strings[start:end] = [""] * (end - start)
            if inline.voidings_in(self._new.words[word]):
                self._characters[self._new_words.paragraph_at(word)].show_plainly(start, end)
            if word != typed[0] or not a:
                _remove_a_space(strings, start, end)
        text = self._old_text(a)
        if not text:
            return
        if typed:
            strings, start, _ = self._place(typed[0])
            strings[start] = text
        else:
            self._insert(text, a, b)

    def _old_text(self, a: range) -> str:
        """Return some old words, without a number whose place an automatic one has taken."""
        if not a:
            return ""
        number = self._old_words.paragraph_at(a.start)
        paragraph = self._old.paragraphs[number]
        partner = self._partners[number]
        if paragraph.part in _UNCOMPARED or self._new.paragraphs[partner].part in _UNCOMPARED:
            return ""
        is_typed = self._new_words.starts[partner] in self._spans
        if not (is_typed and self._new.paragraphs[partner].marker):
            body_start = self._old_words.starts[number] + len(paragraph.marker.split())
            a = range(max(a.start, body_start), a.stop)
        words = self._old.words[a.start : a.stop]
        return _plain(" ".join(word for word in words if word not in (CELL_WALL, EMPTY_CELL)))

    def _insert(self, text: str, a: range, b: range) -> None:
        """Put old words back between two new ones, at the side that their paragraph is on."""
        before = next((word for word in range(b.start - 1, -1, -1) if word in self._spans), None)
        later = range(b.stop, len(self._new.words))
        after = next((word for word in later if word in self._spans), None)
        opens_a_cell = self._new.words[b.start - 1] == CELL_WALL
        partner = self._partners[self._old_words.paragraph_at(a.start)]
        follows = before is not None and self._new_words.paragraph_at(before) >= partner
        if before is not None and (after is None or (follows and not opens_a_cell)):
            strings, _, end = self._place(before)
            strings[end - 1] += f" {text}"
        elif after is not None:
            strings, start, _ = self._place(after)
            strings[start] = strings[start][:-1] + f"{text} " + strings[start][-1:]

    def _place(self, word: int) -> tuple[list[str], int, int]:
        return self._characters[self._new_words.paragraph_at(word)].strings, *self._spans[word]

    def _restore_paragraphs(self) -> Sources:
        """Put back the paragraphs of which nothing stayed, and return all old ones' sources."""
        old_sources: list[Sequence[Element]] = []
        last_partner = 0
        last_in_part: dict[str, Element] = {}
        for number, paragraph in enumerate(self._old.paragraphs):
            sources: Sequence[Element] = []
            if number in self._partners:
                last_partner = self._partners[number]
                sources = self._sources[last_partner]
            elif paragraph.part not in _UNCOMPARED:
                sources = self._restore(paragraph, last_in_part.get(paragraph.part), last_partner)
            if sources and not _is_in_a_text_box(sources[-1]):
                last_in_part[paragraph.part] = sources[-1]
            old_sources.append(sources)
        return old_sources

    def _restore(self, paragraph: Paragraph, previous: Element, near: int) -> list[Element]:
        """Add an old paragraph after the previous one, formatted as the nearest of its kind."""
        if paragraph.cells and previous is not None and name_of(previous) == "tr":
            previous.addnext(_row_like(previous, paragraph))
            return [previous.getnext()]

        element = self._paragraph_like(paragraph, near)
        if previous is not None:
            _block_of(previous).addnext(element)
            return [element]
        for new_paragraph, sources in zip(self._new.paragraphs, self._sources, strict=True):
            if sources and new_paragraph.part == paragraph.part:
                _block_of(sources[0]).addprevious(element)
                return [element]
        return []

    def _paragraph_like(self, paragraph: Paragraph, near: int) -> Element:
        models = [
            number
            for number, other in enumerate(self._new.paragraphs)
            if self._sources[number] and not other.cells and _kind(other) == _kind(paragraph)
        ]
        if not models:
            return _like(None, paragraph.line)
        model = min(models, key=lambda number: abs(number - near))
        is_automatic = self._new_words.starts[model] not in self._spans
        return _like(self._sources[model][-1], paragraph.text if is_automatic else paragraph.line)


def _kind(paragraph: Paragraph) -> tuple[object, ...]:
    """Return what paragraphs share that are formatted alike: `2.1` and `3.4` look the same."""
    shape = re.sub(r"\d+", "1", re.sub(r"[^\W\d]+", "a", paragraph.marker))
    return paragraph.part, paragraph.level > 0, shape


def _plain(text: str) -> str:
    return without_controls(inline.readable(inline.without_unread(text)))


def _like(model: Element, text: str) -> Element:
    """Return a paragraph with some text, formatted as another one is at its end."""
    runs = (
        [] if model is None else [run for run in model.iter(w("r")) if run.find(w("t")) is not None]
    )
    settings = child(model, "pPr")
    paragraph = make("p") if settings is None else make("p", deepcopy(settings))
    remove(child(paragraph, "pPr", "sectPr"))
    run = make("r", make_text(_plain(text)))
    if runs and child(runs[-1], "rPr") is not None:
        run.insert(0, deepcopy(child(runs[-1], "rPr")))
    paragraph.append(run)
    return paragraph


def _row_like(model: Element, paragraph: Paragraph) -> Element:
    models = list(members(model, "tc"))
    row = make("tr")
    for column, text in enumerate(paragraph.cells):
        cell = models[min(column, len(models) - 1)]
        settings = map(deepcopy, cell.findall(w("tcPr")))
        row.append(make("tc", *settings, _like(child(cell, "p"), text)))
    return row


def _is_in_a_text_box(source: Element) -> bool:
    return next(source.iterancestors(w("txbxContent")), None) is not None


def _block_of(source: Element) -> Element:
    return next(source.iterancestors(w("tbl"))) if name_of(source) == "tr" else source


def _remove_a_space(strings: list[str], start: int, end: int) -> None:
    """Remove the space before a word that was removed, or else the one after it."""
    if start > 1 and strings[start - 1] == " ":
        strings[start - 1] = ""
    elif strings[end : end + 1] == [" "]:
        strings[end] = ""


def _drop(source: Element) -> None:
    """Remove a new paragraph or row. One that holds more than text only loses that."""
    if name_of(source) == "tr":
        table = _block_of(source)
        remove(source)
        if next(members(table, "tr"), None) is None:
            remove(table)
    elif next(source.iter(w("sectPr"), w("txbxContent"), w("fldChar")), None) is None:
        remove(source)
