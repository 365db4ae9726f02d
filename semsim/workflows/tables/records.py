"""Tables from records: JSON, JSON Lines, Parquet, data frames and lists."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semsim.errors import InputError
from semsim.workflows.tables import exports, limits, paths
from semsim.workflows.tables.cells import cell_of, value_of
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.header import Header, from_grid
from semsim.workflows.tables.names import is_text_name, is_usual
from semsim.workflows.tables.table import Row, Table, unique_names

if TYPE_CHECKING:
    import pandas as pd

_ABSENT = cell_of(None)


def _table(name: str, keys: Iterable[Any], rows: Callable[[], Iterable[Iterable[Any]]]) -> Table:
    columns = unique_names([cell_of(str(key)) for key in keys])
    limits.check_width(name, len(columns))
    return Table(name, columns, lambda: (Row(list(map(cell_of, row))) for row in rows()))


def from_frame(frame: "pd.DataFrame") -> Table:
    return _table("The table", frame.columns, lambda: frame.itertuples(index=False, name=None))


def to_frame(table: Table) -> "pd.DataFrame":
    """With the values and, from Parquet, the types that the file had."""
    import pandas as pd
    import pyarrow

    names = table.given_columns
    rows = [list(map(value_of, row.cells[: len(names)])) for row in table.rows()]
    if not table.types:
        return pd.DataFrame(rows, columns=names)
    arrays = [arrow_array([row[k] for row in rows], own) for k, own in enumerate(table.types)]
    return pyarrow.table(arrays, names=names).to_pandas(integer_object_nulls=True)


def arrow_array(values: list[Any], like: Any) -> Any:
    """Of that array's type, and with its categories in their order."""
    import pyarrow
    from pyarrow import compute

    if not pyarrow.types.is_dictionary(like.type):
        return pyarrow.array(values, like.type)
    places = compute.index_in(pyarrow.array(values, like.type.value_type), like.dictionary)
    return pyarrow.DictionaryArray.from_arrays(
        places.cast(like.type.index_type), like.dictionary, ordered=like.type.ordered
    )


def from_records(name: str, records: Callable[[], Iterable[Any]], header: Header) -> Table:
    """From objects with named fields, or from lists of cells."""
    kinds, keys = set[object](), dict[Any, Any]()
    fields = 0
    for number, record in enumerate(records(), 1):
        kinds.add(dict if isinstance(record, dict) else isinstance(record, list | tuple))
        if isinstance(record, dict):
            keys |= record
            fields += len(record)
            limits.check_filled(name, number * len(keys), fields)
    if kinds <= {True}:
        return from_grid(name, lambda: (list(map(cell_of, r)) for r in records()), header)
    if kinds != {dict} or not keys:
        raise InputError(f'{name} must hold one record for each pair: {{"text_a": …, "text_b": …}}')
    return _table(name, keys, lambda: ([r.get(key, _ABSENT) for key in keys] for r in records()))


def read_json(file: TextFile, header: Header) -> Table:
    def line_records() -> Iterator[Any]:
        for number, line in enumerate(file.lines(), 1):
            if line.strip():
                yield _parse(file.name, line, number)

    if not file.start.strip() or _has_a_record_a_line(file):
        return from_records(file.name, line_records, header)
    content = _parse(file.name, _whole(file), 1)
    records, left_out = _unwrap(file.name, content) if isinstance(content, dict) else (content, [])
    table = from_records(file.name, lambda: records if isinstance(records, list) else [0], header)
    omitted = (f"left out: {', '.join(left_out[:10])}",) if left_out else ()
    return replace(table, layout=table.layout + omitted)


def _has_a_record_a_line(file: TextFile) -> bool:
    first_two = list(islice(filter(str.strip, islice(file.pieces(), 1000)), 2))
    try:
        first = json.loads(first_two[0]) if first_two else None
    except (ValueError, RecursionError):
        return False
    if len(first_two) == 1:
        return isinstance(first, dict) and ".jsonl" in file.name.lower()
    return isinstance(first, dict | list)


def _whole(file: TextFile) -> str:
    pieces, size, values = [], 0, 0
    for piece in file.pieces():
        pieces.append(piece)
        size += len(piece) + 50  # what a string takes beside its characters
        values += sum(map(piece.count, "[{,"))
        if size > limits.LONGEST_JSON or values > limits.MOST_JSON_VALUES:
            raise InputError(
                f"{file.name} unpacks to more than {limits.LONGEST_JSON / 1e6:.0f} MB or "
                f"{limits.MOST_JSON_VALUES:,} values, which is the limit for JSON. "
                "Save it as JSON Lines, with a record on each line."
            )
    return "".join(pieces)


