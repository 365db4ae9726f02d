"""Finds negations by a language's lists of words."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from semsim.core.text import Text, Word

_CLAUSES = ("ROOT", "ccomp", "advcl", "acl", "relcl", "csubj", "parataxis")


class Negation(NamedTuple):
    cues: list[Word]
    """Several where they agree, as in ne … pas."""
    target: Word


@dataclass(frozen=True)
class Negators:
    """Spaces part the words. The patterns are matched in small letters."""

    words: str
    idioms: str
    """A pattern for phrases in which such a word denies nothing, as in `not only`."""
    implicit: str
    """A pattern for words that can say what another text says with a negation: `unsafe`, `lack`."""
    agree: bool = False
    """Whether several in a clause make one negation."""

    def find(self, text: Text) -> list[Negation]:
        cues = [word for word in text.words if word.lower in self.words.split()]
        string = text.string.replace("İ", "I").lower()
        idle = (
            [m.span() for m in re.finditer(rf"\b(?:{self.idioms})(?:\b|(?<=\W))", string)]
            if cues
            else []
        )
        found: dict[int, Negation] = {}
        for cue in cues:
            if not any(start <= cue.start < end for start, end in idle):
                target = _target(text, cue)
                is_shared = self.agree and cue.pos not in ("ADP", "SCONJ")
                key = _predicate(text, target).position if is_shared else -1 - cue.position
                found.setdefault(key, Negation([], target)).cues.append(cue)
        return list(found.values())

    def implies(self, word: Word) -> bool:
        return any(re.fullmatch(self.implicit, form) for form in (word.lower, word.lemma))


def _target(text: Text, cue: Word) -> Word:
    """What is denied: the cue's head or, if that is a preposition or copula, what it rules."""
    governor = cue if cue.pos == "ADP" else text.words[cue.head]
    if governor.pos in ("ADP", "AUX", "PUNCT") or governor == cue:
        ruled = [w for w in text.children[governor.position] if w.position > cue.position]
        governor = next((w for w in ruled if not w.is_punctuation), text.words[cue.head])
    return governor


def _predicate(text: Text, word: Word) -> Word:
    while word.head != word.position and not word.relation.startswith(_CLAUSES):
        if word.relation == "conj" and word.pos == "VERB":
            break
        word = text.words[word.head]
    return word
