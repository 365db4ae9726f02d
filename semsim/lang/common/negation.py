"""Finds negations, with their targets and scopes, by a language's lists of words."""

import re
from dataclasses import dataclass

from semsim.core.cues import Negation
from semsim.core.text import Text, Word

# Relations are named as in Universal Dependencies, and as in spaCy's English models.
_SEPARATE_CLAUSES = ("ccomp", "advcl", "relcl", "acl:relcl", "conj", "parataxis")
_CLAUSE_HEADS = ("ROOT", "ccomp", "advcl", "acl", "relcl", "csubj", "parataxis")
_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass")
_BELOW_A_PREDICATE = (*_SUBJECTS, "dobj", "obj", "attr", "acomp", "advmod", "aux")


@dataclass(frozen=True)
class Negators:
    """The words by which one language negates.

    Spaces part the words of a list. The patterns are matched against the text in lower case.
    """

    words: str
    idioms: str
    """A pattern for phrases in which such a word denies nothing, as in `not only`."""
    implicit: str = ""
    """A pattern for words that can say what another text says with a negation: `unsafe`, `lack`."""
    agree: bool = False
    """Whether several negators in a clause make one negation."""
    verbs: str = ""
    """Lemmas that deny their complement, as in `fail to`."""
    phrases: tuple[str, ...] = ()
    """Negators of two words."""
    prefixes: str = ""
    """Negators that deny the word after their hyphen."""
    continuations: str = ""
    """Negators that carry on the one before them, as `nor` does."""

    def find(self, text: Text) -> list[Negation]:
        """Return the negations in the order of their first cues."""
        negators = self.words.split()
        negating_verbs = self.verbs.split()
        negations: list[Negation] = []
        by_clause: dict[int, Negation] = {}
        for word in text.words:
            if word.lemma in negating_verbs and (complement := _child(text, word, "xcomp")):
                scope = text.subtree(word, _SEPARATE_CLAUSES)
                negations.append(Negation([word], complement, scope))
                continue
            if _as_read(word) not in negators or self._is_in_an_idiom(text, word):
                continue
            if negations and word.lower in self.continuations.split():
                negations[-1].cues.append(word)
                continue

            negation = self._negation_by(text, word)
            if self.agree and word.pos not in ("ADP", "SCONJ"):
                clause = _clause_head(text, negation.target)
                if clause in by_clause:
                    by_clause[clause].cues.append(word)
                    continue
                by_clause[clause] = negation
            negations.append(negation)
        return negations

    def implies(self, word: Word) -> bool:
        """Return whether the word's form or lemma is one of the `implicit` negatives."""
        return any(re.fullmatch(self.implicit, form) for form in (word.lower, word.lemma))

    def _is_in_an_idiom(self, text: Text, cue: Word) -> bool:
        string = text.string.replace("İ", "I").lower()  # the lower case of İ would shift offsets
        idioms = re.finditer(rf"\b(?:{self.idioms})(?:\b|(?<=\W))", string)
        return any(idiom.start() <= cue.start < idiom.end() for idiom in idioms)

    def _negation_by(self, text: Text, cue: Word) -> Negation:
        """Return the negation that a cue begins, with its target and its scope."""
        cues = [cue]
        following = text.words[cue.position + 1 : cue.position + 3]
        if following and f"{cue.lower} {following[0].lower}" in self.phrases:
            cues.append(following[0])
        if governed := _child(text, cue, "pobj", "pcomp"):  # the cue is a preposition
            return Negation(cues, governed, text.subtree(governed))

        target = text.words[cue.head]
        while target in cues[1:] and target.head != target.position:
            target = text.words[target.head]
        if following and cue.lower in self.prefixes.split():
            target = following[-1]
        elif following and target in cues:
            target = following[0]
        scope = text.subtree(_predicate(text, target), _SEPARATE_CLAUSES)
        if target.pos == "AUX":  # in "is not safe", it is safe that is denied
            target = _child(text, target, "acomp", "attr", "xcomp") or target
        return Negation(cues, target, scope)


def _as_read(word: Word) -> str:
    """Return the word in lower case. A cross that answers a label is read as its lemma, `no`."""
    return word.lemma if word.form == "✗" else word.lower


def _child(text: Text, word: Word, *relations: str) -> Word | None:
    """Return the word's first dependent that has one of these relations."""
    for child in text.children[word.position]:
        if child.relation in relations:
            return child
    return None


def _predicate(text: Text, word: Word) -> Word:
    """Return the predicate whose subject, object or modifier the word is, or the word itself."""
    while word.relation in _BELOW_A_PREDICATE and word.head != word.position:
        word = text.words[word.head]
    return word


def _clause_head(text: Text, word: Word) -> int:
    """Return the position of the head of the word's clause."""
    while word.head != word.position and not word.relation.startswith(_CLAUSE_HEADS):
        if word.relation == "conj" and word.pos == "VERB":
            break
        word = text.words[word.head]
    return word.position
