"""From a table's rows to tasks: which cells are the references, the text and the question."""

import warnings
from collections.abc import Iterable, Iterator, Sequence

from semsim.batch.work import Task
from semsim.errors import InputError, SemsimWarning
from semsim.models import Model
from semsim.models.model import UNREAD_QUESTION
from semsim.tables import Row, Table, text_columns
from semsim.tables.columns import find_column, source_column
from semsim.tables.table import TextList, fault_of


def compared_columns(
    table: Table, a: str | Sequence[str] | None, b: str | None, wants_source: bool = False
) -> tuple[list[str], str]:
    """The columns of the references, and that of text B."""
    a = a or (source_column(table) if wants_source else None)
    named = [a] if isinstance(a, str) else list(a or ())
    first, text = text_columns(table, named[0] if named else None, b)
    more = [find_column(table, name, "a") for name in named[1:]]
    if text in more and not b:
        raise InputError(f'"{text}" is one of the references. Name the text to score with `b=`')
    return list(dict.fromkeys([first, *more])), text


def question_column(table: Table, model: Model, name: str | None) -> str | None:
    """The column named, or else the one called `question`, for a model that reads questions."""
    if name:
        name = find_column(table, name, "question")
        if not model.reads_question:
            warnings.warn(UNREAD_QUESTION.format(model.name), SemsimWarning, stacklevel=3)
    found = name or next((c for c in table.columns if c.casefold() == "question"), None)
    return found if model.reads_question else None


def named_references(table: Table, row: Row, columns: Sequence[str]) -> dict[str, str]:
    """Each under its column's name, with its place if the cell is a list. In the task's order."""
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


def tasks_in(
    table: Table,
    rows: Iterable[Row],
    a: str | Sequence[str],
    *others: str,
    question: str | None = None,
) -> Iterator[Task]:
    """For each row, its references in the columns `a` with its text in each other column."""
    columns, places = [a] if isinstance(a, str) else a, list(map(table.columns.index, others))
    for row in rows:
        texts = list(named_references(table, row, columns).values())
        references = texts[0] if len(texts) == 1 else TextList.of(texts)
        asked = row.cells[table.columns.index(question)] if question else ""
        for place in places:
            fault = row.fault or _list_in({"Text B": row.cells[place], "The question": asked})
            fault = fault or next(filter(None, map(fault_of, [*texts, row.cells[place]])), "")
            yield Task(references, row.cells[place], fault, asked)


def _list_in(cells: dict[str, str]) -> str:
    listed = [name for name, cell in cells.items() if isinstance(cell, TextList)]
    return f"{listed[0]} is a list. Give one text; only A may have several." if listed else ""
