"""One visitor's session state: texts, settings and navigation."""

import dataclasses

import streamlit as st
from cachetools import LRUCache
from streamlit.delta_generator import DeltaGenerator

from semsim.core.parts import Language
from semsim.lang import detection, registry
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, what_if
from semsim.pipeline.scoring.models import Model, routing
from semsim.pipeline.scoring.models.languages import takes
from semsim.runtime import environment
from semsim.ui.pair import OWN_MODEL, ScoreInputs
from semsim.ui.share import Settings

_SETTING_NAMES = [field.name for field in dataclasses.fields(Settings)]
# For each page, the query parameters that say where on it the visitor is.
_PLACE_NAMES = {
    "analyse": ("analysis", "system", "row", "filters", "judging", "adding"),
    "alignments": ("alignments", "view", "aligner", "start", "pair"),
    "learn": ("v", "lesson", "texts", "end"),
    "models": ("tab", "search", "open"),
}
# These two bound the memory that one visitor's recent comparisons take.
_PAIRS_REMEMBERED = 24
_CHARACTERS_REMEMBERED = 50_000
# Comparisons with forced or forbidden links: the pair, the pin, and the pair under other models.
_MOST_ON_SCREEN = 4
# Characters that the page shows of each pinned text, in the macro `moved`.
_LONGEST_PIN_SHOWN = 140


def settings() -> Settings:
    """Return the Compare page's settings, as the session has them now."""
    return Settings(**{name: st.session_state[name] for name in _SETTING_NAMES})


def on_screen() -> Settings:
    """Return the Compare page's settings without the texts that it does not show.

    Only these may go into an address, a link or an example.
    """
    current = settings()
    case = as_read(current.case)
    pinned = as_read(current.pinned) if current.pinned else None
    if pinned and (current.present or not _is_in_sight(pinned, case, current.autopin)):
        pinned = None
    autopin = current.autopin and pinned is not None
    return dataclasses.replace(current, question=case.question, pinned=pinned, autopin=autopin)


def as_read(case: ScoreInputs) -> ScoreInputs:
    """Return the pair without its question, unless its model reads one."""
    if case.question and case.model in model_names() and model(case.model).task.reads_question:
        return case
    return case._replace(question="")


def _is_in_sight(pinned: ScoreInputs, case: ScoreInputs, is_before_an_edit: bool) -> bool:
    """Return whether the pin has the pair's texts, or short ones that an edit has just changed."""
    if pinned.question not in ("", case.question):
        return False
    others = [text for text in pinned.texts if text not in case.texts]
    return all(is_before_an_edit and len(text) <= _LONGEST_PIN_SHOWN for text in others)


def is_fast() -> bool:
    """Return whether this visitor has fast mode on. It starts as the server was started."""
    return environment.is_fast(st.session_state.get("fast"))


def restore(earlier: Settings) -> None:
    """Show these texts, with the settings that point into them."""
    st.session_state.update(vars(earlier))
    st.session_state.pop("words", None)


def show(case: ScoreInputs) -> None:
    """Put this pair on the Compare page."""
    restore(settings().showing(case))


def forget_keys(prefix: str) -> None:
    """Remove everything from the session whose key starts with the prefix."""
    for key in list(st.session_state):
        if str(key).startswith(prefix):
            del st.session_state[key]


def follow_texts() -> None:
    """Forget what points at words, once the words have changed.

    A model that is gone, or cannot read the chosen languages, first gives way to the default.
    """
    chosen = st.session_state["model"]
    is_left_to_detection = settings().language == registry.AUTO
    if chosen not in model_names() or not (is_left_to_detection or knows_the_languages(chosen)):
        st.session_state["model"] = models.default_for(settings().language)
    current = settings()
    words = current.a, current.b, languages(), model(current.model).expands_words
    earlier_words = st.session_state.get("words", words)
    if earlier_words != words:
        _reset("passage", "phrase", "forced", "forbidden")
        has_new_texts = earlier_words[:2] != words[:2]
        if current.autopin and has_new_texts:
            _reset("pinned", "autopin")
    st.session_state["words"] = words


def _reset(*names: str) -> None:
    for name in names:
        st.session_state[name] = getattr(Settings, name)


