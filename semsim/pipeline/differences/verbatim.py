"""Checks what must be copied letter for letter: addresses, placeholders, tags, code and names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from semsim.core.difference import CRITICAL, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.passage import Passage
from semsim.core.scripts import HANGUL, UNSPACED
from semsim.core.text import Text
from semsim.pipeline.differences.symbols import unbacked_signs, words_within
from semsim.pipeline.parsing.form import TAG
from semsim.runtime.caching import remembered

_LEAST_COST = 2.0
"""The points that a passage loses for a changed, lost or added literal."""

_IN_URL = r"(?:[^\s<>()\[\]\"“”„«»`*|]|\([^\s()]*\))"
_END_OF_URL = r"(?<![.,;:!?'’…])"
_DOMAIN = r"(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|gov|edu|io|info|dev|app|eu|uk|de|fr|nl|ch)"
_FILE_TYPE = (
    r"py|js|ts|json|ya?ml|toml|ini|cfg|conf|xml|html?|css|csv|txt|md|pdf|docx?|xlsx?|zip|exe|sh|"
    r"log|png|jpe?g|sql|env"
)
_PATTERNS = {
    "code": [r"(?<!`)`[^`\n]{1,300}`(?!`)"],
    "tag": [TAG.pattern],
    "address": [
        r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",  # ann@example.com
        rf"\b(?:[a-z]{{2,8}}://|www\.){_IN_URL}+{_END_OF_URL}",  # https://example.com/a
        rf"(?<![\w.-]){_DOMAIN}(?![\w-])(?:/{_IN_URL}*{_END_OF_URL})?",  # example.com/a
    ],
    "argument": [
        r"(?<![\d%])%(?:\d\$)?[-+0#]?\d{0,2}(?:\.\d)?l{0,2}[sdifu@](?![^\W\d_]{2})",  # %s, %1$d
    ],
    "placeholder": [
        r"\{\{[^{}\n]{1,80}\}\}",  # {{ name }}
        r"\{%[^{}\n]{1,80}%\}",  # {% if name %}
        r"[$%#]\{[^{}\n]{1,80}\}",  # ${name}
        r"%\(\w+\)[-+\d.]*[a-z]",  # %(name)s
        r"(?<![\w%])%(?:[^\W\d]\w+%|\d\b)",  # %NAME%, %1
        r"(?<![\w$])(?<!\d )\$[^\W\d]\w+\b(?![$\\{^])",  # $name
        r"\{\w+(?=, *(?:plural|select)\b)",  # {count, plural, ...}
        r"(?<![\w\\^}])\{(?:\w[\w.]*)?(?:[:!][^{}\s]{1,20})?\}",  # {name}, {0:.2f}
    ],
    "identifier": [
        r"(?<![\w-])--[a-z][\w-]+",  # --option
        r"\b[A-Z]:\\[\w\\.-]*\w",  # C:\folder
        r"(?<![\w/<.)])~?(?:/[\w.-]*\w){2,}",  # /folder/file
        rf"(?<![\w.-])\w[\w.-]{{0,80}}\.(?:{_FILE_TYPE})\b",  # file.txt
        r"(?<![\w.])[^\W\d][\w.]{0,80}\(\)",  # function()
        r"(?<![\w\\])[^\W\d_][^\W_]+(?:_[^\W_]{2,})+\b",  # snake_case
        r"(?<![\w\\])[a-z]{2,}(?:[A-Z][a-z]{2,})+\b",  # camelCase
    ],
}
"""The regular expressions for each sort of literal. The earlier ones win."""
_LITERAL = re.compile(
    "|".join(f"(?P<{sort}>{'|'.join(patterns)})" for sort, patterns in _PATTERNS.items())
)
_SPACELESS = f"{UNSPACED}{HANGUL}\u3000-\u3004\u3008-\u301f\uff01-\uff0f\uff1a-\uff1f،؛؟۔।"
_ADJOINING = re.compile(f"[{_SPACELESS}]")
"""The letters and marks that may stand right beside a literal, and are no part of it."""
_IN_A_WORD = rf"(?:(?![{_SPACELESS}])[\w-])"
_COUNTED = ("tag", "argument")
"""The sorts that both texts must have equally often. The others may be mentioned more or less."""
_MAY_BE_PLAIN = ("code", "identifier", "block")
"""The sorts that the other text may have as ordinary words, without backticks or a fence."""
_FAMILIES = {"argument": "placeholder", "identifier": "code"}
"""The sorts that can have become a literal of another sort."""
_ICU_CHOICE = re.compile(r", *(plural|select)\b")
_ICU_BRANCH = re.compile(r"(?:=\d+|\b(?:zero|one|two|few|many|other|(?:fe)?male)) ?$")
"""In ICU's messages, the braces after these keywords hold text."""
_LONGEST_ICU_BRANCH = 10
"""The characters before a brace in which such a keyword is sought."""
_TRANSLATED_ATTRIBUTE = re.compile(r"\b(alt|title|placeholder|label)=(\"[^\"]*\"|'[^']*')")


