"""The parts of a reply: what it claims, what only frames that, and what it says it cannot tell."""

import re
from itertools import dropwhile, pairwise
from typing import NamedTuple

import numpy as np

from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.core.text_pair import Preprocessor
from semsim.runtime.caching import remembered
from semsim.structure.sentences import Sentence, sentences
from semsim.tasks.reply_classifier import (
    CLAIM,
    DECLINE,
    FRAMING,
    ROLES,
    SILENCE,
    Clause,
    framing_log_odds,
    role_probabilities,
)

__all__ = ["CLAIM", "DECLINE", "FRAMING", "SILENCE", "ReplyPart", "declines", "reply_parts"]

_MAY_BE_A_CLAIM = 0.2
"""From this probability a clause is checked: to pass over a claim is a false all-clear."""
_MAY_BE_A_CLAIM_IF_NEGATED, _MAY_BE_A_CLAIM_IF_NOT = 0.4, 0.05
"""Where the rival is `silence` or `decline`, which nearly always have a negation."""
_MAY_BE_A_CLAIM_IF_A_TITLE, _LONGEST_TITLE = 0.9, 3
"""A short heading with no verb or number is still read with what stands under it."""
_COST_OF_A_CUT = 2.0
"""In log-odds, for the same reason."""
_JOINING_MARKS = frozenset(",:;.!—–")
_VERBS = ("VERB", "AUX")
_NEW_TURN = re.compile(r"[\W_]*(q|question|user|human|customer|instruction)[*_]* ?(:|\|>)", re.I)


class ReplyPart(NamedTuple):
    sentence: Sentence
    role: str
    """`claim`, `framing`, `silence` ("The text does not say X") or `decline`."""
    words: list[int]
    """What is to be checked: the claim without its framing phrase, or X."""
    unsaid: list[int]
    """X, also where the sentence goes on to make a claim."""

    @property
    def framing(self) -> list[int]:
        """The words that are passed over. "Does not say" is no framing, but what is checked."""
        if self.unsaid:
            return []
        return [position for position in self.sentence.words if position not in self.words]


@remembered
def reply_parts(text: Text, pipeline: Preprocessor) -> list[ReplyPart]:
    """One for each sentence. The pipeline's vectors must be MiniLM's."""
    parts: list[ReplyPart] = []
    is_an_interview, is_over = _opens_a_turn(text, sentences(text)[0]), False
    for sentence in sentences(text):
        if not is_an_interview and _opens_a_turn(text, sentence):
            is_over = is_over or any(part.role != FRAMING for part in parts)
        if is_over or _is_framing_by_form(text, sentence):
            parts.append(ReplyPart(sentence, FRAMING, [], []))
        elif sentence.block.kind in ("code", "cell", "field"):
            parts.append(ReplyPart(sentence, CLAIM, sentence.words, []))
        else:
            parts.append(_classified(text, sentence, pipeline))
    return parts


def declines(parts: list[ReplyPart]) -> bool:
    """Whether a reply says that it cannot answer, and claims nothing."""
    roles = {part.role for part in parts}
    return CLAIM not in roles and bool(roles - {FRAMING})


def clauses(text: Text, sentence: Sentence, pipeline: Preprocessor) -> list[tuple[int, Clause]]:
    """Each with its first position. "I can't be sure, but it is Paris" has two roles."""
    first, last = sentence.words[0], sentence.words[-1]
    cuts = [first, *(k for k in sentence.words[2:-1] if _opens_a_clause(text, k, first)), last + 1]
    parts = [text.part(range(start, end)) for start, end in pairwise(cuts)]
    introduces = sentence.block.kind == "heading" or text.words[last].form == ":"
    return [
        (start, Clause(part, encoding, introduces and part is parts[-1]))
        for start, part, encoding in zip(cuts, parts, pipeline.encode(parts), strict=False)
    ]


def _opens_a_turn(text: Text, sentence: Sentence) -> bool:
    return bool(_NEW_TURN.match(text.quote(sentence.words[0], sentence.words[-1])))


def _is_framing_by_form(text: Text, sentence: Sentence) -> bool:
    """The names of rows and columns are read with the cells under them."""
    block = sentence.block
    if block.kind == "cell":
        return any(text.blocks[k] == block for own in text.blocks for k in own.context)
    is_wordless = not any(map(str.isalnum, text.quote(sentence.words[0], sentence.words[-1])))
    return block.kind == "trace" or is_wordless or _is_a_title(text, sentence)


def _is_a_title(text: Text, sentence: Sentence) -> bool:
    """An entry in a reply's list of references, such as `[1] Ferry timetable`."""
    label, first = sentence.block.label, text.typed.words[sentence.words[0]]
    if not label or not text.typed.string[: first.start].rstrip(": *").endswith(f"[{label}]"):
        return False
    is_cited = any(f"[{label}]" in mark.value and mark.end < first.start for mark in text.marks)
    return is_cited and all(text.words[k].pos not in _VERBS for k in sentence.words)


