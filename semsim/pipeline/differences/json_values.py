"""Compares JSON with JSON by key. Values must be equal, unless they are prose."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from semsim.core.difference import CRITICAL, MAJOR, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.differences.symbols import words_within
from semsim.pipeline.parsing.assembly import json_in
from semsim.pipeline.parsing.fields import JsonNode, loaded
from semsim.runtime.caching import remembered

_LEAST_COST = 3.0
_FEWEST_WORDS_OF_PROSE = 3
_CODE = re.compile(
    r"[=<>{}\[\]*|\\^~`_]|(?<!\S)(?:--?[a-z]|\.{0,2}/\w)|\w\(|&&|\$[A-Za-z(]"
    r"|^(?i:select\b.+\bfrom)\b|^(?:INSERT|UPDATE|DELETE|DROP|CREATE|ALTER) "
)
"""What gives away a command line, a query or a pattern, however many words it has."""

Runs = tuple[tuple[int, ...], tuple[int, ...]]
"""Positions of words in A and in B."""


class KeyComparison(NamedTuple):
    changes: list[Change]
    """The values that must be equal and are not, and the keys that only one text has."""
    prose: list[Runs]
    """The fields whose values are differently worded prose, which a finder must read."""
    exact: list[Runs]
    """All other fields that both texts have."""
    around: Runs
    """The words outside the JSON, such as those that introduce its code fence."""
    shares_a_key: bool

    def has_prose(self, in_a: Sequence[int], in_b: Sequence[int]) -> bool:
        """Return whether any of those words is not settled by comparing values."""
        return any(
            not (set(in_a).isdisjoint(a) and set(in_b).isdisjoint(b))
            for a, b in (*self.prose, self.around)
        )


@remembered
def compared_by_key(texts: ParsedPair) -> KeyComparison | None:
    """Return how two texts differ as JSON, or None unless both are JSON."""
    a, b = json_in(texts.a.typed.string), json_in(texts.b.typed.string)
    if not (a and b):
        return None
    around = _around(texts.a, a.span), _around(texts.b, b.span)
    changes, prose, exact = [], [], []
    for first, second in _paired(texts, a.root, b.root):
        runs = _words(texts.a, first), _words(texts.b, second)
        if first and second and _value(texts.a, first) == _value(texts.b, second):
            exact.append(runs)
        elif first and second and _are_prose(texts, first, second):
            prose.append(runs)
        else:
            changes.append(_change(texts, first, second))
            if first and second:
                exact.append(runs)
    keys_a, keys_b = _by_key(texts.a, a.root), _by_key(texts.b, b.root)
    shares_a_key = bool(keys_a.keys() & keys_b.keys()) or not (keys_a or keys_b)
    return KeyComparison(changes, prose, exact, around, shares_a_key)


def _paired(
    texts: ParsedPair, a: JsonNode, b: JsonNode
) -> Iterator[tuple[JsonNode | None, JsonNode | None]]:
    """Yield the innermost values that answer to each other, and those that nothing answers to."""
    brackets = _bracket(texts.a, a) + _bracket(texts.b, b)
    children = a.children + b.children
    if brackets == "{{" and children and all(child.key for child in children):  # not Python's set
        of_a, of_b = _by_key(texts.a, a), _by_key(texts.b, b)
        for key in of_a | of_b:
            if key in of_a and key in of_b:
                yield from _paired(texts, of_a[key], of_b[key])
            else:
                yield of_a.get(key), of_b.get(key)
    elif brackets == "[[" and a.children and b.children:
        yield from _paired_items(texts, a, b)
    else:
        yield a, b


def _paired_items(
    texts: ParsedPair, a: JsonNode, b: JsonNode
) -> Iterator[tuple[JsonNode | None, JsonNode | None]]:
    values_a = [_value(texts.a, item) for item in a.children]
    values_b = [_value(texts.b, item) for item in b.children]
    if values_a != values_b and sorted(values_a) == sorted(values_b):
        yield a, b  # the same items in another order are one change
        return
    matcher = SequenceMatcher(None, values_a, values_b, autojunk=False)
    for _, start_a, end_a, start_b, end_b in matcher.get_opcodes():
        left, right = a.children[start_a:end_a], b.children[start_b:end_b]
        for first, second in zip(left, right, strict=False):
            yield from _paired(texts, first, second)
        yield from ((item, None) for item in left[len(right) :])
        yield from ((None, item) for item in right[len(left) :])


def _by_key(text: Text, node: JsonNode) -> dict[str, JsonNode]:
    string = text.typed.string
    return {
        str(loaded(string[slice(*_with_quotes(string, child.key))])): child
        for child in node.children
        if child.key
    }


def _with_quotes(string: str, span: tuple[int, int]) -> tuple[int, int]:
    is_quoted = string[span[0] - 1] in "\"'"
    return (span[0] - 1, span[1] + 1) if is_quoted else span


def _bracket(text: Text, node: JsonNode) -> str:
    return "" if node.value else text.typed.string[node.extent[0]]


def _loaded(text: Text, node: JsonNode) -> object:
    return loaded(text.typed.string[slice(*node.extent)])


def _value(text: Text, node: JsonNode) -> str:
    """Return a value in one spelling, whatever its layout and the order of its keys."""
    return json.dumps(_plain(_loaded(text, node)), sort_keys=True, default=repr)


def _plain(value: object) -> object:
    """4.0 is 4, and a string that holds an object, as a tool call's arguments do, is that."""
    if isinstance(value, str) and value.startswith("{") and isinstance(held := loaded(value), dict):
        return _plain(held)
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _are_prose(texts: ParsedPair, a: JsonNode, b: JsonNode) -> bool:
    """Between two languages, a single word is there to be translated too."""
    first, second = _loaded(texts.a, a), _loaded(texts.b, b)
    if not (isinstance(first, str) and isinstance(second, str)):
        return False
    if any(_CODE.search(value) or not re.search(r"[^\W\d_]", value) for value in (first, second)):
        return bool(_is_a_sentence(first) and _is_a_sentence(second))
    if texts.pipeline.language_b:
        return True
    has_a_phrase = any(
        len(words) >= _FEWEST_WORDS_OF_PROSE
        and any(word.isalpha() and word.islower() for word in words)
        for words in (first.split(), second.split())
    )
    are_several_words = all(" " in value or _is_a_sentence(value) for value in (first, second))
    return are_several_words and (has_a_phrase or _is_a_sentence(first) or _is_a_sentence(second))


