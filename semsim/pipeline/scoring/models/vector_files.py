"""Word vectors from a file: semsim's own, word2vec (text or binary) or GloVe."""

import codecs
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import VectorModel, unit_rows
from semsim.errors import InputError
from semsim.resources.archive import read_archive, write_archive
from semsim.runtime.files import open_unpacked

KIND, FORMAT = "vector model", 1
TAGGED_LEMMAS, LEMMAS, FORMS = "tagged lemmas", "lemmas", "forms"


def tagged_lemma(word: Word) -> str:
    """Such as can_N: the lemma and the first letter of its Penn tag."""
    return f"{word.lemma}_{word.tag[:1]}"


class StoredVectors(VectorModel):
    def __init__(self, vocabulary: Sequence[str], table: np.ndarray, unit: str) -> None:
        super().__init__()
        self.vocabulary, self.table, self.unit = vocabulary, table, unit
        # Of Apple and apple, the lower-cased one counts; failing that, the first.
        ranked = sorted(range(len(vocabulary)), key=lambda r: (vocabulary[r].islower(), -r))
        self._rows = {vocabulary[row].lower(): row for row in ranked}

    def key(self, word: Word) -> str:
        if self.unit == TAGGED_LEMMAS:
            return tagged_lemma(word).lower()
        return word.lemma if self.unit == LEMMAS else word.lower

    def _look_up(self, keys: list[str]) -> np.ndarray:
        rows = np.array([self._rows.get(key, -1) for key in keys])
        return unit_rows(self.table[rows].astype(np.float32)) * (rows >= 0)[:, None]

    def save(self, path: Path) -> None:
        table = self.table.astype(np.float16)
        content = {"unit": self.unit, "vocabulary": list(self.vocabulary), "table": table}
        write_archive(path, KIND, FORMAT, content)


def load_vectors(path: Path, unit: str) -> StoredVectors:
    """`unit` says how to look words up in a file that does not say so itself."""
    try:
        with open_unpacked(path) as file:
            if file.read(4) == b"PK\x03\x04":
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
    first = file.readline().removeprefix(codecs.BOM_UTF8)
    while first.isspace():
        first = file.readline()
    fields = first.split()
    if len(fields) < 2:
        raise ValueError("its first line is neither a header nor a word with numbers")
    if len(fields) > 2 or not all(field.isdigit() for field in fields):
        yield _text_row(first, len(fields) - 1)
        yield from (_text_row(line, len(fields) - 1) for line in file if line.strip())
        return
    count, size = map(int, fields)
    start = file.tell()
    try:
        _text_row(file.readline(), size)
        rows = (_text_row(line, size) for line in file if line.strip())
    except ValueError:
        rows = (_binary_row(file, size) for _ in range(count))
    file.seek(start)
    found = 0
    for found, row in enumerate(rows, 1):  # noqa: B007
        yield row
    if found != count or not count:
        raise ValueError(f"its header promises {count} words, and it has {found}")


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
