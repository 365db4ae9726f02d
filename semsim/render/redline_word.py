"""A DOCX file with tracked changes: accepting them all gives the new text, rejecting the old."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, groupby
from typing import Any, NamedTuple

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from semsim.render.redline_view import marked_words
from semsim.render.typography import without_controls
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.edits import MEANING, words_of
from semsim.workflows.documents.redline import Redline

_AUTHOR, _DEEPEST_HEADING = "semsim", 4
KEPT, DELETED, INSERTED = "", "del", "ins"


class Piece(NamedTuple):
    fate: str
    text: str
    """A line break ends a paragraph."""
    change: int | None
    level: int


def _characters(
    own: Document, marks: dict[int, tuple[int, bool]]
) -> tuple[list[int | None], list[int]]:
    """For each character and the last line break, its change and its paragraph's level."""
    changes: list[int | None] = [None] * (len(own.text) + 1)
    for word, (change, _) in marks.items():
        start, end = own.starts[word], own.starts[word + 1]
        changes[start:end] = [change] * (end - start)
    lines = zip(own.text.split("\n"), own.paragraphs, strict=True)
    return changes, [paragraph.level for line, paragraph in lines for _ in range(len(line) + 1)]


def pieces(redline: Redline) -> Iterator[Piece]:
    """The unmarked words are the same on both sides, so only what lies between them can differ."""
    both = redline.old, redline.new
    marks = [marked_words(redline.changes, side) for side in (0, 1)]
    texts, facts = [own.text + "\n" for own in both], list(map(_characters, both, marks))
    kept = [
        [own.span(range(k, k + 1)) for k in range(len(own.words)) if k not in marked]
        for own, marked in zip(both, marks, strict=True)
    ]
    # Neighbouring changes are kept apart, wherever the same space or line break lies between them.
    starts = (
        words_of(own, group[side]).start
        for group in redline.matching.groups
        for side, own in enumerate(both)
    )
    borders = [(both[0].starts[i], both[1].starts[next(starts)]) for i in starts]
    anchors = [
        ((i, i), (j, j))
        for i, j in borders
        if 0 < i < len(texts[0]) and 0 < j < len(texts[1]) and texts[0][i - 1] == texts[1][j - 1]
    ]
    anchors += [
        ((len(texts[0]), len(texts[0])), (len(texts[1]), len(texts[1]))),
        *zip(*kept, strict=True),
    ]

    def cut(fate: str, start: int, end: int) -> Iterator[Piece]:
        side = int(fate != DELETED)
        changes, levels = facts[side]
        for (change, level), run in groupby(range(start, end), lambda k: (changes[k], levels[k])):
            yield Piece(fate, "".join(texts[side][k] for k in run), change if fate else None, level)

    i = j = 0
    for (start_a, end_a), (start_b, end_b) in sorted(set(anchors)):
        old, new = texts[0][i:start_a], texts[1][j:start_b]
        before = int(old[:1] == new[:1] and old[:1].isspace())
        after = int(old[before:][-1:] == new[before:][-1:] and old[before:][-1:].isspace())
        if (
            (start_a, start_b) == tuple(map(len, texts)) and before and not after
        ):  # Word keeps the last paragraph's end
            before, after = 0, 1
        yield from cut(KEPT, j, j + before)
        yield from cut(DELETED, i + before, start_a - after)
        yield from cut(INSERTED, j + before, start_b - after)
        yield from cut(KEPT, start_b - after, end_b)
        i, j = end_a, end_b


def word_file(redline: Redline) -> bytes:
    file, numbers, now = docx.Document(), count(100_000), datetime.now(UTC)
    file.core_properties.author, file.core_properties.comments = _AUTHOR, ""
    file.styles["Normal"].paragraph_format.space_after = Pt(6)
    end, commented = file.add_paragraph(), dict[int, list[Any]]()

    def tracked(fate: str, block: int) -> Any:
        # LibreOffice joins changes of one minute, and the end of a paragraph between them too.
        date = now - timedelta(minutes=2 * (block % 2))
        attributes = {
            "id": str(next(numbers)),
            "author": _AUTHOR,
            "date": f"{date:%Y-%m-%dT%H:%M:%SZ}",
        }
        return OxmlElement(f"w:{fate}", {qn(f"w:{name}"): own for name, own in attributes.items()})

    paragraph, changed, kept_ends = end.insert_paragraph_before(), [], 0
    for (fate, change, level), run in groupby(
        pieces(redline), lambda p: (p.fate, p.change, p.level)
    ):
        for number, line in enumerate("".join(piece.text for piece in run).split("\n")):
            if number:
                if level:
                    paragraph._p.style = f"Heading{min(level, _DEEPEST_HEADING)}"
                if fate:
                    paragraph._p.get_or_add_pPr().append(properties := OxmlElement("w:rPr"))
                    properties.append(tracked(fate, kept_ends))
                kept_ends += not fate
                paragraph = end.insert_paragraph_before()
            if line:
                made = paragraph.add_run(without_controls(line))
                changed += [(made._r, fate, kept_ends)] * bool(fate)
                if change is not None and redline.changes[change].class_ == MEANING:
                    commented.setdefault(change, []).append((made, fate))
    for change, runs in commented.items():
        own = redline.changes[change]
        anchor = next((made for made, fate in runs if fate == INSERTED), runs[0][0])
        sureness = "" if own.confidence is None else f" (confidence {own.confidence:.0%})"
        said = f"Change of meaning{sureness}. {own.text}"
        file.add_comment(anchor, without_controls(said), _AUTHOR)
    for element, fate, block in changed:  # after the comments, which are anchored beside their runs
        element.addprevious(wrapper := tracked(fate, block))
        wrapper.append(element)
        for text in element.iter(qn("w:t")) if fate == DELETED else ():
            text.tag = qn("w:delText")
    for unused in (paragraph, end):
        file.element.body.remove(unused._p)
    file.save(content := io.BytesIO())
    return content.getvalue()