def _is_a_sentence(value: str) -> bool:
    return value[:1].isupper() and bool(re.search(r"[^\W\d_][.!?]$", value))


def _span(text: Text, node: JsonNode) -> tuple[int, int]:
    start = _with_quotes(text.typed.string, node.key)[0] if node.key else node.extent[0]
    return start, node.extent[1]


def _words(text: Text, node: JsonNode | None) -> tuple[int, ...]:
    """Return the words of a key and its value. Of an empty value in a list, the word before it."""
    if node is None:
        return ()
    start, end = _span(text, node)
    return words_within(text, (start, end)) or words_within(text, (0, end))[-1:] or (0,)


def _around(text: Text, span: tuple[int, int]) -> tuple[int, ...]:
    inside = set(words_within(text, span)) | text.trace
    return tuple(k for k in range(len(text.words)) if k not in inside)


def _change(texts: ParsedPair, a: JsonNode | None, b: JsonNode | None) -> Change:
    quoted = _quote(texts.a, a), _quote(texts.b, b)
    words = _words(texts.a, a), _words(texts.b, b)
    if not (a and b):
        return Change("verbatim", *words, severity=MAJOR, least_cost=_LEAST_COST, quoted=quoted)
    are_numbers = {type(_loaded(texts.a, a)), type(_loaded(texts.b, b))} <= {int, float}
    kind = "number" if are_numbers else "verbatim"
    return Change(kind, *words, severity=CRITICAL, least_cost=_LEAST_COST, quoted=quoted)


def _quote(text: Text, node: JsonNode | None) -> str:
    if node is None:
        return ""
    string = text.typed.string
    value = " ".join(string[slice(*node.extent)].split())
    return f"{string[slice(*node.key)]}: {value}" if node.key else value
