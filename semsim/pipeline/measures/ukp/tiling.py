"""The longest common substring, and Wise's greedy string tiling."""

import heapq
from itertools import count
from typing import NamedTuple


class Tile(NamedTuple):
    a: int
    b: int
    length: int


def _match_lengths(a: str, b: str) -> list[int]:
    """For each position in a, the length of the longest substring from there that is in b."""
    lengths, end = [], 0
    for start in range(len(a)):
        end = max(end, start)  # what is left of the last piece is in b as well
        if end < len(a) and a[start : end + 1] in b:
            end = start + _longest_start(a[start:], b, end + 1 - start)
        lengths.append(end - start)
    return lengths


def _longest_start(piece: str, text: str, known: int) -> int:
    """The length of the longest prefix of `piece` in `text`, which is at least `known`."""
    step = 1
    while step:
        if known + step <= len(piece) and piece[: known + step] in text:
            known, step = known + step, step * 2
        else:
            step //= 2
    return known


def longest_common_substring(a: str, b: str) -> int:
    return max(_match_lengths(a, b), default=0)


def tile(a: str, b: str, shortest: int = 3) -> list[Tile]:
    """Cover both strings with common substrings: the longest first, with ties to the earliest."""
    cover = next(chr(code) for code in count() if chr(code) not in a and chr(code) not in b)
    queue = [(-length, i) for i, length in enumerate(_match_lengths(a, b)) if length >= shortest]
    heapq.heapify(queue)
    covered, tiles = bytearray(len(a)), []
    while queue:
        negative, i = heapq.heappop(queue)
        blocked = covered.find(1, i, i - negative)
        piece = a[i : i - negative if blocked < 0 else blocked]
        if blocked < 0 and (j := b.find(piece)) >= 0:
            tiles.append(Tile(i, j, len(piece)))
            covered[i : i + len(piece)] = b"\1" * len(piece)
            b = b[:j] + cover * len(piece) + b[j + len(piece) :]
        elif len(piece) >= shortest and piece[:shortest] in b:  # what is left competes again
            heapq.heappush(queue, (-_longest_start(piece, b, shortest), i))
    return tiles
