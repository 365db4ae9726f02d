"""Reads and writes Parquet, and keeps its columns' types from the input to the output."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from semsim.errors import InputError
from semsim.workflows.tables import limits
from semsim.workflows.tables.cells import cell_of, value_of
from semsim.workflows.tables.records import arrow_array, from_values
from semsim.workflows.tables.table import Table

# These two only bound the memory that is used.
_ROWS_READ_AT_ONCE = 100
_ROWS_WRITTEN_AT_ONCE = 2000


def read_parquet(path: Path) -> Table:
    def rows() -> Iterator[Iterable[Any]]:
        with _opened(path) as file:
            # A text that is stored once can be as large as its group, in every row.
            affordable = limits.LONGEST_JSON // (_largest_group(file) + 1) + 1
            for batch in file.iter_batches(min(_ROWS_READ_AT_ONCE, affordable)):
                limits.check_row(path.name, batch.nbytes // max(len(batch), 1))
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    with _opened(path) as file:
        names = file.schema_arrow.names
        types = [_empty_column(file, field) for field in file.schema_arrow]
    return replace(from_values(path.name, names, rows), types=types)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import pyarrow
    from pyarrow import parquet

    try:
        with parquet.ParquetFile(path) as file:
            limits.check_size(path.name, _largest_group(file))
            yield file
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path.name} is not readable Parquet. Write it again.") from error


def _largest_group(file: Any) -> int:
    """Return the unpacked bytes of the largest group of rows."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    return max((group.total_byte_size for group in groups), default=0)


def _empty_column(file: Any, field: Any) -> Any:
    """Return an empty Arrow array with the field's type and categories."""
    import pyarrow

    if not pyarrow.types.is_dictionary(field.type):
        return pyarrow.array([], field.type)
    return file.read([field.name]).column(0).combine_chunks()[:0]


def write_parquet(
    file: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Any]], given: Sequence[Any]
) -> None:
    """Write the rows, with the `given` types for the first columns.

    Any other column's type can depend on its last row, so the rows wait in a scratch file.
    """
    import pyarrow
    from pyarrow import parquet

    types = [array.type for array in given] + [pyarrow.null()] * (len(columns) - len(given))
    as_text: set[int] = set()
    blocks = 0
    remaining = iter(rows)
    with tempfile.TemporaryFile() as scratch:
        while block := list(zip(*islice(remaining, _ROWS_WRITTEN_AT_ONCE), strict=True)):
            pickle.dump(block, scratch)
            blocks += 1
            for place in set(range(len(given), len(columns))) - as_text:
                types[place] = _widened(types[place], block[place])
                if types[place] is None:
                    types[place] = pyarrow.string()
                    as_text.add(place)
        known = [pyarrow.float64() if kind == pyarrow.null() else kind for kind in types]
        schema = pyarrow.schema(zip(columns, known, strict=True))
        scratch.seek(0)
        with parquet.ParquetWriter(file, schema) as writer:
            for _ in range(blocks):
                values = [
                    list(map(_as_text if place in as_text else value_of, cells))
                    for place, cells in enumerate(pickle.load(scratch))
                ]
                values[: len(given)] = map(arrow_array, values, given)
                writer.write_table(pyarrow.table(values, schema=schema))


def _as_text(cell: Any) -> str | None:
    return None if value_of(cell) is None else cell_of(cell)


def _widened(known: Any, cells: Sequence[Any]) -> Any:
    """Return the Arrow type that holds these cells too, or None if Parquet has none."""
    import pyarrow

    values = list(map(value_of, cells))
    if len({isinstance(value, str) for value in values if value is not None}) > 1:
        return None  # Arrow would take a string among lists for a list of letters
    try:
        schemas = [pyarrow.schema([("", kind)]) for kind in (known, pyarrow.array(values).type)]
        both = pyarrow.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pyarrow.ArrowException, ValueError, OverflowError):
        return None
    return None if "struct<>" in str(both) else both
