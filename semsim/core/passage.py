"""The stretches of two long texts that answer to each other."""

from collections.abc import Sequence
from typing import NamedTuple


class Passage(NamedTuple):
    """Sentences that say the same thing, as positions of words. One side may be empty."""

    a: list[int]
    b: list[int]
    similarity: float
    context: Sequence[int] = ()
    """Other words of B, which are read before these but not judged."""
    workings: tuple[str, ...] = ()
    """Arithmetic that leads from A and the question to B's numbers. It is read after A."""
    computed: tuple[int, ...] = ()
    """The words of B's numbers that a working or the question gives."""
    role: str = ""
    """What B's words do in their reply, where that is known: `claim`, `framing` and so on."""
    is_doubted: bool = False
    """Whether a cascade is to go straight to its large network."""

    def mirrored(self) -> "Passage":
        """Return it with A and B exchanged, and without the fields that only B can have."""
        return Passage(self.b, self.a, self.similarity)


def by_position(passages: Sequence[Passage]) -> tuple[dict[int, Passage], dict[int, Passage]]:
    """Return, for A and for B, the passage that each word is in."""
    of_a = {position: passage for passage in passages for position in passage.a}
    of_b = {position: passage for passage in passages for position in passage.b}
    return of_a, of_b


def in_reading_order(passages: list[Passage]) -> list[Passage]:
    """Return the passages in A's order. One that only B has follows the one before it in B."""
    placed = []
    last_in_a = -1
    for passage in sorted(passages, key=lambda passage: passage.b[:1]):
        if passage.a and passage.b:
            last_in_a = passage.a[0]
        place = (passage.a[0], -1) if passage.a else (last_in_a, passage.b[0])
        placed.append((place, passage))
    return [passage for _, passage in sorted(placed)]
