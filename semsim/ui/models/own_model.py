"""The visitor's own model: trained here or uploaded, theirs alone, and kept in their browser."""

import base64
import tempfile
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
# A model file is an archive, so this bounds the memory that an upload can take.
_MOST_UNPACKED_BYTES = 500_000_000
# The session key of a stored model that did not open, so that it is tried only once.
_REFUSED = "refused stored model"


class OwnModel(NamedTuple):
    """A visitor's model, with its file's content and a phrase that says where it came from."""

    model: Model
    content: bytes
    origin: str
    warning: str = ""


def from_training(model: Model, origin: str) -> OwnModel:
    """Return the model as it opens from its saved file, with that file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, _FILE_NAME)
        model.save(path)
        reopened, _ = open_file(path)
        return OwnModel(reopened, path.read_bytes(), origin)


def from_upload(name: str, content: bytes) -> OwnModel:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, _FILE_NAME)
        path.write_bytes(content)
        try:
            _check_self_contained(path)
            model, warning = open_file(path, state.is_fast())
        except SemsimError as error:
            raise ModelError(str(error).replace(str(path), name)) from error
    # Under a shipped model's title, it could not be told from that one.
    model = replace(model, about=replace(model.about, title=f"Your own {model.name} model"))
    return OwnModel(model, content, f"uploaded as {name}", warning.replace(str(path), name))


def _check_self_contained(path: Path) -> None:
    """Refuse a model file that would make the server open other files, or fetch a translator."""
    content = read_archive(path, "model", files.FORMAT, _MOST_UNPACKED_BYTES)
    translators = content.get("translators")
    if content.get("own_resources") or (translators and translators != list(installed_bridges())):
        raise ModelError(
            f"{path} needs vectors, concepts or translators of its own, which this page cannot "
            "take. Use it on the command line, with --model."
        )


def _use(own_model: OwnModel) -> None:
    st.session_state["own model"] = own_model.model
    st.session_state["own model's file"] = own_model


def _as_item(own_model: OwnModel) -> str:
    return f"{base64.b64encode(own_model.content).decode()} {own_model.origin}"


def _is_stored(own_model: OwnModel) -> bool:
    return storage.items().get(storage.MODEL) == _as_item(own_model)


def adopt(own_model: OwnModel) -> None:
    """Make this the visitor's model, and have their browser keep it."""
    _use(own_model)
    storage.keep({storage.MODEL: _as_item(own_model)})


def restore() -> None:
    """Open the model that the browser keeps, unless this tab has one. It is checked like an upload.

    One that cannot be opened stays in the browser, for a semsim that can.
    """
    stored = storage.items().get(storage.MODEL)
    if not stored or "own model" in st.session_state or stored == st.session_state.get(_REFUSED):
        return
    encoded, _, origin = stored.partition(" ")
    try:
        own_model = from_upload(_FILE_NAME, base64.b64decode(encoded))
    except (SemsimError, ValueError):
        st.session_state[_REFUSED] = stored
        return
    _use(own_model._replace(origin=origin))
    if st.session_state.pop("awaits own model", False):
        st.session_state["model"] = state.OWN_MODEL


def _forget() -> None:
    del st.session_state["own model"]
    if _is_stored(st.session_state.pop("own model's file")):
        storage.keep({storage.MODEL: None})


def show() -> None:
    st.subheader("Your model", anchor=False)
    if own_model := st.session_state.get("own model's file"):
        _describe(own_model)
    label = "Open a model file that you downloaded here, or made with semsim train"
    st.file_uploader(label, key="model file", on_change=_open_upload)
    if refusal := st.session_state.pop("refused model file", ""):
        notice(refusal, "error")


def _describe(own_model: OwnModel) -> None:
    title = own_model.model.about.title
    fate = "It stays in this browser."
    if storage.fault() or not _is_stored(own_model):  # another tab may have replaced it
        fate = "Only this tab has it, so download it to keep it."
    paragraph(f"{title}, {own_model.origin}. {fate}", "origin")
    if own_model.warning:
        notice(own_model.warning)
    with st.container(horizontal=True):
        if st.button("Use it on the Compare page", type="primary"):
            st.session_state["model"] = state.OWN_MODEL
            st.switch_page(st.session_state["home page"])
        st.download_button("↓ Model file", own_model.content, _FILE_NAME, on_click="ignore")
        st.button("Forget it", on_click=_forget)
    st.caption("Keep the file to upload it in another browser, or for `--model own.semsim`.")


def _open_upload() -> None:
    if file := st.session_state["model file"]:
        try:
            adopt(from_upload(file.name, file.getvalue()))
        except ModelError as error:
            st.session_state["refused model file"] = str(error)