def section(title: str, name: str, starts_open: bool = False) -> DeltaGenerator | None:
    """Show an expander whose state is a setting. Return it, or None while it is closed.

    `name`, of lower-case letters and hyphens, is listed in `sections` once it has been toggled.
    """
    key = f"section {name}"

    def toggled() -> None:
        names = set(settings().sections) - {name}
        if st.session_state[key] != starts_open:
            names.add(name)
        st.session_state["sections"] = tuple(sorted(names))

    is_toggled = name in settings().sections
    is_open = is_toggled != starts_open
    st.session_state[key] = is_open
    expander = st.expander(title, key=key, on_change=toggled)
    return expander if is_open else None


def place() -> dict[str, str]:
    """Return where the visitor is on the other pages: the analysis, its row, the lesson."""
    return st.session_state.setdefault("place", {})


def go(**changes: str | None) -> None:
    """Change parts of the visitor's place. An empty value removes its part."""
    if "row" in changes and changes["row"] != place().get("row"):
        _reset("passage", "phrase")  # a row's picture shares these with the Compare page
    changed = place() | changes
    st.session_state["place"] = {name: value for name, value in changed.items() if value}


def place_names(page: str) -> tuple[str, ...]:
    return _PLACE_NAMES.get(page, ())


def compare(a: str, b: str, model: Model, question: str = "") -> Comparison:
    """Return the pair's comparison, which is made once and seen by this visitor only."""
    if question and not model.task.reads_question:
        question = ""
    recent = st.session_state.setdefault("comparisons", LRUCache(_CHARACTERS_REMEMBERED, _size))
    key = a, b, model, question
    if key not in recent:
        recent[key] = Comparison.of(a, b, model, question)
    return recent[key]


def _size(comparison: Comparison) -> int:
    """Return the room that a comparison takes in the cache.

    That is its characters, clamped so that the longest pair fits and only `_PAIRS_REMEMBERED`
    short ones do.
    """
    length = len(comparison.pair.a.string) + len(comparison.pair.b.string)
    least = _CHARACTERS_REMEMBERED // _PAIRS_REMEMBERED
    return min(max(length, least), _CHARACTERS_REMEMBERED)


def comparison(case: ScoreInputs | None = None) -> Comparison:
    """Return a pair's comparison under its forced and forbidden links.

    The pair is the Compare page's unless another is given.
    """
    case = case or settings().case
    chosen_model = model(case.model, case.language)
    on_screen = st.session_state.setdefault("on screen", LRUCache(_MOST_ON_SCREEN))
    key = case, chosen_model
    if key not in on_screen:
        unconstrained = compare(case.a, case.b, chosen_model, case.question)
        on_screen[key] = what_if.constrained(unconstrained, case.wishes)
    return on_screen[key]


def model(name: str, language: str | None = None) -> Model:
    """Return the model, on the network that the visitor has chosen."""
    choice = st.session_state["own model"] if name == OWN_MODEL else name
    return models.load(choice, language, is_fast())


def knows_the_languages(name: str) -> bool:
    """Return whether that model reads the languages of the Compare page's texts."""
    return takes(model(name), languages())


def languages() -> tuple[Language, Language]:
    """Return the languages of the Compare page's texts, as they were chosen or detected."""
    current = settings()
    named_a, named_b = registry.chosen_or_open(current.language)
    found_a, found_b = detection.languages_of(current.a, current.b, current.question)
    return named_a or found_a, named_b or found_b


def model_for(case: ScoreInputs) -> Model:
    """Return the model that reads the pair, in the languages that were chosen or detected."""
    return routing.for_pair(model(case.model, case.language), case.a, case.b, case.question)


def case_for(name: str) -> ScoreInputs:
    """Return the Compare page's pair under that model, or an example if it cannot read the pair."""
    case = settings().case
    if not knows_the_languages(name):
        case = Settings().case._replace(language=registry.written(model(name).pipeline.languages))
    return case._replace(model=name)


def model_names() -> list[str]:
    """Return the models that this visitor can choose from."""
    names = list(models.SCORING)
    if "own model" in st.session_state:
        names.append(OWN_MODEL)
    return names


def word_measure(comparison: Comparison) -> str | None:
    """Return the measure that the visitor has chosen for links, or None for the model's own."""
    chosen = settings().measure
    return chosen if chosen in comparison.model.lexicon.word_measures else None
