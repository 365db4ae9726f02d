"""Finds negations by a pattern for their words, with or without a parse."""

import re
from dataclasses import dataclass
from itertools import groupby

from semsim.core.cues import Negation
from semsim.core.text import Text, Word

_ENDS_A_CLAUSE = frozenset(",;:.!?、。،؛؟।")


@dataclass(frozen=True)
class NegatorPattern:
    """The words by which one language negates. Each pattern is matched in lower case."""

    words: str = ""
    """Patterns for whole words, with spaces between them. They may spell out an affix."""
    idioms: str = ""
    """A pattern for phrases in which such a word denies nothing."""
    follows: bool = False
    """Whether a negator stands after what it negates."""

    def is_negator(self, word: Word) -> bool:
        pattern = "|".join(self.words.split())
        return bool(pattern and re.fullmatch(pattern, word.lower))

    def find(self, text: Text) -> list[Negation]:
        """Return a negation for each clause with a negator, since several may agree."""
        string = text.string.replace("İ", "i").lower()
        idioms = [match.span() for match in re.finditer(self.idioms or "$^", string)]
        negations = []
        for clause in _clauses(text):
            cues = [
                word
                for word in clause
                if self.is_negator(word)
                and not any(start < word.end and word.start < end for start, end in idioms)
            ]
            if cues:
                negations.append(Negation(cues, self._target(text, clause, cues), clause))
        return negations

    def _target(self, text: Text, clause: list[Word], cues: list[Word]) -> Word:
        """Return the word that is negated. A word with a negative affix is its own target."""
        cue = cues[-1]
        if cue.lower not in self.words.split() and not text.has_parse:
            return cue
        if text.has_parse:
            is_a_predicate = cue.pos in ("VERB", "ADJ") and cue.relation not in ("aux", "neg")
            head = text.words[cue.head]
            return cue if is_a_predicate or head not in clause else head
        place = clause.index(cue)
        around = clause[:place][::-1] if self.follows else clause[place + 1 :]
        return next((word for word in around if not (word.is_punctuation or word in cues)), cue)


def _clauses(text: Text) -> list[list[Word]]:
    """Return the stretches of each sentence between its commas and the like."""
    clauses = []
    for _, sentence in groupby(text.words, lambda word: word.sentence):
        for is_a_mark, words in groupby(sentence, lambda word: word.form in _ENDS_A_CLAUSE):
            if not is_a_mark:
                clauses.append(list(words))
    return clauses
