"""Matching by hand, greedily and optimally."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from semsim.core.alignment import Alignment
from semsim.core.link import Link
from semsim.core.text import Word
from semsim.errors import InputError
from semsim.pipeline.alignment.matching import extend, match, match_greedily
from semsim.render import charts
from semsim.render.picture import View, draw_scene
from semsim.render.scene import Scene
from semsim.render.typography import shorten
from semsim.ui import state
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN
from semsim.ui.viewer import viewer

# Content words in each text. With more, a class could not follow the matching.
_MOST_WORDS = 8
# Two totals that differ by less are equal but for rounding.
_TOLERANCE = 1e-9

_BY_HAND = "By hand"
_GREEDY = "Greedy"
_OPTIMAL = "Optimal"
_METHODS = (_BY_HAND, _GREEDY, _OPTIMAL, "With one-to-many links")


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    pair = state.compare(a, b, state.model("semantiklue")).pair
    words_a = pair.a.content or pair.a.tokens
    words_b = pair.b.content or pair.b.tokens
    if max(len(words_a), len(words_b)) > _MOST_WORDS:
        raise InputError(f"For this lesson, keep each text to {_MOST_WORDS} content words.")
    vectors = pair.lexicon.vectors["form-vectors"]
    weights = vectors.matrix(words_a, words_b).round(2)  # so that the class can add them up
    pair_id = hash((pair.a.string, pair.b.string))  # other texts get other widgets

    remark = ""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        method = st.radio("Method", _METHODS, horizontal=True, label_visibility="collapsed")
        if method == _BY_HAND:
            links = _by_hand(words_a, words_b, weights, pair_id)
        elif method == _GREEDY:
            links = _step_by_step(match_greedily(weights), pair_id)
        elif method == _OPTIMAL:
            links = match(weights)
            remark = _against_greedy(match_greedily(weights), links)
        else:
            best = match(weights)
            links = best + extend(weights, best)
    rows = [word.position for word in words_a]
    columns = [word.position for word in words_b]
    alignment = Alignment.of(rows, columns, weights, links)
    scene = Scene(pair.a.typed, pair.b.typed, alignment.links)
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.html(LEARN.total([link.weight for link in links], remark))
        viewer(draw_scene(scene, View(arcs=False, compact=True)), "matching", max_scale=1)
    figure = charts.heat_map(scene.a, scene.b, alignment).update_layout(height=300)
    right.plotly_chart(figure, config={"displayModeBar": False})


def _step_by_step(greedy: list[Link], pair_id: int) -> list[Link]:
    """Return as many of the greedy links as the visitor asks for."""
    steps = st.slider(
        "Steps: the heaviest free link each time",
        min_value=0,
        max_value=len(greedy),
        value=1,
        key=f"steps {pair_id}",
        persist_state="session",
        width=420,
    )
    return greedy[:steps]


def _names(words: Sequence[Word]) -> list[str]:
    """Return each word's label. A menu tells options apart by label, so equal ones are numbered."""
    forms = [shorten(word.form) for word in words]
    names = []
    for index, form in enumerate(forms):
        if forms.count(form) > 1:
            occurrence = forms[: index + 1].count(form)
            names.append(f"{form} ({occurrence})")
        else:
            names.append(form)
    return names


def _by_hand(
    words_a: Sequence[Word], words_b: Sequence[Word], weights: np.ndarray, pair_id: int
) -> list[Link]:
    """Let the visitor choose a partner for each word of B, and return those links.

    Taking a word of A takes it away from its former partner.
    """
    names_a = _names(words_a)
    keys = [f"hand {pair_id} {column}" for column in range(len(words_b))]

    def claim(key: str) -> None:
        for other in keys:
            if other != key and st.session_state.get(other) == st.session_state[key]:
                st.session_state[other] = None

    def choose_partner(column: int, name: str) -> int | None:
        return st.selectbox(
            f"Partner of word {column + 1} of B",
            range(len(words_a)),
            index=None,
            format_func=lambda row: f"{name} – {names_a[row]}",
            placeholder=f"{name} – ?",
            label_visibility="collapsed",
            key=keys[column],
            on_change=claim,
            args=(keys[column],),
            persist_state="session",
            width=215,
        )

    links = []
    with st.container(horizontal=True):
        for column, name in enumerate(_names(words_b)):
            row = choose_partner(column, name)
            if row is not None:
                links.append(Link(row, column, float(weights[row, column])))
    return links


def _against_greedy(greedy: list[Link], best: list[Link]) -> str:
    """Return the end of a sentence that compares the optimal total with the greedy one."""
    greedy_total = sum(link.weight for link in greedy)
    if sum(link.weight for link in best) > greedy_total + _TOLERANCE:
        return f", and beats greedy's {greedy_total:.2f}"
    return ", and here greedy finds it too"
