"""Makes tables from records and data frames, and a data frame from a table."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from semsim.errors import InputError
from semsim.workflows.tables import limits
from semsim.workflows.tables.cells import cell_of, value_of
from semsim.workflows.tables.header import Header, from_grid
from semsim.workflows.tables.table import Row, Table, unique_names

if TYPE_CHECKING:
    import pandas as pd

_ABSENT = cell_of(None)


def from_values(
    name: str, keys: Iterable[Any], rows: Callable[[], Iterable[Iterable[Any]]]
) -> Table:
    """Return a table whose columns are the keys, from rows of any values."""
    columns = unique_names([cell_of(str(key)) for key in keys])
    limits.check_width(name, len(columns))
    return Table(name, columns, lambda: (Row(list(map(cell_of, row))) for row in rows()))


def from_frame(frame: "pd.DataFrame") -> Table:
    return from_values("The table", frame.columns, lambda: frame.itertuples(index=False, name=None))


def to_frame(table: Table) -> "pd.DataFrame":
    """Return a data frame with the values and, from Parquet, the types that the file had."""
    import pandas as pd
    import pyarrow

    names = table.given_columns
    rows = [list(map(value_of, row.cells[: len(names)])) for row in table.rows()]
    if not table.types:
        return pd.DataFrame(rows, columns=names)
    arrays = [
        arrow_array([row[place] for row in rows], like) for place, like in enumerate(table.types)
    ]
    return pyarrow.table(arrays, names=names).to_pandas(integer_object_nulls=True)


def arrow_array(values: list[Any], like: Any) -> Any:
    """Return an Arrow array of the same type as `like`, with its categories in order."""
    import pyarrow
    from pyarrow import compute

    if not pyarrow.types.is_dictionary(like.type):
        return pyarrow.array(values, like.type)
    places = compute.index_in(pyarrow.array(values, like.type.value_type), like.dictionary)
    return pyarrow.DictionaryArray.from_arrays(
        places.cast(like.type.index_type), like.dictionary, ordered=like.type.ordered
    )


def from_records(name: str, records: Callable[[], Iterable[Any]], header: Header) -> Table:
    """Return a table of records that are all objects with named fields, or all lists of cells."""
    kinds: set[type] = set()
    keys: dict[Any, Any] = {}
    fields = 0
    for number, record in enumerate(records(), 1):
        if isinstance(record, dict):
            kinds.add(dict)
            keys |= record
            fields += len(record)
            limits.check_filled(name, number * len(keys), fields)
        else:
            kinds.add(list if isinstance(record, list | tuple) else object)
    if kinds <= {list}:
        return from_grid(name, lambda: (list(map(cell_of, row)) for row in records()), header)
    if kinds != {dict} or not keys:
        raise InputError(f'{name} must hold one record for each pair: {{"text_a": …, "text_b": …}}')

    def rows() -> Iterator[list[Any]]:
        for record in records():
            yield [record.get(key, _ABSENT) for key in keys]

    return from_values(name, keys, rows)
