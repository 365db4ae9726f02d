"""Vector neighbours beside the WordNet path between two senses."""

import math

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim.errors import InputError
from semsim.lang.en.static import static_vectors
from semsim.lang.en.vectors import nearest_words
from semsim.lang.en.wordnet import taxonomy
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.likeliest import likeliest_senses
from semsim.lang.en.wordnet.paths import WordPath, shortest_path
from semsim.lang.en.wordnet.senses import senses_of
from semsim.render.taxonomy import path_pictures
from semsim.ui.learn import link
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN, PARTS
from semsim.ui.viewer import viewer

# Characters that are read of a typed word.
_LONGEST_WORD = 60
# How many nearest neighbours of each word are listed.
_NEIGHBOURS = 3


def show(lesson: Lesson) -> None:
    word_column_a, sense_column_a, word_column_b, sense_column_b = st.columns([1, 3, 1, 3])
    a = _word(word_column_a, "One word", "words.a", lesson.a)
    b = _word(word_column_b, "Another word", "words.b", lesson.b)
    if not a or not b:
        raise InputError("Type a word into each box.")
    likeliest_a, likeliest_b = likeliest_senses(a, b)
    sense_a = _sense(sense_column_a, "a", a, likeliest_a)
    sense_b = _sense(sense_column_b, "b", b, likeliest_b)
    path = None
    if sense_a is not None and sense_b is not None:
        path = shortest_path([sense_a], [sense_b])
    if path:
        viewer(path_pictures(path, (a, b)), "path", max_scale=1)
    left, right = st.columns([2, 3], gap="large")
    with left:
        _vectors(a, b)
    if path:
        right.html(_formulas(path))
    elif sense_a is None or sense_b is None:
        right.write("WordNet has only nouns, verbs, adjectives and adverbs, and not all of those.")
    else:
        right.write(
            "WordNet has no path between these two senses. Nouns have one hierarchy, verbs have "
            "many, and other words have none."
        )


def _word(column: DeltaGenerator, label: str, name: str, example: str) -> str:
    typed = column.text_input(label, **link.carried(name, example))
    return typed.strip().lower()[:_LONGEST_WORD]


def _sense(column: DeltaGenerator, side: str, word: str, likeliest: str | None) -> int | None:
    """Show a menu of the word's senses. Return the chosen one, or None if WordNet has none."""
    if not likeliest:
        column.text(f"WordNet does not have “{word}”.")
        return None
    senses = senses_of(word)
    chosen = column.selectbox(
        f"Sense of the {'first' if side == 'a' else 'second'} word",
        senses,
        format_func=lambda name: f"{name}: {wordnet().definition(senses[name])}",
        **link.carried(f"words.sense.{side}", likeliest, senses),
    )
    return senses[chosen]


def _vectors(a: str, b: str) -> None:
    vector_a, vector_b = static_vectors([a, b])
    if not vector_a.any():
        st.text(f"There is no vector for “{a}”.")
    elif not vector_b.any():
        st.text(f"There is no vector for “{b}”.")
    else:
        neighbours = [(word, nearest_words(word, _NEIGHBOURS)) for word in (a, b)]
        st.html(LEARN.vectors(vector_a @ vector_b, neighbours))


def _formulas(path: WordPath) -> str:
    """Return a table of three WordNet measures, worked through for the two senses drawn.

    Its last column is what the models' own code gives for them.
    """
    sense_a = path.left[0]
    sense_b = path.right[0]
    ancestor = _most_informative_ancestor(path)
    rows = []
    for name, measure, equation in (
        ("Leacock–Chodorow", taxonomy.LEACOCK_CHODOROW, _leacock_chodorow(path)),
        ("Resnik", taxonomy.RESNIK, _resnik(ancestor)),
        ("Lin: shared IC / own IC", taxonomy.LIN, _lin(sense_a, sense_b, ancestor)),
    ):
        scaled = measure.between([(sense_a,)], [(sense_b,)])[0, 0]
        rows.append([name, equation, f"{scaled:z.2f}"])
    return PARTS.table(["WordNet", "IC is information content, −ln P", "0 to 1"], rows, "tight")


def _most_informative_ancestor(path: WordPath) -> int:
    """Return the rarest shared ancestor. With several ways up, it need not be on the path."""
    net = wordnet()
    shared = net.ancestors(path.left[0]).keys() & net.ancestors(path.right[0]).keys()
    return max([path.ancestor, *shared], key=lambda sense: net.information[sense])


def _information(sense: int) -> float:
    """Return a sense's information content, without the minus sign that a zero may have."""
    return abs(wordnet().information[sense])


def _leacock_chodorow(path: WordPath) -> str:
    depth = taxonomy.DEPTH[wordnet().pos(path.ancestor)]
    value = -math.log((path.distance + 1) / (2 * depth))
    return LEARN.equation(f"−ln(({path.distance} steps + 1) / (2 · depth {depth}))", value)


def _resnik(ancestor: int) -> str:
    shared = _information(ancestor)
    name = wordnet().lemmas(ancestor)[0]
    return LEARN.equation(f"IC({name}) = −ln {math.exp(-shared):.3g}", shared)


def _lin(sense_a: int, sense_b: int, ancestor: int) -> str:
    shared = _information(ancestor)
    of_a = _information(sense_a)
    of_b = _information(sense_b)
    if of_a + of_b == 0:
        return LEARN.equation("The top sense has no IC, and with itself it is by definition", 1)
    working = f"2 · {shared:.2f} / ({of_a:.2f} + {of_b:.2f})"
    return LEARN.equation(working, 2 * shared / (of_a + of_b))
