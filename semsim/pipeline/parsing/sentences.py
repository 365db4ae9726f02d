"""A text's sentences, each with the words that it must be read with."""

import math
import re
from itertools import groupby
from typing import NamedTuple

from semsim.core.block import Block
from semsim.core.scripts import THAI
from semsim.core.text import Text, Word
from semsim.pipeline.parsing import vocabulary
from semsim.runtime.caching import remembered

# These limits are chosen, not fitted.
LONGEST_SENTENCE = 90
"""In words. A longer one is cut between clauses."""
_SHORTEST_FIRST_PART = 15
_SHORTEST_LAST_PART = 5
_LONGEST_CONTEXT = 30
"""How many words a sentence takes from each block that it stands under."""
_FARTHEST_ANTECEDENT = 3
"""How many sentences back a pronoun's antecedent is looked for."""

_OBLIQUE_RELATIONS = ("pobj", "obl", "npadvmod")
_REFERRING_RELATIONS = ("nsubj", "poss", "nmod:poss")
_THIRD_PERSON = re.compile(vocabulary.THIRD_PERSON)
_EMPTY_SUBJECT = re.compile(vocabulary.EMPTY_SUBJECT)
_CLAUSE_RELATIONS = ("conj", "advcl", "ccomp", "parataxis", "relcl", "acl:relcl", "ROOT")


class Sentence(NamedTuple):
    """The positions of a sentence's words, and of those that it is read with."""

    words: list[int]
    block: Block
    context: list[int]
    """Its heading, its lead-in, or the names of its row and column."""
    antecedent: list[int]
    """If it opens with a pronoun, the nearest sentence before it that does not."""


@remembered
def sentences(text: Text) -> list[Sentence]:
    """Return the parser's sentences within each block. An endless one is cut between clauses."""
    listed: list[Sentence] = []
    last_sentence_of_block: list[list[int]] = []
    for block in text.blocks:
        context = []
        for above in block.context:
            context += last_sentence_of_block[above][-_LONGEST_CONTEXT:]
        block_words = text.words[block.words.start : block.words.stop]
        for _, sentence_words in groupby(block_words, lambda word: word.sentence):
            for part in _short_parts(text, list(sentence_words)):
                positions = [word.position for word in part]
                listed.append(Sentence(positions, block, context, _antecedent(text, part, listed)))
        last_sentence_of_block.append(listed[-1].words)
    return listed


def _antecedent(text: Text, words: list[Word], earlier: list[Sentence]) -> list[int]:
    """Return the words of the earlier sentence that a sentence's pronoun points to, if any.

    Only a pronoun that comes before any noun must point out of its sentence.
    """
    if not earlier:
        return []
    for word in words:
        if word.pos in ("NOUN", "PROPN") and not word.relation.endswith(_OBLIQUE_RELATIONS):
            return []
        if _points_back(text, word):
            for sentence in reversed(earlier[-_FARTHEST_ANTECEDENT:]):
                if not sentence.antecedent:
                    return sentence.words
            return earlier[-1].words
    return []


def _points_back(text: Text, word: Word) -> bool:
    """Return whether a word is a pronoun that refers, unlike the `it` of `It is wise to wait`."""
    if not (_THIRD_PERSON.fullmatch(word.lower) and word.relation.startswith(_REFERRING_RELATIONS)):
        return False
    if not _EMPTY_SUBJECT.fullmatch(word.lower):
        return True
    relations = {sibling.relation for sibling in text.children[word.head]}
    has_a_clause = not relations.isdisjoint({"ccomp", "xcomp"})
    stands_for_a_clause = "csubj" in relations or ("acomp" in relations and has_a_clause)
    return not stands_for_a_clause


def _short_parts(text: Text, words: list[Word]) -> list[list[Word]]:
    parts = []
    while len(words) > LONGEST_SENTENCE:
        place = _best_cut(text, words)
        parts.append(words[:place])
        words = words[place:]
    return [*parts, words]


def _best_cut(text: Text, words: list[Word]) -> int:
    """Return the place of a strong boundary that leaves parts of about equal size."""
    even_size = len(words) / math.ceil(len(words) / LONGEST_SENTENCE)

    def worth(place: int) -> float:
        strength = _boundary_strength(text, words[place - 1], words[place])
        return strength - abs(place - even_size) / even_size

    last_place = min(LONGEST_SENTENCE, len(words) - _SHORTEST_LAST_PART)
    return max(range(_SHORTEST_FIRST_PART, last_place + 1), key=worth)


def _is_a_thai_space(before: Word, word: Word) -> bool:
    """Return whether a space parts two Thai words. It does the work of a comma or a full stop."""
    return before.end < word.start and bool(re.match(f"[{THAI}]{{2}}", before.form[-1] + word.form))


def _boundary_strength(text: Text, before: Word, word: Word) -> int:
    """Return 3 after a semicolon or a colon, 1 after a comma, and 1 more if a clause starts."""
    strength = 0
    if before.form in (";", ":", "؛"):
        strength = 3
    elif before.form in (",", "،", "、") or _is_a_thai_space(before, word):
        strength = 1
    head = text.words[word.head]
    is_subject_of_a_clause = (
        word.relation.startswith("nsubj") and head.relation in _CLAUSE_RELATIONS
    )
    if word.pos in ("CCONJ", "SCONJ") or is_subject_of_a_clause:
        strength += 1
    return strength
