"""A training pair for the one-way reader: A is the source, and B is to be backed by it."""

from collections.abc import Sequence

from semsim.networks.reader_input import SUPPORT, Token
from training.reader.example import UNKNOWN, Example, LabelledSide

# The verdicts, under the names that the network's inference head has for them:
BACKED = "entailment"
CONTRADICTED = "contradiction"
ABSENT = "neutral"
UNBACKED = ""
"""Contradicted or absent: the data does not say which."""


def claim(source: LabelledSide, claimed: LabelledSide, verdict: str, trust: float = 1.0) -> Example:
    """Return an example of a claim against its source. The sides' labels are changed in place.

    Where no word of a faulty claim is marked, any word that the source lacks may be the fault.
    """
    if verdict == BACKED:
        source.label_all(0)
        claimed.label_all(0)
    elif 1 not in source.changed + claimed.changed and UNKNOWN not in claimed.changed:
        claimed.doubt_words_not_in(source)
    return Example(
        source, claimed, verdict != BACKED, inferences=(verdict, ""), trust=trust, task=SUPPORT
    )


def joined(sides: Sequence[LabelledSide]) -> LabelledSide:
    """Return the sides as one text, with their labels but without their words' offsets."""
    whole = LabelledSide([], [], [], [])
    for side in sides:
        offset = len(whole.tokens)
        whole.kinds |= {offset + position: kind for position, kind in side.kinds.items()}
        whole.tokens += side.tokens
        whole.is_content += side.is_content
        whole.changed += side.changed
    return whole


def followed_by(side: LabelledSide, tokens: Sequence[Token]) -> LabelledSide:
    """Return the side with further words, none of which is a fault."""
    return joined([side, LabelledSide(list(tokens), [], [False] * len(tokens), [0] * len(tokens))])


def marked(side: LabelledSide, kind: str = "") -> LabelledSide:
    """Mark the side's content words, or else all its words, as the fault, and return the side."""
    side.changed = [UNKNOWN] * len(side.tokens)
    side.mark(side.content or range(len(side.tokens)), kind)
    return side
