"""Tells whether two phrases are rival values of one thing.

"The source says X, not Y" is true only if they are. Otherwise the source merely does not back Y.
"""

import re
from itertools import product

from semsim.core.difference import Change
from semsim.core.parsed_pair import LinkedPassage
from semsim.core.parts import Language
from semsim.core.quantity import Quantity
from semsim.core.text import Text, Word

_MOST_CONTENT_WORDS = 4
"""A longer phrase is a statement of its own, and no value."""
_REACH = 6
"""So far from a value in the source must stand a word that says what it is the value of."""
_SORTS = {"NOUN": "thing", "PROPN": "thing", "VERB": "action", "ADJ": "quality", "ADV": "manner"}
_PARTS_OF_A_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def are_rivals(linked: LinkedPassage, change: Change) -> bool:
    """Return whether the two sides of a change are values of one sort, in the same place."""
    texts = linked.texts
    a = [texts.a.words[position] for position in change.a]
    b = [texts.b.words[position] for position in change.b]
    if not (a and b) or _is_a_clause(a) or _is_a_clause(b):
        return False
    return _are_of_one_sort(linked, a, b) and _stand_in_one_place(linked, a, b)


def _is_a_clause(words: list[Word]) -> bool:
    positions = {word.position for word in words}
    return any(word.relation.startswith("nsubj") and word.head in positions for word in words)


def _are_of_one_sort(linked: LinkedPassage, a: list[Word], b: list[Word]) -> bool:
    texts = linked.texts
    language, language_of_b = texts.pipeline.languages
    amounts_a, amounts_b = _quantities(texts.a, a, language), _quantities(texts.b, b, language_of_b)
    if amounts_a or amounts_b:
        return _are_rival_amounts(amounts_a, amounts_b) and _have_one_shape(a, b)
    if not (texts.a.has_parse and texts.b.has_parse):
        return False  # nothing tells a word's sort
    content_a = list(filter(language.is_content, a))
    content_b = list(filter(language_of_b.is_content, b))
    if not (content_a and content_b):  # such as "before" and "after"
        return not (content_a or content_b) and [word.pos for word in a] == [word.pos for word in b]
    if max(len(content_a), len(content_b)) > _MOST_CONTENT_WORDS:
        return False
    head_a, head_b = _head(content_a), _head(content_b)
    if language.dictionary.are_opposites(head_a, head_b):
        return True
    if head_a.lemma != head_b.lemma and language.dictionary.are_synonyms(head_a, head_b):
        return False
    names = {language.name_class(texts.a, head_a), language_of_b.name_class(texts.b, head_b)}
    if names - {"", "maybe"}:  # a name is denied only by another name of its class
        return "" not in names and len(names - {"any", "maybe"}) <= 1
    is_a_key = texts.a.string.startswith(":", a[-1].end)
    return not is_a_key and head_a.pos in _SORTS and _SORTS[head_a.pos] == _SORTS.get(head_b.pos)


def _quantities(text: Text, words: list[Word], language: Language) -> list[Quantity]:
    return [
        quantity
        for quantity in language.quantities(text)
        if not quantity.is_loose and not set(words).isdisjoint(quantity.words)
    ]


def _are_rival_amounts(a: list[Quantity], b: list[Quantity]) -> bool:
    """Return whether a price stands against a price, or a count against one of the same things."""
    for one, other in product(a, b):
        if one.unit and other.unit:
            if one.dimension == other.dimension or (one.unit.is_money and other.unit.is_money):
                return True
        elif one.counted and other.counted:
            if one.counted.lemma == other.counted.lemma:
                return True
        elif not (one.unit or other.unit):
            return True
        elif (unit := one.unit or other.unit) and unit.may_go_unstated:
            return not (one.counted or other.counted)
    return False


def _have_one_shape(a: list[Word], b: list[Word]) -> bool:
    """Return whether they have about as many parts, as a range and a telephone number do not."""
    parts_a, parts_b = (
        len(_PARTS_OF_A_NUMBER.findall(" ".join(word.form for word in words))) for words in (a, b)
    )
    return abs(parts_a - parts_b) <= 1 or not (parts_a and parts_b)


def _head(words: list[Word]) -> Word:
    positions = {word.position for word in words}
    heads = [word for word in words if word.head not in positions or word.head == word.position]
    return heads[-1] if heads else words[-1]


def _stand_in_one_place(linked: LinkedPassage, a: list[Word], b: list[Word]) -> bool:
    """Return whether the two are said of one thing: linked content words stand near them.

    A short answer has no such word. There the question has told the network what is meant.
    """
    texts = linked.texts
    content = filter(texts.language_of_b.is_content, texts.b.words)
    around_b = {word.position for word in content if word not in b}
    if not around_b:
        return True
    for link in linked.alignment.links:
        in_source = texts.a.words[link.a]
        is_beside = in_source.sentence == a[0].sentence and _distance(in_source, a) <= _REACH
        if link.b in around_b and is_beside and in_source not in a:
            return True
    return False


def _distance(word: Word, others: list[Word]) -> int:
    return min(abs(word.position - other.position) for other in others)
