"""A text's sentences, each with the words that it must be read with."""

import math
import re
from itertools import groupby
from typing import NamedTuple

from semsim.core.block import Block
from semsim.core.text import Text, Word
from semsim.runtime.caching import remembered

LONGEST_SENTENCE = 90
_LONGEST_CONTEXT, _FARTHEST_ANTECEDENT = 30, 3
_REFERRING = ("nsubj", "poss", "nmod:poss")
_THIRD_PERSON = re.compile(
    r"s?he|it|they|his|her|its|their|er|sie|es|seine?|ihre?|él|ell[aoe]s?|ils?|lui|lei|egli|"
    r"ess[aie]|loro|hij|zij|ze|el[ae]s?"
)
"""In all the languages, since a text does not know its own. `We` and `you` point to no sentence."""
_CLAUSE_RELATIONS = ("conj", "advcl", "ccomp", "parataxis", "relcl", "acl:relcl", "ROOT")


class Sentence(NamedTuple):
    words: list[int]
    block: Block
    context: list[int]
    """Its heading, its lead-in, or the names of its row and column."""
    antecedent: list[int]
    """If it opens with a pronoun, the nearest sentence before it that does not."""


@remembered
def sentences(text: Text) -> list[Sentence]:
    """The parser's sentences within each block. An endless one is cut between clauses."""
    found: list[Sentence] = []
    closing: list[list[int]] = []
    for block in text.blocks:
        context = [k for above in block.context for k in closing[above][-_LONGEST_CONTEXT:]]
        words = text.words[block.words.start : block.words.stop]
        for _, own in groupby(words, lambda word: word.sentence):
            for part in _cut(text, list(own)):
                positions = [word.position for word in part]
                found.append(Sentence(positions, block, context, _antecedent(text, part, found)))
        closing.append(found[-1].words)
    return found


def _antecedent(text: Text, words: list[Word], before: list[Sentence]) -> list[int]:
    """Only a pronoun that comes before any noun must point out of its sentence."""
    for word in words:
        if word.pos in ("NOUN", "PROPN") and not word.relation.endswith(
            ("pobj", "obl", "npadvmod")
        ):
            return []
        if before and _points_back(text, word):
            recent = reversed(before[-_FARTHEST_ANTECEDENT:])
            return next((own.words for own in recent if not own.antecedent), before[-1].words)
    return []


def _points_back(text: Text, word: Word) -> bool:
    """Not the `it` of `It is wise to wait`."""
    if not (_THIRD_PERSON.fullmatch(word.lower) and word.relation.startswith(_REFERRING)):
        return False
    relations = {child.relation for child in text.children[word.head]}
    is_empty = "csubj" in relations or ("acomp" in relations and relations & {"ccomp", "xcomp"})
    return not (is_empty and word.lower in ("it", "es", "il"))


def _cut(text: Text, words: list[Word]) -> list[list[Word]]:
    parts = []
    while len(words) > LONGEST_SENTENCE:
        place = _best_cut(text, words)
        parts.append(words[:place])
        words = words[place:]
    return [*parts, words]


def _best_cut(text: Text, words: list[Word]) -> int:
    size = len(words) / math.ceil(len(words) / LONGEST_SENTENCE)

    def worth(place: int) -> float:
        """Of a cut before that word: a semicolon, a comma or a new clause, near the even size."""
        last, word = words[place - 1], words[place]
        head = text.words[word.head]
        opens_a_clause = word.pos in ("CCONJ", "SCONJ") or (
            word.relation.startswith("nsubj") and head.relation in _CLAUSE_RELATIONS
        )
        strength = 3 * (last.form in (";", ":")) + (last.form == ",") + opens_a_clause
        return strength - abs(place - size) / size

    return max(range(LONGEST_SENTENCE // 6, min(LONGEST_SENTENCE, len(words) - 5) + 1), key=worth)
