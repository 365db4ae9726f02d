"""The steps of a numbered list that stand in another order."""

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
_SAME_STEP = 0.5
"""The sentence cosine from which two items are taken for one step, and not for two."""
_NUMBER = re.compile(r"\d+")


class NumberedStep(NamedTuple):
    words: tuple[int, ...]
    parent: tuple[int, ...]
    """The blocks that its list stands under, and the first block of that list."""
    number: tuple[int, ...]
    """Empty after a bullet."""
    commands: bool


def reordered_steps(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Yield each step that moved, with a step that it passed as its focus.

    Bullets may stand in any order, unless they are commands that the other text numbers.
    """
    of_a, of_b = (_steps(text, language) for text, language in texts.sides)
    lists: dict[object, dict[NumberedStep, NumberedStep]] = defaultdict(dict)
    for passage in passages:
        if passage.a and passage.b and passage.similarity >= _SAME_STEP:
            a, b = of_a.get(min(passage.a)), of_b.get(min(passage.b))
            if a and b:
                lists[a.parent, b.parent].setdefault(a, b)
    for partners in lists.values():
        are_commands = 2 * sum(a.commands or b.commands for a, b in partners.items()) >= len(
            partners
        )
        numbered = [all(step.number for step in side) for side in (partners, partners.values())]
        if all(numbered) or (any(numbered) and are_commands):
            yield from _moved(partners)


def _moved(partners: dict[NumberedStep, NumberedStep]) -> Iterator[Change]:
    in_a = sorted(partners)
    in_b = sorted(partners, key=partners.__getitem__)
    blocks = SequenceMatcher(None, in_a, in_b, autojunk=False).get_matching_blocks()
    stayed = [step for first, _, size in blocks for step in in_a[first : first + size]]
    for step in in_a:
        passed = [other for other in stayed if (step < other) != (partners[step] < partners[other])]
        if passed:
            focus = passed[0].words, partners[passed[0]].words
            words = step.words, partners[step].words
            yield Change("relation", *words, focus=focus, least_cost=_LEAST_COST)


def _steps(text: Text, language: Language) -> dict[int, NumberedStep]:
    """Return the items of all lists by the position of their first word."""
    found = {}
    open_lists: dict[object, tuple[int, tuple[int, ...]]] = {}
    for index, block in enumerate(text.blocks):
        if not block.marker:
            continue
        number = tuple(map(int, _NUMBER.findall(block.marker)))
        first, last_number = open_lists.get(block.context, (index, ()))
        if number == (1,) < last_number:  # another list begins
            first = index
        open_lists[block.context] = first, number
        commands = is_a_command(text, block.words, language)
        found[block.words[0]] = NumberedStep(
            tuple(block.words), (*block.context, first), number, commands
        )
    return found
