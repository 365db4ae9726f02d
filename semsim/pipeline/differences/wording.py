"""Puts each change into a sentence."""

import re

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.quantity import DATE, WEEKDAY
from semsim.core.text import Text
from semsim.pipeline.parsing.typesetting import typeset

DATE_OPENING = "The date"
"""How the sentence for a changed date begins."""
_LONGEST_QUOTE = 120
"""The characters after which a quotation is cut off."""
_UNIT_WITH_A_STOP = re.compile(r"\d\s?[^\s\d.]+\.$")


def describe(pair: ParsedPair, change: Change) -> str:
    """Return the sentence that tells a change."""
    a, b = quote(pair.a, change.a), quote(pair.b, change.b)
    named_a, named_b = map(_in_quotes, change.quoted)
    match change.kind:
        case "verbatim" if not all(change.quoted):
            return f"Only A has {named_a}" if change.a else f"Only B has {named_b}"
        case "relation" if change.focus and not any(change.quoted):
            return _describe_a_moved_step(pair, change)
        case "relation" if change.focus:
            return f"{a} stands under {named_a} in A, but under {named_b} in B"
        case "entity" if change.focus:
            return f"{a} is said of {named_a} in A, but of {named_b} in B"
        case "verbatim" | "number" | "relation" | "antonym" if all(change.quoted):
            return f"{named_a} became {named_b}"
        case "number" | "entity" if _are_dates(pair, change):
            return f"{DATE_OPENING} {a} became {b}"
        case "omission" if pair.a.is_only_a_trace and not pair.b.is_only_a_trace:
            return "A is only a reasoning trace"
        case "addition" if pair.b.is_only_a_trace and not pair.a.is_only_a_trace:
            return "B is only a reasoning trace"
        case "repetition":
            return f"A keeps repeating {named_a}" if change.a else f"B keeps repeating {named_b}"
        case "untranslated":
            return f"B leaves {b} in {pair.language.title}"
        case "negation":
            return _describe_a_negation(pair, change)
        case "roles" if change.focus:
            return _describe_a_swap(pair.a, change)
        case "roles" if a.lower() == b.lower():
            return f"{a} plays another part in B"
        case "roles":
            return f"{a} plays another part in B, as {b}"
        case "antonym":
            return f"{a} became its opposite, {b}"
        case "specificity":
            return f"{a} became the more {'general' if change.side == 'a' else 'specific'} {b}"
    if change.a and change.b:
        return f"{a} became {b}"
    return f"Only A says {a}" if change.a else f"Only B says {b}"


def _describe_a_moved_step(pair: ParsedPair, change: Change) -> str:
    step = quote(pair.a, change.a)
    passed = quote(pair.a, change.focus[0])
    if change.a < change.focus[0]:
        return f"{step} comes before {passed} in A, but after it in B"
    return f"{step} comes after {passed} in A, but before it in B"


def _describe_a_negation(pair: ParsedPair, change: Change) -> str:
    """Return what is negated, and with which word if that is no plain negator."""
    text, language = pair.sides["ab".index(change.side)]
    target, cues = change.focus
    negated, negator = quote(text, target), quote(text, cues)
    if not text.has_parse:  # what it negates is then only a guess
        return f"Only {change.side.upper()} has the negation {negator}"
    sentence = f"{change.side.upper()} negates {negated}"
    if text.words[cues[0]].lemma in language.cues.plain_negators or negated == negator:
        return sentence
    return f"{sentence} with {negator}"


def _describe_a_swap(text: Text, change: Change) -> str:
    first, second = (quote(text, _name_at(text, position)) for position in sorted(change.focus[0]))
    return f"{first} and {second} have swapped roles"


def _are_dates(pair: ParsedPair, change: Change) -> bool:
    """Return whether each side names a day or a month, and nothing else."""
    for (text, language), places in zip(pair.sides, (change.a, change.b), strict=True):
        in_dates = {
            word.position
            for quantity in language.quantities(text)
            if quantity.unit in (DATE, WEEKDAY)
            for word in quantity.phrase
        }
        words = [text.words[place] for place in places]
        content = list(filter(language.is_content, words))
        outside_dates = [word for word in content if word.position not in in_dates]
        if not content or any(language.name_class(text, word) != "time" for word in outside_dates):
            return False
    return True


def _name_at(text: Text, position: int) -> tuple[int, ...]:
    """Return the positions of a word and of the name that it ends, as in New York."""
    first = position
    while first and text.words[first - 1].pos == text.words[position].pos == "PROPN":
        first -= 1
    return tuple(range(first, position + 1))


def quote(text: Text, positions: tuple[int, ...]) -> str:
    """Return the words from the first position to the last as typed, in quotation marks."""
    if not positions:
        return _in_quotes("")
    quoted = typeset(text.typed).plain_quote(positions[0], positions[-1])
    if _is_a_unit_with_the_full_stop(text.typed, positions[-1]):
        quoted = quoted.removesuffix(".")
    return _in_quotes(quoted)


def _is_a_unit_with_the_full_stop(text: Text, position: int) -> bool:
    """Return whether the tokenizer has left a sentence's full stop on a unit, as in `5 mW.`"""
    word = text.words[position]
    if word.form == "." or not word.form.endswith("."):
        return False
    following = text.words[position + 1 : position + 2]
    if following and following[0].form[0].islower():  # it is an abbreviation's stop
        return False
    return bool(_UNIT_WITH_A_STOP.search(text.string, 0, word.end))


def _in_quotes(string: str) -> str:
    quoted = " ".join(string.split())
    if len(quoted) > _LONGEST_QUOTE:
        quoted = quoted[:_LONGEST_QUOTE] + "…"
    return f"“{quoted}”"
