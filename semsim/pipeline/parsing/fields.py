"""Finds JSON in a text, and reads it as fields and values."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsim.core.rewriting import Rewritten
from semsim.pipeline.parsing.segment import Offsets, Segment, excerpt

QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
"""The pattern of a string in JSON's quotes or in Python's."""
ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")

_TOKEN = re.compile(QUOTED + r"|[{}\[\]:,]|[^\s{}\[\]:,]+")
_OPENING_BRACKETS = ("{", "[")
_CLOSING_BRACKETS = ("}", "]")
_FENCE = re.compile(r"```[\w-]{0,20}(?P<body>.*?)```", re.DOTALL)
_OPENS_AN_OBJECT = re.compile(r"(\[\s*)?\{\s*[\"']")
_BOUNDARY_IN_A_KEY = re.compile(r"_|(?<=[a-z]{3})[A-Z](?=[a-z])")
"""Where the next word of a key in snake_case or camelCase starts."""
_HOURS = re.compile(r"[012]?\d:[0-5]?\d ?[-–] ?[012]?\d:[0-5]?\d")
_ONE_DIGIT_MINUTES = re.compile(r"(?<=:)\d\b")
"""Programs write 9:0-17:0, which would be read as two scores."""

# These limits are chosen, not fitted.
_MOST_AROUND_A_FENCE = 200
"""In characters: room for a sentence before the fence and one after it."""
_LONGEST_GROUP = 250
"""Up to this many characters, the plain values of an inner object or list are read together."""
_DEEPEST = 40
"""More deeply nested brackets are read as text, which keeps the recursion within Python's limit."""


class JsonNode(NamedTuple):
    """A value of JSON, with the offsets at which it was typed."""

    key: Offsets | None
    value: Offsets | None
    """Without its quotes. None for an object or a list."""
    children: list["JsonNode"]
    extent: Offsets
    """The value with its quotes or brackets."""
    bracket: str = ""
    """`{` for an object, `[` for a list or for JSON Lines, and empty for a plain value."""


class Embedded(NamedTuple):
    """JSON within a text."""

    span: Offsets
    """With its code fence, if it has one."""
    root: JsonNode


def find_json(typed: str, start: int, end: int) -> Embedded | None:
    """Return the JSON that a stretch consists of, or that its only code fence holds.

    A fence within a longer text is an example in a document, and stays code. JSON Lines is read as
    a list of its objects.
    """
    span = body = (start, end)
    if typed.count("```", start, end) == 2 and not _is_json(typed[start:end]):
        fence = _FENCE.search(typed, start, end)
        if not fence or (end - start) - len(fence[0]) > _MOST_AROUND_A_FENCE:
            return None
        span = fence.span()
        body = fence.span("body")
    if not _is_json(typed[body[0] : body[1]]):
        return None
    values, _ = _read_values(_TOKEN.finditer(typed, *body))
    if len(values) > 1 and _json_lines(typed[body[0] : body[1]]):
        extent = values[0].extent[0], values[-1].extent[1]
        return Embedded(span, JsonNode(None, None, values, extent, "["))
    return Embedded(span, values[0])


def has_keys(typed: str, root: JsonNode) -> bool:
    """Return whether it is laid out as fields. A plain list, such as [1, 2], is text."""
    return bool(_OPENS_AN_OBJECT.match(typed, root.extent[0]))


def loaded(written: str) -> object:
    """Return the value that JSON or a Python literal stands for, or else the string itself.

    JSON Lines stands for a list.
    """
    value = _one_value(written)
    if value is written:
        return _json_lines(written) or written
    return value


def _json_lines(written: str) -> list[object]:
    """Return the objects of a string that has nothing else but white space between them."""
    if not written.lstrip().startswith("{") or _depth(written) > _DEEPEST:
        return []
    nodes, _ = _read_values(_TOKEN.finditer(written))
    objects: list[object] = []
    cursor = 0
    for node in nodes:
        start, end = node.extent
        value = _one_value(written[start:end])
        if written[cursor:start].strip() or not isinstance(value, dict):
            return []
        objects.append(value)
        cursor = end
    return [] if written[cursor:].strip() else objects


