"""A training pair for the one-way reader: A is the source, and B is to be backed by it."""

from collections.abc import Sequence

from semsim.networks.reader_input import SUPPORT, Token
from training.reader.example import UNKNOWN, Example, Side

BACKED = "entailment"
CONTRADICTED = "contradiction"
ABSENT = "neutral"
UNBACKED = ""
"""Contradicted or absent: the data does not say which."""


def claim(source: Side, claimed: Side, verdict: str, trust: float = 1.0) -> Example:
    """Where no word is marked, any word that the source lacks may be the fault."""
    if verdict == BACKED:
        for side in (source, claimed):
            side.changed, side.kinds = [0] * len(side.tokens), {}
    elif 1 not in source.changed + claimed.changed and UNKNOWN not in claimed.changed:
        claimed.changed = [0 if form in source.forms else UNKNOWN for form in claimed.forms]
    return Example(
        source, claimed, verdict != BACKED, inferences=(verdict, ""), trust=trust, task=SUPPORT
    )


def joined(sides: Sequence[Side]) -> Side:
    whole = Side([], [], [], [])
    for side in sides:
        whole.kinds |= {len(whole.tokens) + k: kind for k, kind in side.kinds.items()}
        whole.tokens += side.tokens
        whole.is_content += side.is_content
        whole.changed += side.changed
    return whole


def followed_by(side: Side, tokens: Sequence[Token]) -> Side:
    """Return the side with further words, none of which is a fault."""
    return joined([side, Side(list(tokens), [], [False] * len(tokens), [0] * len(tokens))])


def marked(side: Side, kind: str = "") -> Side:
    """With its content words, or else all its words, as the fault."""
    content = [k for k, is_content in enumerate(side.is_content) if is_content]
    side.changed = [UNKNOWN] * len(side.tokens)
    side.mark(content or list(range(len(side.tokens))), kind)
    return side
