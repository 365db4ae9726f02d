"""Pin a result, change something, and see what moved."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from semsim.comparison import Comparison, what_if
from semsim.core.text import Word
from semsim.lang.en import editing
from semsim.render.typography import shorten, signed
from semsim.ui import state
from semsim.ui.markup import COMPARE, PARTS

_MOVES_SHOWN = 6


def show(comparison: Comparison) -> None:
    section = st.expander(
        "What if…? Edit a word, force or forbid a link", key="what if", on_change="rerun"
    )
    if section.open:
        with section:
            edits, links = st.columns(2, gap="large")
            with edits:
                _edits(comparison)
            with links:
                _links(comparison)
            st.button(
                "Pin this result", on_click=st.session_state.update, kwargs={"pinned": comparison}
            )
    if pinned := st.session_state.get("pinned"):
        with st.container(border=True):
            _moved(pinned, comparison)


def _pin_then(comparison: Comparison, change: Callable[[], object]) -> None:
    st.session_state.setdefault("pinned", comparison)
    change()


def _word(
    label: str, options: dict[tuple[str, int], Word], comparison: Comparison
) -> tuple[str, Word]:
    def name(key: tuple[str, int]) -> str:
        return f"{shorten(options[key].form)}  ({key[0].upper()}, word {key[1] + 1})"

    first = next((k for k, word in enumerate(options.values()) if not word.is_stop), 0)
    texts = hash((comparison.pair.a.string, comparison.pair.b.string))
    key = st.selectbox(label, options, first, format_func=name, key=f"{label} {texts}", width=240)
    return key[0], options[key]


def _words(comparison: Comparison, sides: str) -> dict[tuple[str, int], Word]:
    return {(s, w.position): w for s in sides for w in getattr(comparison.pair, s).typed.tokens}


def _edits(comparison: Comparison) -> None:
    side, word = _word("Word to edit", _words(comparison, "ab"), comparison)
    offers = [("Drop it", "")]
    offers += [(f"Synonym: {new}", new) for new in editing.synonyms(word)]
    offers += [(f"Antonym: {new}", new) for new in editing.antonyms(word)]
    with st.container(horizontal=True):
        for label, new in dict(offers).items():
            edited = editing.replace_word(getattr(comparison.pair, side).typed, word, new)
            change = partial(st.session_state.update, {side: edited})
            st.button(label, on_click=_pin_then, args=[comparison, change], disabled=not edited)


def _links(comparison: Comparison) -> None:
    with st.container(horizontal=True):
        _, a = _word("Word of A", _words(comparison, "a"), comparison)
        _, b = _word("Word of B", _words(comparison, "b"), comparison)
    pair = comparison.pair
    with st.container(horizontal=True):
        for label, forced in (("Force this link", True), ("Forbid this link", False)):
            change = partial(state.constrain, (a.position, b.position), forced)
            st.button(label, on_click=_pin_then, args=[comparison, change])
        if pair.constraints:
            st.button("Undo", on_click=st.session_state.pop, args=["constrained"])
    for (i, j), forced in pair.constraints.items():
        words = f"{pair.a.typed.words[i].form} – {pair.b.typed.words[j].form}"
        st.text(f"{'Forced' if forced else 'Forbidden'}: {words}")


def _moved(pinned: Comparison, now: Comparison) -> None:
    before, after = pinned.explanation.score, now.explanation.score
    moved = what_if.moved(pinned, now, state.word_measure())
    left, right = st.columns(2, gap="large")
    left.html(
        COMPARE.moved(pinned.pair, before, after, moved.lost_links[:20], moved.new_links[:20])
    )
    left.button("Unpin", on_click=st.session_state.pop, args=["pinned"])
    rows = [[t, signed(old), signed(new), signed(new - old)] for t, old, new in moved.contributions]
    if rows:
        head = ["Feature", "Pinned", "Now", "Moved"]
        right.html(PARTS.table(head, rows[:_MOVES_SHOWN], "figures"))
