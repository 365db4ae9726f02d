"""From a table's rows to the pairs that a model reads."""

from collections.abc import Iterable, Iterator, Sequence

from semsim.core.checks import is_blank
from semsim.workflows.batch.work import BatchItem
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.table import TextList, fault_of


def named_references(table: Table, row: Row, columns: Sequence[str]) -> dict[str, str]:
    """Return the row's references in order, each under its column's name.

    A text from a cell that is a list has its place after the name, as in "contexts[0]".
    """
    references: dict[str, str] = {}
    for name in columns:
        cell = row.cells[table.columns.index(name)]
        if isinstance(cell, TextList):
            references |= {f"{name}[{place}]": text for place, text in enumerate(cell.texts)}
        else:
            references[name] = cell
    return references or dict.fromkeys(columns, "")  # an empty list is an empty text


def has_several_references(table: Table, columns: Sequence[str]) -> bool:
    place = table.columns.index(columns[0])
    return len(columns) > 1 or any(isinstance(row.cells[place], TextList) for row in table.rows())


def items_in(table: Table, rows: Iterable[Row], roles: Roles) -> Iterator[BatchItem]:
    """Yield, for each row, an item for each compared column."""
    compared = [
        (name, table.columns.index(name), roles.references_of(name), roles.question_of(name))
        for name in roles.compared
    ]
    has_references_by_run = roles.has_references_by_run
    for row in rows:
        for name, place, reference_columns, question_column in compared:
            references = list(named_references(table, row, reference_columns).values())
            a = references[0] if len(references) == 1 else TextList.of(references)
            b = row.cells[place]
            question = row.cells[table.columns.index(question_column)] if question_column else ""
            fault = row.fault or _fault_in(references, b, question, roles.takes_objects)
            if has_references_by_run and not fault and all(map(is_blank, references)):
                what = "source" if roles.takes_objects else "reference"
                fault = f'{name} has no {what} for this row: "{reference_columns[0]}" is empty.'
            yield BatchItem(a, b, fault, question)


def _fault_in(references: Sequence[str], b: str, question: str, takes_objects: bool) -> str:
    """Return why one of these cells is no text, or an empty string."""
    for title, cell in (("Text B", b), ("The question", question)):
        if isinstance(cell, TextList):
            return f"{title} is a list. Give one text; only A may have several."
    for reference in references:
        if fault := fault_of(reference, takes_objects):
            return fault
    return fault_of(b)
