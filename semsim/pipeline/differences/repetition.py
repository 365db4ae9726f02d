"""Finds words, phrases and sentences that one text repeats as a generator does when it is stuck."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text, Word
from semsim.pipeline.parsing.sentences import sentences

_LEAST_COST = 1.0
"""The points that any repetition costs."""
_COST_OF_A_WHOLE_TEXT = 4.0
"""The points lost if all of a text were needless copies."""
_SHORTEST_CLAUSE = 4
"""From this many words, to say it twice is a fault. What is shorter may be doubled for stress."""
_LONGEST_NUMBER = 8
"""A digit may be spelt out this often in a row."""
_STUTTER = re.compile(r"([^\W\d_]{1,12}?)\1{7,}")
"""Matches the same letters eight times or more within a word."""
_PROSE = ("paragraph", "item", "quotation")
"""The kinds of block that are searched. Tables and code repeat themselves by nature."""


class _Repeat(NamedTuple):
    unit: str
    """What is repeated."""
    length: int
    """The number of words in the unit."""
    times: int
    words: tuple[int, ...]

    @property
    def is_a_fault(self) -> bool:
        return self.times > 2 or self.length >= _SHORTEST_CLAUSE

    def is_excused_by(self, other: "_Repeat") -> bool:
        """Return whether the other is about as long and as frequent. It may be in other words."""
        shorter, longer = sorted((self.length, other.length))
        return 2 * other.times > self.times and longer <= 3 * shorter


def repetitions(texts: ParsedPair) -> Iterator[Change]:
    """Yield the repeats of each text that the other has nothing like."""
    of_a, of_b = _repeats(texts.a), _repeats(texts.b)
    yield from _unexcused(texts.a, of_a, of_b)
    yield from map(Change.mirrored, _unexcused(texts.b, of_b, of_a))


def _unexcused(text: Text, repeats: list[_Repeat], excuses: list[_Repeat]) -> Iterator[Change]:
    """Yield the changes for a text's faulty repeats, as if that text were A."""
    for repeat in repeats:
        if repeat.is_a_fault and not any(map(repeat.is_excused_by, excuses)):
            needless_share = len(repeat.words) * (1 - 1 / repeat.times) / len(text.words)
            cost = max(_LEAST_COST, _COST_OF_A_WHOLE_TEXT * needless_share)
            yield Change("repetition", repeat.words, (), least_cost=cost, quoted=(repeat.unit, ""))


def _repeats(text: Text) -> list[_Repeat]:
    blocks = [block for block in text.blocks if block.kind in _PROSE]
    prose = [text.words[position] for block in blocks for position in block.words]
    words = [word for word in prose if any(map(str.isalnum, word.form))]
    repeats = list(_in_a_row(text, words))
    taken = {position for repeat in repeats for position in repeat.words}
    repeats += [repeat for repeat in _scattered(text) if taken.isdisjoint(repeat.words)]
    for word in words:
        stutter = _STUTTER.search(word.lower)
        if stutter and word.position not in taken:
            letters = stutter[1]
            repeats.append(_Repeat(letters, 1, len(stutter[0]) // len(letters), (word.position,)))
    return repeats


def _in_a_row(text: Text, words: list[Word]) -> Iterator[_Repeat]:
    """Yield each stretch that equals itself when shifted by a unit, the shortest unit first."""
    code_of: dict[str, int] = {}
    codes = np.array([code_of.setdefault(word.lower, len(code_of)) for word in words])
    is_taken = np.zeros(len(words), bool)
    for length in range(1, len(words) // 2 + 1):
        is_same = codes[length:] == codes[:-length]
        if np.count_nonzero(is_same) < length:
            continue
        for start, end in _true_stretches(is_same, length):
            times = (end - start) // length + 1
            stop = start + times * length
            unit = words[start : start + length]
            is_a_number = all(word.pos == "NUM" or word.form.isdigit() for word in unit)
            if is_taken[start:stop].all() or (is_a_number and times <= _LONGEST_NUMBER):
                continue
            is_taken[start:stop] = True
            places = tuple(range(unit[0].position, words[stop - 1].position + 1))
            yield _Repeat(text.quote(unit[0].position, unit[-1].position), length, times, places)


def _true_stretches(flags: np.ndarray, least_length: int) -> list[list[int]]:
    """Return the start and end of each long enough stretch in which all flags are true."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    stretches: list[list[int]] = edges[edges[:, 1] - edges[:, 0] >= least_length].tolist()
    return stretches


def _scattered(text: Text) -> Iterator[_Repeat]:
    """Yield the sentences that come back more than once in the same context, anywhere."""
    copies_of = defaultdict(list)
    for sentence in sentences(text):
        is_long = len(sentence.words) > _SHORTEST_CLAUSE
        if sentence.block.kind in _PROSE and is_long and not sentence.antecedent:
            wording = text.quote(sentence.words[0], sentence.words[-1])
            copies_of[wording, sentence.block.context].append(sentence.words)
    for (wording, _), copies in copies_of.items():
        if len(copies) > 2:
            places = tuple(position for copy in copies for position in copy)
            yield _Repeat(wording, len(copies[0]), len(copies), places)
