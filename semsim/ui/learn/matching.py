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

_MOST_WORDS = 8
_STAGES = ("By hand", "Greedy", "Optimal", "With one-to-many links")


def show(lesson: Lesson) -> None:
    first, second = lesson.texts("Text A", "Text B")
    pair = state.compare(first, second, state.model("semantiklue")).pair
    a, b = (text.content or text.tokens for text in (pair.a, pair.b))
    if max(len(a), len(b)) > _MOST_WORDS:
        raise InputError(f"For this lesson, keep each text to {_MOST_WORDS} content words.")
    vectors = pair.lexicon.vectors["form-vectors"]
    weights = vectors.matrix(a, b).round(2)  # so that the class can add them up
    greedy, best = match_greedily(weights), match(weights)
    texts = hash((pair.a.string, pair.b.string))

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        stage = st.radio("Method", _STAGES, horizontal=True, label_visibility="collapsed")
        if stage == "By hand":
            cells = _by_hand(a, b, weights, texts)
        elif stage == "Greedy":
            label, key = "Steps: the heaviest free link each time", f"steps {texts}"
            steps = st.slider(label, 0, len(greedy), 1, key=key, persist_state="session", width=420)
            cells = greedy[:steps]
        elif stage == "Optimal":
            cells = best
        else:
            cells = best + extend(weights, best)
    alignment = Alignment.of([w.position for w in a], [w.position for w in b], weights, cells)
    scene = Scene(pair.a.typed, pair.b.typed, alignment.links)
    left, right = st.columns([3, 2], gap="large")
    with left:
        remark = _against_greedy(greedy, best) if stage == "Optimal" else ""
        st.html(LEARN.total([link.weight for link in cells], remark))
        viewer(draw_scene(scene, View(arcs=False, compact=True)), "matching", max_scale=1)
    figure = charts.heat_map(scene.a, scene.b, alignment).update_layout(height=300)
    right.plotly_chart(figure, config={"displayModeBar": False})


def _names(words: Sequence[Word]) -> list[str]:
    """A menu tells its options apart by their labels, so equal words are numbered."""
    forms = [shorten(word.form) for word in words]
    return [
        f"{form} ({forms[: k + 1].count(form)})" if forms.count(form) > 1 else form
        for k, form in enumerate(forms)
    ]


def _by_hand(a: Sequence[Word], b: Sequence[Word], weights: np.ndarray, texts: int) -> list[Link]:
    """A partner for each word of B. Taking a word of A takes it away from its former partner."""
    names_a, names_b, keys = _names(a), _names(b), [f"hand {texts} {j}" for j in range(len(b))]

    def claim(key: str) -> None:
        for other in keys:
            if other != key and st.session_state.get(other) == st.session_state[key]:
                st.session_state[other] = None

    with st.container(horizontal=True):
        partners = [
            st.selectbox(
                f"Partner of word {j + 1} of B",
                range(len(a)),
                None,
                format_func=[f"{name} – {other}" for other in names_a].__getitem__,
                placeholder=f"{name} – ?",
                label_visibility="collapsed",
                key=keys[j],
                on_change=claim,
                args=(keys[j],),
                persist_state="session",
                width=215,
            )
            for j, name in enumerate(names_b)
        ]
    return [Link(i, j, float(weights[i, j])) for j, i in enumerate(partners) if i is not None]


def _against_greedy(greedy: list[Link], best: list[Link]) -> str:
    by_greed = sum(link.weight for link in greedy)
    if sum(link.weight for link in best) > by_greed + 1e-9:
        return f", and beats greedy's {by_greed:.2f}"
    return ", and here greedy finds it too"
