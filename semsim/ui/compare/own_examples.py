"""The popover in which a teacher keeps a list of examples, in their browser and in a file."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from semsim.errors import InputError
from semsim.ui import example_lists, state, storage
from semsim.ui.examples import ExampleList
from semsim.ui.markup import notice, static
from semsim.ui.pair import ScoreInputs
from semsim.ui.uploads import read_upload

_keep_typing = st.components.v2.component("semsim_escape", js=static("escape.js"))


class _Example(NamedTuple):
    item: str
    """Its name in the browser's store, which a new title does not change."""
    title: str
    pair: ScoreInputs


def _stored() -> dict[str, _Example]:
    """Return the examples by their names in the menu, where equal titles are numbered."""
    examples: dict[str, _Example] = {}
    for item, content in storage.items(storage.EXAMPLE).items():
        with suppress(InputError, ValueError, RecursionError):  # a damaged one spoils no other
            title, pair = example_lists.from_record(json.loads(content))
            name = example_lists.free_name(title, examples)
            examples[name] = _Example(storage.EXAMPLE + item, title, pair)
    return examples


def listed() -> ExampleList:
    """Return the visitor's own examples."""
    return {name: example.pair for name, example in _stored().items()}


def _as_item(example: _Example) -> dict[str, str]:
    return {example.item: json.dumps(example_lists.to_record(example.title, example.pair))}


def _add_all(titled_pairs: Sequence[tuple[str, ScoreInputs]]) -> list[str]:
    """Add those that the list lacks, and return the name that each has in it."""
    examples = listed()
    names = []
    items: dict[str, str] = {}
    for title, pair in titled_pairs:
        title = title.strip() or f"Example {len(examples) + 1}"
        taken = {name for name, other in examples.items() if other != pair}
        name = example_lists.free_name(title, taken)
        names.append(name)
        if name not in examples:
            examples[name] = pair
            items |= _as_item(_Example(storage.EXAMPLE + storage.new_id(), name, pair))
    if items and len(examples) > example_lists.MOST_EXAMPLES:  # its file would not load again
        raise InputError(
            f"Your list has room for {example_lists.MOST_EXAMPLES} examples, and this would make "
            f"{len(examples):,}. Remove some first."
        )
    storage.keep(items)
    return names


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
    if storage.fault():
        st.caption("This browser does not store your list. Save it, or it ends with this tab.")
    else:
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
    pair = state.on_screen().case._replace(forced=(), forbidden=())
    try:
        (name,) = _add_all([(st.session_state["example name"], pair)])
    except InputError as error:
        _say(str(error), "error")
        return
    st.session_state.update({"own example": name, "example name": ""})
    _say(f"Added “{name}”.")


def _rename() -> None:
    old = st.session_state["own example"]
    new = st.session_state["example new name"].strip()
    examples = _stored()
    if old not in examples:
        _say(f"Another tab has renamed or removed “{old}”.", "error")
    elif not new:
        _say("Type the new name first.", "error")
    elif new != old and new in examples:
        _say(f"Another of your examples is called “{new}”. Choose another name.", "error")
    else:
        storage.keep(_as_item(examples[old]._replace(title=new)))
        st.session_state.update({"own example": new, "example new name": ""})
        _say(f"“{old}” is now “{new}”.")


def _remove() -> None:
    name = st.session_state["own example"]
    if example := _stored().get(name):
        st.session_state["removed example"] = example
        storage.keep({example.item: None})
        _say(f"Removed “{name}”.")


def _put_back() -> None:
    if example := st.session_state.pop("removed example", None):
        storage.keep(_as_item(example))
        _say(f"“{example.title}” is back.")


def _load() -> None:
    file = st.session_state["examples file"]
    if not file:
        return
    before = len(listed())
    try:
        example_lists.check_format(file.getvalue())
        names = _add_all(example_lists.from_table(read_upload([(file.name, file.getvalue())])))
    except InputError as error:
        _say(str(error), "error")
        return
    _say(f"Added {len(listed()) - before} of the {len(names)} in {file.name} to your list.")
