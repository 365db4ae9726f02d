"""What the dictionary and grammar know of two words in one place, added to the reader's odds."""

import unicodedata

from rapidfuzz.distance import JaroWinkler

from semsim.core.text import Word
from semsim.lang.en.rules.correspondence import Side, is_content
from semsim.lang.en.rules.entities import name_class, same_name
from semsim.lang.en.units import UNITS
from semsim.lang.en.wordnet.relatives import are_opposites, are_synonyms

_SCALES = (
    "must shall | should ought | may can could | might",
    "will | may might",
    "all every each | most | some several | few | no none",
    "always | usually often frequently | sometimes occasionally | rarely seldom | never",
    "everyone everybody | someone somebody | nobody",
    "everything | something | nothing",
    "on atop above over | under beneath below underneath | behind | beside",
    "in inside within | outside | under beneath | behind | beside",
    "before | during | after",
    "to into towards | from",
    "for | against",
    "with | without",
    "and | or",
    "if | unless",
    "because | although though despite",
    "least | most",
    "earliest | latest",
    "he him his himself | she her hers herself",
    "mr sir | mrs ms miss",
    "< | > | <= ≤ | >= ≥ | = == | != ≠",
)
"""In each line, words that a bar parts mean different things."""
_STEPS = [
    {word: step for step, words in enumerate(scale.split("|")) for word in words.split()}
    for scale in _SCALES
]
RIVALS, OTHER_NAME, SYNONYMS, THE_SAME = 1.5, 2.0, -1.0, -1.5


def are_rivals(a: Word, b: Word) -> bool:
    if any(
        steps.get(a.lower, -1) != steps.get(b.lower, -1) and {a.lower, b.lower} <= steps.keys()
        for steps in _STEPS
    ):
        return True
    if _is_picture(a) and _is_picture(b):  # the network hardly tells 👍 from 👎
        return a.form[0] != b.form[0]
    if a.lower in UNITS and b.lower in UNITS and a.pos == b.pos == "NOUN":
        own, other = UNITS[a.lower], UNITS[b.lower]
        return own.dimension == other.dimension and own.size != other.size
    return is_content(a) and a.pos == b.pos and are_opposites(a, b)


def _is_picture(word: Word) -> bool:
    return unicodedata.category(word.form[0]) == "So"


def log_odds(side: Side, word: Word, other: Word) -> float:
    """For two words of which neither text has the other's."""
    if are_rivals(word, other):
        return RIVALS
    if word.tag == other.tag == "MD" and _STEPS[0].get(word.lower, -1) == _STEPS[0].get(
        other.lower
    ):
        return THE_SAME
    if (
        word.pos == other.pos == "PROPN"
        and name_class(side, word)
        and name_class(side.other, other)
    ):
        if same_name([word], [other]):
            return THE_SAME
        is_written_as_a_name = word.form[0].isupper() and other.form[0].isupper()
        is_unlike = JaroWinkler.similarity(word.lower, other.lower) < 0.7
        return (
            OTHER_NAME if is_written_as_a_name and is_unlike and word.entity and other.entity else 0
        )
    return (
        SYNONYMS
        if is_content(word) and are_synonyms(word, other) and word.lemma != other.lemma
        else 0
    )
