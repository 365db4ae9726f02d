"""Shows how an upload was read, with controls that override each inferred setting."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from semsim.errors import InputError
from semsim.ui import state
from semsim.ui.markup import notice, paragraph
from semsim.ui.uploads import NO_HEADER, Files, ReadOptions, read_upload, sheets_in
from semsim.workflows.tables import Table
from semsim.workflows.tables.reading import PARQUET, WORKBOOK
from semsim.workflows.tables.table import counted

# Python's name of each encoding that the menu offers, and its label.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "gb18030": "Chinese (GB)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
}
# The preview is cut to this size, so that a huge table cannot slow the page.
_ROWS_SHOWN = 5
_COLUMNS_SHOWN = 40
_CHARACTERS_SHOWN = 300
# A column that has a cell of more characters gets a fixed width, to leave room for the others.
_LONGEST_NARROW_CELL = 50
# Characters of a row that the menu of header rows shows.
_LONGEST_OPTION = 60


def read(files: Files, key: str, is_audit: bool = False) -> Table:
    """Return the upload as a table, and show the controls and what was found.

    All its keys in the session start with `key`.
    """
    session = st.session_state
    if session.get(f"{key} files") != files:
        _start_afresh(files, key)
    sheet = session.get(f"{key} sheet")
    header_key = f"{key} header of {sheet}"
    options = ReadOptions(
        sheet=sheet,
        header_row=session.get(header_key),
        encoding=session.get(f"{key} encoding"),
        join=session.get(f"{key} join") or None,
    )
    table = _table_or_error(files, options, is_audit, key)
    if isinstance(table, Table):
        session[f"{header_key} options"] = _header_options(table)
    _controls(files, key, header_key)  # also after an error, which they may cure
    if isinstance(table, InputError):
        raise InputError(str(table))
    _report(table)
    return table


def _start_afresh(files: Files, key: str) -> None:
    """Forget the choices that were made for an earlier upload."""
    state.forget_keys(f"{key} ")
    st.session_state[f"{key} sheets"] = sheets_in(files)
    st.session_state[f"{key} files"] = files


def _table_or_error(
    files: Files, options: ReadOptions, is_audit: bool, key: str
) -> Table | InputError:
    """Return the outcome of reading the files. They are read again only if the options change."""
    session = st.session_state
    if session.get(f"{key} read as") != options:
        try:
            session[f"{key} table"] = read_upload(files, options, is_audit)
        except InputError as error:
            session[f"{key} table"] = error
        session[f"{key} read as"] = options
    return session[f"{key} table"]


def _controls(files: Files, key: str, header_key: str) -> None:
    _, content = files[0]
    with st.container(horizontal=True):
        if sheets := st.session_state[f"{key} sheets"]:
            _menu("Sheet", {name: name for name in sheets}, f"{key} sheet", width=210)
        if header_options := st.session_state.get(f"{header_key} options"):
            _menu("Header row", header_options, header_key, width=436)
        if not content.startswith((WORKBOOK, PARQUET)):
            _menu("Encoding", ENCODINGS, f"{key} encoding", width=210)
        if len(files) == 2:
            st.text_input(
                "Join on",
                key=f"{key} join",
                placeholder="For two tables, a column",
                width=210,
                persist_state="session",
            )


def _menu(label: str, titles: Mapping[Any, str], key: str, width: int) -> None:
    st.selectbox(
        label,
        titles,
        index=None,
        format_func=lambda option: titles[option],
        key=key,
        placeholder="Automatic",
        width=width,
        persist_state="session",
    )


def _header_options(table: Table) -> dict[int, str]:
    """Return a label for each row that could be the header, by the row's number."""
    if not table.first_rows:
        return {}
    options = {NO_HEADER: "There is no header"}
    for number, cells in table.first_rows.items():
        content = " · ".join(cell for cell in cells if cell.strip())
        options[number] = f"Row {number}: {content}"[:_LONGEST_OPTION]
    return options


def _report(table: Table) -> None:
    """Say how the table was read, and how many of its rows cannot be used."""
    paragraph(table.summary)
    for note in table.notes:
        notice(note, "info")
    if not table.sample:
        raise InputError(f"{table.name} has a header but no rows. Add a row for each pair.")
    faults = [(number, row.fault) for number, row in enumerate(table.rows(), 1) if row.fault]
    if faults:
        number, fault = faults[0]
        notice(f"{counted(len(faults), 'row')} cannot be used. Row {number}: {fault}")


def show_rows(table: Table, roles: Sequence[tuple[str | None, str]]) -> None:
    """Show the first rows, with the columns that have a role in front.

    `roles` holds pairs of a column's name and its role.
    """
    titles = {name: f"{role}: {name}" for name, role in roles if name}
    shown = list(dict.fromkeys([*titles, *table.columns]))[:_COLUMNS_SHOWN]
    places = [table.columns.index(name) for name in shown]
    cells = [
        [str(row[place])[:_CHARACTERS_SHOWN] for place in places]
        for row in table.sample[:_ROWS_SHOWN]
    ]
    frame = pd.DataFrame(cells, columns=[f"c{place}" for place in places])
    layout = {}
    for column, name in zip(frame.columns, shown, strict=True):
        is_wide = frame[column].str.len().max() > _LONGEST_NARROW_CELL
        layout[column] = st.column_config.TextColumn(
            titles.get(name, name), width="medium" if is_wide else None
        )
    st.dataframe(frame, hide_index=True, column_config=layout)
