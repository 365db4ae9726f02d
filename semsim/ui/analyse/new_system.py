"""The form that adds a system to an analysis, from one of its columns or from another file."""

from collections.abc import Sequence

import streamlit as st

from semsim.ui import jobs, preview, state
from semsim.ui.markup import notice
from semsim.workflows.evaluation import adding
from semsim.workflows.evaluation.adding import Addition
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables import Roles, Table, columns, outputs
from semsim.workflows.tables.table import counted


def is_open() -> bool:
    return "adding" in state.place()


def invite() -> None:
    st.button("Add a system", on_click=state.go, kwargs={"adding": "1", "judging": None})


def show(saved: SavedAnalysis) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Add a system", anchor=False)
        st.button("Back to the results", on_click=state.go, kwargs={"adding": None})
    st.caption("The other systems' scores stay, with all verdicts, tags and notes.")
    table, roles = saved.table(), saved.about().plan
    what = "scores or labels" if roles.gold else "outputs"
    upload = st.file_uploader(f"A file with the new system's {what} for the same rows")
    addition = None
    if upload:
        other = preview.read([(upload.name, upload.getvalue())], "analyse addition", is_audit=True)
        addition = _from_file(table, roles, other, what)
    elif unused := adding.unused_columns(table, roles):
        column = _menu("Or a column that the analysis already has", unused, None, "None")
        if column:
            addition = adding.from_column(table, roles, column)
    if addition and addition.lacking:
        fate = "left out" if roles.gold else "empty, and count as wrong"
        notice(f"The file lacks {counted(addition.lacking, 'row')}. Those will be {fate}.")
    if st.button("Add it", type="primary", disabled=not addition) and addition:
        saved.add_system(addition.table, addition.roles)
        state.forget_keys("analyse addition")
        state.go(adding=None, system=addition.roles.systems[-1], filters=None, row=None)
        jobs.start(saved)
        st.rerun()


def _from_file(table: Table, roles: Roles, other: Table, what: str) -> Addition | None:
    keys = adding.keys(table, other)
    with st.container(horizontal=True):
        column = _menu(f"Its {what}", other.columns, _likely_column(roles, other), "None")
        key = _menu("Match the rows by", keys, next(iter(keys), None), "Their order")
        source = None
        if not roles.gold and (roles.takes_objects or roles.has_references_by_run):
            guessed = _likely_source(roles, other)
            source = _menu("Check it against", other.columns, guessed, "The analysis's sources")
    preview.show_rows(other, [(column, "System"), (key, "Key"), (source, "A")])
    return adding.from_file(table, roles, other, column, key, source) if column else None


def _likely_column(roles: Roles, other: Table) -> str | None:
    """Return the likeliest column of outputs or scores. One with a new name comes first."""
    if roles.gold:
        gold = roles.gold if roles.gold in other.columns else None
        guessed = columns.guess_scores(other, gold)
    else:
        reference = roles.a if roles.a in other.columns else _likely_source(roles, other)
        guessed = outputs.guess(other, reference, [*roles.references, roles.question]).systems
    ranked = sorted(guessed, key=lambda name: name in roles.systems)
    return next(iter(ranked), other.columns[0] if len(other.columns) == 1 else None)


def _likely_source(roles: Roles, other: Table) -> str | None:
    if not roles.takes_objects:
        return None
    return roles.a if roles.a in other.columns else next(iter(columns.guess_source(other)), None)


def _menu(label: str, options: Sequence[str], guessed: str | None, placeholder: str) -> str | None:
    """Show a menu that starts at the guess, and can be emptied."""
    key = f"analyse addition {label} {hash(tuple(options))}"
    st.session_state.setdefault(key, guessed)
    return st.selectbox(label, options, index=None, placeholder=placeholder, width=323, key=key)
