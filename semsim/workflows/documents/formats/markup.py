"""Reads HTML, and Markdown by way of HTML."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

import lxml.etree
import lxml.html
from lxml.html import defs
from markdown_it.token import Token

from semsim.errors import InputError
from semsim.pipeline.parsing import markdown
from semsim.workflows.documents.document import BULLET, Paragraph, table_row
from semsim.workflows.documents.numbering import formatted

_UNSEEN = {"head", "script", "style", "template", "del"}
_INLINE = {*defs.font_style_tags, *defs.phrase_tags, *defs.special_inline_tags, "mark", "time"}
_NUMBER_FORMATS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_FRONT_MATTER = re.compile(r"---\r?\n(\w+:.*?)\r?\n---\r?\n", re.DOTALL)
_TAG = re.compile(r"</?([A-Za-z][^\s/>]*)")
_LONGEST_PICTURE_ADDRESS = 300
"""In characters. An address may hold the whole picture."""


def linked(text: str, target: str) -> str:
    """Return a link's text with its target, unless the text shows it or it is in the document."""
    target = re.sub(r"\s", "%20", target.strip())
    is_shown = target.removeprefix("mailto:").rstrip("/") == text.strip().rstrip("/")
    if is_shown or not target or target.startswith("#"):
        return text
    return f"{text.rstrip()} [{target}]"


def read_markdown(name: str, text: str) -> list[Paragraph]:
    front_matter = _FRONT_MATTER.match(text)
    fields = front_matter[1].splitlines() if front_matter else []
    tokens = markdown.display_tokens(text[front_matter.end() :] if front_matter else text)
    if tokens is None:
        raise InputError(f"{name} is nested too deeply to be read. Save it as plain text.")
    _number_items(tokens)
    _escape_blanks(tokens)
    return [*map(Paragraph, fields), *read_html(name, markdown.as_html(tokens))]


def _number_items(tokens: Sequence[Token]) -> None:
    """Give each item of a numbered list its number: 1, 1, 1 counts up, and 1, 2, 4 stays."""
    last_numbers = {}  # by the level of the items
    for token in tokens:
        if token.type == "ordered_list_open":
            last_numbers[token.level + 1] = -1
        elif token.type == "list_item_open" and token.info:
            last_numbers[token.level] = max(int(token.info), last_numbers[token.level] + 1)
            token.attrSet("value", last_numbers[token.level])


def _escape_blanks(tokens: Sequence[Token]) -> None:
    """Keep a blank to fill in, such as <Customer name>, from being read as a tag."""
    for block in tokens:
        for token in (block, *(block.children or ())):
            if token.type.startswith("html"):
                tag = _TAG.match(token.content.lstrip())
                if tag and tag[1] not in defs.tags:
                    token.content = html.escape(token.content)


def read_html(name: str, text: str) -> list[Paragraph]:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = lxml.etree.fromstring(text.encode(errors="replace") or b" ", parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} is damaged or nested too deeply. Save it again, or as text.")
    return [] if root is None else list(_blocks(root, 0))


def _blocks(element: Any, depth: int) -> Iterator[Paragraph]:
    """Yield the paragraphs within an element that is in `depth` lists. Some may be empty."""
    if element.tag == "tr":
        yield table_row(_cell_text(cell) for cell in element if cell.tag in ("td", "th"))
        return
    level = int(element.tag[1]) if re.fullmatch("h[1-6]", element.tag) else 0
    text = element.text or ""
    number = _number(element, "start", 1) - 1
    for child in element:
        if child.tag in _INLINE or child.tag in _UNSEEN:
            text += _inline(child) + (child.tail or "")
            continue
        yield Paragraph(text, level, depth=depth)
        is_an_item = child.tag == "li"
        inner = _blocks(child, depth + 1 if is_an_item else depth)
        paragraphs = [paragraph for paragraph in inner if paragraph.text.strip()]
        if is_an_item and paragraphs and not paragraphs[0].marker:
            number = _number(child, "value", number + 1)
            paragraphs[0] = paragraphs[0]._replace(marker=_marker(element, number))
        yield from paragraphs
        text = child.tail or ""
    if element.tag == "pre":
        yield from (Paragraph(line, level, depth=depth) for line in text.splitlines())
    else:
        yield Paragraph(text, level, depth=depth)


def _cell_text(cell: Any) -> str:
    return " ".join(paragraph.line for paragraph in _blocks(cell, 0))


def _marker(list_element: Any, number: int) -> str:
    if list_element.tag != "ol":
        return BULLET
    style = _NUMBER_FORMATS.get(list_element.get("type"), "decimal")
    return f"{formatted(number, style)}."


def _number(element: Any, attribute: str, default: int) -> int:
    given = element.get(attribute, "")
    return int(given) if re.fullmatch("[0-9]{1,9}", given) else default


def _inline(element: Any) -> str:
    """Return an element's text as it is shown, with link targets and struck words marked."""
    if element.tag in _UNSEEN:
        return ""
    text = element.text or ""
    for child in element:
        text += _inline(child) + (child.tail or "")
    if element.tag == "a":
        return linked(text, element.get("href", ""))
    if element.tag == "img":
        address = element.get("src", "")[:_LONGEST_PICTURE_ADDRESS]
        return f" {linked(element.get('alt', ''), address)} "
    if element.tag in ("s", "strike"):
        return f"~~{text}~~"
    parts_words = element.tag == "br" or element.tag not in _INLINE
    return f" {text} " if parts_words else text
