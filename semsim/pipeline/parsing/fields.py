"""Reads JSON as fields and values."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsim.core.rewriting import Rewritten
from semsim.pipeline.parsing.segment import Segment, Span, excerpt

_TOKEN = re.compile(r"\"(?:[^\"\\]|\\.)*\"|'(?:[^'\\]|\\.)*'|[{}\[\]:,]|[^\s{}\[\]:,]+")
_FENCE = re.compile(r"```[\w-]{0,20}(?P<body>.*?)```", re.DOTALL)
_MOST_AROUND_A_FENCE = 200
"""In characters: room for a sentence before the fence and one after it."""
_OPENS_AN_OBJECT = re.compile(r"(\[\s*)?\{\s*[\"']")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")
_WORD_BOUNDARY = re.compile(r"_|(?<=[a-z]{3})[A-Z](?=[a-z])")
_HOURS = re.compile(r"[012]?\d:[0-5]?\d ?[-–] ?[012]?\d:[0-5]?\d")
_ONE_DIGIT_MINUTES = re.compile(r"(?<=:)\d\b")
"""Programs write 9:0-17:0, which would be read as two scores."""
_LONGEST_GROUP, _DEEPEST = 250, 40
"""Up to this many characters, the plain values of an inner object or list are read together."""


class JsonNode(NamedTuple):
    """A value of JSON, with the offsets at which it was typed."""

    key: Span | None
    value: Span | None
    """Without its quotes. None for an object or a list."""
    children: list["JsonNode"]
    extent: Span
    """The value with its quotes or brackets."""


class Embedded(NamedTuple):
    """JSON within a text."""

    span: Span
    """With its code fence, if it has one."""
    root: JsonNode


def find_json(typed: str, start: int, end: int) -> Embedded | None:
    """Return the JSON that a stretch consists of, or that its only code fence holds.

    A fence within a longer text is an example in a document, and stays code.
    """
    span = body = start, end
    if typed.count("```", start, end) == 2 and not _is_json(typed[start:end]):
        fence = _FENCE.search(typed, start, end)
        if not fence or (end - start) - len(fence[0]) > _MOST_AROUND_A_FENCE:
            return None
        span, body = fence.span(), fence.span("body")
    if not _is_json(typed[body[0] : body[1]]):
        return None
    return Embedded(span, _children(_TOKEN.finditer(typed, *body))[0][0])


def has_keys(typed: str, root: JsonNode) -> bool:
    """Return whether it is laid out as fields. A plain list, such as [1, 2], is text."""
    return bool(_OPENS_AN_OBJECT.match(typed, root.extent[0]))


def loaded(written: str) -> object:
    """Return the value that JSON or a Python literal stands for, or else the string itself."""
    for load in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):  # Python warns of unknown escapes
                return load(written)
        except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
            continue
    return written


def _is_json(written: str) -> bool:
    """Also as Python prints it."""
    written = written.strip()
    if not written.startswith(("{", "[")) or _depth(written) > _DEEPEST:
        return False
    return isinstance(loaded(written), dict | list)


def _depth(typed: str) -> int:
    deepest = depth = 0
    for token in _TOKEN.findall(typed):
        depth += (token in "{[") - (token in "}]")
        deepest = max(deepest, depth)
    return deepest


def segments(typed: str, root: JsonNode) -> list[Segment]:
    return list(_fields(typed, root.children, []))


def _children(tokens: Iterator[re.Match[str]]) -> tuple[list[JsonNode], int]:
    """Return the values up to the closing bracket, and the offset after it."""
    found: list[JsonNode] = []
    key, end = None, 0
    for token in tokens:
        end = token.end()
        if token[0] in "}]":
            break
        if token[0] == ":":
            key = found.pop().value if found else None
        elif token[0] in "{[":
            children, end = _children(tokens)
            found.append(JsonNode(key, None, children, (token.start(), end)))
            key = None
        elif token[0] != ",":
            quotes = token[0][0] in "\"'"
            found.append(JsonNode(key, (token.start() + quotes, end - quotes), [], token.span()))
            key = None
    return found, end


def _fields(typed: str, nodes: Sequence[JsonNode], context: list[Segment]) -> Iterator[Segment]:
    for node in nodes:
        values = [child.value for child in node.children if child.value]
        size = values[-1][1] - values[0][0] if values else 0
        if node.value or (len(values) == len(node.children) and size <= _LONGEST_GROUP):
            text = _written(typed, [node, *node.children])
            is_short = len(text.string) <= _LONGEST_GROUP and not re.search(r"[.!?] ", text.string)
            yield Segment("field", text, context, len(context), is_one_sentence=is_short)
            continue
        name = [Segment("heading", _written(typed, [node]), context, len(context))] * bool(node.key)
        yield from name
        yield from _fields(typed, node.children, context + name)


def _written(typed: str, nodes: Sequence[JsonNode]) -> Rewritten:
    """As `key: value, key: value`, with the words of each key set apart."""
    string, origins = "", []
    for node in nodes:
        for span, closing in ((node.key, ": "), (node.value, ", ")):
            if span:
                part = excerpt(typed, [span]).replace(_ESCAPE, _unescaped)
                if closing == ": ":
                    part = part.replace(_WORD_BOUNDARY, lambda match: " " + match[0].strip("_"))
                elif _HOURS.fullmatch(part.string):
                    part = part.replace(_ONE_DIGIT_MINUTES, lambda match: f"0{match[0]}")
                string += part.string + closing
                origins += [
                    *part.origins[:-1],
                    typed.find(":", span[1]) if closing == ": " else span[1],
                    span[1],
                ]
    return Rewritten(typed, string.rstrip(" ").removesuffix(","), origins or [0])


def _unescaped(match: re.Match[str]) -> str:
    if match[0][1] == "u" and len(match[0]) > 2:
        return json.loads(f'"{match[0]}"').encode(errors="replace").decode()
    return " " if match[0][1] in "nrt" else match[0][1]
