"""Finds negations, with their targets and scopes, by a language's lists of words."""

import re
from dataclasses import dataclass

from semsim.core.cues import Negation
from semsim.core.text import Text, Word

# Relations are named as in Universal Dependencies, and as in spaCy's English models.
_SEPARATE_CLAUSES = ("ccomp", "advcl", "relcl", "acl:relcl", "conj", "parataxis")
_CLAUSE_HEADS = ("ROOT", "ccomp", "advcl", "acl", "relcl", "csubj", "parataxis")
_BELOW_A_PREDICATE = (
    *("nsubj", "nsubjpass", "nsubj:pass", "dobj", "obj"),
    *("attr", "acomp", "advmod", "aux"),
)


@dataclass(frozen=True)
class Negators:
    """Spaces part the words. The patterns are matched in small letters."""

    words: str
    idioms: str
    """A pattern for phrases in which such a word denies nothing, as in `not only`."""
    implicit: str = ""
    """A pattern for words that can say what another text says with a negation: `unsafe`, `lack`."""
    agree: bool = False
    """Whether several in a clause make one negation."""
    verbs: str = ""
    """Lemmas that deny their complement, as in `fail to`."""
    phrases: tuple[str, ...] = ()
    """Negators of two words."""
    prefixes: str = ""
    """Negators that deny the word after their hyphen."""
    continuations: str = ""
    """Negators that carry on the one before them, as `nor` does."""

    def find(self, text: Text) -> list[Negation]:
        words, verbs = self.words.split(), self.verbs.split()
        found: dict[int, Negation] = {}
        for word in text.words:
            if word.lemma in verbs and (complement := _child(text, word, "xcomp")):
                scope = text.subtree(word, _SEPARATE_CLAUSES)
                found[-1 - word.position] = Negation([word], complement, scope)
            elif _as_read(word) not in words or self._is_in_an_idiom(text, word):
                continue
            elif found and word.lower in self.continuations.split():
                list(found.values())[-1].cues.append(word)
            else:
                negation = self._with_scope(text, word)
                is_shared = self.agree and word.pos not in ("ADP", "SCONJ")
                key = _clause_head(text, negation.target) if is_shared else -1 - word.position
                if found.setdefault(key, negation) is not negation:
                    found[key].cues.append(word)
        return list(found.values())

    def implies(self, word: Word) -> bool:
        return any(re.fullmatch(self.implicit, form) for form in (word.lower, word.lemma))

    def _is_in_an_idiom(self, text: Text, cue: Word) -> bool:
        string = text.string.replace("İ", "I").lower()
        idioms = re.finditer(rf"\b(?:{self.idioms})(?:\b|(?<=\W))", string)
        return any(idiom.start() <= cue.start < idiom.end() for idiom in idioms)

    def _with_scope(self, text: Text, cue: Word) -> Negation:
        words, cues = text.words, [cue]
        following = words[cue.position + 1 : cue.position + 3]
        if following and f"{cue.lower} {following[0].lower}" in self.phrases:
            cues.append(following[0])
        if governed := _child(text, cue, "pobj", "pcomp"):
            return Negation(cues, governed, text.subtree(governed))
        target = words[cue.head]
        while target in cues[1:] and target.head != target.position:
            target = words[target.head]
        if following and cue.lower in self.prefixes.split():
            target = following[-1]
        elif following and target in cues:
            target = following[0]
        predicate = target
        while predicate.relation in _BELOW_A_PREDICATE and predicate.head != predicate.position:
            predicate = words[predicate.head]
        if target.pos == "AUX":  # in "is not safe", it is safe that is denied
            target = _child(text, target, "acomp", "attr", "xcomp") or target
        return Negation(cues, target, text.subtree(predicate, _SEPARATE_CLAUSES))


def _as_read(word: Word) -> str:
    """A cross that answers a label has the lemma of a negator."""
    return word.lemma if word.form == "✗" else word.lower


def _child(text: Text, word: Word, *relations: str) -> Word | None:
    return next((c for c in text.children[word.position] if c.relation in relations), None)


def _clause_head(text: Text, word: Word) -> int:
    while word.head != word.position and not word.relation.startswith(_CLAUSE_HEADS):
        if word.relation == "conj" and word.pos == "VERB":
            break
        word = text.words[word.head]
    return word.position
