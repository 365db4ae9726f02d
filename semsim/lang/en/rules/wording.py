"""Puts each finding into a sentence."""

from dataclasses import dataclass

from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.lang.en.rules.correspondence import Finding
from semsim.lang.en.rules.detection import findings

ALTERATIONS = ("negation", "number", "entity", "roles", "antonym")
KINDS = (*ALTERATIONS, "replacement", "omission", "addition")

_LONGEST_QUOTE = 120


@dataclass(frozen=True)
class Difference:
    kind: str
    a: list[int]
    b: list[int]
    text: str


def differences(pair: Pair) -> list[Difference]:
    """The gravest kinds first."""
    ordered = sorted(findings(pair), key=lambda f: (KINDS.index(f.kind), f.a, f.b))
    return [Difference(f.kind, list(f.a), list(f.b), _sentence(pair, f)) for f in ordered]


def _sentence(pair: Pair, finding: Finding) -> str:
    a, b = _quote(pair.a, finding.a), _quote(pair.b, finding.b)
    match finding.kind:
        case "negation":
            text = getattr(pair, finding.side)
            target, cue = (_quote(text, run) for run in finding.focus)
            plain = text.words[finding.focus[1][0]].lemma == "not" or target == cue
            return f"{finding.side.upper()} negates {target}" + f" with {cue}" * (not plain)
        case "roles":
            first, second = (_quote(pair.a, (position,)) for position in sorted(finding.focus[0]))
            return f"{first} and {second} have swapped roles"
        case "antonym":
            return f"{a} became its opposite, {b}"
        case "omission":
            return f"Only A says {a}"
        case "addition":
            return f"Only B says {b}"
    return f"{a} became {b}"


def _quote(text: Text, positions: tuple[int, ...]) -> str:
    quoted = " ".join(text.quote(positions[0], positions[-1]).split()) if positions else ""
    return f"“{quoted if len(quoted) <= _LONGEST_QUOTE else quoted[:_LONGEST_QUOTE] + '…'}”"
