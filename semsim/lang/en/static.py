"""The static word vectors that come with the parser, mapped so that all processes share them."""

import mmap
import sys
from collections.abc import Sequence

import numpy as np

from semsim import resources
from semsim.lang.common.static import look_up_vectors
from semsim.lang.en.vector_rows import VectorRows, read_rows
from semsim.runtime.caching import load_once


@load_once
def vector_table() -> tuple[np.memmap, VectorRows]:
    """Return the vectors, and the row of each of spaCy's string ids."""
    folder = resources.require(resources.PARSER) / "vocab"
    return np.load(folder / "vectors", mmap_mode="r"), read_rows(folder / "key2row")


def static_vectors(forms: Sequence[str]) -> np.ndarray:
    """Return a vector of length 1 for each form, or zeros if it has none."""
    from spacy.strings import get_string_id

    vectors, row_of = vector_table()
    return look_up_vectors(np.asarray(vectors), row_of, [get_string_id(form) for form in forms])


def release_vectors() -> None:
    """Hand the vectors' pages back to the system's file cache, or a long job would hold all."""
    vectors, _ = vector_table()
    if isinstance(vectors.base, mmap.mmap) and sys.platform != "win32":
        vectors.base.madvise(mmap.MADV_DONTNEED)