class Literal(NamedTuple):
    """A piece of a text that must be copied letter for letter."""

    sort: str
    value: str
    words: tuple[int, ...]
    is_form: bool = False
    """Whether it only touches those words, as a tag or a link's target does."""

    @property
    def key(self) -> str:
        """The value without what may differ: an argument's number, spacing, and a tag's text."""
        if self.sort == "tag":
            plain = _TRANSLATED_ATTRIBUTE.sub(r"\1", self.value).replace("'", '"')
            return " ".join(plain.rstrip("/> ").split())
        if self.sort == "argument":
            return re.sub(r"\d\$", "", self.value)
        return re.sub(r"\s+", "" if self.sort == "placeholder" else " ", self.value)

    @property
    def family(self) -> str:
        return _FAMILIES.get(self.sort, self.sort)


@remembered
def literals(text: Text) -> list[Literal]:
    """Return the literals in reading order, as they were typed, since tidying may alter them."""
    structural, rest = _in_blocks_and_marks(text)
    has_branches = _ICU_CHOICE.search(text.typed.string)
    matched = []
    for match in _LITERAL.finditer(_ADJOINING.sub(" ", rest)):
        start = match.start()
        if has_branches and _ICU_BRANCH.search(rest, max(start - _LONGEST_ICU_BRANCH, 0), start):
            continue
        if words := words_within(text, match.span()):
            value = rest[start : match.end()].strip("`")
            matched.append(Literal(match.lastgroup or "", value, words))
    said = [literal for literal in structural + matched if literal.words[0] not in text.trace]
    return sorted(said, key=lambda literal: literal.words[0])


def _in_blocks_and_marks(text: Text) -> tuple[list[Literal], str]:
    """Return the code blocks, tags and link targets, and the text with spaces for all markup."""
    typed = text.typed
    characters = list(typed.string)
    structural = []
    for block in text.blocks:
        if block.kind == "code":
            start = typed.words[block.words[0]].start
            end = typed.words[block.words[-1]].end
            structural.append(Literal("block", typed.string[start:end], tuple(block.words)))
            characters[start:end] = " " * (end - start)
    for mark in text.marks:
        start = mark.start
        if mark.kind == "tag":
            structural.append(Literal("tag", mark.value, (mark.position,), is_form=True))
        elif mark.kind == "link":
            structural.append(Literal("address", mark.value, (mark.position,), is_form=True))
            start = max(start, typed.string.rfind("](", start, mark.end))  # its text stays
        characters[start : mark.end] = " " * (mark.end - start)
    return structural, "".join(characters)


