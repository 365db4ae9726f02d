"""Finds the steps of a numbered list that stand in another order."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.passage import Passage
from semsim.core.text import Text
from semsim.pipeline.differences.statements import is_a_command

_LEAST_COST = 2.5
"""The points that a step out of order costs."""
_SAME_STEP = 0.5
"""The sentence cosine from which two items are taken for one step, and not for two."""
_NUMBER = re.compile(r"\d+")


class _ListItem(NamedTuple):
    """An item of a numbered or bulleted list. Items sort in reading order."""

    words: tuple[int, ...]
    list_key: tuple[int, ...]
    """The blocks that its list stands under, and the first block of that list."""
    is_numbered: bool
    is_a_command: bool


_Partners = dict[_ListItem, _ListItem]
"""The items of one list in A, each with the same item in one list of B."""


def reordered_steps(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Yield each step that moved, with a step that it passed as its focus."""
    items_a, items_b = (_list_items(text, language) for text, language in texts.sides)
    lists: dict[object, _Partners] = defaultdict(dict)
    for passage in passages:
        if passage.a and passage.b and passage.similarity >= _SAME_STEP:
            in_a = items_a.get(min(passage.a))
            in_b = items_b.get(min(passage.b))
            if in_a and in_b:
                lists[in_a.list_key, in_b.list_key].setdefault(in_a, in_b)
    for partners in lists.values():
        if _is_ordered(partners):
            yield from _moved(partners)


def _is_ordered(partners: _Partners) -> bool:
    """Return whether both texts number the list, or one does and at least half of it commands."""
    is_numbered_in_a = all(step.is_numbered for step in partners)
    is_numbered_in_b = all(step.is_numbered for step in partners.values())
    if is_numbered_in_a == is_numbered_in_b:
        return is_numbered_in_a
    commands = sum(in_a.is_a_command or in_b.is_a_command for in_a, in_b in partners.items())
    return 2 * commands >= len(partners)


def _moved(partners: _Partners) -> Iterator[Change]:
    order_a = sorted(partners)
    order_b = sorted(partners, key=partners.__getitem__)
    matches = SequenceMatcher(None, order_a, order_b, autojunk=False).get_matching_blocks()
    stayed = [step for first, _, size in matches for step in order_a[first : first + size]]
    for step in order_a:
        passed = [other for other in stayed if (step < other) != (partners[step] < partners[other])]
        if passed:
            focus = passed[0].words, partners[passed[0]].words
            yield Change(
                "relation", step.words, partners[step].words, focus=focus, least_cost=_LEAST_COST
            )


def _list_items(text: Text, language: Language) -> dict[int, _ListItem]:
    """Return the items of all lists by the position of their first word."""
    by_first_word = {}
    open_lists: dict[object, tuple[int, tuple[int, ...]]] = {}
    for index, block in enumerate(text.blocks):
        if not block.marker:
            continue
        number = tuple(map(int, _NUMBER.findall(block.marker)))
        first_block, last_number = open_lists.get(block.context, (index, ()))
        if number == (1,) and last_number > number:  # another list begins
            first_block = index
        open_lists[block.context] = first_block, number
        by_first_word[block.words[0]] = _ListItem(
            words=tuple(block.words),
            list_key=(*block.context, first_block),
            is_numbered=bool(number),
            is_a_command=is_a_command(text, block.words, language),
        )
    return by_first_word
