"""Shared stretches of two strings: the longest, and Wise's greedy tiling."""

import heapq
from typing import NamedTuple

import numpy as np


class Tile(NamedTuple):
    a: int
    b: int
    length: int


def _codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def maximal_matches(a: str, b: str, shortest: int) -> np.ndarray:
    """Rows (start in a, start in b, length) of the common substrings that cannot be extended."""
    left, right = _codes(a), _codes(b)
    width = len(left) + 2
    # Row d of the sliding view is diagonal d of the table of equal characters.
    margin = np.full(len(left), 0xFFFFFFFF, np.uint32)
    diagonals = np.lib.stride_tricks.sliding_window_view(np.r_[margin, right, margin], len(left))
    found = []
    step = max(1, 4_000_000 // width)
    for first in range(0, len(diagonals), step):
        block = diagonals[first : first + step]
        equal = np.zeros((len(block), width), bool)
        np.equal(block, left, out=equal[:, 1:-1])
        flat = run = equal.ravel()
        for shift in range(1, shortest):
            run = run[:-1] & flat[shift:]
        starts, ends = np.flatnonzero(run[1:] != run[:-1]).reshape(-1, 2).T
        diagonal, start = np.divmod(starts, width)
        in_b = start + first + diagonal - len(left)
        found.append(np.column_stack([start, in_b, ends - starts + shortest - 1]).astype(np.int32))
    return np.concatenate(found)


def longest_common_substring(a: str, b: str) -> int:
    def shared(length: int) -> bool:
        pieces = {hash(a[i : i + length]) for i in range(len(a) - length + 1)}
        candidates = (b[j : j + length] for j in range(len(b) - length + 1))
        return any(hash(piece) in pieces and piece in a for piece in candidates)

    low, high = 0, 1
    while shared(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if shared(middle) else (low, middle)
    return low


def tile(a: str, b: str, shortest: int = 3) -> list[Tile]:
    """Cover both strings with common pieces: the longest first, and of equals the earliest."""
    matches = maximal_matches(a, b, shortest)
    queue = [(-length, i, j) for i, j, length in matches.tolist()]
    heapq.heapify(queue)
    free_a, free_b = (1 << len(a)) - 1, (1 << len(b)) - 1  # a bit for each character
    tiles = []
    while queue and free_a and free_b:
        negative, i, j = heapq.heappop(queue)
        whole = (1 << -negative) - 1
        free = (free_a >> i) & whole and (free_a >> i) & (free_b >> j) & whole
        if free == whole:
            tiles.append(Tile(i, j, -negative))
            free_a, free_b = free_a ^ whole << i, free_b ^ whole << j
        elif free.bit_count() >= shortest:  # partly covered: what is left competes again
            offset = 0
            for run in f"{free:b}"[::-1].split("0"):
                if len(run) >= shortest:
                    heapq.heappush(queue, (-len(run), i + offset, j + offset))
                offset += len(run) + 1
    return tiles
