"""Compares JSON with JSON by key. Values must be equal, unless they are prose."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from semsim.core.difference import CRITICAL, MAJOR, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.differences.symbols import words_within
from semsim.pipeline.parsing.assembly import json_in
from semsim.pipeline.parsing.fields import JsonNode, loaded
from semsim.runtime.caching import remembered

_LEAST_COST = 3.0
"""The points that another value, or a missing or extra key, costs."""
_FEWEST_WORDS_OF_PROSE = 3
"""A shorter string is a name or a code, unless it is a whole sentence."""
_LETTER = re.compile(r"[^\W\d_]")
_END_OF_A_SENTENCE = re.compile(r"[^\W\d_][.!?]$")
_CODE = re.compile(
    r"[=<>{}\[\]*|\\^~`_]|(?<!\S)(?:--?[a-z]|\.{0,2}/\w)|\w\(|&&|\$[A-Za-z(]"
    r"|^(?i:select\b.+\bfrom)\b|^(?:INSERT|UPDATE|DELETE|DROP|CREATE|ALTER) "
)
"""What gives away a command line, a query or a pattern, however many words it has."""

Runs = tuple[tuple[int, ...], tuple[int, ...]]
"""Positions of words in A and in B."""


_NodePair = tuple[JsonNode | None, JsonNode | None]
"""A value of A and the one that answers to it in B. One of the two may be missing."""


class KeyComparison(NamedTuple):
    """How two JSON texts differ, field by field."""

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
            set(in_a).intersection(prose_a) or set(in_b).intersection(prose_b)
            for prose_a, prose_b in (*self.prose, self.around)
        )

    def in_prose(self, changes: list[Change]) -> list[Change]:
        """Return those changes that comparing values has not settled."""
        return [change for change in changes if self.has_prose(change.a, change.b)]


@remembered
def compared_by_key(texts: ParsedPair) -> KeyComparison | None:
    """Return how two texts differ as JSON, or None unless both are JSON."""
    a, b = json_in(texts.a.typed.string), json_in(texts.b.typed.string)
    if not (a and b):
        return None
    around = _around(texts.a, a.span), _around(texts.b, b.span)
    changes, prose, exact = [], [], []
    for old, new in _paired(texts, a.root, b.root):
        runs = _words(texts.a, old), _words(texts.b, new)
        if old is None or new is None:
            changes.append(_change(texts, old, new))
        elif _canonical(texts.a, old) == _canonical(texts.b, new):
            exact.append(runs)
        elif _are_prose(texts, old, new):
            prose.append(runs)
        else:
            exact.append(runs)
            changes.append(_change(texts, old, new))
    keys_a, keys_b = _by_key(texts.a, a.root), _by_key(texts.b, b.root)
    shares_a_key = bool(keys_a.keys() & keys_b.keys()) or not (keys_a or keys_b)
    return KeyComparison(changes, prose, exact, around, shares_a_key)


def _paired(texts: ParsedPair, a: JsonNode, b: JsonNode) -> Iterator[_NodePair]:
    """Yield the innermost values that answer to each other, and those that nothing answers to."""
    brackets = a.bracket + b.bracket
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


def _paired_items(texts: ParsedPair, a: JsonNode, b: JsonNode) -> Iterator[_NodePair]:
    """Yield the values of two lists that answer to each other, in order."""
    values_a = [_canonical(texts.a, child) for child in a.children]
    values_b = [_canonical(texts.b, child) for child in b.children]
    if values_a != values_b and sorted(values_a) == sorted(values_b):
        yield a, b  # the same items in another order are one change
        return
    matcher = SequenceMatcher(None, values_a, values_b, autojunk=False)
    for _, start_a, end_a, start_b, end_b in matcher.get_opcodes():
        for old, new in zip_longest(a.children[start_a:end_a], b.children[start_b:end_b]):
            if old is None or new is None:
                yield old, new
            else:
                yield from _paired(texts, old, new)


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


def _loaded(text: Text, node: JsonNode) -> object:
    return loaded(text.typed.string[slice(*node.extent)])


def _canonical(text: Text, node: JsonNode) -> str:
    """Return a value in one spelling, whatever its layout and the order of its keys."""
    return json.dumps(_plain(_loaded(text, node)), sort_keys=True, default=repr)


def _plain(value: object) -> object:
    """Return the value with 4 for 4.0, and with the object for a string that holds one.

    A tool call's arguments are such a string.
    """
    if isinstance(value, str) and value.startswith("{"):
        held = loaded(value)
        return _plain(held) if isinstance(held, dict) else value
    if isinstance(value, dict):
        return {str(key): _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(member) for member in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def _are_prose(texts: ParsedPair, a: JsonNode, b: JsonNode) -> bool:
    """Return whether two values are text that may be reworded."""
    old, new = _loaded(texts.a, a), _loaded(texts.b, b)
    if not (isinstance(old, str) and isinstance(new, str)):
        return False
    values = old, new
    if any(_CODE.search(value) or not _LETTER.search(value) for value in values):
        return all(map(_is_a_sentence, values))
    if texts.pipeline.language_b:  # a single word is there to be translated too
        return True
    if not all(" " in value or _is_a_sentence(value) for value in values):
        return False
    return any(_is_a_phrase(value) or _is_a_sentence(value) for value in values)


def _is_a_phrase(value: str) -> bool:
    words = value.split()
    has_lower_case = any(word.isalpha() and word.islower() for word in words)
    return has_lower_case and len(words) >= _FEWEST_WORDS_OF_PROSE


def _is_a_sentence(value: str) -> bool:
    return value[:1].isupper() and bool(_END_OF_A_SENTENCE.search(value))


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
    """Return the words that are neither in that stretch nor in a reasoning trace."""
    inside = set(words_within(text, span)) | text.trace
    return tuple(word.position for word in text.words if word.position not in inside)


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
