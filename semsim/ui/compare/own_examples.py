"""The popover in which a teacher keeps a list of examples, in their browser and in a file."""

import streamlit as st

from semsim.errors import InputError
from semsim.ui import example_lists, state, storage
from semsim.ui.examples import ExampleList
from semsim.ui.markup import notice, static
from semsim.ui.uploads import read_upload

_keep_typing = st.components.v2.component("semsim_escape", js=static("escape.js"))


def listed() -> ExampleList:
    """Return the visitor's own examples."""
    return st.session_state.setdefault("own examples", {})


def restore(stored: str) -> None:
    """Replace the list with the one that the browser has kept."""
    st.session_state["own examples"] = {}
    if stored:
        _add_all("examples.json", stored.encode(errors="replace"))


def _add_all(name: str, content: bytes) -> None:
    example_lists.check_format(content)
    for title, case in example_lists.from_table(read_upload([(name, content)])):
        example_lists.add(listed(), title, case)


def _keep() -> None:
    """Have the browser keep the list as it is now."""
    storage.keep(storage.EXAMPLES, example_lists.to_json(listed()) if listed() else "")


def show() -> None:
    examples = listed()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _name_box("Name for the current pair", "example name", f"Example {len(examples) + 1}")
        st.button("Add to my examples", on_click=_add)
        st.download_button(
            f"↓ Save my {len(examples)}",
            example_lists.to_json(examples),
            "semsim-examples.json",
            disabled=not examples,
            on_click="ignore",
        )
    if examples:
        _rename_or_remove(examples)
    with st.container():  # always there, or the uploader would be drawn anew
        if message := st.session_state.pop("examples message", None):
            notice(*message)
        if "removed example" in st.session_state:
            st.button("Put the removed one back", on_click=_put_back)
    st.file_uploader(
        "Load a saved list, or any table with text_a, text_b and title",
        key="examples file",
        on_change=_load,
    )
    st.caption(
        "Your list joins the Example menu, and stays in this browser. Save it to pass it on."
    )
    with st.container(key="escape"):
        _keep_typing()


def _name_box(label: str, key: str, hint: str) -> None:
    st.text_input(label, key=key, placeholder=hint, persist_state="session", width=240)


def _rename_or_remove(examples: ExampleList) -> None:
    if st.session_state.get("own example") not in examples:
        st.session_state["own example"] = next(iter(examples))
    st.selectbox("Rename or remove", list(examples), key="own example")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _name_box("New name", "example new name", "")
        st.button("Rename", on_click=_rename)
        st.button("Remove", on_click=_remove)


def _say(message: str, kind: str = "info") -> None:
    """Leave a message for the popover to show, since a callback runs before it is drawn."""
    st.session_state["examples message"] = message, kind


def _add() -> None:
    pair = state.settings().case._replace(forced=(), forbidden=())
    name = example_lists.add(listed(), st.session_state["example name"], pair)
    st.session_state.update({"own example": name, "example name": ""})
    _keep()
    _say(f"Added “{name}”.")


def _rename() -> None:
    old = st.session_state["own example"]
    new = st.session_state["example new name"].strip()
    try:
        st.session_state["own examples"] = example_lists.renamed(listed(), old, new)
    except InputError as error:
        _say(str(error), "error")
        return
    st.session_state.update({"own example": new, "example new name": ""})
    _keep()
    _say(f"“{old}” is now “{new}”.")


def _remove() -> None:
    name = st.session_state["own example"]
    if pair := listed().pop(name, None):
        st.session_state["removed example"] = name, pair
        _keep()
        _say(f"Removed “{name}”.")


def _put_back() -> None:
    if removed := st.session_state.pop("removed example", None):
        name = example_lists.add(listed(), *removed)
        _keep()
        _say(f"“{name}” is back.")


def _load() -> None:
    if file := st.session_state["examples file"]:
        try:
            _add_all(file.name, file.getvalue())
            _keep()
        except InputError as error:
            _say(str(error), "error")