def changed_literals(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Yield the changed, lost and added literals.

    Those of one family that only A has are paired, in order, with those that only B has.
    """
    only_a = _unmatched(texts.a, texts.b, texts.language)
    only_b = _unmatched(texts.b, texts.a, texts.language_of_b)
    if not (only_a or only_b):
        yield from _traded_addresses(texts, passages)
        if misordered := _first_misordered_argument(texts):
            yield misordered
    for family in dict.fromkeys(literal.family for literal in only_a + only_b):
        lost = [literal for literal in only_a if literal.family == family]
        added = [literal for literal in only_b if literal.family == family]
        for index, (old, new) in enumerate(zip_longest(lost, added)):
            closes = all(literal.value.startswith("</") for literal in (old, new) if literal)
            if index == 0 or not closes:  # a closing tag is reported with the opening one
                yield _change(old, new)


def _unmatched(text: Text, other: Text, language: Language) -> list[Literal]:
    """Return the literals of a text that the other text lacks."""
    available = Counter(literal.key for literal in literals(other))
    unmatched = []
    for literal in literals(text):
        if available[literal.key]:
            if literal.sort in _COUNTED:
                available[literal.key] -= 1
        elif re.fullmatch(r"%\d", literal.value) and language.writes_percent_first:
            continue
        elif not (literal.sort in _MAY_BE_PLAIN and _occurs(literal.value, other)):
            unmatched.append(literal)
    return unmatched


def _of_sort(text: Text, sort: str) -> list[Literal]:
    return [literal for literal in literals(text) if literal.sort == sort]


def _traded_addresses(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Yield a change where a passage has an address that the other text has in another passage."""
    addresses_a = {address.words[0]: address for address in _of_sort(texts.a, "address")}
    addresses_b = {address.words[0]: address for address in _of_sort(texts.b, "address")}
    for passage in passages:
        in_a = _by_key(addresses_a, passage.a)
        in_b = _by_key(addresses_b, passage.b)
        lost = [address for key, address in in_a.items() if key not in in_b]
        added = [address for key, address in in_b.items() if key not in in_a]
        yield from map(_change, lost, added)


def _by_key(by_position: dict[int, Literal], places: list[int]) -> dict[str, Literal]:
    there = [by_position[place] for place in places if place in by_position]
    return {literal.key: literal for literal in there}


def _first_misordered_argument(texts: ParsedPair) -> Change | None:
    """Return the first change among arguments that have no number, and so are filled in order."""
    in_a, in_b = _of_sort(texts.a, "argument"), _of_sort(texts.b, "argument")
    if any("$" in argument.value for argument in in_a + in_b):
        return None
    for old, new in zip(in_a, in_b, strict=False):
        if old.value != new.value:
            return _change(old, new)
    return None


def is_only_respelt(texts: ParsedPair, change: Change) -> bool:
    """Return whether a change lies within literals that may be spelt so, as `%s` and `%1$s`."""
    is_respelt_in_a = _respelt_words(texts.a, texts.b).issuperset(change.a)
    return is_respelt_in_a and _respelt_words(texts.b, texts.a).issuperset(change.b)


def _respelt_words(text: Text, other: Text) -> set[int]:
    """Return the words of the literals that the other text has only in another spelling."""
    keys = {literal.key for literal in literals(other)}
    values = {literal.value for literal in literals(other)}
    return {
        position
        for literal in literals(text)
        if literal.key in keys and literal.value not in values and not literal.is_form
        for position in literal.words
    }


def unbacked_literals(texts: ParsedPair, claim: Sequence[int]) -> list[Change]:
    """Return the addresses, identifiers and signs of a claim of B that the whole source A lacks.

    The changes number the words from the claim's start, as a finder's do.
    """

    def in_claim(places: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(claim.index(place) for place in places if place in claim)

    unbacked = []
    for literal in literals(texts.b):
        is_checked = literal.sort in ("address", "identifier") and literal.words[0] in claim
        if is_checked and not _is_a_key(texts.b, literal):
            bare = re.sub(r"^(https?://)?(www\.)?|/$", "", literal.value)
            if not (bare in texts.question or _occurs(bare, texts.a, loosely=True)):
                unbacked.append(literal._replace(words=in_claim(literal.words)))
    for sign in unbacked_signs(texts):
        if words := in_claim(sign.b):
            unbacked.append(Literal("sign", sign.quoted[1], words))
    return [_change(None, literal) for literal in unbacked]


def _is_a_key(text: Text, literal: Literal) -> bool:
    """Return whether it names a JSON field. That is a reply's form, which needs no source."""
    end = text.typed.words[literal.words[-1]].end
    return text.typed.string.startswith(('":', "':"), end)


def _occurs(value: str, text: Text, loosely: bool = False) -> bool:
    """Return whether the text has the value as a whole.

    Loosely, it may be in any case, and have the spaces that a tokenizer leaves.
    """
    spelt = " ?".join(map(re.escape, value)) if loosely else re.escape(value)
    pattern = re.compile(
        rf"(?<!{_IN_A_WORD}){spelt}(?!{_IN_A_WORD})", re.IGNORECASE if loosely else re.NOFLAG
    )
    return bool(pattern.search(text.typed.string) or pattern.search(text.string))


def _change(old: Literal | None, new: Literal | None) -> Change:
    """Return the change from a literal of A to one of B. It is critical if there are both."""
    change = Change(
        "verbatim",
        old.words if old else (),
        new.words if new else (),
        least_cost=_LEAST_COST,
        quoted=(old.value if old else "", new.value if new else ""),
    )
    return change._replace(severity=CRITICAL) if old and new else change
