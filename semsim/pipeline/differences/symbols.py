"""Checks signs that a network hardly reads: operators, ticks, stars, ± and a loss's brackets.

Each is known by its place, such as its two operands or its label. Two texts differ where they
have other signs in the same place.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from semsim.core.block import Block
from semsim.core.difference import CRITICAL, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.lang.common.marks import CROSSES, EMPTY_STARS, FILLED_STARS, TICKS
from semsim.lang.common.tidying import EMPHASIS
from semsim.pipeline.parsing.form import TAG
from semsim.runtime.caching import remembered

_LEAST_COST = 2.5
"""The points that a passage loses for another sign."""
_NEAR = 80
"""The characters on each side of a sign in which its place is sought."""
_WORDS_OF_A_LABEL = 3
"""How many of a label's last words identify it."""

_SPELLINGS = {
    "×": "*",
    "x": "*",
    "·": "*",
    "÷": "/",
    "−": "-",
    "**": "^",
    "==": "=",
    "≠": "!=",
    "<>": "!=",
    "≤": "<=",
    "≥": ">=",
}
"""The one spelling by which each operator is compared."""
_OPERATION = re.compile(
    r"(?<![\w.])(?P<left>\w+(?:[.,]\d+)*)[%)\]]* ?"
    r"(?P<operator>\*\*|[<>!=]=|<>|&&|\|\||[-+*/^<>=×·÷−≤≥≠]|(?<= )[%x](?= [\d$£€]))"
    r"(?= ?[(\[$£€]*(?P<right>\w+(?:[.,]\d+)*))"
)
"""Matches an operand and its operator, and looks ahead to the next operand."""
_ALSO_IN_PROSE = frozenset("-−/+=·")
"""The operators that may only join two words."""
_ORDERED = frozenset({"-", "/", "^", "%", "<", ">", "<=", ">="})
"""The operators whose operands cannot be exchanged."""
_IS_A_FORMULA = re.compile(r"[=<>≤≥≠*×÷^]|\w [-+/] \w+ [-+/] \w")

_TICK = re.compile(rf"(?:(?P<yes>[{TICKS}👍]|\[[xX]\])|[{CROSSES}☐👎]|\[ \])\ufe0f?")
_STARS = re.compile(rf"(?:[{FILLED_STARS}{EMPTY_STARS}]\ufe0f? ?)+(?<! )")
_AMOUNT = re.compile(
    r"(?:(?<!\w)(?:(?P<plus_or_minus>±|\+ ?/ ?[-−]|\+[-−])|\+) ?|(?<![\w.,$£€(−-]))"
    r"(?P<sign>[-−]?[$£€]?\(?[$£€]?)(?P<figures>\d+(?:[.,]\d+)*)"
    r"(?: ?(?:%|[kKmM]\b|bn\b))?(?P<closing>\)?)"
)
"""Matches a number with its sign, its currency and the brackets around it."""
_END_OF_A_LABEL = re.compile(
    rf"[{TICKS}{CROSSES}{FILLED_STARS}{EMPTY_STARS}☐👍👎\n|;]|\[[ xX]\]|[,.] "
)
_WORD = re.compile(r"[^\W_]+")


class Sign(NamedTuple):
    """A sign in a text, with where it stands and what it says there."""

    place: tuple[str, ...]
    """Its sort, and the words that tell where it stands."""
    value: str
    kind: str
    """The kind of difference that another value makes."""
    span: tuple[int, int]
    """What to quote, as offsets into the text as typed."""
    may_be_style: bool = False
    """Whether it may only join two words, as in `A/B` and `A-B`."""


def changed_signs(texts: ParsedPair) -> Iterator[Change]:
    """Yield a change for each place at which the two texts have different signs."""
    of_a, of_b = signs(texts.a), signs(texts.b)
    for place, in_a in of_a.items():
        in_b = of_b.get(place, [])
        for old, new in zip(_unshared(in_a, in_b), _unshared(in_b, in_a), strict=False):
            if _are_in_conflict(old, new):
                yield _change(texts, old, new)


def unbacked_signs(texts: ParsedPair) -> Iterator[Change]:
    """Yield those signs of B that A has only with another value."""
    source = signs(texts.a)
    for place, claimed in signs(texts.b).items():
        for sign in claimed:
            given = source.get(place, [])
            if given and all(_are_in_conflict(other, sign) for other in given):
                yield _change(texts, given[0], sign)


def _unshared(in_one: list[Sign], in_other: list[Sign]) -> list[Sign]:
    """Return the first text's signs in a place whose values the other does not have there."""
    other_values = {sign.value for sign in in_other}
    return [sign for sign in in_one if sign.value not in other_values]


def _are_in_conflict(a: Sign, b: Sign) -> bool:
    return a.value != b.value and not (a.may_be_style and b.may_be_style)


def _change(texts: ParsedPair, a: Sign, b: Sign) -> Change:
    quoted = texts.a.typed.string[slice(*a.span)], texts.b.typed.string[slice(*b.span)]
    words = words_within(texts.a, a.span), words_within(texts.b, b.span)
    return Change(a.kind, *words, severity=CRITICAL, least_cost=_LEAST_COST, quoted=quoted)


