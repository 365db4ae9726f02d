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
from semsim.pipeline.alignment.matching import displacements

# The stored networks were trained on exactly these features. A change needs new training.
CLASSES = (
    "NOUN", "VERB", "ADJ", "ADV", "ADP", "DET", "PRON", "AUX", "NUM", "CCONJ", "SCONJ", "PART",
    "PUNCT",
)  # fmt: skip
"""The parts of speech that the network tells apart. A name counts as a noun."""
_RELATIONS = 10
"""The room for a language's `main_relations`."""
_LONG_WORD = 12
"""In letters. Longer words count as equally long."""
WORD_FEATURES = len(CLASSES) + _RELATIONS + 3
"""The last three say whether it is a stop word, how rare it is, and how long."""
CELL_FEATURES = 21
"""The number of planes that `gather` makes."""


class WordEvidence(NamedTuple):
    """The features, the vector and the head's position of each word of one text."""

    traits: np.ndarray
    vectors: np.ndarray
    heads: np.ndarray


class Evidence(NamedTuple):
    """The link network's input for one pair of texts."""

    cells: np.ndarray
    """Words of A × words of B × features. Swapping the texts only transposes it."""
    a: WordEvidence
    b: WordEvidence


def gather(pair: ParsedPair) -> Evidence:
    """Return the features of each word of a pair, and of each word of A with each of B."""
    a, b = pair.a.words, pair.b.words
    language = pair.language
    encoding_a, encoding_b = pair.encodings
    forms_a = [word.lower for word in a]
    forms_b = [word.lower for word in b]

    same_form = same_keys(forms_a, forms_b)
    same_lemma = same_keys([word.lemma for word in a], [word.lemma for word in b]) | same_form
    rivals_with_that_lemma = np.outer(same_lemma.sum(axis=1), same_lemma.sum(axis=0))
    contextual = encoding_a.words @ encoding_b.words.T
    static_cosines = language.static_vectors(forms_a) @ language.static_vectors(forms_b).T
    spelling = process.cdist(forms_a, forms_b, scorer=JaroWinkler.similarity)
    planes = [
        same_form,
        same_lemma,
        same_keys([word.tag for word in a], [word.tag for word in b]),
        same_keys([word.relation for word in a], [word.relation for word in b]),
        np.maximum(spelling - 0.6, 0) * 2.5,  # 0.6 to 1, stretched to run from 0 to 1
        *language.kinship(a, b),
        abs(displacements(len(a), len(b))),
        same_lemma / np.maximum(rivals_with_that_lemma, 1),
        same_lemma.any(axis=1)[:, None] * 0.5 + same_lemma.any(axis=0) * 0.5,
        _mean_of_best(contextual),
        *_against_rivals(contextual),
        *_against_rivals(np.maximum(static_cosines, same_form)),
    ]
    cells = np.empty((CELL_FEATURES, len(a), len(b)), np.float32)
    for feature, plane in zip(cells, planes, strict=True):
        feature[:] = plane
    return Evidence(
        cells.transpose(1, 2, 0),
        _word_evidence(language, pair.a, encoding_a),
        _word_evidence(language, pair.b, encoding_b),
    )


def _class_number(pos: str) -> int | None:
    """Return the place of a part of speech in `CLASSES`, if it has one."""
    word_class = "NOUN" if pos == "PROPN" else pos
    return CLASSES.index(word_class) if word_class in CLASSES else None


def _mean_of_best(similarity: np.ndarray) -> float:
    """Return how alike two texts are: the mean similarity of a word to its best partner."""
    return (similarity.max(axis=1).mean() + similarity.max(axis=0).mean()) / 2


def _against_rivals(similarity: np.ndarray) -> list[np.ndarray]:
    """Return the similarity, and how it compares with the best in its row and in its column."""
    in_row = similarity - similarity.max(axis=1, keepdims=True)
    in_column = similarity - similarity.max(axis=0)
    nearer = np.maximum(in_row, in_column)
    farther = np.minimum(in_row, in_column)
    return [similarity, 2 * nearer, 2 * farther, np.exp(20 * nearer), np.exp(20 * farther)]


def _word_evidence(language: Language, text: Text, encoding: Encoding) -> WordEvidence:
    traits = [
        _traits(language, word.lower, word.pos, word.relation, word.is_stop) for word in text.words
    ]
    heads = [word.head for word in text.words]
    return WordEvidence(np.array(traits), encoding.words, np.array(heads))


@lru_cache(maxsize=20_000)
def _traits(language: Language, form: str, pos: str, relation: str, is_stop: bool) -> np.ndarray:
    traits = np.zeros(WORD_FEATURES, np.float32)
    word_class = _class_number(pos)
    if word_class is not None:
        traits[word_class] = 1
    if relation in language.main_relations:
        traits[len(CLASSES) + language.main_relations.index(relation)] = 1
    traits[-3:] = is_stop, language.rarity(form), min(len(form), _LONG_WORD) / _LONG_WORD
    return traits
