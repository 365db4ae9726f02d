"""The row of each word in the parser's table of vectors."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from semsim import resources
from semsim.errors import SemsimError
from semsim.resources.archive import read_archive, write_archive

_KIND = "vector index"
_FORMAT = 1


class VectorRows(Mapping[int, int]):
    """The row of each of spaCy's string ids, found by bisection in a sorted array.

    spaCy's dictionary of them takes long to read, and 70 MB to hold.
    """

    def __init__(self, keys: np.ndarray, rows: np.ndarray) -> None:
        # Memory views give Python's integers, and are quicker to index than arrays.
        self._keys = keys.data
        self._rows = rows.data

    def __getitem__(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        if place == len(self._keys) or self._keys[place] != key:
            raise KeyError(key)
        return self._rows[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def read_rows(dictionary: Path) -> VectorRows:
    """Return the rows from a sorted copy of spaCy's file, made if it is missing or damaged."""
    copy = resources.home() / "resources" / f"{resources.PARSER.version}.index"
    with suppress(SemsimError, OSError):
        return VectorRows(**read_archive(copy, _KIND, _FORMAT))
    import srsly

    row_of = srsly.read_msgpack(dictionary)
    keys = np.fromiter(row_of, np.uint64)
    rows = np.fromiter(row_of.values(), np.int32)
    order = keys.argsort()
    keys, rows = keys[order], rows[order]
    with suppress(SemsimError, OSError):  # a shared folder may only be read
        write_archive(copy, _KIND, _FORMAT, {"keys": keys, "rows": rows})
    return VectorRows(keys, rows)
