"""Puts each change into a sentence."""

from semsim.core.difference import Change
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.structure.typesetting import typeset

_LONGEST_QUOTE = 120


def describe(pair: TextPair, change: Change) -> str:
    a, b = quote(pair.a, change.a), quote(pair.b, change.b)
    named_a, named_b = map(_in_quotes, change.quoted)
    match change.kind:
        case "verbatim":
            a, b = named_a, named_b
            if not all(change.quoted):
                return f"Only A has {a}" if change.a else f"Only B has {b}"
        case "relation" if all(change.quoted):
            return f"{a} stands under {named_a} in A, but under {named_b} in B"
        case "entity" if all(change.quoted):
            return f"{a} is said of {named_a} in A, but of {named_b} in B"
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


def _name_at(text: Text, position: int) -> tuple[int, ...]:
    """A word with the rest of its name, as in New York."""
    first = position
    while first and text.words[first - 1].pos == text.words[position].pos == "PROPN":
        first -= 1
    return tuple(range(first, position + 1))


def quote(text: Text, positions: tuple[int, ...]) -> str:
    return _in_quotes(typeset(text.typed).quote(positions[0], positions[-1]) if positions else "")


def _in_quotes(string: str) -> str:
    quoted = " ".join(string.split())
    return f"“{quoted if len(quoted) <= _LONGEST_QUOTE else quoted[:_LONGEST_QUOTE] + '…'}”"
