"""Recognises texts that have nothing to do with each other, or of which one says nothing."""

import re
import unicodedata

from semsim.core.difference import CRITICAL, TOP_SCORE, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.differences.statements import is_a_question
from semsim.pipeline.parsing.form import TAG
from semsim.pipeline.parsing.sentences import sentences

_OTHER_SUBJECT = 0.35
"""A sentence cosine. On dev data, no wrong translation and no pair rated 2 or more was below it."""
_MOST_SHARED = 0.25
"""The largest share of the shorter text's content words that unrelated texts have in common."""
_FENCE = re.compile(r"```[\w-]*")
_STAND_FOR_WORDS = "&%@§"
"""Punctuation, by Unicode's categories, that does say something."""
_MARKUP = "<>|=~`^"
"""Symbols, by Unicode's categories, that say nothing."""


def is_one_empty(texts: ParsedPair) -> bool:
    """Return whether just one text is only a reasoning trace, markup or punctuation."""
    return _says_nothing(texts.a) != _says_nothing(texts.b)


def are_unrelated(texts: ParsedPair) -> bool:
    """Return whether the texts are on different subjects, and share hardly a word."""
    if texts.embedding_cosine >= _OTHER_SUBJECT:
        return False
    of_a, of_b = _content_lemmas(texts.a), _content_lemmas(texts.b)
    return len(of_a & of_b) <= _MOST_SHARED * min(len(of_a), len(of_b))


def _content_lemmas(text: Text) -> set[str]:
    return {word.lemma for word in text.content if word.position not in text.trace}


def only_one_asks(texts: ParsedPair) -> bool:
    """Return whether one text is nothing but questions, and the other has none."""
    asks_a, asks_b = (
        [is_a_question(text, sentence.words, language) for sentence in sentences(text)]
        for text, language in texts.sides
    )
    if all(asks_a) and not any(asks_b):
        stating = texts.b
    elif all(asks_b) and not any(asks_a):
        stating = texts.a
    else:
        return False
    # A transcript has no marks at all, so there the lack of one shows nothing.
    return stating.words[-1].is_punctuation


def nothing_in_common(texts: ParsedPair) -> list[Change]:
    """Return the whole of each text as a critical difference that costs all points."""
    return [
        Change(
            "omission", tuple(texts.a.without_traces()), (), severity=CRITICAL, least_cost=TOP_SCORE
        ),
        Change(
            "addition", (), tuple(texts.b.without_traces()), severity=CRITICAL, least_cost=TOP_SCORE
        ),
    ]


def _says_nothing(text: Text) -> bool:
    blocks = (block for block in text.blocks if block.kind != "trace")
    said = " ".join(text.quote(block.words[0], block.words[-1]) for block in blocks)
    return all(map(_is_no_word, _FENCE.sub("", TAG.sub("", said))))


def _is_no_word(character: str) -> bool:
    is_punctuation = unicodedata.category(character).startswith("P")
    if is_punctuation:
        return character not in _STAND_FOR_WORDS
    return character.isspace() or character in _MARKUP
