"""Vector neighbours beside the WordNet path between two senses."""

import math

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim.errors import InputError
from semsim.lang.en.static import static_vectors
from semsim.lang.en.vectors import nearest_words
from semsim.lang.en.wordnet import taxonomy
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.paths import WordPath, shortest_path
from semsim.lang.en.wordnet.senses import likeliest_senses, senses_of
from semsim.render.taxonomy import path_pictures
from semsim.ui.learn import link
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN, PARTS
from semsim.ui.viewer import viewer


def show(lesson: Lesson) -> None:
    word_a, sense_a, word_b, sense_b = st.columns([1, 3, 1, 3])
    a = word_a.text_input("One word", **link.carried("words.a", lesson.a)).strip().lower()[:60]
    b = word_b.text_input("Another word", **link.carried("words.b", lesson.b)).strip().lower()[:60]
    if not a or not b:
        raise InputError("Type a word into each box.")
    usual_a, usual_b = likeliest_senses(a, b)
    first, second = _sense(sense_a, "a", a, usual_a), _sense(sense_b, "b", b, usual_b)
    path = None
    if first is not None and second is not None:
        path = shortest_path([first], [second])
    if path:
        viewer(path_pictures(path, (a, b)), "path", max_scale=1)
    left, right = st.columns([2, 3], gap="large")
    with left:
        _vectors(a, b)
    if path:
        right.html(_formulas(path))
    else:
        right.write(
            "WordNet has no path between these two senses. Nouns have one hierarchy, verbs have "
            "many, and other words have none."
        )


def _sense(place: DeltaGenerator, side: str, word: str, usual: str | None) -> int | None:
    senses = senses_of(word)
    if not usual:
        place.text(f"WordNet does not have “{word}”.")
        return None
    chosen = place.selectbox(
        f"Sense of the {'first' if side == 'a' else 'second'} word",
        senses,
        format_func=lambda name: f"{name}: {wordnet().definition(senses[name])}",
        **link.carried(f"words.sense.{side}", usual, senses),
    )
    return senses[chosen]


def _vectors(a: str, b: str) -> None:
    first, second = static_vectors([a, b])
    if not first.any() or not second.any():
        st.text(f"There is no vector for “{b if first.any() else a}”.")
        return
    st.html(LEARN.vectors(first @ second, [(word, nearest_words(word, 3)) for word in (a, b)]))


def _formulas(path: WordPath) -> str:
    """For the two senses drawn. The last column is what the models' own code gives for them."""
    net, senses = wordnet(), (path.left[0], path.right[0])
    # With several ways up, the most informative ancestor need not be on the shortest path.
    common = [path.ancestor, *net.ancestors(senses[0]).keys() & net.ancestors(senses[1]).keys()]
    rarest = max(common, key=net.information.__getitem__)
    depth, shared = taxonomy.DEPTH[net.pos(path.ancestor)], abs(net.information[rarest])
    own_a, own_b = (abs(net.information[sense]) for sense in senses)
    lch = -math.log((path.distance + 1) / (2 * depth))
    lin = 2 * shared / (own_a + own_b) if own_a + own_b else 1
    path_sum = f"−ln(({path.distance} steps + 1) / (2 · depth {depth}))"
    resnik_sum = f"IC({net.lemmas(rarest)[0]}) = −ln {math.exp(-shared):.3g}"
    lin_sum = f"2 · {shared:.2f} / ({own_a:.2f} + {own_b:.2f})"
    if not own_a + own_b:
        lin_sum = "The top sense has no IC, and with itself it is by definition"
    rows = []
    for name, measure, worked, value in (
        ("Leacock–Chodorow", taxonomy.LEACOCK_CHODOROW, path_sum, lch),
        ("Resnik", taxonomy.RESNIK, resnik_sum, shared),
        ("Lin: shared IC / own IC", taxonomy.LIN, lin_sum, lin),
    ):
        scaled = measure.between([senses[:1]], [senses[1:]])[0, 0]
        rows.append([name, LEARN.equation(worked, value), f"{scaled:z.2f}"])
    return PARTS.table(["WordNet", "IC is information content, −ln P", "0 to 1"], rows, "tight")
