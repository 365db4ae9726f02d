"""What a score means, after the instructions that the benchmarks' annotators were given."""

import math

_MEANINGS = {
    (0, 5): (
        "The texts are about different things.",
        "The same topic, but they do not say the same thing.",
        "Not equivalent, but they share some details.",
        "Roughly equivalent, but something important differs or is missing.",
        "Mostly equivalent: only minor details differ.",
        "The texts mean the same thing.",
    ),
}


def meaning(score: float, scale: tuple[float, float]) -> str:
    """The meaning of the nearest whole score, or nothing on a scale of the user's own."""
    steps = _MEANINGS.get(scale)  # type: ignore[arg-type]
    return steps[math.floor(score + 0.5)] if steps else ""
