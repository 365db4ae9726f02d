"""Change a word or a link, step back again, and see what moved since the pinned result."""

from collections.abc import Callable
from functools import partial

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
from semsim.ui.compare import steps
from semsim.ui.markup import COMPARE, PARTS, notice, paragraph
from semsim.ui.pair import ScoreInputs

# How many of the contributions that moved are listed. The others are added up in one line.
_MOVES_SHOWN = 6
# How many lost links, and how many new ones, are listed.
_LINKS_SHOWN = 20


def show(comparison: Comparison) -> None:
    if section := state.section("What if…? Edit a word, force or forbid a link", "what-if"):
        with section:
            edits, links = st.columns(2, gap="large")
            with edits:
                _edits(comparison)
            with links:
                _links(comparison)
            with st.container(horizontal=True):
                st.button("↶ Undo", on_click=steps.undo, disabled=not steps.can_undo())
                st.button("Pin this result", on_click=_pin)
    if pinned := state.settings().pinned:
        with st.container(border=True):
            _moved(pinned, comparison)
            st.button("Unpin", on_click=_unpin)


def show_wishes() -> None:
    """Show the forced and forbidden links. They change the score, so they always stand above it."""
    wishes = state.settings().case.wishes
    with st.container(key="wishes"):  # always there, or all that follows would be drawn anew
        if not wishes:
            return
        comparison = state.comparison()
        for link, is_forced in what_if.within_texts(comparison, wishes).items():
            with st.container(horizontal=True, vertical_alignment="center"):
                paragraph(_fate(comparison, link, is_forced), "wish")
                st.button("Release", f"release {link}", on_click=steps.wish, args=[link, None])


def _fate(comparison: Comparison, link: tuple[int, int], is_forced: bool) -> str:
    """Return a sentence that says what became of a forced or forbidden link."""
    pair = comparison.pair
    in_a, in_b = link
    words = f"{_shown(pair.a, pair.a.words[in_a])} – {_shown(pair.b, pair.b.words[in_b])}"
    if not is_forced:
        return f"Forbidden: {words}"
    if link not in pair.constraints:
        return f"Not linked: {words}, since {what_if.obstacle(comparison, link)}."
    measure = state.word_measure(comparison)
    if reason := what_if.obstacle(comparison, link, measure):
        return f"Forced for the score: {words}. This word measure cannot draw it: {reason}."
    links = comparison.alignment(measure).links
    made = next(candidate for candidate in links if (candidate.a, candidate.b) == link)
    settings = state.settings()
    if made.weight < settings.weakest or (made.kind == ONE_TO_MANY and not settings.dashed):
        return f"Forced: {words}. The picture's switches hide it."
    return f"Forced: {words}"


def _shown(text: Text, word: Word) -> str:
    return shorten(in_full(text, word))


def _pin() -> None:
    st.session_state.update(pinned=state.settings().case, autopin=False)


def _unpin() -> None:
    st.session_state.update(pinned=None, autopin=False)


def _button(label: str, change: Callable[[], None], disabled: bool = False) -> None:
    """Show a button that changes the current texts or their links.

    A click that comes in together with newly typed texts meant the old words, so it is ignored.
    """
    drawn = state.settings()

    def clicked() -> None:
        if (drawn.a, drawn.b) == (st.session_state["a"], st.session_state["b"]):
            change()

    st.button(label, on_click=clicked, disabled=disabled)


def _choose_word(label: str, comparison: Comparison, sides: str) -> tuple[str, Text, Word]:
    """Show a menu of the words on these sides. Return the chosen word's side, text and itself."""
    texts = {"a": comparison.pair.a, "b": comparison.pair.b}
    words = {(side, word.position): word for side in sides for word in texts[side].tokens}

    def describe(option: tuple[str, int]) -> str:
        side, position = option
        return f"{_shown(texts[side], words[option])}  ({side.upper()}, word {position + 1})"

    content_words = [index for index, word in enumerate(words.values()) if not word.is_stop]
    default = content_words[0] if content_words else 0
    key = f"{label} {hash(tuple(text.string for text in comparison.texts))}"
    side, position = st.selectbox(label, words, default, format_func=describe, key=key, width=240)
    return side, texts[side], words[side, position]


def _edits(comparison: Comparison) -> None:
    side, text, word = _choose_word("Word to edit", comparison, "ab")
    language_a, language_b = comparison.pair.pipeline.languages
    language = language_a if side == "a" else language_b
    if language != English():
        rest = without(text, word)
        _button("Drop it", partial(steps.edit, side, rest), disabled=not rest)
        return
    offers = {"Drop it": ""}
    offers |= {f"Synonym: {synonym}": synonym for synonym in editing.synonyms(word)}
    offers |= {f"Antonym: {antonym}": antonym for antonym in editing.antonyms(word)}
    with st.container(horizontal=True):
        for label, replacement in offers.items():
            edited = replace_word(text, word, replacement)
            _button(label, partial(steps.edit, side, edited), disabled=not edited)


def _links(comparison: Comparison) -> None:
    with st.container(horizontal=True):
        _, _, word_a = _choose_word("Word of A", comparison, "a")
        _, _, word_b = _choose_word("Word of B", comparison, "b")
    link = word_a.position, word_b.position
    with st.container(horizontal=True):
        _button("Force this link", partial(steps.wish, link, True))
        _button("Forbid this link", partial(steps.wish, link, False))
    wishes = state.settings().case.wishes
    if link in wishes:
        paragraph(_fate(comparison, link, wishes[link]))


def _moved(case: ScoreInputs, now: Comparison) -> None:
    """Show how the score, the links and the contributions differ from the pinned result's."""
    if case.model not in state.model_names():
        notice("The pinned result's model is gone. Pin another result.")
        return
    try:
        pinned = state.comparison(case)
    except SemsimError as error:
        notice(f"The pinned result cannot be shown. {error}")
        return
    # The chosen word measure is used only if both models have it.
    measure = state.word_measure(now) if state.word_measure(pinned) else None
    moved = what_if.moved(pinned, now, measure, in_full)
    lost_links = moved.lost_links[:_LINKS_SHOWN]
    new_links = moved.new_links[:_LINKS_SHOWN]
    left, right = st.columns(2, gap="large")
    left.html(COMPARE.moved(pinned, now, lost_links, new_links))
    if moved.contributions:
        rows = _contribution_rows(moved.contributions)
        right.html(PARTS.table(["Part", "Pinned", "Now", "Moved"], rows, "figures"))


def _contribution_rows(moves: list[tuple[str, float, float]]) -> list[list[str]]:
    """Return a table's rows, from each contribution's title, old value and new value."""
    shown = moves[:_MOVES_SHOWN]
    if others := moves[_MOVES_SHOWN:]:
        old_total = sum(old for _, old, _ in others)
        new_total = sum(new for _, _, new in others)
        shown.append(("All others that moved", old_total, new_total))
    return [[title, signed(old), signed(new), signed(new - old)] for title, old, new in shown]
