"""Takes out of two versions in different formats what only one of the formats can say."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from rapidfuzz import fuzz

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    COMMENT,
    FOOTER,
    HEADER,
    LINK_TARGET,
    Paragraph,
    table_row,
)
from semsim.workflows.documents.formats.pdf.margins import is_only_a_page_number
from semsim.workflows.documents.formats.rows import is_shaded
from semsim.workflows.documents.formats.word.margins import on_any_page

_CONTEXT = 80
"""How many characters before and after a picture tell where it stands. Chosen, not fitted."""
_HIDDEN_WORD = re.compile(rf"⟦{inline.HIDDEN}:\S+?⟧(?!⟧)")
_OBJECT = re.compile(rf"⟦({'|'.join(inline.OBJECT_KINDS)}):\w+⟧")


class Format(NamedTuple):
    """What a format of document can say."""

    name: str
    has_margins: bool = False
    has_links: bool = False
    """Whether it says exactly which words lead where."""


Versions = list[list[Paragraph]]


def comparable(versions: Versions, formats: Sequence[Format]) -> tuple[Versions, list[str]]:
    """Return both versions with only what can be compared, and a warning if more was there."""
    have_shading = [any(map(is_shaded, version)) for version in versions]
    steps: dict[str, Callable[[Versions], Versions]] = {
        "comments": lambda both: _without_parts(both, COMMENT),
        "hidden text": _without_hidden_words,
        "what pictures and other objects show": lambda both: _without_objects(both, have_shading),
    }
    if not all(each.has_links for each in formats):
        steps["where links lead"] = _without_targets
    if not all(each.has_margins for each in formats):
        steps["headers and footers"] = lambda both: _without_parts(both, HEADER, FOOTER)
    else:
        steps["which pages a header or footer is on"] = _without_pages_of_margins

    versions = [[each for each in version if not _is_a_page_number(each)] for version in versions]
    versions = [_rewritten(version, str) for version in versions]  # a marked cell is an empty one
    left_out = ["the shading of empty cells"] if any(have_shading) else []
    for subject, step in steps.items():
        reduced = step(versions)
        if reduced != versions:
            left_out.append(subject)
        versions = reduced
    if not left_out:
        return versions, []
    names = " and ".join(each.name for each in formats)
    return versions, [
        f"Between {names}, these are not compared: {'; '.join(left_out)}. "
        "To check them, compare two files of one format."
    ]


def _is_a_page_number(paragraph: Paragraph) -> bool:
    return is_only_a_page_number(" ".join(paragraph.cells) or paragraph.text)


def _without_parts(versions: Versions, *parts: str) -> Versions:
    return [[each for each in version if each.part not in parts] for version in versions]


def _without_pages_of_margins(versions: Versions) -> Versions:
    return [
        [on_any_page(each) if each.part in (HEADER, FOOTER) else each for each in version]
        for version in versions
    ]


def _rewritten(version: Sequence[Paragraph], rewrite: Callable[[str], str]) -> list[Paragraph]:
    """Return a version with the text of each paragraph and cell rewritten."""
    paragraphs = []
    for paragraph in version:
        if paragraph.cells:
            row = table_row(map(rewrite, paragraph.cells))
            rewritten = paragraph._replace(text=row.text, cells=row.cells)
        else:
            rewritten = paragraph._replace(text=rewrite(paragraph.text))
        if rewritten.text.strip() or not paragraph.text.strip():
            paragraphs.append(rewritten)
    return paragraphs


def _without_hidden_words(versions: Versions) -> Versions:
    return [_rewritten(version, lambda text: _HIDDEN_WORD.sub("", text)) for version in versions]


def _without_targets(versions: Versions) -> Versions:
    """Return both versions without link targets. Brackets that both have were typed."""
    old, new = (set(LINK_TARGET.findall(_text(version))) for version in versions)
    typed = {target.strip() for target in old} & {target.strip() for target in new}

    def kept(target: re.Match[str]) -> str:
        is_an_address = any(map(str.isalpha, target[0])) and target[0].strip() not in typed
        return "" if is_an_address else target[0]

    return [_rewritten(version, lambda text: LINK_TARGET.sub(kept, text)) for version in versions]


def _text(version: Sequence[Paragraph]) -> str:
    return " ".join(paragraph.text for paragraph in version)


def _without_objects(versions: Versions, have_shading: Sequence[bool]) -> Versions:
    """Return both versions without their objects, except those that the other surely lacks."""
    old, new = (_objects(version) for version in versions)
    return [
        _with_objects(versions[0], _surplus(old, new, have_shading[1])),
        _with_objects(versions[1], _surplus(new, old, have_shading[0])),
    ]


def _objects(version: Sequence[Paragraph]) -> list[tuple[str, str]]:
    """Return the kind of each object of a version, and the words around it."""
    text = _text(version)
    objects = []
    for found in _OBJECT.finditer(text):
        around = text[max(found.start() - _CONTEXT, 0) : found.end() + _CONTEXT]
        objects.append((found[1], inline.without_unread(around)))
    return objects


def _surplus(
    objects: Sequence[tuple[str, str]], others: Sequence[tuple[str, str]], has_shading: bool
) -> set[int]:
    """Return the numbers of the objects that have no counterpart.

    One chart may be printed as several drawings, and so may the other version's shaded cells if it
    `has_shading`. So only pictures can be counted.
    """
    if not (others or has_shading):
        return set(range(len(objects)))
    pictures = [
        number
        for number, (kind, _) in enumerate(objects)
        if kind in (inline.PICTURE, inline.SCANNED_PAGE)
    ]
    for _, around in others:
        if pictures:
            pictures.remove(max(pictures, key=lambda at: fuzz.ratio(objects[at][1], around)))
    return set(pictures)


def _with_objects(version: Sequence[Paragraph], kept: set[int]) -> list[Paragraph]:
    numbers = count()

    def if_kept(found: re.Match[str]) -> str:
        return found[0] if next(numbers) in kept else ""

    return _rewritten(version, lambda text: _OBJECT.sub(if_kept, text))
