"""Reads a table from any source: chooses the reader, and puts two files together."""

import atexit
import os
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from semsim.errors import InputError
from semsim.runtime.files import cannot_read
from semsim.workflows.tables import exports, joining, paths, records, runs, unwrapping
from semsim.workflows.tables.cells import cell_of
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.delimited import is_for_aligners, read_delimited
from semsim.workflows.tables.header import Header, from_grid
from semsim.workflows.tables.json_files import read_json
from semsim.workflows.tables.names import is_id, is_text_name
from semsim.workflows.tables.parquet_files import read_parquet
from semsim.workflows.tables.table import Row, Table, unique_names
from semsim.workflows.tables.treebanks import refuse_conllu
from semsim.workflows.tables.workbook import read_workbook

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | os.PathLike[str]
Source: TypeAlias = "FilePath | pd.DataFrame | Table | Iterable[Any]"
"""A file, a data frame, or rows: pairs, triples with their gold, or dictionaries."""

# The first four bytes of each binary format.
WORKBOOK = b"PK\x03\x04"
PARQUET = b"PAR1"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\[\s*"')
# The formats that are refused, each with its suffixes and the pattern of its beginning.
_FOREIGN = {
    "subtitles (SubRip or WebVTT)": ((".srt", ".vtt"), r"WEBVTT|\s*1\s+[\d:,.]{9,12} --> "),
    "subtitles (SubStation Alpha)": ((".ass", ".ssa"), r"\[Script Info\]"),
    "a gettext catalogue": ((".po", ".pot"), r'(?:#.*\n|\r?\n)*+msgid "'),
    "XLIFF": ((".xlf", ".xliff", ".sdlxliff", ".mqxliff"), r"\s*(?:<[?!][^>]*>\s*)*+<xliff\b"),
    "a translation memory (TMX)": ((".tmx",), r"\s*(?:<[?!][^>]*>\s*)*+<tmx\b"),
}


def read_table(
    source: Source,
    second: FilePath | None = None,
    header: bool | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    named: Iterable[object] = (),
    join: str | None = None,
    audited: runs.Named | None = None,
    by_line: bool = False,
) -> Table:
    """Return the table in a file, a data frame or a list of rows.

    `second` is a table to `join`, or a parallel file of one text a line.
    `named` are the columns that the user asked for, singly or in lists; they show up the header,
    and may be dotted paths. With `audited`, each run gets its own column of outputs: two files
    with the same columns, or the systems that a tool's rows name. With `by_line`, other files
    go by the rows' numbers: a blank row keeps its place, and no header is guessed above pairs
    around three bars. The other arguments overrule guesses.
    """
    if isinstance(source, Table):
        return source
    if not isinstance(header, bool | None):
        raise InputError("Say whether there is a header with `header=True` or `header=False`")
    if join and second is None:
        raise InputError("It takes two files to join. Give the second, or leave out `join=`")
    names: list[str] = []
    for name_or_names in filter(None, named):
        names += map(str, np.ravel(np.array(name_or_names, object)))
    wanted = Header(header, header_row, names, by_line)
    pandas = sys.modules.get("pandas")  # slow to import, and whoever has a frame has done so
    if pandas and isinstance(source, pandas.DataFrame):
        table = records.from_frame(source)
    elif not isinstance(source, str | os.PathLike):
        table = _from_rows(source)
    elif second is None:
        table = _from_file(on_disk(source), wanted, encoding, sheet)
    else:
        files = on_disk(source), on_disk(second)
        return _from_two(files, wanted, encoding, sheet, join, audited)
    table = _with_texts_found(table, names)
    return runs.of_own_export(runs.by_system(table)) if audited else table


def _with_texts_found(table: Table, named: Collection[str]) -> Table:
    """Return the table with a column for each text that is nested or wrapped in its cells."""
    table = paths.with_paths(unwrapping.with_json_strings_decoded(table), named)
    return unwrapping.with_chats_read(exports.recognised(table, bool(named)))


def _from_file(path: Path, header: Header, encoding: str | None, sheet: str | None) -> Table:
    start = _signature(path)
    if sheet and start != WORKBOOK:
        raise InputError(f"{path.name} is no workbook, so it has no sheets. Leave out `sheet=`")
    if start == WORKBOOK:
        _refuse_inspects_archive(path)
        return read_workbook(path, sheet, header)
    if start == PARQUET:
        return read_parquet(path)
    if start == _OLD_WORKBOOK:
        raise InputError(f"{path.name} is an old or locked Excel file. Save it as plain XLSX.")
    file = _text_file(path, encoding)
    if _is_json(file):
        table = read_json(file, header)
    else:
        has_bars = is_for_aligners(file)
        if has_bars and header.keeps_blank_rows and header.exists is None and not header.names:
            header = replace(header, exists=False)
        table = from_grid(path.name, read_delimited(file), header, has_bars)
    return replace(table, notes=file.notes + table.notes)


def _refuse_inspects_archive(path: Path) -> None:
    """Raise if the zip file is no workbook, but a packed log of Inspect."""
    members: list[str] = []
    with suppress(zipfile.BadZipFile, OSError, ValueError), zipfile.ZipFile(path) as archive:
        members = archive.namelist()
    if path.suffix == ".eval" or {"header.json", "_journal/start.json"} & set(members):
        raise InputError(
            f"{path.name} is a packed log of Inspect. Convert it to JSON, which semsim reads: "
            f"inspect log convert {path.name} --to json --output-dir ."
        )


def _is_json(file: TextFile) -> bool:
    return bool(_JSON.match(file.start) or _suffixes(file.path) & {".json", ".jsonl", ".ndjson"})


def _suffixes(path: Path) -> set[str]:
    return {suffix.lower() for suffix in path.suffixes}


def _text_file(path: Path, encoding: str | None) -> TextFile:
    """Open a text file, but refuse the formats that would pass for one text a line."""
    file = TextFile(path, encoding)
    refuse_conllu(path.name, file.start)
    for title, (suffixes, sign) in _FOREIGN.items():
        if path.suffix.lower() in suffixes or re.match(sign, file.start):
            raise InputError(
                f"{path.name} holds {title}, which semsim does not read. "
                "Save the texts as a table, with a row for each pair."
            )
    return file


def _from_two(
    files: tuple[Path, Path],
    header: Header,
    encoding: str | None,
    sheet: str | None,
    join: str | None,
    audited: runs.Named | None,
) -> Table:
    """Return two files as parallel texts, as two runs side by side, or joined on a key."""
    if join:
        header = replace(header, names=[*header.names, join])
    elif not any(_is_table(path, encoding) for path in files):
        return _parallel(*(_text_file(path, encoding) for path in files))
    first, second = (_from_file(path, header, encoding, sheet) for path in files)
    shared = [name for name in first.columns if name in second.columns]
    if not join and joining.USUAL_KEY not in shared:
        example = f'`join="{shared[0]}"`' if shared else "`join=`"
        raise InputError(
            f"{first.name} and {second.name} are tables, not lists of texts. "
            f"Name the column that matches their rows with {example}"
        )
    key = join or joining.USUAL_KEY
    # Whoever names a column with its file in front, as in "v1 context", has chosen the roles.
    is_chosen = any(name.startswith(f"{path.stem} ") for name in header.names for path in files)
    if audited and not is_chosen:
        by_run = {
            run: runs.by_system(_with_texts_found(table, header.names))
            for run, table in zip(_run_names(files), (first, second), strict=True)
        }
        if side_by_side := runs.of_files(by_run, key, audited):
            return side_by_side
    return _with_texts_found(joining.joined(first, second, key), header.names)


def _run_names(files: Sequence[Path]) -> list[str]:
    """Return the files' names, with as much of their paths as it takes to tell them apart."""
    stems = [Path(path.name.removesuffix(".gz").removesuffix(".bz2")).stem for path in files]
    whole = [path.name for path in files]
    folders = [path.absolute().parent.name for path in files]
    for names in (stems, whole, folders):
        if len(set(names)) > 1:
            return names
    return unique_names(stems)


def _is_table(path: Path, encoding: str | None) -> bool:
    """Return whether the file has columns, rather than one text a line."""
    if _signature(path) in (WORKBOOK, PARQUET):
        return True
    file = _text_file(path, encoding)
    if _is_json(file):
        return True
    cells = re.split("[,;\t]", file.start.partition("\n")[0].strip().replace('"', ""))
    is_named = any(is_id(cell) or is_text_name(cell) for cell in cells)
    return bool(_suffixes(path) & {".csv", ".tsv"}) and len(cells) > 1 and is_named


def on_disk(name: FilePath) -> Path:
    """Return a path that can be read more than once. A pipe is copied to a file for that."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    is_standard_input = os.fspath(name) == "-"
    if not is_standard_input:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(f"There is no file {name}. Check the path.")
        if path.is_file():
            return path
        if not path.is_fifo():
            raise InputError(f"{name} is a folder or a device. Name a file.")
    folder = tempfile.mkdtemp(prefix="semsim-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder, "standard input" if is_standard_input else path.name)
    with copy.open("wb") as file:
        if is_standard_input:
            shutil.copyfileobj(sys.stdin.buffer, file)
        else:
            with path.open("rb") as pipe:
                shutil.copyfileobj(pipe, file)
    return copy


def is_text_file(path: Path) -> bool:
    """Return whether the file is none of the binary formats of tables."""
    return _signature(path) not in (WORKBOOK, PARQUET, _OLD_WORKBOOK)


def _signature(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4)
    except OSError as error:
        raise cannot_read(path, error) from error


def _from_rows(source: Iterable[Any]) -> Table:
    rows = list(source) if isinstance(source, Iterable) else [source]
    if rows and all(isinstance(row, Mapping) for row in rows):
        return records.from_records("The list", lambda: map(dict, rows), Header())
    rows = [row.tolist() if isinstance(row, np.ndarray) else row for row in rows]
    widths = {len(row) if isinstance(row, list | tuple) else 0 for row in rows} or {2}
    if widths not in ({2}, {3}):
        raise InputError(
            "Give a data frame, a file's path, or a list in which every item is (text_a, text_b) "
            "or every item is (text_a, text_b, gold)."
        )
    cells = [Row(list(map(cell_of, row))) for row in rows]
    return Table("The list", ["text_a", "text_b", "gold"][: widths.pop()], lambda: iter(cells))


def _last_filled_line(file: TextFile) -> int:
    return max((number for number, line in enumerate(file.lines(), 1) if line.strip()), default=0)


def _parallel(first: TextFile, second: TextFile) -> Table:
    """Return a table whose rows are the two files' lines of the same number."""
    counts = [sum(1 for _ in file.lines()) for file in (first, second)]
    used = max(_last_filled_line(first), _last_filled_line(second))
    if min(counts) < used:  # blank lines at the very end do not count
        raise InputError(
            f"{first.name} has {counts[0]:,} lines and {second.name} has {counts[1]:,}. "
            "Parallel files need one line each for every pair."
        )

    def rows() -> Iterator[Row]:
        for _, a, b in zip(range(used), first.lines(), second.lines(), strict=False):
            yield Row([a.rstrip("\r\n"), b.rstrip("\r\n")])

    name = f"{first.name} and {second.name}"
    return Table(name, ["text_a", "text_b"], rows, first.notes + second.notes)
