"""Word vectors from a file: semsim's own, word2vec (text or binary) or GloVe."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import VectorModel, unit_rows
from semsim.errors import InputError
from semsim.resources.archive import read_archive, write_archive
from semsim.runtime.files import open_unpacked

# What semsim's own archive of vectors says that it is, and its version.
KIND = "vector model"
FORMAT = 1

# The units by which words are looked up.
TAGGED_LEMMAS = "tagged lemmas"
LEMMAS = "lemmas"
FORMS = "forms"

_ZIP_SIGNATURE = b"PK\x03\x04"
"""The first bytes of a ZIP file, and so of semsim's own archives."""


def tagged_lemma(word: Word) -> str:
    """Return the lemma and the first letter of its Penn tag, such as can_N."""
    return f"{word.lemma}_{word.tag[:1]}"


class StoredVectors(VectorModel):
    """Word vectors that are held in a table, with a row for each entry of the vocabulary."""

    def __init__(self, vocabulary: Sequence[str], table: np.ndarray, unit: str) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.table = table
        self.unit = unit
        # Of Apple and apple, the lower-cased one counts; failing that, the first.
        self._rows: dict[str, int] = {}
        for row, word in enumerate(vocabulary):
            if word.islower():
                self._rows.setdefault(word.lower(), row)
        for row, word in enumerate(vocabulary):
            self._rows.setdefault(word.lower(), row)

    def key(self, word: Word) -> str:
        if self.unit == TAGGED_LEMMAS:
            return tagged_lemma(word).lower()
        return word.lemma if self.unit == LEMMAS else word.lower

    def _look_up(self, keys: list[str]) -> np.ndarray:
        rows = np.array([self._rows.get(key, -1) for key in keys])
        vectors = unit_rows(self.table[rows].astype(np.float32))
        vectors[rows < 0] = 0
        return vectors

    def save(self, path: Path) -> None:
        table = self.table.astype(np.float16)
        content = {"unit": self.unit, "vocabulary": list(self.vocabulary), "table": table}
        write_archive(path, KIND, FORMAT, content)


def load_vectors(path: Path, unit: str) -> StoredVectors:
    """Return the file's vectors. `unit` says how to look words up, if the file does not."""
    try:
        with open_unpacked(path) as file:
            if file.read(len(_ZIP_SIGNATURE)) == _ZIP_SIGNATURE:
                return StoredVectors(**read_archive(path, KIND, FORMAT))
            file.seek(0)
            words, rows = zip(*_read(file), strict=True)
        table = np.stack(rows)
        if not np.isfinite(table).all():
            raise ValueError("it has values that are not finite")
    except InputError:
        raise
    except (ValueError, EOFError, OSError) as error:
        raise InputError(
            f"Cannot read {path} as word vectors: {error}. Give a whole word2vec or GloVe file, "
            "or one made by `semsim resources build`."
        ) from error
    return StoredVectors(words, table, unit)


def _read(file: BinaryIO) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each word with its vector. A word2vec file has a header, and a GloVe file has none."""
    first = file.readline().removeprefix(codecs.BOM_UTF8)
    while first.isspace():
        first = file.readline()
    fields = first.split()
    if len(fields) < 2:
        raise ValueError("its first line is neither a header nor a word with numbers")
    if len(fields) == 2 and all(field.isdigit() for field in fields):
        yield from _word2vec_rows(file, count=int(fields[0]), size=int(fields[1]))
    else:
        yield from _text_rows(chain([first], file), size=len(fields) - 1)


def _word2vec_rows(file: BinaryIO, count: int, size: int) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the rows after the header, which are text if the first reads as text, or binary."""
    start = file.tell()
    try:
        _text_row(file.readline(), size)
        rows = _text_rows(file, size)
    except ValueError:
        rows = (_binary_row(file, size) for _ in range(count))
    file.seek(start)

    rows_read = 0
    for row in rows:
        rows_read += 1
        yield row
    if rows_read != count or not count:
        raise ValueError(f"its header promises {count} words, and it has {rows_read}")


def _text_rows(lines: Iterable[bytes], size: int) -> Iterator[tuple[str, np.ndarray]]:
    return (_text_row(line, size) for line in lines if line.strip())


def _text_row(line: bytes, size: int) -> tuple[str, np.ndarray]:
    word, *values = line.rsplit(maxsplit=size) or [b""]  # GloVe has words with spaces
    if len(values) != size:
        raise ValueError(f"the line of {word[:30]!r} has {len(values)} numbers, not {size}")
    return word.decode(errors="replace"), np.array(list(map(float, values)), np.float32)


def _binary_row(file: BinaryIO, size: int) -> tuple[str, np.ndarray]:
    word = bytearray()
    while (byte := file.read(1)) not in (b" ", b""):
        word += byte
    block = file.read(4 * size)
    if len(block) < 4 * size:
        raise ValueError("it ends in the middle of a vector")
    return word.strip().decode(errors="replace"), np.frombuffer(block, "<f4")
