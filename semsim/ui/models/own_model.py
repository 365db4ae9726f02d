"""The visitor's own model: trained here or uploaded, theirs alone, and kept in their browser."""

import base64
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from semsim.errors import ModelError, SemsimError
from semsim.lang.en.translation import installed_bridges
from semsim.pipeline.scoring.models import Model, files
from semsim.pipeline.scoring.models.loading import open_file
from semsim.resources.archive import read_archive
from semsim.ui import state, storage
from semsim.ui.markup import notice, paragraph

_FILE_NAME = "own.semsim"
_MOST_UNPACKED_BYTES = 500_000_000


class OwnModel(NamedTuple):
    model: Model
    content: bytes
    origin: str
    warning: str = ""


def from_training(model: Model, origin: str) -> OwnModel:
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, _FILE_NAME))
        return OwnModel(open_file(path)[0], path.read_bytes(), origin)


def from_upload(name: str, content: bytes) -> OwnModel:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, _FILE_NAME)).write_bytes(content)
        try:
            _check_self_contained(path)
            model, warning = open_file(path, state.is_fast())
        except SemsimError as error:
            raise ModelError(str(error).replace(str(path), name)) from error
    # Under a shipped model's title, it could not be told from that one.
    model = replace(model, about=replace(model.about, title=f"Your own {model.name} model"))
    return OwnModel(model, content, f"uploaded as {name}", warning.replace(str(path), name))


def _check_self_contained(path: Path) -> None:
    """A visitor's file must not make the server open other files, or fetch a translator."""
    content = read_archive(path, "model", files.FORMAT, _MOST_UNPACKED_BYTES)
    translators = content.get("translators")
    if content.get("own_resources") or (translators and translators != list(installed_bridges())):
        raise ModelError(
            f"{path} needs vectors, concepts or translators of its own, which this page cannot "
            "take. Use it on the command line, with --model."
        )


def _use(own: OwnModel) -> None:
    st.session_state["own model"], st.session_state["own model's file"] = own.model, own


def adopt(own: OwnModel) -> None:
    _use(own)
    storage.keep(storage.MODEL, f"{base64.b64encode(own.content).decode()} {own.origin}")


def restore(stored: str) -> None:
    """What the browser sends is checked like any upload."""
    content, _, origin = stored.partition(" ")
    with suppress(ValueError):
        _use(from_upload(_FILE_NAME, base64.b64decode(content))._replace(origin=origin))
        if st.session_state.pop("awaits own model", False):
            st.session_state["model"] = state.OWN_MODEL


def _forget() -> None:
    del st.session_state["own model"], st.session_state["own model's file"]
    storage.keep(storage.MODEL, "")


def show() -> None:
    st.subheader("Your model", anchor=False)
    if own := st.session_state.get("own model's file"):
        paragraph(f"{own.model.about.title}, {own.origin}. It stays in this browser.", "origin")
        if own.warning:
            notice(own.warning)
        with st.container(horizontal=True):
            if st.button("Use it on the Compare page", type="primary"):
                st.session_state["model"] = state.OWN_MODEL
                st.switch_page(st.session_state["home page"])
            st.download_button("↓ Model file", own.content, _FILE_NAME, on_click="ignore")
            st.button("Forget it", on_click=_forget)
        st.caption("Keep the file to upload it in another browser, or for `--model own.semsim`.")
    label = "Open a model file that you downloaded here, or made with semsim train"
    st.file_uploader(label, key="model file", on_change=_open_upload)
    if refusal := st.session_state.pop("refused model file", ""):
        notice(refusal, "error")


def _open_upload() -> None:
    if file := st.session_state["model file"]:
        try:
            adopt(from_upload(file.name, file.getvalue()))
        except ModelError as error:
            st.session_state["refused model file"] = str(error)
