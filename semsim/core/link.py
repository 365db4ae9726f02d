"""A link between a word of A and a word of B."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

LinkKind = Literal["one-to-one", "one-to-many"]
ONE_TO_ONE: LinkKind = "one-to-one"
ONE_TO_MANY: LinkKind = "one-to-many"

Constraints = Mapping[tuple[int, int], bool]
"""Links by the positions of their words: true if forced, false if forbidden."""


class Link(NamedTuple):
    """The positions of two linked words, and the weight between them."""

    a: int
    b: int
    weight: float
    kind: LinkKind = ONE_TO_ONE


def mirror(links: Sequence[Link]) -> list[Link]:
    """Return the links with A and B exchanged."""
    return [Link(link.b, link.a, link.weight, link.kind) for link in links]
