"""Tells whether a sentence of a reply states something, without which no reply may pass.

The network finds no fault in a greeting, an error message or a question, since they say nothing
false. So finding no fault is not enough: a pass also needs one sentence that passes these tests.
"""

import re

from semsim.core.parts import Language
from semsim.core.scripts import COMBINING, UNSPACED
from semsim.core.text import QUESTION_MARKS, Text, Word
from semsim.pipeline.alignment.overlap import stem
from semsim.pipeline.tasks.replies import ReplyPart

_NEEDS_A_SEQUEL = ("DET", "ADP", "AUX", "CCONJ", "SCONJ", "PART")
_LEAST_SHARE_ECHOED = 0.8
"""A choice that the question offers is a smaller part of it than this."""
_WORD = re.compile(rf"[{UNSPACED}]|(?:(?![{UNSPACED}])[\w{COMBINING}])+")
"""A word of a string that is not parsed. Where no spaces part words, each character is one."""


def is_declarative(reply: Text, part: ReplyPart, question: str, language: Language) -> bool:
    """Return whether the sentence is read, and is no question, no echo and no stump."""
    words = [reply.words[position] for position in part.sentence.words]
    if not part.is_read or words[-1].form in QUESTION_MARKS:
        return False
    string = reply.quote(words[0].position, words[-1].position)
    return not (
        _is_cut_off(words, language) or echoes(string, question) or echoes(reply.string, question)
    )


def echoes(string: str, question: str) -> bool:
    """Return whether the string repeats the question, and has hardly a word besides."""
    said, asked = (_WORD.findall(text.casefold()) for text in (string, question))
    if not said or not asked:
        return False
    shorter, longer = sorted((said, asked), key=len)
    is_contained = f" {' '.join(shorter)} " in f" {' '.join(longer)} "
    if len(said) > len(asked):  # a label such as "Question:" may stand before it, but nothing after
        is_contained = said[-len(asked) :] == asked
    return is_contained and len(shorter) >= _LEAST_SHARE_ECHOED * len(longer)


def says_yes_or_no(reply: Text, parts: list[ReplyPart], language: Language) -> bool:
    """Return whether the reply opens with a yes or a no, which needs no word of its source."""
    read = [position for part in parts if part.is_read for position in part.sentence.words]
    string = reply.part(read).string if read else ""
    return bool(re.match(language.cues.answers.yes_or_no, string, re.IGNORECASE))


def new_words(words: list[Word], known: str) -> list[Word]:
    """Return those of the words that carry meaning, and that the string does not have."""
    stems = {_stem(form) for form in _WORD.findall(known.casefold())}
    return [
        word
        for word in words
        if (not word.is_stop or word.pos in ("NUM", "PROPN"))
        and not stems.issuperset(map(_stem, _WORD.findall(word.lower)))
    ]


def _stem(form: str) -> str:
    """Return the stem of a word that has not been parsed, and so has no lemma."""
    return stem(form.removesuffix("s") if form.isalpha() else form)


def _is_cut_off(words: list[Word], language: Language) -> bool:
    """Return whether the words end in "the" or "can be", as a text cut at a token limit does."""
    last = words[-1]
    if len(words) == 1 and last.pos in ("DET", "PRON"):
        return True
    return (
        last.pos in _NEEDS_A_SEQUEL or last.form in language.cues.articles
    ) and last.form.islower()