def _one_value(written: str) -> object:
    for load in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # Python warns of unknown escapes
                return load(written)
        except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
            continue
    return written


def unescaped(escape: re.Match[str]) -> str:
    """Return what a match of `ESCAPE` stands for. A line break or a tab becomes a space."""
    if len(escape[0]) > 2:  # one or more of \uXXXX, perhaps with half a surrogate pair
        return json.loads(f'"{escape[0]}"').encode(errors="replace").decode()
    character = escape[0][1]
    return " " if character in "nrt" else character


def segments(typed: str, root: JsonNode) -> list[Segment]:
    """Return a segment for each field, and a heading for the key of each large inner object."""
    return list(_fields(typed, root.children, []))


def _is_json(written: str) -> bool:
    """Return whether a string is an object or a list, in JSON or as Python prints it."""
    written = written.strip()
    if not written.startswith(_OPENING_BRACKETS) or _depth(written) > _DEEPEST:
        return False
    return isinstance(loaded(written), dict | list)


def _depth(written: str) -> int:
    deepest = depth = 0
    for token in _TOKEN.findall(written):
        if token in _OPENING_BRACKETS:
            depth += 1
            deepest = max(deepest, depth)
        elif token in _CLOSING_BRACKETS:
            depth -= 1
    return deepest


def _read_values(tokens: Iterator[re.Match[str]]) -> tuple[list[JsonNode], int]:
    """Return the values up to the closing bracket, and the offset after it."""
    nodes: list[JsonNode] = []
    key = None
    end = 0
    for token in tokens:
        start, end = token.span()
        if token[0] in _CLOSING_BRACKETS:
            break
        if token[0] == ":":  # what was read as a value is the key of the next one
            key = nodes.pop().value if nodes else None
        elif token[0] in _OPENING_BRACKETS:
            children, end = _read_values(tokens)
            nodes.append(JsonNode(key, None, children, (start, end), token[0]))
            key = None
        elif token[0] != ",":
            is_quoted = token[0].startswith(('"', "'"))
            value = (start + 1, end - 1) if is_quoted else (start, end)
            nodes.append(JsonNode(key, value, [], (start, end)))
            key = None
    return nodes, end


def _fields(typed: str, nodes: Sequence[JsonNode], context: list[Segment]) -> Iterator[Segment]:
    depth = len(context)
    for node in nodes:
        if _is_read_as_one(node):
            text = _as_prose(typed, [node, *node.children])
            is_short = len(text.string) <= _LONGEST_GROUP and not re.search(r"[.!?] ", text.string)
            yield Segment("field", text, context, depth, is_one_sentence=is_short)
        elif node.key:
            heading = Segment("heading", _as_prose(typed, [node]), context, depth)
            yield heading
            yield from _fields(typed, node.children, [*context, heading])
        else:
            yield from _fields(typed, node.children, context)


def _is_read_as_one(node: JsonNode) -> bool:
    """Return whether it is a plain value, or a short object or list of plain values."""
    if not node.children:
        return True
    values = [child.value for child in node.children if child.value]
    if len(values) < len(node.children):
        return False
    return values[-1][1] - values[0][0] <= _LONGEST_GROUP


def _as_prose(typed: str, nodes: Sequence[JsonNode]) -> Rewritten:
    """Return the nodes as `key: value, key: value`, with the words of each key set apart."""
    string = ""
    origins: list[int] = []
    for node in nodes:
        if node.key:
            key = excerpt(typed, [node.key]).replace(ESCAPE, unescaped)
            key = key.replace(_BOUNDARY_IN_A_KEY, lambda match: " " + match[0].strip("_"))
            end = node.key[1]
            string += f"{key.string}: "
            origins += [*key.origins[:-1], typed.find(":", end), end]
        if node.value:
            value = excerpt(typed, [node.value]).replace(ESCAPE, unescaped)
            if _HOURS.fullmatch(value.string):
                value = value.replace(_ONE_DIGIT_MINUTES, lambda match: f"0{match[0]}")
            end = node.value[1]
            string += f"{value.string}, "
            origins += [*value.origins[:-1], end, end]
    return Rewritten(typed, string.rstrip(" ").removesuffix(","), origins or [0])
