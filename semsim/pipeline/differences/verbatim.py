"""What must be copied letter for letter: addresses, placeholders, tags, code and identifiers."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from semsim.core.difference import CRITICAL, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.pipeline.differences.symbols import unbacked_signs
from semsim.pipeline.parsing.form import TAG
from semsim.runtime.caching import remembered

_LEAST_COST = 2.0
_IN_URL = r"(?:[^\s<>()\[\]\"“”„«»`*|]|\([^\s()]*\))"
_END_OF_URL = r"(?<![.,;:!?'’…])"
_DOMAIN = r"(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|gov|edu|io|info|dev|app|eu|uk|de|fr|nl|ch)"
_FILE_TYPE = (
    r"py|js|ts|json|ya?ml|toml|ini|cfg|conf|xml|html?|css|csv|txt|md|pdf|docx?|xlsx?|zip|exe|sh|"
    r"log|png|jpe?g|sql|env"
)
_PATTERNS = {
    "code": r"(?<!`)`[^`\n]{1,300}`(?!`)",
    "tag": TAG.pattern,
    "address": r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
    rf"|\b(?:[a-z]{{2,8}}://|www\.){_IN_URL}+{_END_OF_URL}"
    rf"|(?<![\w.-]){_DOMAIN}(?![\w-])(?:/{_IN_URL}*{_END_OF_URL})?",
    "argument": r"(?<![\d%])%(?:\d\$)?[-+0#]?\d{0,2}(?:\.\d)?l{0,2}[sdifu@](?![^\W\d_]{2})",
    "placeholder": r"\{\{[^{}\n]{1,80}\}\}|\{%[^{}\n]{1,80}%\}|[$%#]\{[^{}\n]{1,80}\}"
    r"|%\(\w+\)[-+\d.]*[a-z]|(?<![\w%])%(?:[^\W\d]\w+%|\d\b)"
    r"|(?<![\w$])(?<!\d )\$[^\W\d]\w+\b(?![$\\{^])"
    r"|\{\w+(?=, *(?:plural|select)\b)|(?<![\w\\^}])\{(?:\w[\w.]*)?(?:[:!][^{}\s]{1,20})?\}",
    "identifier": r"(?<![\w-])--[a-z][\w-]+|\b[A-Z]:\\[\w\\.-]*\w|(?<![\w/<.)])~?(?:/[\w.-]*\w){2,}"
    rf"|(?<![\w.-])\w[\w.-]{{0,80}}\.(?:{_FILE_TYPE})\b|(?<![\w.])[^\W\d][\w.]{{0,80}}\(\)"
    r"|(?<![\w\\])[^\W\d_][^\W_]+(?:_[^\W_]{2,})+\b|(?<![\w\\])[a-z]{2,}(?:[A-Z][a-z]{2,})+\b",
}
_LITERAL = re.compile("|".join(f"(?P<{sort}>{pattern})" for sort, pattern in _PATTERNS.items()))
_COUNTED = ("tag", "argument")
"""The others may be mentioned more or less often."""
_BRANCH = re.compile(r"(?:=\d+|\b(?:zero|one|two|few|many|other|(?:fe)?male)) ?$")
"""In ICU's messages, the braces after these hold text."""
_TRANSLATED_ATTRIBUTE = re.compile(r"\b(alt|title|placeholder|label)=(\"[^\"]*\"|'[^']*')")


class Literal(NamedTuple):
    sort: str
    value: str
    words: tuple[int, ...]
    is_form: bool = False
    """Whether it only touches those words, as a tag or a link's target does."""

    @property
    def key(self) -> str:
        """Without what may differ: an argument's number, spacing, and a tag's visible text."""
        if self.sort == "tag":
            plain = _TRANSLATED_ATTRIBUTE.sub(r"\1", self.value).replace("'", '"')
            return " ".join(plain.rstrip("/> ").split())
        if self.sort == "argument":
            return re.sub(r"\d\$", "", self.value)
        return re.sub(r"\s+", "" if self.sort == "placeholder" else " ", self.value)


@remembered
def literals(text: Text) -> list[Literal]:
    """In reading order. They are sought in the text as typed, since tidying may alter them."""
    typed = text.typed
    starts, ends = [word.start for word in typed.words], [word.end for word in typed.words]
    found, string = [], list(typed.string)
    for block in text.blocks:
        if block.kind == "code":
            start, end = starts[block.words[0]], ends[block.words[-1]]
            found.append(Literal("block", typed.string[start:end], tuple(block.words)))
            string[start:end] = " " * (end - start)
    for mark in text.marks:
        start = mark.start
        if mark.kind in ("tag", "link"):
            sort = "tag" if mark.kind == "tag" else "address"
            found.append(Literal(sort, mark.value, (mark.position,), is_form=True))
            start = max(start, typed.string.rfind("](", start, mark.end) * (mark.kind == "link"))
        string[start : mark.end] = " " * (mark.end - start)
    masked, has_branches = "".join(string), re.search(r", *(plural|select)\b", typed.string)
    for match in _LITERAL.finditer(masked):
        start, end = match.span()
        words = tuple(range(bisect_right(ends, start), bisect_left(starts, end)))
        if words and not (has_branches and _BRANCH.search(masked, max(start - 10, 0), start)):
            found.append(Literal(match.lastgroup or "", match[0].strip("`"), words))
    kept = [own for own in found if own.words[0] not in text.trace]
    return sorted(kept, key=lambda own: own.words[0])


