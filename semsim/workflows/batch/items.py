"""From a table's rows to the pairs that a model reads."""

from collections.abc import Iterable, Iterator, Sequence

from semsim.workflows.batch.work import BatchItem
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.table import TextList, fault_of


def named_references(table: Table, row: Row, columns: Sequence[str]) -> dict[str, str]:
    """Each under its column's name, with its place if the cell is a list. In the item's order."""
    found: dict[str, str] = {}
    for name in columns:
        cell = row.cells[table.columns.index(name)]
        if isinstance(cell, TextList):
            found |= {f"{name}[{place}]": text for place, text in enumerate(cell.texts)}
        else:
            found[name] = cell
    return found


def has_several_references(table: Table, columns: Sequence[str]) -> bool:
    place = table.columns.index(columns[0])
    return len(columns) > 1 or any(isinstance(r.cells[place], TextList) for r in table.rows())


def items_in(table: Table, rows: Iterable[Row], roles: Roles) -> Iterator[BatchItem]:
    """For each row, its references with its text in each compared column."""
    columns = [
        (table.columns.index(name), roles.references_of(name), roles.question_of(name))
        for name in roles.compared
    ]
    for row in rows:
        for place, named, question in columns:
            texts = list(named_references(table, row, named).values())
            references = texts[0] if len(texts) == 1 else TextList.of(texts)
            asked = row.cells[table.columns.index(question)] if question else ""
            fault = row.fault or _list_in({"Text B": row.cells[place], "The question": asked})
            faults = (fault_of(text, roles.takes_objects) for text in texts)
            fault = fault or next(filter(None, faults), "") or fault_of(row.cells[place])
            yield BatchItem(references, row.cells[place], fault, asked)


def _list_in(cells: dict[str, str]) -> str:
    listed = [name for name, cell in cells.items() if isinstance(cell, TextList)]
    return f"{listed[0]} is a list. Give one text; only A may have several." if listed else ""
