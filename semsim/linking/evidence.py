"""What the link network sees of each word and each pair of words. Case plays no part."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from semsim.core.text import Text
from semsim.encoders.windows import encoding
from semsim.lang.en import frequency
from semsim.lang.en.vectors import same_keys, static_vectors
from semsim.lang.en.wordnet import relatives

_CLASSES = (
    *("NOUN", "VERB", "ADJ", "ADV", "ADP", "DET", "PRON", "AUX"),
    *("NUM", "CCONJ", "SCONJ", "PART", "PUNCT"),
)
_RELATIONS = (
    "ROOT",
    "nsubj",
    "nsubjpass",
    "dobj",
    "pobj",
    "compound",
    "prt",
    "neg",
    "poss",
    "case",
)
WORD_FEATURES, CELL_FEATURES = len(_CLASSES) + len(_RELATIONS) + 3, 21


class Side(NamedTuple):
    traits: np.ndarray
    vectors: np.ndarray
    heads: np.ndarray


class Evidence(NamedTuple):
    cells: np.ndarray
    """Words of A × words of B × features. Swapping the texts only transposes it."""
    a: Side
    b: Side


@lru_cache(maxsize=20_000)
def _traits(form: str, pos: str, relation: str, is_stop: bool) -> bytes:
    kind = "NOUN" if pos == "PROPN" else pos
    flags = [kind == name for name in _CLASSES] + [relation == name for name in _RELATIONS]
    values = [*flags, is_stop, frequency.rarity(form), min(len(form), 12) / 12]
    return np.array(values, np.float32).tobytes()


def _side(text: Text) -> Side:
    traits = b"".join(_traits(w.lower, w.pos, w.relation, w.is_stop) for w in text.words)
    return Side(
        np.frombuffer(traits, np.float32).reshape(-1, WORD_FEATURES),
        encoding(text).words,
        np.array([word.head for word in text.words]),
    )


def gather(a: Text, b: Text) -> Evidence:
    side_a, side_b = _side(a), _side(b)
    forms_a, forms_b = ([word.lower for word in text.words] for text in (a, b))
    same_form = same_keys(forms_a, forms_b)
    same_lemma = same_keys([w.lemma for w in a.words], [w.lemma for w in b.words]) | same_form
    contextual = side_a.vectors @ side_b.vectors.T
    static = np.maximum(static_vectors(forms_a) @ static_vectors(forms_b).T, same_form)
    spelling = process.cdist(forms_a, forms_b, scorer=JaroWinkler.similarity)
    places_a, places_b = ((np.arange(size) + 0.5) / size for size in same_form.shape)
    planes = [
        same_form,
        same_lemma,
        same_keys([w.tag for w in a.words], [w.tag for w in b.words]),
        same_keys([w.relation for w in a.words], [w.relation for w in b.words]),
        np.maximum(spelling - 0.6, 0) * 2.5,
        *relatives.kinship(a.words, b.words),
        abs(np.subtract.outer(places_a, places_b)),
        same_lemma / np.maximum(np.outer(same_lemma.sum(axis=1), same_lemma.sum(axis=0)), 1),
        same_lemma.any(axis=1)[:, None] * 0.5 + same_lemma.any(axis=0) * 0.5,
        (contextual.max(axis=1).mean() + contextual.max(axis=0).mean()) / 2,
        *_against_rivals(contextual),
        *_against_rivals(static),
    ]
    cells = np.empty((CELL_FEATURES, *same_form.shape), np.float32)
    for cell, plane in zip(cells, planes, strict=True):
        cell[:] = plane
    return Evidence(cells.transpose(1, 2, 0), side_a, side_b)


def _against_rivals(similarity: np.ndarray) -> list[np.ndarray]:
    """The similarity, and how it compares with the best in its row and in its column."""
    in_row = similarity - similarity.max(axis=1, keepdims=True)
    in_column = similarity - similarity.max(axis=0)
    nearer, farther = np.maximum(in_row, in_column), np.minimum(in_row, in_column)
    return [similarity, 2 * nearer, 2 * farther, np.exp(20 * nearer), np.exp(20 * farther)]