def changed_literals(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Those of one sort that only A has are paired, in order, with those that only B has."""
    only_a, only_b = _unmatched(texts.a, texts.b), _unmatched(texts.b, texts.a)
    if not (only_a or only_b):
        only_a, only_b = _misordered_arguments(texts)
        yield from _traded_addresses(texts, passages)
    for family in dict.fromkeys(map(_family, only_a + only_b)):
        listed = ([own for own in side if _family(own) == family] for side in (only_a, only_b))
        for number, (a, b) in enumerate(zip_longest(*listed)):
            closes = all(own.value.startswith("</") for own in (a, b) if own)
            if not (closes and number):  # a closing tag is told with the opening one
                yield _change(a, b)


def is_only_respelt(texts: ParsedPair, change: Change) -> bool:
    """Whether a finder's change lies within literals that may be written so, as `%s` and `%1$s`."""
    for text, other, run in ((texts.a, texts.b, change.a), (texts.b, texts.a, change.b)):
        keys, values = {o.key for o in literals(other)}, {o.value for o in literals(other)}
        respelt = (o for o in literals(text) if o.key in keys and o.value not in values)
        if not {k for own in respelt if not own.is_form for k in own.words}.issuperset(run):
            return False
    return True


def unbacked_literals(texts: ParsedPair, claim: Sequence[int]) -> list[Change]:
    """The addresses, identifiers and signs of a claim of B that the whole source A lacks.

    The changes number the words from the claim's start, as a finder's do.
    """
    found = []
    for own in literals(texts.b):
        if own.sort in ("address", "identifier") and own.words[0] in claim:
            if _is_a_key(texts.b, own):
                continue
            bare = re.sub(r"^(https?://)?(www\.)?|/$", "", own.value)
            if not (bare in texts.question or _occurs(bare, texts.a, loosely=True)):
                words = tuple(claim.index(k) for k in own.words if k in claim)
                found.append(_change(None, own._replace(words=words)))
    for sign in unbacked_signs(texts):
        if words := tuple(claim.index(k) for k in sign.b if k in claim):
            found.append(_change(None, Literal("sign", sign.quoted[1], words)))
    return found


def _is_a_key(text: Text, literal: Literal) -> bool:
    """The names of a reply's JSON fields are its form, which no source is expected to have."""
    end = text.typed.words[literal.words[-1]].end
    return text.typed.string.startswith(('":', "':"), end)


def _unmatched(text: Text, other: Text) -> list[Literal]:
    spare, found = Counter(own.key for own in literals(other)), []
    for own in literals(text):
        if spare[own.key]:
            spare[own.key] -= own.sort in _COUNTED
        elif own.sort not in ("code", "identifier", "block") or not _occurs(own.value, other):
            found.append(own)
    return found


def _traded_addresses(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Both texts have them all, but a sentence has another's."""
    of_a, of_b = (
        {own.words[0]: own for own in literals(text) if own.sort == "address"}
        for text in (texts.a, texts.b)
    )
    for passage in passages:
        a = {of_a[k].key: of_a[k] for k in passage.a if k in of_a}
        b = {of_b[k].key: of_b[k] for k in passage.b if k in of_b}
        yield from map(_change, (a[k] for k in a if k not in b), (b[k] for k in b if k not in a))


def _misordered_arguments(texts: ParsedPair) -> tuple[list[Literal], list[Literal]]:
    """Arguments without a number are filled in from left to right."""
    a, b = ([o for o in literals(text) if o.sort == "argument"] for text in (texts.a, texts.b))
    if not any("$" in own.value for own in a + b):
        for first, second in zip(a, b, strict=False):
            if first.value != second.value:
                return [first], [second]
    return [], []


def _occurs(value: str, text: Text, loosely: bool = False) -> bool:
    """Loosely, in any case and with the spaces that a tokenizer leaves."""
    pattern = (" ?" if loosely else "").join(map(re.escape, value))
    pattern, flags = rf"(?<![\w-]){pattern}(?![\w-])", re.IGNORECASE * loosely
    return any(re.search(pattern, own.string, flags) for own in (text.typed, text))


def _family(literal: Literal) -> str:
    return {"argument": "placeholder", "identifier": "code"}.get(literal.sort, literal.sort)


def _change(a: Literal | None, b: Literal | None) -> Change:
    words = a.words if a else (), b.words if b else ()
    quoted = a.value if a else "", b.value if b else ""
    change = Change("verbatim", *words, least_cost=_LEAST_COST, quoted=quoted)
    return change._replace(severity=CRITICAL) if a and b else change
