"""What the link network sees of each word and each pair of words. Case plays no part."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from semsim.core.encoding import Encoding
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.core.vectors import same_keys

CLASSES = (
    *("NOUN", "VERB", "ADJ", "ADV", "ADP", "DET", "PRON", "AUX"),
    *("NUM", "CCONJ", "SCONJ", "PART", "PUNCT"),
)


_RELATIONS = 10
WORD_FEATURES, CELL_FEATURES = len(CLASSES) + _RELATIONS + 3, 21


class WordEvidence(NamedTuple):
    traits: np.ndarray
    vectors: np.ndarray
    heads: np.ndarray


class Evidence(NamedTuple):
    cells: np.ndarray
    """Words of A × words of B × features. Swapping the texts only transposes it."""
    a: WordEvidence
    b: WordEvidence


@lru_cache(maxsize=20_000)
def _traits(language: Language, form: str, pos: str, relation: str, is_stop: bool) -> np.ndarray:
    traits = np.zeros(WORD_FEATURES, np.float32)
    if (word_class := "NOUN" if pos == "PROPN" else pos) in CLASSES:
        traits[CLASSES.index(word_class)] = 1
    if relation in language.main_relations:
        traits[len(CLASSES) + language.main_relations.index(relation)] = 1
    traits[-3:] = is_stop, language.rarity(form), min(len(form), 12) / 12
    return traits


def _of_words(language: Language, text: Text, encoding: Encoding) -> WordEvidence:
    facts = [(word.lower, word.pos, word.relation, word.is_stop) for word in text.words]
    traits = [_traits(language, *own) for own in facts]
    return WordEvidence(np.array(traits), encoding.words, np.array([w.head for w in text.words]))


def gather(pair: ParsedPair) -> Evidence:
    a, b, language, (of_a, of_b) = pair.a, pair.b, pair.language, pair.encodings
    side_a, side_b = _of_words(language, a, of_a), _of_words(language, b, of_b)
    forms_a, forms_b = ([word.lower for word in text.words] for text in (a, b))
    same_form = same_keys(forms_a, forms_b)
    same_lemma = same_keys([w.lemma for w in a.words], [w.lemma for w in b.words]) | same_form
    contextual = side_a.vectors @ side_b.vectors.T
    static = np.maximum(
        language.static_vectors(forms_a) @ language.static_vectors(forms_b).T, same_form
    )
    spelling = process.cdist(forms_a, forms_b, scorer=JaroWinkler.similarity)
    places_a, places_b = ((np.arange(size) + 0.5) / size for size in same_form.shape)
    planes = [
        same_form,
        same_lemma,
        same_keys([w.tag for w in a.words], [w.tag for w in b.words]),
        same_keys([w.relation for w in a.words], [w.relation for w in b.words]),
        np.maximum(spelling - 0.6, 0) * 2.5,
        *language.kinship(a.words, b.words),
        abs(np.subtract.outer(places_a, places_b)),
        same_lemma / np.maximum(np.outer(same_lemma.sum(axis=1), same_lemma.sum(axis=0)), 1),
        same_lemma.any(axis=1)[:, None] * 0.5 + same_lemma.any(axis=0) * 0.5,
        (contextual.max(axis=1).mean() + contextual.max(axis=0).mean()) / 2,
        *against_rivals(contextual),
        *against_rivals(static),
    ]
    cells = np.empty((CELL_FEATURES, *same_form.shape), np.float32)
    for cell, plane in zip(cells, planes, strict=True):
        cell[:] = plane
    return Evidence(cells.transpose(1, 2, 0), side_a, side_b)


def against_rivals(similarity: np.ndarray) -> list[np.ndarray]:
    """The similarity, and how it compares with the best in its row and in its column."""
    in_row = similarity - similarity.max(axis=1, keepdims=True)
    in_column = similarity - similarity.max(axis=0)
    nearer, farther = np.maximum(in_row, in_column), np.minimum(in_row, in_column)
    return [similarity, 2 * nearer, 2 * farther, np.exp(20 * nearer), np.exp(20 * farther)]
