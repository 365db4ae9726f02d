"""Reads JSON as fields and values."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsim.core.rewriting import Rewritten
from semsim.structure.segment import Segment, Span, excerpt

_TOKEN = re.compile(r"\"(?:[^\"\\]|\\.)*\"|'(?:[^'\\]|\\.)*'|[{}\[\]:,]|[^\s{}\[\]:,]+")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")
_WORD_BOUNDARY = re.compile(r"_|(?<=[a-z]{3})[A-Z](?=[a-z])")
_HOURS = re.compile(r"[012]?\d:[0-5]?\d ?[-–] ?[012]?\d:[0-5]?\d")
_ONE_DIGIT_MINUTES = re.compile(r"(?<=:)\d\b")
"""Programs write 9:0-17:0, which would be read as two scores."""
_LONGEST_GROUP, _DEEPEST = 250, 40
"""Up to this many characters, the plain values of an inner object or list are read together."""


class _Node(NamedTuple):
    key: Span | None
    value: Span | None
    children: list["_Node"]


def is_json(typed: str) -> bool:
    """Also as Python prints it. A plain list, such as [1, 2], is text."""
    if not re.match(r"\s*(\[\s*)?\{\s*[\"']", typed) or _depth(typed) > _DEEPEST:
        return False
    for load in (json.loads, ast.literal_eval):
        try:
            return isinstance(load(typed.strip()), dict | list)
        except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
            continue
    return False


def _depth(typed: str) -> int:
    deepest = depth = 0
    for token in _TOKEN.findall(typed):
        depth += (token in "{[") - (token in "}]")
        deepest = max(deepest, depth)
    return deepest


def segments(typed: str) -> list[Segment]:
    tokens = _TOKEN.finditer(typed)
    next(tokens)
    return list(_fields(typed, _children(tokens), []))


def _children(tokens: Iterator[re.Match[str]]) -> list[_Node]:
    found: list[_Node] = []
    key = None
    for token in tokens:
        if token[0] in "}]":
            break
        if token[0] == ":":
            key = found.pop().value if found else None
        elif token[0] in "{[":
            found.append(_Node(key, None, _children(tokens)))
            key = None
        elif token[0] != ",":
            quotes = token[0][0] in "\"'"
            found.append(_Node(key, (token.start() + quotes, token.end() - quotes), []))
            key = None
    return found


def _fields(typed: str, nodes: Sequence[_Node], context: list[Segment]) -> Iterator[Segment]:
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


def _written(typed: str, nodes: Sequence[_Node]) -> Rewritten:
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
