"""Change a word or a link, step back again, and see what moved since the pinned result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from semsim.core.link import ONE_TO_MANY
from semsim.core.text import Text, Word
from semsim.errors import SemsimError
from semsim.lang.common.editing import without
from semsim.lang.en import editing
from semsim.lang.en.contractions import in_full
from semsim.lang.en.language import English
from semsim.lang.en.rewording import replace_word
from semsim.pipeline.scoring.comparison import Comparison, what_if
from semsim.render.typography import shorten, signed
from semsim.ui import state
from semsim.ui.markup import COMPARE, PARTS, notice, paragraph
from semsim.ui.pair import ScoreInputs
from semsim.ui.share import Settings

_MOVES_SHOWN = 6


class _UndoStep(NamedTuple):
    before: Settings
    after: Settings


def show(comparison: Comparison) -> None:
    if section := state.section("What if…? Edit a word, force or forbid a link", "what-if"):
        with section:
            edits, links = st.columns(2, gap="large")
            with edits:
                _edits(comparison)
            with links:
                _links(comparison)
            with st.container(horizontal=True):
                st.button("↶ Undo", on_click=_undo, disabled=not _steps())
                st.button("Pin this result", on_click=_pin)
    if pinned := state.settings().pinned:
        with st.container(border=True):
            _moved(pinned, comparison)
            st.button(
                "Unpin", on_click=st.session_state.update, kwargs={"pinned": None, "autopin": False}
            )


def show_wishes() -> None:
    """The forced and forbidden links. They change the score, so they always stand above it."""
    wishes = state.settings().case.wishes
    with st.container(key="wishes"):  # always there, or all that follows would be drawn anew
        if not wishes:
            return
        comparison = state.comparison()
        for link, is_forced in what_if.within_texts(comparison, wishes).items():
            with st.container(horizontal=True, vertical_alignment="center"):
                paragraph(_fate(comparison, link, is_forced), "wish")
                st.button("Release", f"release {link}", on_click=_wish, args=[link, None])


def _fate(comparison: Comparison, link: tuple[int, int], is_forced: bool) -> str:
    ends = zip((comparison.pair.a, comparison.pair.b), link, strict=True)
    words = " – ".join(shorten(in_full(text, text.words[k])) for text, k in ends)
    if not is_forced:
        return f"Forbidden: {words}"
    if link not in comparison.pair.constraints:
        return f"Not linked: {words}, since {what_if.obstacle(comparison, link)}."
    settings, measure = state.settings(), state.word_measure(comparison)
    if reason := what_if.obstacle(comparison, link, measure):
        return f"Forced for the score: {words}. This word measure cannot draw it: {reason}."
    (made,) = (made for made in comparison.alignment(measure).links if made[:2] == link)
    if made.weight < settings.weakest or (made.kind == ONE_TO_MANY and not settings.dashed):
        return f"Forced: {words}. The picture's switches hide it."
    return f"Forced: {words}"


def _steps() -> list[_UndoStep]:
    """Those that led here. Once the visitor has typed other texts, undoing would lose them."""
    steps = st.session_state.setdefault("steps", [])
    now = state.settings().case
    if steps and steps[-1].after.case._replace(model=now.model) != now:
        steps.clear()
    return steps


def _take_step(after: Settings) -> None:
    before = state.settings()
    if after.case != before.case:
        _steps().append(_UndoStep(before, after))
        state.restore(after)


def _undo() -> None:
    if not _steps():
        return
    before, after = _steps().pop()
    now = state.settings()
    names = ["a", "b", "forced", "forbidden", "passage", "phrase"]
    if before.pinned is None and now.pinned == after.pinned:  # the step made this pin
        names += ["pinned", "autopin"]
    state.restore(replace(now, **{name: getattr(before, name) for name in names}))


def _pin() -> None:
    st.session_state.update(pinned=state.settings().case, autopin=False)


def _button(label: str, change: Callable[[], None], disabled: bool = False) -> None:
    """A click that comes in together with newly typed texts meant the old words, so it is void."""
    drawn = state.settings()

    def clicked() -> None:
        if (drawn.a, drawn.b) == (st.session_state["a"], st.session_state["b"]):
            change()

    st.button(label, on_click=clicked, disabled=disabled)


def _edit(side: str, edited: str) -> None:
    now = state.settings()
    a, b = (edited, now.b) if side == "a" else (now.a, edited)
    cleared = replace(now, forced=(), forbidden=(), passage=Settings.passage, phrase="")
    _take_step(_with_a_pin(replace(cleared, a=a, b=b), now))


def _with_a_pin(after: Settings, before: Settings) -> Settings:
    return after if before.pinned else replace(after, pinned=before.case, autopin=True)


def _wish(link: tuple[int, int], is_forced: bool | None) -> None:
    """Force a link, forbid it, or with None leave it to the model again."""
    state.follow_texts()
    now = state.settings()
    wishes = {**now.case.wishes, link: is_forced}
    forced, forbidden = (tuple(k for k in wishes if wishes[k] is wish) for wish in (True, False))
    after = replace(now, forced=forced, forbidden=forbidden)
    _take_step(after if is_forced is None else _with_a_pin(after, now))


def _choose_word(label: str, comparison: Comparison, sides: str) -> tuple[str, Text, Word]:
    texts = {"a": comparison.pair.a, "b": comparison.pair.b}
    words = {(side, word.position): word for side in sides for word in texts[side].tokens}

    def name(option: tuple[str, int]) -> str:
        side, position = option
        form = shorten(in_full(texts[side], words[option]))
        return f"{form}  ({side.upper()}, word {position + 1})"

    first = next((k for k, word in enumerate(words.values()) if not word.is_stop), 0)
    key = f"{label} {hash(tuple(text.string for text in comparison.texts))}"
    chosen = st.selectbox(label, words, first, format_func=name, key=key, width=240)
    return chosen[0], texts[chosen[0]], words[chosen]


def _edits(comparison: Comparison) -> None:
    side, text, word = _choose_word("Word to edit", comparison, "ab")
    if comparison.pair.pipeline.languages[side == "b"] != English():
        rest = without(text, word)
        _button("Drop it", partial(_edit, side, rest), disabled=not rest)
        return
    offers = {"Drop it": ""}
    offers |= {f"Synonym: {new}": new for new in editing.synonyms(word)}
    offers |= {f"Antonym: {new}": new for new in editing.antonyms(word)}
    with st.container(horizontal=True):
        for label, new in offers.items():
            edited = replace_word(text, word, new)
            _button(label, partial(_edit, side, edited), disabled=not edited)


def _links(comparison: Comparison) -> None:
    with st.container(horizontal=True):
        *_, a = _choose_word("Word of A", comparison, "a")
        *_, b = _choose_word("Word of B", comparison, "b")
    link = a.position, b.position
    with st.container(horizontal=True):
        _button("Force this link", partial(_wish, link, True))
        _button("Forbid this link", partial(_wish, link, False))
    if link in (wishes := state.settings().case.wishes):
        paragraph(_fate(comparison, link, wishes[link]))


def _moved(case: ScoreInputs, now: Comparison) -> None:
    if case.model not in state.model_names():
        notice("The pinned result's model is gone. Pin another result.")
        return
    try:
        pinned = state.comparison(case)
    except SemsimError as error:
        notice(f"The pinned result cannot be shown. {error}")
        return
    moved = what_if.moved(
        pinned, now, state.word_measure(pinned) and state.word_measure(now), in_full
    )
    left, right = st.columns(2, gap="large")
    left.html(COMPARE.moved(pinned, now, moved.lost_links[:20], moved.new_links[:20]))
    parts, rest = moved.contributions[:_MOVES_SHOWN], moved.contributions[_MOVES_SHOWN:]
    if rest:
        _, olds, news = zip(*rest, strict=True)
        parts.append(("All others that moved", sum(olds), sum(news)))
    rows = [[title, signed(old), signed(new), signed(new - old)] for title, old, new in parts]
    if rows:
        right.html(PARTS.table(["Part", "Pinned", "Now", "Moved"], rows, "figures"))
