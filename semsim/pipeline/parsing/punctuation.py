"""What punctuation alone tells of a text's structure, with no parser.

`sentence_ends` cuts long documents. A parsed text has its parser's sentences instead, since each
word's head must lie within its sentence.
"""

import re
import zlib
from collections.abc import Sequence

from semsim.pipeline.parsing.vocabulary import ABBREVIATION

_CLOSING_MARKS = r"[\"'”’»)\]*_」』）》]*$"
_OTHER_STOPS = "。！？।॥؟۔։።"
"""The marks that end a sentence in other scripts."""
ENDS_A_THOUGHT = re.compile(rf"[.!?:;…：；{_OTHER_STOPS}]{_CLOSING_MARKS}")
"""The end of a sentence, a list item or a lead-in, with any closing quotes and emphasis."""
BULLETS = frozenset("-*+•◦▪‣●○■□")

_ENDS_A_SENTENCE = re.compile(rf"[.!?{_OTHER_STOPS}]{_CLOSING_MARKS}")
_OPENING_MARKS = '"“‘«([¿¡'
_ABBREVIATION = re.compile(rf"[(\"“]?(?:(?:[^\W\d]\.)+|(?=[A-Z]|vs){ABBREVIATION}\.)")

# These numbers of words are chosen, not fitted.
_LONG_SENTENCE = 70
"""A longer one is also cut at its semicolons."""
_ENDLESS_SENTENCE = 150
"""A longer one is also cut after words that are picked by their hash."""
_USUAL_PIECE = 40
_LONGEST_PIECE = 400


def sentence_ends(words: Sequence[str], is_one_sentence: bool = False) -> list[int]:
    """Return the place after each sentence of a paragraph, and after each piece of a long one.

    A wrong cut does little harm: it only makes a smaller piece to compare.
    """
    stops = []
    if not is_one_sentence:
        stops = [
            place for place in range(1, len(words)) if _is_a_stop(words[place - 1], words[place])
        ]
    ends = []
    start = 0
    for stop in [*stops, len(words)]:
        ends += [start + cut for cut in _cuts(words[start:stop])]
        ends.append(stop)
        start = stop
    return ends


def _is_a_stop(before: str, word: str) -> bool:
    if not _ENDS_A_SENTENCE.search(before) or _ABBREVIATION.fullmatch(before):
        return False
    first = word.lstrip(_OPENING_MARKS)[:1]
    return first.isalpha() and not first.islower()  # a capital, or a letter that has no case


def _cuts(sentence: Sequence[str]) -> list[int]:
    """Return the places at which a long sentence is cut.

    A cut depends on the word before it, so that two versions of the sentence are cut alike.
    """
    if len(sentence) <= _LONG_SENTENCE:
        return []
    is_endless = len(sentence) > _ENDLESS_SENTENCE
    cuts = []
    for place, word in enumerate(sentence[:-1], 1):
        is_picked = zlib.crc32(word.encode()) % _USUAL_PIECE == 0 or place % _LONGEST_PIECE == 0
        if word.endswith(";") or (is_endless and is_picked):
            cuts.append(place)
    return cuts
