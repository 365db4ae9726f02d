"""Words, phrases and sentences that one text repeats as a generator does when it is stuck."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text, Word
from semsim.pipeline.parsing.sentences import sentences

_LEAST_COST, _COST_OF_A_WHOLE_TEXT = 1.0, 4.0
_SHORTEST_CLAUSE = 4
"""From this many words, to say it twice is a fault. What is shorter may be doubled for stress."""
_LONGEST_NUMBER = 8
"""A digit may be spelt out this often in a row."""
_STUTTER = re.compile(r"([^\W\d_]{1,12}?)\1{7,}")
_PROSE = ("paragraph", "item", "quotation")


class _Repeat(NamedTuple):
    unit: str
    length: int
    """Of the unit, in words."""
    times: int
    words: tuple[int, ...]

    @property
    def is_long(self) -> bool:
        return self.length >= _SHORTEST_CLAUSE


def repetitions(texts: ParsedPair) -> Iterator[Change]:
    """A repeat is excused by one about as long and as frequent, which may be in other words."""
    found = _repeats(texts.a), _repeats(texts.b)
    for side, text in enumerate((texts.a, texts.b)):
        for own in found[side]:
            is_excused = any(
                2 * other.times > own.times and max(own.length, other.length) <= 3 * shorter
                for other in found[1 - side]
                for shorter in [min(own.length, other.length)]
            )
            if (own.times > 2 or own.is_long) and not is_excused:
                excess = len(own.words) * (1 - 1 / own.times) / len(text.words)
                cost = max(_LEAST_COST, _COST_OF_A_WHOLE_TEXT * excess)
                change = Change("repetition", own.words, (), least_cost=cost, quoted=(own.unit, ""))
                yield change.mirrored() if side else change


def _repeats(text: Text) -> list[_Repeat]:
    positions = (k for block in text.blocks if block.kind in _PROSE for k in block.words)
    words = [word for k in positions if any(map(str.isalnum, (word := text.words[k]).form))]
    found = list(_in_a_row(text, words))
    taken = {position for own in found for position in own.words}
    found += [own for own in _scattered(text) if taken.isdisjoint(own.words)]
    for word in words:
        if word.position not in taken and (stutter := _STUTTER.search(word.lower)):
            found.append(
                _Repeat(stutter[1], 1, len(stutter[0]) // len(stutter[1]), (word.position,))
            )
    return found


def _in_a_row(text: Text, words: list[Word]) -> Iterator[_Repeat]:
    """The shortest unit first. Each stretch that equals itself, shifted by a unit, is a repeat."""
    numbers: dict[str, int] = {}
    codes = np.array([numbers.setdefault(word.lower, len(numbers)) for word in words])
    is_taken = np.zeros(len(words), bool)
    for length in range(1, len(words) // 2 + 1):
        is_same = codes[length:] == codes[:-length]
        if np.count_nonzero(is_same) < length:
            continue
        edges = np.flatnonzero(np.diff(is_same, prepend=False, append=False)).reshape(-1, 2)
        for start, end in edges[edges[:, 1] - edges[:, 0] >= length].tolist():
            times = (end - start) // length + 1
            stop, unit = start + times * length, words[start : start + length]
            is_a_number = all(word.pos == "NUM" or word.form.isdigit() for word in unit)
            if is_taken[start:stop].all() or (is_a_number and times <= _LONGEST_NUMBER):
                continue
            is_taken[start:stop] = True
            run = tuple(range(unit[0].position, words[stop - 1].position + 1))
            yield _Repeat(text.quote(unit[0].position, unit[-1].position), length, times, run)


def _scattered(text: Text) -> Iterator[_Repeat]:
    """Sentences that come back more than once in the same context, with others between."""
    copies = defaultdict(list)
    for own in sentences(text):
        if own.block.kind in _PROSE and len(own.words) > _SHORTEST_CLAUSE and not own.antecedent:
            copies[text.quote(own.words[0], own.words[-1]), own.block.context].append(own.words)
    for (unit, _), runs in copies.items():
        if len(runs) > 2:
            yield _Repeat(unit, len(runs[0]), len(runs), tuple(k for run in runs for k in run))
