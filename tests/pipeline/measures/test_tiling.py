from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.pipeline.measures.ukp.tiling import longest_common_substring, tile

strings = st.text("ab 😀", min_size=1, max_size=25)


def naive_tiles(a, b, shortest):
    a, b, tiles = list(a), list(b), []
    while True:
        best = (0, 0, 0)
        for i in range(len(a)):
            for j in range(len(b)):
                n = 0
                while i + n < len(a) and j + n < len(b) and a[i + n] and a[i + n] == b[j + n]:
                    n += 1
                best = max(best, (i, j, n), key=lambda match: match[2])
        i, j, n = best
        if n < shortest:
            return tiles
        tiles.append(best)
        a[i : i + n] = b[j : j + n] = [None] * n


@settings(max_examples=300)
@given(strings, strings, st.integers(1, 4))
def test_tiling_is_the_naive_one(a, b, shortest):
    assert tile(a, b, shortest) == naive_tiles(a, b, shortest)


@settings(max_examples=300)
@given(strings, strings)
def test_longest_substring_is_the_naive_one(a, b):
    shared = [j - i for j in range(len(a) + 1) for i in range(j + 1) if a[i:j] in b]
    assert longest_common_substring(a, b) == max(shared)
