"""The structure of a text: its blocks, and the form that is left out of their words."""

from typing import NamedTuple


class Block(NamedTuple):
    """A stretch of a text's words that is laid out as one, such as a paragraph or a cell."""

    kind: str
    """`paragraph`, `heading`, `item`, `cell`, `field`, `code`, `quotation` or `trace`."""
    words: range
    context: tuple[int, ...] = ()
    """The numbers of the blocks that it is read under: a heading, a lead-in, a row and a column."""
    depth: int = 0
    """How many lists it is in."""
    marker: str = ""
    """Its bullet or number, as typed."""
    label: str = ""
    """The name of the source passage that it is in, such as `2` after `[2]` or `Passage 2:`."""


class Mark(NamedTuple):
    """Something inside a block that is markup rather than words, such as a citation."""

    kind: str
    """`citation`, `link`, `tag`, `accelerator` or `noise`."""
    start: int
    end: int
    """Offsets into the text as typed."""
    value: str
    """What is cited, a link's target, or the mark itself."""
    position: int = 0
    """The word that it follows or touches."""
