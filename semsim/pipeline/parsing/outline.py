"""Works out what each block stands under: its headings, its lead-in and its parent item."""

import re
from collections.abc import Sequence

from semsim.core.scripts import word_count
from semsim.pipeline.parsing.punctuation import BULLETS, ENDS_A_THOUGHT
from semsim.pipeline.parsing.segment import UNMARKED_LEVEL, Segment

_LETTERED = re.compile(r"\(?([a-zA-Z]|[ivxIVX]+)[.)]")
_INTRODUCES = re.compile(r":[*_]*$")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]+\1:?")
_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_LONGEST_TITLE = 8
"""In words, for a title that is not marked as a heading. Chosen, not fitted."""


def place_in_outline(segments: Sequence[Segment]) -> None:
    """Give each segment its context, its depth and the label of its passage."""
    headings: list[Segment] = []
    above: list[Segment] = []  # the lead-in, then the items that are still open
    label = ""
    for number, segment in enumerate(segments):
        if segment.label:  # a new passage of a source stands under nothing
            label = segment.label
            headings = []
            above = []
        segment.label = label

        is_last = number == len(segments) - 1
        if segment.kind == "heading" or (
            not is_last and _is_a_title(segment, segments[number + 1])
        ):
            _make_heading(segment, headings)
            headings = [*segment.context, segment]
            above = []
            continue

        segment.depth = _depth_of_sub_clause(segment, above)
        if above:
            above = _still_above(segment, segments[number - 1], above)
        segment.context = [*headings, *above, *segment.context]
        if segment.marker or _INTRODUCES.search(segment.text.string):
            above = [*above, segment] if segment.depth else [segment]


def _is_a_title(segment: Segment, following: Segment) -> bool:
    """Return whether it is a bold line, or a short one with no stop above a list or a sentence."""
    string = segment.text.string
    if segment.kind != "paragraph" or not string or word_count(string) > _LONGEST_TITLE:
        return False
    if _BOLD_LINE.fullmatch(string):
        return True
    if ENDS_A_THOUGHT.search(string) or ": " in string or string[-1] == "," or string[0] == "(":
        return False
    return bool(following.depth or ENDS_A_THOUGHT.search(following.text.string))


def _make_heading(segment: Segment, open_headings: Sequence[Segment]) -> None:
    segment.kind = "heading"
    segment.is_one_sentence = True
    segment.level = segment.level or UNMARKED_LEVEL
    segment.context = [heading for heading in open_headings if heading.level < segment.level]


def _still_above(segment: Segment, previous: Segment, above: list[Segment]) -> list[Segment]:
    """Return those of the lead-in and the open items that a segment stands under."""
    if segment.depth or segment.kind in ("cell", "code", "quotation"):
        # An item closes the one before it, but a further paragraph of an item stands under it.
        deepest = segment.depth - 1 if segment.marker else segment.depth
        return [parent for parent in above if parent.depth <= max(deepest, 0)]
    if _is_introduced(segment, previous, lead_in=above[-1]):
        return above
    return []


def _is_introduced(segment: Segment, previous: Segment, lead_in: Segment) -> bool:
    """Return whether a paragraph follows a lead-in at once, or with no blank line since."""
    if lead_in.depth:
        return False
    between = segment.text.typed[previous.text.origins[-1] : segment.text.origins[0]]
    return previous is lead_in or len(_LINE_BREAK.findall(between)) <= 1


def _depth_of_sub_clause(segment: Segment, above: list[Segment]) -> int:
    """Return a segment's depth, whether or not it is indented.

    `(a)` belongs under the numbered clause before it, and `(i)` under that. So do bullets, if that
    clause introduces them.
    """
    if segment.marker in BULLETS:
        clauses = [parent for parent in above if parent.marker and parent.marker not in BULLETS]
        if clauses and _INTRODUCES.search(clauses[-1].text.string):
            return max(segment.depth, clauses[-1].depth + 1)
    if not _LETTERED.fullmatch(segment.marker):
        return segment.depth
    for earlier in reversed(above):
        if _are_siblings(earlier.marker, segment.marker):
            return earlier.depth
    if above and any(character.isalnum() for character in above[-1].marker):
        return max(segment.depth, above[-1].depth + 1)
    return segment.depth


def _are_siblings(earlier_marker: str, later_marker: str) -> bool:
    """Return whether two markers belong to one list, as `(h)` and `(i)` or `(i)` and `(ii)` do."""
    earlier_match = _LETTERED.fullmatch(earlier_marker)
    later_match = _LETTERED.fullmatch(later_marker)
    if not (earlier_match and later_match):
        return False
    earlier, later = earlier_match[1], later_match[1]
    if earlier.islower() != later.islower():
        return False
    is_next_letter = len(earlier) == len(later) == 1 and ord(later) == ord(earlier) + 1
    return is_next_letter or _is_roman(earlier) == _is_roman(later)


def _is_roman(letters: str) -> bool:
    return set(letters.lower()) <= set("ivx")
