"""Turns the TIGER trees of spaCy's German parser into those of Universal Dependencies.

In TIGER, prepositions, conjunctions and auxiliaries are heads. Here content words take their place.
"""

from collections.abc import Callable

from semsim.core.text import Word

_UNIVERSAL = {
    "acl": "rc re",
    "advmod": "mo ng ams avc",
    "appos": "app",
    "case": "ac cm",
    "cc": "cd ju",
    "ccomp": "oc rs",
    "compound:prt": "svp",
    "conj": "cj",
    "discourse": "dm vo",
    "expl": "ep ph",
    "flat": "pnc uc adc nmc",
    "iobj": "da",
    "mark": "cp pm",
    "nmod": "ag mnr pg",
    "nsubj": "sb",
    "obj": "oa oa2 og",
    "obl": "op cvc cc",
    "obl:agent": "sbp",
    "parataxis": "par",
    "xcomp": "pd",
}
_RELATIONS = {old: new for new, listed in _UNIVERSAL.items() for old in listed.split()}
_IN_NOUN_PHRASE = {"DET": "det", "PRON": "det", "ADJ": "amod", "ADV": "amod", "NUM": "nummod"}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X")


def as_universal(parsed: list[Word]) -> list[Word]:
    tree = _Tree(parsed)
    for word in parsed:
        if word.pos == "ADP" and (nouns := tree.under(word, lambda w: w.relation == "nk")):
            tree.promote(min(nouns, key=lambda noun: noun.pos not in _NOMINAL[:2]), "case")
        elif word.relation == "cd" and (joined := tree.under(word, lambda w: w.relation == "cj")):
            tree.promote(joined[0], "cd")
            tree.relate(joined[0], "cj")
    for word in parsed:
        if word.pos == "AUX" or word.tag.startswith(("VA", "VM")):
            _demote_auxiliary(tree, word)
    for word in tree.words:
        governor = tree.words[word.head]
        if word.relation == "cj" and governor.relation == "cj":  # all hang from the first
            tree.relate(word, "cj", governor.head)
    return [word._replace(relation=_relation(word, tree.words[word.head])) for word in tree.words]


class _Tree:
    def __init__(self, words: list[Word]) -> None:
        self.words = list(words)
        self._children: list[set[int]] = [set() for _ in words]
        for word in words:
            self._children[word.head].add(word.position)

    def under(self, head: Word, test: Callable[[Word], bool]) -> list[Word]:
        children = sorted(self._children[head.position] - {head.position})
        return [self.words[k] for k in children if test(self.words[k])]

    def relate(self, word: Word, relation: str, head: int | None = None) -> None:
        word = self.words[word.position]
        head = word.head if head is None else head
        self._children[word.head].discard(word.position)
        self._children[head].add(word.position)
        self.words[word.position] = word._replace(head=head, relation=relation)

    def promote(self, child: Word, relation: str) -> None:
        """A word takes its head's place and dependents, and that head hangs from it."""
        old = self.words[child.head]
        for sibling in self.under(old, lambda word: word.position != child.position):
            self.relate(sibling, sibling.relation, child.position)
        self.relate(child, old.relation, child.position if old.head == old.position else old.head)
        self.relate(old, relation, child.position)


def _demote_auxiliary(tree: _Tree, auxiliary: Word) -> None:
    verbs = tree.under(auxiliary, lambda w: w.relation == "oc" and w.tag.endswith(("PP", "INF")))
    predicates = tree.under(auxiliary, lambda word: word.relation == "pd")
    if verbs and auxiliary.lemma == "werden" and verbs[0].tag == "VVPP":
        for subject in tree.under(auxiliary, lambda word: word.relation == "sb"):
            tree.relate(subject, "nsubj:pass")
        tree.promote(verbs[0], "aux:pass")
    elif verbs:
        tree.promote(verbs[0], "aux")
    elif predicates and auxiliary.lemma == "sein":
        tree.promote(predicates[0], "cop")


def _relation(word: Word, head: Word) -> str:
    if word.relation == "nk":
        return _IN_NOUN_PHRASE.get(word.pos, "appos")
    if word.relation == "mo" and word.pos in _NOMINAL:
        return "nmod" if head.pos in _NOMINAL else "obl"
    if word.relation == "mo" and word.pos == "VERB":
        return "advcl"
    return _RELATIONS.get(word.relation, word.relation)
