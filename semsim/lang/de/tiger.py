"""Turns the TIGER trees of spaCy's German parser into those of Universal Dependencies.

In TIGER, prepositions, conjunctions and auxiliaries are heads. Here content words take their place.
"""

from semsim.core.text import Word

_TIGER_LABELS = {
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
"""The TIGER labels that each universal relation stands for."""
_RELATIONS = {
    label: relation for relation, labels in _TIGER_LABELS.items() for label in labels.split()
}
_IN_NOUN_PHRASE = {"DET": "det", "PRON": "det", "ADJ": "amod", "ADV": "amod", "NUM": "nummod"}
"""TIGER calls every part of a noun phrase nk, so its part of speech gives the relation."""
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X")


def as_universal(parsed: list[Word]) -> list[Word]:
    """Return the words with the heads and the relations of Universal Dependencies."""
    tree = _Tree(parsed)
    for word in parsed:
        if word.pos == "ADP" and (objects := tree.dependents(word, "nk")):
            nouns = [other for other in objects if other.pos in ("NOUN", "PROPN")]
            tree.promote(nouns[0] if nouns else objects[0], "case")
        elif word.relation == "cd" and (conjuncts := tree.dependents(word, "cj")):
            tree.promote(conjuncts[0], "cd")
            tree.relate(conjuncts[0], "cj")
    for word in parsed:
        if word.pos == "AUX" or word.tag.startswith(("VA", "VM")):
            _demote_auxiliary(tree, word)
    for word in tree.words:
        governor = tree.words[word.head]
        if word.relation == "cj" and governor.relation == "cj":  # all hang from the first
            tree.relate(word, "cj", governor.head)
    return [word._replace(relation=_relation(word, tree.words[word.head])) for word in tree.words]


class _Tree:
    """A parse whose words can be given other heads and relations."""

    def __init__(self, words: list[Word]) -> None:
        self.words = list(words)
        self._children: list[set[int]] = [set() for _ in words]
        for word in words:
            self._children[word.head].add(word.position)

    def children(self, head: Word) -> list[Word]:
        positions = sorted(self._children[head.position] - {head.position})
        return [self.words[position] for position in positions]

    def dependents(self, head: Word, relation: str) -> list[Word]:
        return [child for child in self.children(head) if child.relation == relation]

    def relate(self, word: Word, relation: str, head: int | None = None) -> None:
        """Give a word another relation, and another head if one is named."""
        word = self.words[word.position]
        if head is None:
            head = word.head
        self._children[word.head].discard(word.position)
        self._children[head].add(word.position)
        self.words[word.position] = word._replace(head=head, relation=relation)

    def promote(self, child: Word, relation: str) -> None:
        """Give a word its head's place and dependents, and hang that head from it."""
        old_head = self.words[child.head]
        for sibling in self.children(old_head):
            if sibling.position != child.position:
                self.relate(sibling, sibling.relation, child.position)
        is_root = old_head.head == old_head.position
        self.relate(child, old_head.relation, child.position if is_root else old_head.head)
        self.relate(old_head, relation, child.position)


def _demote_auxiliary(tree: _Tree, auxiliary: Word) -> None:
    """Put the full verb or the predicate in the place of an auxiliary or a copula."""
    verbs = [word for word in tree.dependents(auxiliary, "oc") if word.tag.endswith(("PP", "INF"))]
    predicates = tree.dependents(auxiliary, "pd")
    if verbs and auxiliary.lemma == "werden" and verbs[0].tag == "VVPP":
        for subject in tree.dependents(auxiliary, "sb"):
            tree.relate(subject, "nsubj:pass")
        tree.promote(verbs[0], "aux:pass")
    elif verbs:
        tree.promote(verbs[0], "aux")
    elif predicates and auxiliary.lemma == "sein":
        tree.promote(predicates[0], "cop")


def _relation(word: Word, head: Word) -> str:
    """Return the universal relation for the word's TIGER label."""
    if word.relation == "nk":
        return _IN_NOUN_PHRASE.get(word.pos, "appos")
    if word.relation == "mo" and word.pos in _NOMINAL:
        return "nmod" if head.pos in _NOMINAL else "obl"
    if word.relation == "mo" and word.pos == "VERB":
        return "advcl"
    return _RELATIONS.get(word.relation, word.relation)
