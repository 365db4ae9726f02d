"""Vector neighbours beside the WordNet path."""

import math

import streamlit as st

from semsim.errors import InputError
from semsim.lang.en.static import static_vectors
from semsim.lang.en.vectors import nearest_words
from semsim.lang.en.wordnet import taxonomy
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import WordPath, shortest_path
from semsim.render.taxonomy import path_picture
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN, PARTS
from semsim.ui.viewer import viewer


def show(lesson: Lesson) -> None:
    a, b = (text.strip().lower()[:60] for text in lesson.texts("One word", "Another word"))
    if not a or not b:
        raise InputError("Type a word into each box.")
    left, right = st.columns([2, 3], gap="large")
    with left:
        _vectors(a, b)
    entries = [word.replace(" ", "_") for word in (a, b)]
    paths = (shortest_path(*(wordnet().lookup(entry, pos) for entry in entries)) for pos in "nv")
    path = next(filter(None, paths), None)
    if path is None:
        right.write("WordNet has no path between these two. Its hierarchies hold nouns and verbs.")
        return
    with right:
        viewer(path_picture(path, (a, b)), "path", max_scale=0.9)
    st.html(PARTS.wide(_formulas(path)))


def _vectors(a: str, b: str) -> None:
    first, second = static_vectors([a, b])
    if not first.any() or not second.any():
        st.text(f"There is no vector for “{b if first.any() else a}”.")
        return
    columns = [[f"{w} {cosine:.2f}" for w, cosine in nearest_words(word, 4)] for word in (a, b)]
    head = [f"Nearest to {word}" for word in (a, b)]
    cosine = LEARN.cosine(first @ second)
    st.html(cosine + PARTS.table(head, list(zip(*columns, strict=True))))


def _formulas(path: WordPath) -> str:
    """For the two senses drawn. The last column is what the models' own code gives for them."""
    net, senses = wordnet(), (path.left[0], path.right[0])
    depth, shared = taxonomy.DEPTH[net.pos(path.ancestor)], abs(net.information[path.ancestor])
    own_a, own_b = (abs(net.information[sense]) for sense in senses)
    ancestor = f"IC({net.lemmas(path.ancestor)[0]})"
    lch = -math.log((path.distance + 1) / (2 * depth))
    lin = 2 * shared / (own_a + own_b) if own_a + own_b else 1
    path_sum = f"−ln((steps + 1) / (2 · depth)) = −ln({path.distance + 1} / {2 * depth})"
    resnik_sum = f"{ancestor} = −ln P = −ln {math.exp(-shared):.2g}"
    lin_sum = f"2 · {ancestor} / (IC₁ + IC₂) = 2 · {shared:.2f} / ({own_a:.2f} + {own_b:.2f})"
    rows = []
    for name, measure, worked, value in (
        ("Leacock–Chodorow", taxonomy.LEACOCK_CHODOROW, path_sum, lch),
        ("Resnik", taxonomy.RESNIK, resnik_sum, shared),
        ("Lin", taxonomy.LIN, lin_sum, lin),
    ):
        scaled = measure.between([senses[:1]], [senses[1:]])[0, 0]
        rows.append([name, LEARN.equation(worked, value), f"{scaled:.2f}"])
    return PARTS.table(["Measure", "Formula, where IC is information content", "From 0 to 1"], rows)
