"""One visitor's texts and settings: in the session, and in the address for a refresh."""

import dataclasses

import streamlit as st
from cachetools import LRUCache

from semsim import models
from semsim.comparison import Comparison
from semsim.errors import InputError
from semsim.models import Model
from semsim.ui import share
from semsim.ui.markup import notice
from semsim.ui.share import Settings

_NAMES = [field.name for field in dataclasses.fields(Settings)]
_PLACES = {"analysis": "analyse", "row": "analyse", "lesson": "learn"}
_REMEMBERED, _REMEMBERED_TEXT = 24, 50_000

OWN_MODEL = "own"


def restore() -> None:
    """Start a new session from its address."""
    if "restored" in st.session_state:
        return
    st.session_state["restored"] = True
    st.session_state["place"] = {k: st.query_params[k] for k in _PLACES if k in st.query_params}
    try:
        restored = share.from_query(st.query_params.to_dict())
        if st.query_params.get("model", restored.model) != restored.model:
            notice("This link names a model that is not on this server, so the default is used.")
    except InputError as error:
        notice(f"{error} An example is shown instead.")
        restored = Settings()
    st.session_state.update(dataclasses.asdict(restored))


def follow_texts() -> None:
    """Forget what points into the texts, once they have changed."""
    texts = st.session_state["a"], st.session_state["b"]
    if st.session_state.get("texts", texts) != texts:
        st.session_state.update(passage=Settings.passage, phrase=Settings.phrase)
    st.session_state["texts"] = texts


def settings() -> Settings:
    return Settings(**{name: st.session_state[name] for name in _NAMES})


def place() -> dict[str, str]:
    """Where the visitor is on the other pages: the analysis, its row, the lesson."""
    return st.session_state["place"]


def go(**changes: str | None) -> None:
    st.session_state["place"] = {k: v for k, v in (place() | changes).items() if v}


def remember(page: str) -> bool:
    """Write the address, and say whether the texts fit into it."""
    current = settings()
    query = {} if current == Settings() else share.to_query(current)
    fits = query is not None
    # An analysis's id is its key, so it stays out of the addresses that people pass around.
    query = (query or {}) | {k: v for k, v in place().items() if _PLACES[k] == page}
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
    return fits


def compare(a: str, b: str, model: Model) -> Comparison:
    """A pair, analysed once and seen by this visitor only."""
    recent = st.session_state.setdefault("comparisons", LRUCache(_REMEMBERED_TEXT, _size))
    if (a, b, model) not in recent:
        recent[a, b, model] = Comparison.of(a, b, model)
    return recent[a, b, model]


def _size(made: Comparison) -> int:
    """In characters, but so that the longest pair fits and only `_REMEMBERED` short ones do."""
    length = len(made.pair.a.string) + len(made.pair.b.string)
    return min(max(length, _REMEMBERED_TEXT // _REMEMBERED), _REMEMBERED_TEXT)


def comparison() -> Comparison:
    current = settings()
    plain = compare(current.a, current.b, model(current.model))
    texts, constraints = st.session_state.get("constrained", (None, {}))
    if texts != (current.a, current.b):
        return plain
    return Comparison(plain.model, dataclasses.replace(plain.pair, constraints=constraints))


def constrain(link: tuple[int, int], forced: bool) -> None:
    """Force or forbid a link, for as long as the texts stay as they are."""
    current = settings()
    constraints = {**comparison().pair.constraints, link: forced}
    st.session_state["constrained"] = ((current.a, current.b), constraints)


def model(name: str) -> Model:
    return st.session_state["own model"] if name == OWN_MODEL else models.load(name)


def model_names() -> list[str]:
    return [*models.SCORING, OWN_MODEL] if "own model" in st.session_state else [*models.SCORING]


def word_measure() -> str | None:
    chosen = settings().measure
    return None if chosen == share.OWN_MEASURE else chosen
