"""Puts each change into a sentence."""

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.quantity import DATE, WEEKDAY
from semsim.core.text import Text
from semsim.pipeline.parsing.typesetting import typeset

DATE_OPENING = "The date"
_LONGEST_QUOTE = 120


def describe(pair: ParsedPair, change: Change) -> str:
    a, b = quote(pair.a, change.a), quote(pair.b, change.b)
    named_a, named_b = map(_in_quotes, change.quoted)
    match change.kind:
        case "verbatim":
            a, b = named_a, named_b
            if not all(change.quoted):
                return f"Only A has {a}" if change.a else f"Only B has {b}"
        case "relation" if change.focus and not any(change.quoted):
            passed = quote(pair.a, change.focus[0])
            if change.a < change.focus[0]:
                return f"{a} comes before {passed} in A, but after it in B"
            return f"{a} comes after {passed} in A, but before it in B"
        case "relation" if change.focus:
            return f"{a} stands under {named_a} in A, but under {named_b} in B"
        case "entity" if change.focus:
            return f"{a} is said of {named_a} in A, but of {named_b} in B"
        case "number" | "relation" | "antonym" if all(change.quoted):
            return f"{named_a} became {named_b}"
        case "number" | "entity" if _are_dates(pair, change):
            return f"{DATE_OPENING} {a} became {b}"
        case "omission" if _is_only_a_trace(pair.a) and not _is_only_a_trace(pair.b):
            return "A is only a reasoning trace"
        case "addition" if _is_only_a_trace(pair.b) and not _is_only_a_trace(pair.a):
            return "B is only a reasoning trace"
        case "repetition":
            return f"A keeps repeating {named_a}" if change.a else f"B keeps repeating {named_b}"
        case "untranslated":
            return f"B leaves {b} in {pair.language.title}"
        case "negation":
            text, language = pair.sides["ab".index(change.side)]
            target, cue = (quote(text, run) for run in change.focus)
            plain = text.words[change.focus[1][0]].lemma in language.cues.plain_negators
            sentence = f"{change.side.upper()} negates {target}"
            return sentence if plain or target == cue else f"{sentence} with {cue}"
        case "roles" if not change.focus:
            return f"{a} plays another part in B" + ("" if a.lower() == b.lower() else f", as {b}")
        case "roles":
            first, second = (
                quote(pair.a, _name_at(pair.a, position)) for position in sorted(change.focus[0])
            )
            return f"{first} and {second} have swapped roles"
        case "antonym":
            return f"{a} became its opposite, {b}"
        case "specificity":
            return f"{a} became the more {'general' if change.side == 'a' else 'specific'} {b}"
    if not (change.a and change.b):
        return f"Only A says {a}" if change.a else f"Only B says {b}"
    return f"{a} became {b}"


def _is_only_a_trace(text: Text) -> bool:
    return all(block.kind == "trace" for block in text.blocks)


def _are_dates(pair: ParsedPair, change: Change) -> bool:
    """Return whether each side names a day or a month, and nothing else."""
    for (text, language), run in zip(pair.sides, (change.a, change.b), strict=True):
        dates = (found for found in language.quantities(text) if found.unit in (DATE, WEEKDAY))
        in_dates = {word.position for date in dates for word in date.phrase}
        named = [word for k in run if language.is_content(word := text.words[k])]
        if not named or not all(
            word.position in in_dates or language.name_class(text, word) == "time" for word in named
        ):
            return False
    return True


def _name_at(text: Text, position: int) -> tuple[int, ...]:
    """A word with the rest of its name, as in New York."""
    first = position
    while first and text.words[first - 1].pos == text.words[position].pos == "PROPN":
        first -= 1
    return tuple(range(first, position + 1))


def quote(text: Text, positions: tuple[int, ...]) -> str:
    if not positions:
        return _in_quotes("")
    return _in_quotes(typeset(text.typed).plain_quote(positions[0], positions[-1]))


def _in_quotes(string: str) -> str:
    quoted = " ".join(string.split())
    return f"“{quoted if len(quoted) <= _LONGEST_QUOTE else quoted[:_LONGEST_QUOTE] + '…'}”"
