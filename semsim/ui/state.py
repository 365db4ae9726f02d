"""One visitor's session state: texts, settings and navigation."""

import dataclasses

import streamlit as st
from cachetools import LRUCache
from streamlit.delta_generator import DeltaGenerator

from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, what_if
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.languages import takes
from semsim.runtime import environment
from semsim.ui.pair import OWN_MODEL, ScoreInputs
from semsim.ui.share import Settings

_NAMES = [field.name for field in dataclasses.fields(Settings)]
_PLACES = dict.fromkeys(["analysis", "system", "row", "judging"], "analyse")
_PLACES |= dict.fromkeys(["lesson", "texts"], "learn")
_PLACES |= dict.fromkeys(["tab", "search", "open"], "models")
_REMEMBERED, _REMEMBERED_TEXT = 24, 50_000


def settings() -> Settings:
    return Settings(**{name: st.session_state[name] for name in _NAMES})


def is_fast() -> bool:
    """Return whether this visitor has fast mode on. It starts as the server was started."""
    return environment.is_fast(st.session_state.get("fast"))


def restore(earlier: Settings) -> None:
    """Show these texts, with the settings that point into them."""
    st.session_state.update(vars(earlier))
    st.session_state.pop("words", None)


def show(case: ScoreInputs) -> None:
    restore(settings().showing(case))


def follow_texts() -> None:
    """Forget what points at words, once the words have changed."""
    if st.session_state["model"] not in model_names() or not knows_the_languages(settings().model):
        st.session_state["model"] = models.default_for(settings().language)
    current = settings()
    words = current.a, current.b, current.language, model(current.model).expands_words
    if st.session_state.get("words", words) != words:
        pin = (
            ("pinned", "autopin")
            if current.autopin and words[:2] != st.session_state["words"][:2]
            else ()
        )
        for name in ("passage", "phrase", "forced", "forbidden", *pin):
            st.session_state[name] = getattr(Settings, name)
    st.session_state["words"] = words


def section(title: str, name: str, starts_open: bool = False) -> DeltaGenerator | None:
    """An expander whose state is a setting, or None while it is closed.

    `name`, of small letters and hyphens, is listed in `sections` once it has been toggled.
    """
    key = f"section {name}"

    def toggled() -> None:
        others = set(settings().sections) - {name}
        own = {name} if st.session_state[key] != starts_open else set()
        st.session_state["sections"] = tuple(sorted(others | own))

    st.session_state[key] = is_open = (name in settings().sections) != starts_open
    expander = st.expander(title, key=key, on_change=toggled)
    return expander if is_open else None


def place() -> dict[str, str]:
    """Where the visitor is on the other pages: the analysis, its row, the lesson."""
    return st.session_state.setdefault("place", {})


def go(**changes: str | None) -> None:
    if changes.get("row", place().get("row")) != place().get("row"):  # its picture shares these
        st.session_state.update(passage=Settings.passage, phrase=Settings.phrase)
    st.session_state["place"] = {k: v for k, v in (place() | changes).items() if v}


def place_names(page: str) -> list[str]:
    return [name for name, owner in _PLACES.items() if owner == page]


def compare(a: str, b: str, model: Model, question: str = "") -> Comparison:
    """A pair, analysed once and seen by this visitor only."""
    recent = st.session_state.setdefault("comparisons", LRUCache(_REMEMBERED_TEXT, _size))
    key = a, b, model, question if question and model.task.reads_question else ""
    if key not in recent:
        recent[key] = Comparison.of(*key)
    return recent[key]


def _size(made: Comparison) -> int:
    """In characters, but so that the longest pair fits and only `_REMEMBERED` short ones do."""
    length = len(made.pair.a.string) + len(made.pair.b.string)
    return min(max(length, _REMEMBERED_TEXT // _REMEMBERED), _REMEMBERED_TEXT)


def comparison(case: ScoreInputs | None = None) -> Comparison:
    """Of the Compare page's pair unless another is given, with its forced and forbidden links."""
    case = case or settings().case
    key = case, model(case.model, case.language)
    on_screen = st.session_state.setdefault(
        "on screen", LRUCache(4)
    )  # the pair, the pin, others' models
    if key not in on_screen:
        free = compare(case.a, case.b, key[1], case.question)
        on_screen[key] = what_if.constrained(free, case.wishes)
    return on_screen[key]


def model(name: str, language: str | None = None) -> Model:
    """Return the model, on the network that the visitor has chosen."""
    choice = st.session_state["own model"] if name == OWN_MODEL else name
    return models.load(choice, language, is_fast())


def knows_the_languages(name: str) -> bool:
    """Those of the Compare page's texts."""
    return takes(model(name), registry.chosen(settings().language))


def case_for(name: str) -> ScoreInputs:
    """The Compare page's pair under that model, or an example if it cannot read their language."""
    case = settings().case
    if not knows_the_languages(name):
        case = Settings().case._replace(language=registry.written(model(name).pipeline.languages))
    return case._replace(model=name)


def model_names() -> list[str]:
    return [*models.SCORING, OWN_MODEL] if "own model" in st.session_state else [*models.SCORING]


def word_measure(of: Comparison) -> str | None:
    chosen = settings().measure
    return chosen if chosen in of.model.lexicon.word_measures else None
