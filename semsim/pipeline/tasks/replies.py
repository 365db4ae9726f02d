"""The role of each sentence of a reply: a claim, framing, a remark on the source, or a refusal.

A role never excuses a sentence from being read. It tells whether a reply states anything at all.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from semsim.core.parsed_pair import Preprocessor
from semsim.core.parts import Language
from semsim.core.reply_cues import ReplyCues
from semsim.core.text import Text, Word
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.pipeline.tasks.reply_classifier import (
    CLAIM,
    DECLINE,
    FRAMING,
    ROLES,
    SILENCE,
    Clause,
    multilingual_role_probabilities,
    role_probabilities,
)
from semsim.runtime.caching import remembered

__all__ = [
    "CLAIM",
    "DECLINE",
    "FRAMING",
    "SILENCE",
    "ReplyPart",
    "declines",
    "is_framed",
    "reply_parts",
]

_CLAIM_THRESHOLD = 0.2
"""From this probability, a clause counts as a claim and not as framing."""
_SURE_WITHOUT_CUES = 0.8
"""Where no list of words confirms that a clause declines, it needs this probability. Chosen."""
_FARTHEST_SUBJECT = 6
"""A clause's subject is sought among so many of its first words."""
_VERBATIM_BLOCKS = ("code", "cell", "field")


class ReplyPart(NamedTuple):
    sentence: Sentence
    role: str
    """`claim`, `framing`, `silence` ("The text does not say X") or `decline`."""
    is_read: bool = True
    """False for a reasoning trace, for mere punctuation, and for the name of a row or column."""


@remembered
def reply_parts(text: Text, pipeline: Preprocessor) -> list[ReplyPart]:
    """Return a part for each sentence. The vectors must be MiniLM's or the multilingual ones."""
    parts = []
    for sentence in sentences(text):
        is_a_trace = sentence.block.kind == "trace"
        if is_a_trace or _is_wordless(text, sentence) or _names_a_row_or_column(text, sentence):
            parts.append(ReplyPart(sentence, FRAMING, is_read=False))
        elif sentence.block.kind in _VERBATIM_BLOCKS:
            parts.append(ReplyPart(sentence, CLAIM))
        else:
            parts.append(ReplyPart(sentence, _role_of_sentence(text, sentence, pipeline)))
    return parts


def declines(parts: list[ReplyPart]) -> bool:
    """Return whether a reply says that it cannot answer, and claims nothing."""
    roles = {part.role for part in parts}
    return CLAIM not in roles and bool(roles - {FRAMING})


@remembered
def is_framed(text: Text, pipeline: Preprocessor) -> bool:
    """Return whether the first or last of several sentences claims nothing, as in a chat reply."""
    prose = [sentence for sentence in sentences(text) if sentence.block.kind == "paragraph"]
    worded = [sentence for sentence in prose if not _is_wordless(text, sentence)]
    if not worded or len(sentences(text)) == 1:
        return False
    return any(_role_of_sentence(text, end, pipeline) != CLAIM for end in (worded[0], worded[-1]))


def _clauses(text: Text, sentence: Sentence, pipeline: Preprocessor) -> list[Clause]:
    """Return the clauses of a sentence. "I can't be sure, but it is Paris" has two."""
    first, last = sentence.words[0], sentence.words[-1]
    cues = pipeline.language.cues.replies
    inner = [place for place in sentence.words[2:-1] if _opens_a_clause(text, place, first, cues)]
    starts = [first, *inner]
    parts = [text.part(range(start, end)) for start, end in pairwise([*starts, last + 1])]
    introduces = sentence.block.kind == "heading" or text.words[last].form == ":"
    return [
        Clause(part, encoding, introduces and part is parts[-1])
        for part, encoding in zip(parts, pipeline.encode(parts), strict=True)
    ]


def _is_wordless(text: Text, sentence: Sentence) -> bool:
    """Return whether it is only punctuation. A cell never is, since a tick there says yes."""
    string = text.quote(sentence.words[0], sentence.words[-1])
    return sentence.block.kind != "cell" and not any(map(str.isalnum, string))


def _names_a_row_or_column(text: Text, sentence: Sentence) -> bool:
    """Return whether it is a cell that is read with each cell under it, and not by itself."""
    return sentence.block.kind == "cell" and any(
        text.blocks[number] == sentence.block for block in text.blocks for number in block.context
    )


def _opens_a_clause(text: Text, position: int, first: int, cues: ReplyCues) -> bool:
    """Return whether the word follows a comma or the like, with a subject on either side."""
    if not any(map(_is_a_subject, text.words[first:position])):
        return False
    before, word, after = text.words[position - 1 : position + 2]
    is_joined = word.pos in ("CCONJ", "SCONJ") or word.lower in cues.consequence_words
    ends_a_concession = text.words[first].pos == "SCONJ"
    if before.form in (";", "—", "–") or (before.form == "," and (is_joined or ends_a_concession)):
        ahead = text.words[position : position + _FARTHEST_SUBJECT]
        return any(_is_a_subject(later) and later.sentence == word.sentence for later in ahead)
    return word.lower in cues.contrast_words and after.pos == "PRON"


def _is_a_subject(word: Word) -> bool:
    return word.relation.startswith(("nsubj", "expl"))


def _role_of_sentence(text: Text, sentence: Sentence, pipeline: Preprocessor) -> str:
    """Return the role of the clause that says most."""
    clauses = _clauses(text, sentence, pipeline)
    if pipeline.encoder.is_multilingual:
        roles = set(map(_role_in_any_language, clauses))
    else:
        roles = {_role(clause, pipeline.language) for clause in clauses}
    if len(sentence.words) == 1 and CLAIM not in roles:  # a bare "None" is a program's, no refusal
        return FRAMING
    return next(role for role in (CLAIM, SILENCE, DECLINE, FRAMING) if role in roles)


def _role_in_any_language(clause: Clause) -> str:
    probabilities = dict(zip(ROLES, multilingual_role_probabilities(clause), strict=True))
    if probabilities[SILENCE] + probabilities[DECLINE] >= _SURE_WITHOUT_CUES:
        return max((SILENCE, DECLINE), key=probabilities.__getitem__)
    is_framing = max(ROLES, key=probabilities.__getitem__) == FRAMING
    return FRAMING if is_framing and probabilities[CLAIM] < _CLAIM_THRESHOLD else CLAIM


def _role(clause: Clause, language: Language) -> str:
    probabilities = role_probabilities(clause, language.cues.replies)
    role = ROLES[probabilities.argmax()]
    if role == FRAMING:
        return CLAIM if probabilities[ROLES.index(CLAIM)] >= _CLAIM_THRESHOLD else FRAMING
    # "That won't be a problem" looks like a refusal, but speaks of no one's knowledge.
    return role if re.search(language.cues.ignorance, clause.text.string, re.IGNORECASE) else CLAIM