def words_within(text: Text, span: tuple[int, int]) -> tuple[int, ...]:
    """Return the positions of the words that overlap a stretch of the text as typed."""
    words = text.typed.words
    first = bisect_right(words, span[0], key=lambda word: word.end)
    return tuple(range(first, bisect_left(words, span[1], key=lambda word: word.start)))


@remembered
def signs(text: Text) -> dict[tuple[str, ...], list[Sign]]:
    """Return the signs of a text by their places. Those of code are compared verbatim."""
    by_place = defaultdict(list)
    for block in text.blocks:
        if block.kind in ("code", "trace"):
            continue
        offset = text.typed.words[block.words[0]].start
        string = _without_markup(_as_typed(text, block))
        headers = block.context[-2:] if block.kind == "cell" else ()
        labels = sorted(_label(_as_typed(text, text.blocks[header])) for header in headers)
        for sign in (*_operators(string), *_ticks(string), *_stars(string), *_amounts(string)):
            span = offset + sign.span[0], offset + sign.span[1]
            if words_within(text, span):
                by_place[(*sign.place, *labels)].append(sign._replace(span=span))
    return dict(by_place)


def _as_typed(text: Text, block: Block) -> str:
    words = text.typed.words
    return text.typed.string[words[block.words[0]].start : words[block.words[-1]].end]


def _without_markup(string: str) -> str:
    """Return the string with spaces in the place of tags and the marks of emphasis."""
    string = TAG.sub(lambda tag: " " * len(tag[0]), string)
    return EMPHASIS.sub(lambda match: match[2].center(len(match[0])), string)


def _operators(string: str) -> Iterator[Sign]:
    """Yield each operator, with its two operands as its place.

    The operands are put in alphabetical order, so that `a > b` is `b < a` and not `b > a`.
    """
    is_a_formula = bool(_IS_A_FORMULA.search(string))
    for match in _OPERATION.finditer(string):
        left, right = match["left"].lower(), match["right"].lower()
        value = _SPELLINGS.get(match["operator"], match["operator"])
        is_lopsided = (" " in match[0]) != (string[match.end()] == " ")
        if is_lopsided and value in ("-", "*", "^"):  # as in `it was -4`, and `free* for now`
            continue
        is_spaced_sum = " " in match[0] and (left + right).isdigit() and value != "="
        is_prose = match["operator"] in _ALSO_IN_PROSE and not (is_a_formula or is_spaced_sum)
        if value in _ORDERED and left > right and not is_prose:
            turned = value.translate(str.maketrans("<>", "><"))
            value = turned if turned != value else f"{value} turned"
        place = "operator", *sorted((left, right))
        yield Sign(place, value, "relation", (match.start(), match.end("right")), is_prose)


def _ticks(string: str) -> Iterator[Sign]:
    marks_lead = bool(_TICK.match(string.lstrip()))
    for match in _TICK.finditer(string):
        label, span = _labelled(string, match, marks_lead)
        yield Sign(("tick", label), "yes" if match["yes"] else "no", "antonym", span)


def _stars(string: str) -> Iterator[Sign]:
    marks_lead = bool(_STARS.match(string.lstrip()))
    for match in _STARS.finditer(string):
        label, _ = _labelled(string, match, marks_lead)
        count = sum(star in FILLED_STARS for star in match[0])
        yield Sign(("stars", label), str(count), "number", match.span())


def _amounts(string: str) -> Iterator[Sign]:
    """Yield each amount as positive, as a tolerance, or in an accountant's brackets as negative."""
    for match in _AMOUNT.finditer(string):
        before = string[max(match.start() - _NEAR, 0) : match.start()]
        if "(" in match["sign"] and match["closing"]:
            if not _is_a_loss(match, before):
                continue
            value, end = "-", match.end()
        elif match["sign"].strip("$£€"):
            continue  # a minus is the finder's to read
        else:
            value = "±" if match["plus_or_minus"] else "+"
            end = match.start("closing")
        # With the mark before it, so that `the fee, $5,` is not in the place of `the fee ($5)`.
        label = _label(_END_OF_A_LABEL.split(before)[-1]) + before.rstrip()[-1:].strip(":= *")
        yield Sign(("amount", match["figures"], label), value, "number", (match.start(), end))


def _is_a_loss(amount: re.Match[str], before: str) -> bool:
    """Return whether a bracketed amount is a value, and no aside or number of an item."""
    if not before.strip():
        return amount.end() == len(amount.string)
    is_a_sum = amount["sign"] != "(" or not amount["figures"].isdigit()
    return is_a_sum or before.rstrip(" *").endswith((":", "="))


def _labelled(string: str, mark: re.Match[str], marks_lead: bool) -> tuple[str, tuple[int, int]]:
    """Return a mark's label, and the stretch that holds both.

    `marks_lead` tells whether the block puts its marks before their labels, and not after them.
    """
    if marks_lead:
        after = _END_OF_A_LABEL.split(string[mark.end() : mark.end() + _NEAR])[0].rstrip()
        return _label(after), (mark.start(), mark.end() + len(after))
    before = string[max(mark.start() - _NEAR, 0) : mark.start()]
    before = _END_OF_A_LABEL.split(before)[-1].lstrip()
    return _label(before), (mark.start() - len(before), mark.end())


def _label(string: str) -> str:
    return " ".join(_WORD.findall(string.lower())[-_WORDS_OF_A_LABEL:])
