"""Reads HTML, and Markdown by way of HTML."""

import html
import re
from collections.abc import Sequence

import lxml.etree
import lxml.html
from lxml.html import defs
from markdown_it.token import Token

from semsim.errors import InputError
from semsim.pipeline.parsing import markdown
from semsim.workflows.documents.document import Paragraph
from semsim.workflows.documents.formats.html import page_paragraphs
from semsim.workflows.documents.formats.links import linked as linked

_FRONT_MATTER = re.compile(r"---\r?\n(\w+:.*?)\r?\n---\r?\n", re.DOTALL)
_TAG = re.compile(r"</?([A-Za-z][^\s/>]*)")
_UNREAD_CODE = re.compile(
    r"<script\b.*?(?:</script|\Z)|<link\b[^<>]*stylesheet[^<>]*|@import[^;<]*",
    re.IGNORECASE | re.DOTALL,
)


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
    return [] if root is None else page_paragraphs(root)


def unread_code(text: str) -> list[str]:
    """Return a page's scripts and its links to style sheets, which may change what it shows."""
    return [" ".join(code.split()) for code in _UNREAD_CODE.findall(text)]