def _opens_a_clause(text: Text, position: int, first: int) -> bool:
    """After a comma or the like, where there is a subject on either side."""
    before, word = text.words[position - 1 : position + 1]
    earlier = [w for w in text.words[first:position] if w.relation.startswith(("nsubj", "expl"))]
    is_joined = word.pos in ("CCONJ", "SCONJ") or word.lower == "so"
    is_conceded = text.words[first].pos == "SCONJ" and not is_joined
    if not (before.form in (";", "—", "–") or (before.form == "," and (is_joined or is_conceded))):
        return word.lower == "but" and bool(earlier) and text.words[position + 1].pos == "PRON"
    for later in text.words[position : position + 6]:
        if later.relation.startswith(("nsubj", "expl")) and later.sentence == word.sentence:
            return bool(earlier)
    return False


def _classified(text: Text, sentence: Sentence, pipeline: Preprocessor) -> ReplyPart:
    found: dict[str, list[int]] = {}
    for start, clause in clauses(text, sentence, pipeline):
        role, words = _role(clause, pipeline.language), clause.text.words
        own = _unframed(clause) if role in (CLAIM, SILENCE) else []
        if role == CLAIM:
            cut = (word for word in words if word.position not in own)
            if not own or any(word.relation == "neg" for word in cut):
                own = list(range(len(words)))
            own = _unattributed(clause.text, own, pipeline.language) or own
        elif role == SILENCE and not own:
            role = DECLINE
        found.setdefault(role, []).extend(start + k for k in own)
    role = next(role for role in (CLAIM, SILENCE, DECLINE, FRAMING) if role in found)
    return ReplyPart(sentence, role, found[role], found.get(SILENCE, []))


def _role(clause: Clause, language: Language) -> str:
    probabilities, words = role_probabilities(clause), clause.text.words
    role, doubt = ROLES[1 + probabilities[1:].argmax()], _MAY_BE_A_CLAIM
    if role != SILENCE and _states_a_quantity(clause, language):
        return CLAIM
    if role != FRAMING:
        is_negated = language.negations(clause.text) or any(map(language.implies_negation, words))
        doubt = _MAY_BE_A_CLAIM_IF_NEGATED if is_negated else _MAY_BE_A_CLAIM_IF_NOT
    is_a_name = len(words) <= _LONGEST_TITLE and all(w.pos not in (*_VERBS, "NUM") for w in words)
    if clause.introduces and is_a_name:
        role, doubt = FRAMING, _MAY_BE_A_CLAIM_IF_A_TITLE
    return CLAIM if probabilities[0] >= doubt else role


def _states_a_quantity(clause: Clause, language: Language) -> bool:
    """However politely it is put, a statement with a day, a time or a price is a claim."""
    text = clause.text
    has_a_subject = any(word.relation.startswith("nsubj") for word in text.words)
    if clause.introduces or not has_a_subject or text.words[-1].form == "?":
        return False
    has_a_quantity = any(own.unit and not own.is_loose for own in language.quantities(text))
    return has_a_quantity and not language.negations(text)


def _unattributed(text: Text, positions: list[int], language: Language) -> list[int]:
    """The classifier finds no framing in the middle of a clause."""
    found = re.finditer(rf"(?:, )?\b(?:{language.cues.attribution})", text.string, re.I)
    pointing = {offset for match in found for offset in range(*match.span())}
    return [k for k in positions if text.words[k].start not in pointing]


def _unframed(clause: Clause) -> list[int]:
    """A framing phrase opens or closes its clause, or stands between commas."""
    words, log_odds = clause.text.words, framing_log_odds(clause)
    before = np.r_[0, log_odds.cumsum()]
    opening, closing = before - _COST_OF_A_CUT, before[-1] - before - _COST_OF_A_CUT
    opening[0] = closing[-1] = 0
    gains = opening[:, None] + closing
    gains[np.tril_indices_from(gains, -1)] = -np.inf
    start, end = divmod(int(gains.argmax()), len(gains))
    kept = set(range(start, end))
    for left, right in pairwise(k for k in range(start, end) if words[k].form in ",()"):
        if log_odds[left + 1 : right].sum() > 2 * _COST_OF_A_CUT:
            kept -= {*range(left, right + 1)}
    own = list(dropwhile(lambda k: k and words[k].form in _JOINING_MARKS, sorted(kept)))
    if start and own[1:] and words[own[0]].lower == "that" and not words[start - 1].is_punctuation:
        own = own[1:]
    return own if any(not words[k].is_punctuation for k in own) else []
