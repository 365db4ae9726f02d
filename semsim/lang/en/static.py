"""The static word vectors that come with the parser, mapped so that all processes share them."""

import mmap
import sys
from collections.abc import Sequence

import numpy as np

from semsim import resources
from semsim.core.vectors import unit_rows
from semsim.lang.en.vector_rows import VectorRows, read_rows
from semsim.runtime.caching import load_once


@load_once
def vector_table() -> tuple[np.memmap, VectorRows]:
    """The vectors, and the row of each of spaCy's string ids."""
    folder = resources.require(resources.PARSER) / "vocab"
    return np.load(folder / "vectors", mmap_mode="r"), read_rows(folder / "key2row")


def static_vectors(forms: Sequence[str]) -> np.ndarray:
    from spacy.strings import get_string_id

    vectors, row_of = vector_table()
    rows = np.array([row_of.get(get_string_id(form), -1) for form in forms], int)
    return unit_rows(np.asarray(vectors)[rows]) * (rows >= 0)[:, None]


def release_vectors() -> None:
    """Hand their pages back to the system's file cache, or a long job would come to hold all."""
    if isinstance(mapping := vector_table()[0].base, mmap.mmap) and sys.platform != "win32":
        mapping.madvise(mmap.MADV_DONTNEED)
