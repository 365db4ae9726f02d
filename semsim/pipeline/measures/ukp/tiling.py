"""The longest common substring, and Wise's greedy string tiling."""

import heapq
from itertools import count
from typing import NamedTuple


class Tile(NamedTuple):
    """A common substring: where it starts in a and in b, and its length."""

    a: int
    b: int
    length: int


def _match_lengths(a: str, b: str) -> list[int]:
    """Return for each position in a the length of the longest substring from there that b has."""
    lengths = []
    end = 0
    for start in range(len(a)):
        end = max(end, start)  # what is left of the last piece is in b as well
        if end < len(a) and a[start : end + 1] in b:
            end = start + _longest_start(a[start:], b, end + 1 - start)
        lengths.append(end - start)
    return lengths


def _longest_start(piece: str, text: str, known: int) -> int:
    """Return the length of the longest prefix of `piece` in `text`, which is at least `known`."""
    step = 1
    while step:
        if known + step <= len(piece) and piece[: known + step] in text:
            known += step
            step *= 2
        else:
            step //= 2
    return known


def longest_common_substring(a: str, b: str) -> int:
    """Return the length of the longest substring that both strings have."""
    return max(_match_lengths(a, b), default=0)


def tile(a: str, b: str, shortest: int = 3) -> list[Tile]:
    """Cover both strings with common substrings: the longest first, with ties to the earliest."""
    # A character that neither string has, with which the covered parts of b are overwritten.
    blank = next(chr(code) for code in count() if chr(code) not in a and chr(code) not in b)
    # The heap gives its smallest entry first, so the lengths are negated.
    candidates = [
        (-length, start) for start, length in enumerate(_match_lengths(a, b)) if length >= shortest
    ]
    heapq.heapify(candidates)
    is_covered = bytearray(len(a))
    tiles = []
    while candidates:
        negated_length, start = heapq.heappop(candidates)
        length = -negated_length
        piece = a[start : start + length]
        first_covered = is_covered.find(1, start, start + length)
        if first_covered >= 0:
            piece = a[start:first_covered]
        elif (start_in_b := b.find(piece)) >= 0:
            tiles.append(Tile(start, start_in_b, length))
            is_covered[start : start + length] = b"\1" * length
            b = b[:start_in_b] + blank * length + b[start_in_b + length :]
            continue
        if len(piece) >= shortest and piece[:shortest] in b:  # what is left competes again
            heapq.heappush(candidates, (-_longest_start(piece, b, shortest), start))
    return tiles
