"""What a field shows, such as a page number, a check box or a link's text."""

import re
from dataclasses import dataclass
from typing import Any

from semsim.workflows.documents.formats.word import symbols
from semsim.workflows.documents.formats.word.elements import (
    child,
    descendants,
    integer,
    is_on,
    value,
)
from semsim.workflows.documents.inline import PAGE_NUMBER, UNKNOWN, check_box, unread

_PAGE_FIELDS = frozenset({"PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF"})
_TABLES_OF_PAGES = ("TOC", "INDEX", "TOA")
_SHOWING_NOTHING = (
    "", "XE", "TC", "TA", "RD", "SET", "ASK", "PRIVATE", "ADVANCE", "ADDIN", "NEXT", "FORMTEXT",
    "HYPERLINK", *_TABLES_OF_PAGES,
)  # fmt: skip
_BUTTONS = ("MACROBUTTON", "GOTOBUTTON")
_SWITCHES_WITH_A_VALUE = ("\\l", "\\o", "\\t", "\\f", "\\s", "\\*")
_LAST_NUMBER = re.compile(r"\b(?:\d+|[ivxl]+|[IVXL]+)(?=[\s-]*$)")
_TOKEN = re.compile(r'["“”]((?:\\.|[^"“”\\])*)["“”]?|(\\[^\s"\\]|=|[^\s"“”]+)')


@dataclass
class Field:
    """A field that has begun. Its instruction comes first, and then the result that Word stored."""

    form: Any = None
    """The `w:ffData` element of a form field."""
    instruction: str = ""
    has_result: bool = False
    start: int = 0
    """How many pieces of its paragraph stand before it."""

    @property
    def tokens(self) -> list[str]:
        return [
            bare or re.sub(r'\\([\\"])', r"\1", quoted)
            for quoted, bare in _TOKEN.findall(self.instruction)
        ]

    @property
    def kind(self) -> str:
        return next(iter(self.tokens), "").upper()

    @property
    def lists_pages(self) -> bool:
        """Whether it is a table of contents or an index."""
        return self.has_result and self.kind in _TABLES_OF_PAGES

    @property
    def link(self) -> str:
        """Where its result leads, if it is a link."""
        if not self.has_result or self.kind != "HYPERLINK":
            return ""
        arguments, switches = self._arguments()
        return with_anchor(" ".join(arguments), switches.get("\\l"))

    def replacement(self, stored: str) -> str | None:
        """Return what it shows in place of its stored result, or None if it shows that."""
        kind = self.kind
        if kind in _PAGE_FIELDS or (kind == "=" and _PAGE_FIELDS.intersection(self.tokens)):
            return _with_page_number(stored)
        if kind == "FORMCHECKBOX":
            box = child(self.form, "checkBox")
            state = child(box, "checked")
            return check_box(is_on(child(box, "default") if state is None else state))
        if kind == "FORMDROPDOWN" and (choices := child(self.form, "ddList")) is not None:
            return _chosen(choices)
        if kind == "SYMBOL":
            return self._symbol()
        if kind == "EQ" or (not self.has_result and kind not in _SHOWING_NOTHING):
            return self._computed()
        return None

    def _computed(self) -> str:
        """Return what stands for a field whose result the file does not hold."""
        if self.kind in _BUTTONS:
            return " ".join(self.instruction.split()[2:])
        return unread(UNKNOWN, " ".join(self.instruction.split()).encode())

    def _symbol(self) -> str:
        arguments, switches = self._arguments()
        code = next(iter(arguments), "")
        font = switches.get("\\f", "")
        if code.lower().startswith("0x"):
            return symbols.of_hexadecimal(code[2:], font)
        return symbols.of_code(integer(code), font)

    def _arguments(self) -> tuple[list[str], dict[str, str]]:
        """Return the instruction's arguments, and the values of its switches."""
        arguments = []
        switches = {}
        tokens = iter(self.tokens[1:])
        for token in tokens:
            if token.lower() in _SWITCHES_WITH_A_VALUE:
                switches[token.lower()] = next(tokens, "")
            elif not re.fullmatch(r"\\.", token):
                arguments.append(token)
        return arguments, switches


def with_anchor(address: str, anchor: str | None) -> str:
    """Return a link's whole target, which is empty for a link within the document."""
    return f"{address}#{anchor}" if address and anchor else address


def _with_page_number(stored: str) -> str:
    """Return a page field's result without its number. LibreOffice puts a whole line into one."""
    if len(stored.split()) <= 1:
        return PAGE_NUMBER
    return _LAST_NUMBER.sub(PAGE_NUMBER, stored)


def _chosen(choices: Any) -> str:
    """Return the entry that a drop-down form field shows."""
    entries = [value(entry) or "" for entry in descendants(choices, "listEntry")]
    chosen = child(choices, "result")
    position = integer(value(child(choices, "default") if chosen is None else chosen))
    return entries[position] if 0 <= position < len(entries) else ""
