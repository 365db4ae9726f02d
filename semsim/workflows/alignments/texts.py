"""Reads the pairs to align: lines around three bars, parallel files, any table, or CoNLL-U."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from semsim.errors import InputError
from semsim.workflows import batch, tables
from semsim.workflows.alignments import conllu_files
from semsim.workflows.alignments.conllu_files import Entry
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.reading import FilePath, is_text_file, on_disk
from semsim.workflows.tables.table import counted
from semsim.workflows.tables.treebanks import is_conllu


@dataclass(frozen=True, eq=False)
class Texts:
    """Pairs of texts in their order. Those of a table are read on demand."""

    name: str
    size: int
    items: Callable[[], Iterator[batch.BatchItem]]
    summary: str
    """How the files were read, in a sentence."""
    notes: Sequence[str] = ()
    """Guesses that the user should check."""
    entries: Sequence[tuple[Entry, Entry]] = ()
    """From CoNLL-U, each pair as it stood in the files."""


def read_texts(
    source: tables.Source,
    second: FilePath | None = None,
    *,
    a: str | None = None,
    b: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    join: str | None = None,
) -> Texts:
    """Return the pairs in one or two files, a data frame or a list. Blank rows keep their place."""
    if isinstance(source, str | os.PathLike):
        source = on_disk(source)
        second = None if second is None else on_disk(second)
        paths = [source] if second is None else [source, Path(second)]
        treebanks = [path for path in paths if _holds_conllu(path, encoding)]
        if treebanks == paths:
            if a or b or join or sheet:
                raise InputError(
                    "CoNLL-U has no columns or sheets to choose. "
                    "Leave out `a=`, `b=`, `join=` and `sheet=`"
                )
            return _from_conllu([TextFile(path, encoding) for path in paths])
        if treebanks:
            (other,) = set(paths) - set(treebanks)
            raise InputError(
                f"{treebanks[0].name} holds CoNLL-U, and {other.name} does not. "
                "Give both sides as CoNLL-U, or both as one text a line."
            )
    elif isinstance(source, list | tuple):
        source = list(map(_with_tokens_joined, source))
    table = tables.read_table(
        source,
        second,
        header,
        encoding=encoding,
        sheet=sheet,
        named=[a, b],
        join=join,
        by_line=True,
    )

    @cache  # on first use, so that its log follows the summary
    def roles() -> tables.Roles:
        return tables.resolve(table, tables.Request("score", [a] if a else [], b))

    def items() -> Iterator[batch.BatchItem]:
        return batch.items_in(table, table.rows(), roles())

    return Texts(table.name, table.size, items, table.summary, table.notes)


def _holds_conllu(path: Path, encoding: str | None) -> bool:
    return is_text_file(path) and is_conllu(path.name, TextFile(path, encoding).start)


def _with_tokens_joined(row: object) -> object:
    """Return a pair whose texts may be lists of tokens, with each as a string."""
    if not isinstance(row, list | tuple):
        return row
    cells = []
    for text in row:
        if isinstance(text, list | tuple):
            for token in text:
                if not isinstance(token, str) or token.split() != [token]:
                    raise InputError(f"{token!r} is no token. Each is a string without spaces.")
            text = " ".join(text)
        cells.append(text)
    return cells


def _from_conllu(files: Sequence[TextFile]) -> Texts:
    """Return the sentences of two files side by side, or those of one file two at a time."""
    name = " and ".join(file.name for file in files)
    sentences = [conllu_files.read(file) for file in files]
    if len(files) == 1:
        pairs = conllu_files.alternating(name, sentences[0])
        layout = "CoNLL-U, in which A and B take turns"
    else:
        of_a, of_b = sentences
        if len(of_a) != len(of_b):
            raise InputError(
                f"{files[0].name} has {counted(len(of_a), 'sentence')} and {files[1].name} has "
                f"{len(of_b):,}. Parallel files need one sentence each for every pair."
            )
        pairs = list(zip(of_a, of_b, strict=True))
        layout = "CoNLL-U"

    def items() -> Iterator[batch.BatchItem]:
        return (batch.BatchItem(a.words, b.words) for a, b in pairs)

    summary = f"Read {name}: {counted(len(pairs), 'pair')} of {layout}."
    notes = [note for file in files for note in file.notes]
    return Texts(name, len(pairs), items, summary, notes, pairs)
