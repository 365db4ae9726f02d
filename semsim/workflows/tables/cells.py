"""Between the values of JSON, Parquet and pandas and the strings that a table holds."""

import ast
import datetime
import json
import re
from contextlib import suppress
from typing import Any

import numpy as np

from semsim.workflows.tables.table import Extracted, TextList, Typed, Unusable

_SURROGATE = re.compile("[\ud800-\udfff]")
_LITERAL = re.compile(r"""(?<![^\[,\s])(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")""")
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_NESTED = "an object or a nested list. Name the text in it by a dotted path, as in reply.0.text."
_DEEPEST_NESTING = 30  # well within Python's limit on recursion


def cell_of(value: Any) -> str:
    """Return the string that a table holds for a value. `value_of` is the inverse."""
    if isinstance(value, TextList | Typed | Extracted):
        return value
    if isinstance(value, str):
        return whole_characters(str(value))
    if isinstance(value, np.ndarray):
        return cell_of(value.tolist())
    if isinstance(value, list | tuple) and all(isinstance(text, str) for text in value):
        return TextList.of([whole_characters(text) for text in value])
    if isinstance(value, list | tuple | dict | set):
        if _is_too_deep(value):
            value = "(nested too deeply)"
        source = json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
        return unusable(source, _NESTED, value)
    return typed(_scalar_text(value), value)


def typed(text: str, value: Any) -> Typed:
    """Return a cell that shows the text and remembers the value."""
    cell = Typed(text)
    cell.value = value
    return cell


def listed(cell: str) -> str:
    """Return a `TextList` if the cell is a list as JSON or pandas writes it, else the cell."""
    if cell.startswith(("['", '["')) and cell.endswith("]"):
        with suppress(ValueError, RecursionError):
            return cell_of(json.loads(cell))
        # NumPy prints no commas, and Python would join its texts into one.
        texts = _LITERAL.findall(cell)
        if not _LITERAL.sub("", cell[1:-1]).strip(", \r\n"):
            with suppress(ValueError, SyntaxError):
                return cell_of(list(map(ast.literal_eval, texts)))
    return cell


def defuse(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula (CSV injection)."""
    if not isinstance(cell, str):
        return cell
    text = cell.lstrip("'").strip()
    if text.startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text):
        return f"'{cell}"
    return cell


def without_guard(cell: str) -> str:
    """Return the cell without the apostrophe that `defuse` put before it."""
    return cell[1:] if cell.startswith("'") and defuse(cell[1:]) == cell else cell


def unusable(text: str, what: str, value: Any) -> Unusable:
    cell = Unusable(whole_characters(text))
    cell.what, cell.value = what, value
    return cell


def extracted(content: str | list[str], original: str) -> str:
    """Return a cell of the texts that were found in `original`, which exports still write."""
    cell = TextList.of(content) if isinstance(content, list) else Extracted(content)
    vars(cell)["original"] = as_given(original)
    return cell


def as_given(cell: Any) -> Any:
    """Return the whole cell from which this one was extracted, or else the cell itself."""
    return getattr(cell, "original", cell)


def value_of(cell: Any) -> Any:
    """Return the value that the cell had in its file."""
    cell = as_given(cell)
    if isinstance(cell, TextList):
        return cell.texts
    return cell.value if isinstance(cell, Typed) else cell


def whole_characters(text: str) -> str:
    """Replace lone surrogates. JSON can hold half an emoji, but no other format can."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _is_too_deep(value: Any, levels_left: int = _DEEPEST_NESTING) -> bool:
    """Return whether the value is nested too deeply for the writers, which recurse."""
    if not isinstance(value, list | tuple | dict):
        return False
    if not levels_left:
        return True
    children = value.values() if isinstance(value, dict) else value
    return any(_is_too_deep(child, levels_left - 1) for child in children)


def _scalar_text(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if value is None or str(value) in ("nan", "NaT", "<NA>", "NaN"):
        return ""
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
