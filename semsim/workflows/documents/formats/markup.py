"""HTML, and Markdown by way of HTML."""

import html
import re
from collections.abc import Iterator
from typing import Any

import lxml.etree
import lxml.html
from lxml.html import defs
from markdown_it import MarkdownIt

from semsim.errors import InputError
from semsim.workflows.documents.document import BULLET, Paragraph, table_row
from semsim.workflows.documents.numbering import formatted

_UNSEEN = {"head", "script", "style", "template", "del"}
_INLINE = {*defs.font_style_tags, *defs.phrase_tags, *defs.special_inline_tags, "mark", "time"}
_NUMBER_FORMATS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_FRONT_MATTER = re.compile(r"---\r?\n(\w+:.*?)\r?\n---\r?\n", re.DOTALL)
_TAG = re.compile(r"</?([A-Za-z][^\s/>]*)")


def linked(text: str, target: str) -> str:
    """A place in the same document is no target."""
    target = re.sub(r"\s", "%20", target.strip())
    is_shown = target.removeprefix("mailto:").rstrip("/") == text.strip().rstrip("/")
    return text if is_shown or not target or target[0] == "#" else f"{text.rstrip()} [{target}]"


def read_markdown(name: str, text: str) -> list[Paragraph]:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    front = _FRONT_MATTER.match(text)
    tokens, numbers = parser.parse(text[front.end() :] if front else text), {}
    if any(token.level >= 99 for token in tokens):  # the parser skips what lies deeper
        raise InputError(f"{name} is nested too deeply to be read. Save it as plain text.")
    for token in tokens:
        if token.type == "ordered_list_open":
            numbers[token.level + 1] = -1
        elif token.type == "list_item_open" and token.info:  # 1, 1, 1 counts up, and 1, 2, 4 stays
            numbers[token.level] = max(int(token.info), numbers[token.level] + 1)
            token.attrSet("value", numbers[token.level])
        for own in (token, *(token.children or ())):
            tag = _TAG.match(own.content.lstrip()) if own.type.startswith("html") else None
            if tag and tag[1] not in defs.tags:  # a blank to fill in, such as <Customer name>
                own.content = html.escape(own.content)
    rendered = parser.renderer.render(tokens, parser.options, {})
    return [*map(Paragraph, front[1].splitlines() if front else ()), *read_html(name, rendered)]


def read_html(name: str, text: str) -> list[Paragraph]:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = lxml.etree.fromstring(text.encode(errors="replace") or b" ", parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} is damaged or nested too deeply. Save it again, or as text.")
    return [] if root is None else list(_blocks(root, 0))


def _blocks(element: Any, depth: int) -> Iterator[Paragraph]:
    if element.tag == "tr":
        cells = (cell for cell in element if cell.tag in ("td", "th"))
        yield table_row(" ".join(f"{p.marker} {p.text}" for p in _blocks(c, 0)) for c in cells)
        return
    level = int(element.tag[1]) if re.fullmatch("h[1-6]", element.tag) else 0
    text, number = element.text or "", _number(element, "start", 1) - 1
    for child in element:
        if child.tag in _INLINE or child.tag in _UNSEEN:
            text += _inline(child) + (child.tail or "")
            continue
        yield Paragraph(text, level, depth=depth)
        inner = [own for own in _blocks(child, depth + (child.tag == "li")) if own.text.strip()]
        if child.tag == "li" and inner and not inner[0].marker:
            number = _number(child, "value", number + 1)
            style = _NUMBER_FORMATS.get(element.get("type"), "decimal")
            marker = f"{formatted(number, style)}." if element.tag == "ol" else BULLET
            inner[0] = inner[0]._replace(marker=marker)
        yield from inner
        text = child.tail or ""
    for line in text.splitlines() if element.tag == "pre" else [text]:
        yield Paragraph(line, level, depth=depth)


def _number(element: Any, attribute: str, default: int) -> int:
    given = element.get(attribute, "")
    return int(given) if re.fullmatch("[0-9]{1,9}", given) else default


def _inline(element: Any) -> str:
    if element.tag in _UNSEEN:
        return ""
    inner = (element.text or "") + "".join(_inline(own) + (own.tail or "") for own in element)
    if element.tag == "a":
        return linked(inner, element.get("href", ""))
    if element.tag == "img":
        return f" {linked(element.get('alt', ''), element.get('src', '')[:300])} "
    if element.tag in ("s", "strike"):
        return f"~~{inner}~~"
    return inner if element.tag in _INLINE and element.tag != "br" else f" {inner} "
