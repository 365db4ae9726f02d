"""Shows how an upload was read, with controls that override each inferred setting."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from semsim.errors import InputError
from semsim.ui.markup import notice, paragraph
from semsim.ui.uploads import NO_HEADER, Files, ReadOptions, read_upload, sheets_in
from semsim.workflows.tables import Table
from semsim.workflows.tables.reading import PARQUET, WORKBOOK
from semsim.workflows.tables.table import counted

_ENCODINGS = {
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
_ROWS, _COLUMNS, _CHARACTERS = 5, 40, 300


def read(files: Files, key: str, is_audit: bool = False) -> Table:
    """`key` starts the names of its state."""
    state = st.session_state
    if state.get(f"{key} files") != files:
        for name in [name for name in state if str(name).startswith(f"{key} ")]:
            del state[name]
        state[f"{key} sheets"], state[f"{key} files"] = sheets_in(files), files
    sheet = state.get(f"{key} sheet")
    header_key = f"{key} header of {sheet}"
    encoding, join = state.get(f"{key} encoding"), state.get(f"{key} join") or None
    reading = ReadOptions(sheet, state.get(header_key), encoding, join)
    if state.get(f"{key} read as") != reading:
        try:
            state[f"{key} table"] = read_upload(files, reading, is_audit)
        except InputError as error:
            state[f"{key} table"] = error
        state[f"{key} read as"] = reading
    table = state[f"{key} table"]
    if isinstance(table, Table):
        state[f"{header_key} options"] = _header_options(table)

    def pick(label: str, options: Mapping[Any, str], name: str, width: int) -> None:
        st.selectbox(
            label,
            options,
            None,
            options.__getitem__,
            key=name,
            placeholder="Automatic",
            width=width,
            persist_state="session",
        )

    with st.container(horizontal=True):
        if sheets := state[f"{key} sheets"]:
            pick("Sheet", {name: name for name in sheets}, f"{key} sheet", 210)
        if options := state.get(f"{header_key} options"):
            pick("Header row", options, header_key, 436)
        if not files[0][1].startswith((WORKBOOK, PARQUET)):
            pick("Encoding", _ENCODINGS, f"{key} encoding", 210)
        if len(files) == 2:
            hint, kept = "For two tables, a column", f"{key} join"
            st.text_input("Join on", key=kept, placeholder=hint, width=210, persist_state="session")
    if isinstance(table, InputError):
        raise InputError(str(table))
    _report(table)
    return table


def _header_options(table: Table) -> dict[int, str]:
    rows = {
        number: f"Row {number}: {' · '.join(filter(str.strip, cells))}"[:60]
        for number, cells in table.first_rows.items()
    }
    return {NO_HEADER: "There is no header"} | rows if rows else {}


def _report(table: Table) -> None:
    paragraph(table.summary)
    for note in table.notes:
        notice(note, "info")
    if not table.sample:
        raise InputError(f"{table.name} has a header but no rows. Add a row for each pair.")
    if faulty := [(n, row.fault) for n, row in enumerate(table.rows(), 1) if row.fault]:
        number, fault = faulty[0]
        notice(f"{counted(len(faulty), 'row')} cannot be used. Row {number}: {fault}")


def show_rows(table: Table, roles: Sequence[tuple[str | None, str]]) -> None:
    """The first rows, with the columns that have a role in front."""
    titles = {name: f"{role}: {name}" for name, role in roles if name}
    shown = list(dict.fromkeys([*titles, *table.columns]))[:_COLUMNS]
    places = list(map(table.columns.index, shown))
    cells = [[str(row[place])[:_CHARACTERS] for place in places] for row in table.sample[:_ROWS]]
    frame = pd.DataFrame(cells, columns=[f"c{place}" for place in places])
    layout = {
        column: st.column_config.TextColumn(
            titles.get(name, name),
            width="medium" if frame[column].str.len().max() > 50 else None,
        )
        for column, name in zip(frame.columns, shown, strict=True)
    }
    st.dataframe(frame, hide_index=True, column_config=layout)