def _parse(name: str, text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1 if text.count("\n") > 1 else 0
        reason = getattr(error, "msg", "too long a number, or nested too deeply")
        raise InputError(f"{name} is not valid JSON at line {line}: {reason}. Mend it.") from error


def _all(kind: type, values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)


def _unwrap(name: str, content: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """The records in an object, and its keys that hold none."""
    for path in exports.RECORD_PATHS:
        if _all(dict, nested := paths.at(content, path)):
            return nested, []
    if sum(is_text_name(key) and isinstance(v, str) for key, v in content.items()) > 1:
        return [content], []
    if _all(str, content.get("columns")) and _all(list, content.get("data")):  # from pandas
        _same_length(name, {"columns": content["columns"]} | dict(enumerate(content["data"])))
        columns = unique_names(content["columns"])
        return [dict(zip(columns, row, strict=True)) for row in content["data"]], []
    lists = {key: value for key, value in content.items() if isinstance(value, list) and value}
    parts = {key: value for key, value in lists.items() if _all(dict, value)}
    of_pairs = {key: v for key, v in parts.items() if sum(map(is_text_name, v[0])) > 1}
    if sum(map(is_text_name, lists.keys() - parts.keys())) > 1:
        parts = {}  # the lists are columns, and some hold objects
    elif not parts and not any(map(is_text_name, lists)):
        parts = {key: value for key, value in lists.items() if _all(list, value)}
    parts = of_pairs or ({"data": parts["data"]} if "data" in parts else parts)
    if parts:
        return _joined(parts), [key for key in content if key not in parts]
    if lists and not any(is_text_name(key) for key in content if isinstance(content[key], str)):
        _same_length(name, lists)
        records = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
        return records, [key for key in content if key not in lists]
    if not _all(dict, list(content.values())):
        return [content], []
    if sum(map(is_usual, content)) > sum(map(is_usual, next(iter(content.values())))):
        ids = dict.fromkeys(key for column in content.values() for key in column)
        limits.check_size(name, 100 * len(ids) * len(content))
        return [{key: column.get(i) for key, column in content.items()} for i in ids], []
    return [{"id": key, **record} for key, record in content.items()], []


def _joined(parts: dict[str, list[Any]]) -> list[Any]:
    """Several lists of records are the splits of one data set."""
    if len(parts) == 1:
        return next(iter(parts.values()))
    return [
        {**record, "split": split} if isinstance(record, dict) else [*record, split]
        for split, records in parts.items()
        for record in records
    ]


def _same_length(name: str, lists: dict[Any, list[Any]]) -> None:
    (first, items), *others = lists.items()
    for key, other in others:
        if len(other) != len(items):
            which = f"row {key + 1}" if isinstance(key, int) else f'"{key}"'
            raise InputError(
                f'In {name}, "{first}" has {len(items):,} items and {which} has {len(other):,}. '
                "Give them the same number."
            )


def read_parquet(path: Path) -> Table:
    import pyarrow
    from pyarrow import parquet

    def empty(file: Any, field: Any) -> Any:
        if not pyarrow.types.is_dictionary(field.type):
            return pyarrow.array([], field.type)
        return file.read([field.name]).column(0).combine_chunks()[:0]

    def contents() -> Iterator[Any]:
        """The names and the types, then the rows."""
        try:
            with parquet.ParquetFile(path) as file:
                groups = map(file.metadata.row_group, range(file.num_row_groups))
                largest = max((group.total_byte_size for group in groups), default=0)
                limits.check_size(path.name, largest)
                yield file.schema_arrow.names, [empty(file, own) for own in file.schema_arrow]
                # A text that is stored once can be as large as its group, in every row.
                for batch in file.iter_batches(min(100, limits.LONGEST_JSON // (largest + 1) + 1)):
                    limits.check_row(path.name, batch.nbytes // max(len(batch), 1))
                    yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)
        except InputError:
            raise
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(f"{path.name} is not readable Parquet. Write it again.") from error

    names, types = next(contents())
    table = _table(path.name, names, lambda: islice(contents(), 1, None))
    return replace(table, types=types)
