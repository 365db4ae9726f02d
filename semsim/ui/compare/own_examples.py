"""A teacher's own list of examples, in the session and in a file."""

import streamlit as st

from semsim.errors import InputError
from semsim.ui import examples
from semsim.ui.markup import notice
from semsim.ui.uploads import read_upload


def listed() -> examples.Examples:
    return st.session_state.setdefault("own examples", {})


def show() -> None:
    own = listed()
    name = st.text_input("Name for the current pair", placeholder=f"Example {len(own) + 1}")
    with st.container(horizontal=True):
        st.button("Add to my examples", on_click=_add, args=[name])
        st.download_button(
            f"↓ Save my {len(own)}",
            examples.to_json(own),
            "semsim-examples.json",
            disabled=not own,
            on_click="ignore",
        )
    st.file_uploader(
        "Load a saved list, or any table with text_a, text_b and title",
        key="examples file",
        on_change=_load,
    )
    if error := st.session_state.get("examples error"):
        notice(error, "error")
    st.caption("Your list joins the Example menu. Save it to keep it beyond this visit.")


def _add(name: str) -> None:
    examples.add(listed(), name, (st.session_state["a"], st.session_state["b"]))


def _load() -> None:
    st.session_state["examples error"] = ""
    if file := st.session_state["examples file"]:
        try:
            examples.check_format(file.getvalue())
            for name, pair in examples.from_table(read_upload([(file.name, file.getvalue())])):
                examples.add(listed(), name, pair)
        except InputError as error:
            st.session_state["examples error"] = str(error)
