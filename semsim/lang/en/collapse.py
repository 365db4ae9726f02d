"""Turns a parse tree into collapsed dependencies with propagated conjuncts.

This follows the CCprocessed representation of the Stanford typed dependencies manual (de Marneffe
and Manning, 2008), starting from spaCy's trees and keeping spaCy's names for plain relations.
"""

from collections.abc import Sequence

from semsim.core.text import Dependency, Word
from semsim.lang.common.graph import Graph

_COMPOUND_PREPOSITIONS = frozenset(
    tuple(phrase.split("_"))
    for phrase in """
    according_to ahead_of along_with apart_from aside_from away_from because_of close_to
    contrary_to due_to except_for far_from instead_of next_to out_of outside_of prior_to
    regardless_of such_as thanks_to together_with by_means_of in_accordance_with in_addition_to
    in_case_of in_front_of in_lieu_of in_place_of in_spite_of on_account_of on_behalf_of on_top_of
    with_regard_to with_respect_to
    """.split()  # noqa: SIM905
)
_OPENINGS = frozenset(phrase[0] for phrase in _COMPOUND_PREPOSITIONS)
_CONJUNCTION_NAMES = {"&": "and", "as": "and", "than": "negcc", "/": "or"}
_RELATIVE_PRONOUNS = frozenset({"who", "whom", "whose", "which", "that"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})


def collapse(words: Sequence[Word]) -> tuple[tuple[Dependency, ...], frozenset[int]]:
    """The dependencies, and the positions of the words that were folded into them."""
    graph = _Graph(words)
    graph.drop_punctuation()
    graph.collapse_conjunctions()
    graph.collapse_prepositions()
    graph.collapse_possessives()
    graph.resolve_relative_pronouns()
    graph.propagate_conjuncts()
    return graph.dependencies(), frozenset(graph.collapsed)


class _Graph(Graph):
    def collapse_conjunctions(self) -> None:
        """spaCy chains conjuncts (a → b → c); here all hang from the first."""
        for first in range(len(self.words)):
            if self.label(first).startswith("conj"):
                continue
            members = [first]
            for member in members:
                members += self.having(member, "conj")
            if len(members) == 1:
                continue
            markers = sorted(c for member in members for c in self.having(member, "cc"))
            markers = [marker for marker in markers if marker > first]
            for member in members[1:]:
                self.cut(next(iter(self.heads[member])), member)
                self.add(first, member, self._conjunction_label(member, members, markers))
            for marker in markers:
                for part in list(self.children[marker]):  # as well as, rather than
                    if self.words[part].lemma != "not":
                        self.fold(part, first)
                self.fold(marker, first)

    def _conjunction_label(self, member: int, members: list[int], markers: list[int]) -> str:
        previous = max((m for m in members if m < member), default=-1)
        # A comma takes the meaning of the next conjunction in the list.
        marker = next((m for m in markers if m > previous), markers[-1] if markers else None)
        if marker is None:
            return "conj"
        form = self.words[marker].lower
        return f"conj_{_CONJUNCTION_NAMES.get(form, form)}"

    def collapse_prepositions(self) -> None:
        for word in self.words:
            if word.position not in self.collapsed:
                self._collapse_preposition(word.position)

    def _collapse_preposition(self, start: int) -> int | None:
        """Fold the preposition that begins at a word, and return its object."""
        parts = self._preposition_at(start)
        outside = [(h, p) for p in parts for h in self.heads[p] if h not in parts]
        if len(outside) != 1:
            return None
        governor, top = outside[0]
        partners = self.conjuncts(top)
        objects = self._objects(parts)
        shared = not objects  # to and from school
        if shared:
            objects = self._objects([partner for partner, _ in partners])
        if not objects:
            return None

        name = "_".join(self.words[part].lower for part in parts)
        labels = {}
        for holder, target in objects:
            prefix = "prepc" if self.children[holder][target] == "pcomp" else "prep"
            labels[target] = "agent" if self.label(top) == "agent" else f"{prefix}_{name}"
        main = objects[0][1]
        for partner, conjunction in partners:  # in the house and on the roof
            self.cut(top, partner)
            is_preposition = self.words[partner].tag in ("IN", "TO")
            self.add(governor, partner, self.label(top) if is_preposition else conjunction)
            other = self._collapse_preposition(partner)
            if other is not None and other != main:
                self.add(main, other, conjunction)
            elif other is not None:
                labels[main] += f"{conjunction.removeprefix('conj')}_{self.words[partner].lower}"
        for holder, target in objects:
            if target in self.children[holder]:
                self.cut(holder, target)
            self.add(governor, target, labels[target])
        for part in parts:
            for other in set(parts) & set(self.children[part]):
                self.cut(part, other)
        for part in parts:
            self.fold(part, main)
        return main

    def _preposition_at(self, start: int) -> list[int]:
        for length in (3, 2) if self.words[start].lower in _OPENINGS else ():
            span = self.words[start : start + length]
            parts = [word.position for word in span]
            if tuple(word.lower for word in span) in _COMPOUND_PREPOSITIONS:
                entries = [h for p in parts for h in self.heads[p] if h not in parts]
                if len(entries) == 1 and self._objects(parts):
                    return parts
        if self.label(start) not in ("prep", "agent", "dative"):
            return []
        parts = [start]
        while not self._objects(parts) or self._stacked(parts[-1]):  # from under the bed
            inner = self._stacked(parts[-1]) or self.having(parts[-1], "prep")[:1]
            if not inner or self.words[parts[-1]].pos in ("NOUN", "PROPN", "PRON"):
                break
            parts += inner
        return parts

    def _stacked(self, preposition: int) -> list[int]:
        return [c for c in self.having(preposition, "pcomp") if self.words[c].pos == "ADP"][:1]

    def _objects(self, parts: list[int]) -> list[tuple[int, int]]:
        return [(p, c) for p in parts for c in self.having(p, "pobj", "pcomp") if c not in parts]

    def collapse_possessives(self) -> None:
        for word in self.words:
            owner = self.head(word.position)
            if word.tag == "POS" and owner is not None and self.label(word.position) == "case":
                self.fold(word.position, owner)

    def resolve_relative_pronouns(self) -> None:
        """In 'the man who sings', the man becomes the subject of sings."""
        for word in self.words:
            if word.lower not in _RELATIVE_PRONOUNS or not word.tag.startswith("W"):
                continue
            noun = self._antecedent(word.position)
            if noun is not None:
                for head, label in self.heads[word.position].items():
                    self.add(head, noun, label)
                self.fold(word.position, noun)

    def _antecedent(self, pronoun: int) -> int | None:
        current = self.head(pronoun)
        for _ in range(4):
            if current is None:
                break
            for head, label in self.heads[current].items():
                if label == "relcl" and head < pronoun:
                    return head
            current = self.head(current)
        return None

    def propagate_conjuncts(self) -> None:
        pairs = [(w.position, c) for w in self.words for c, _ in self.conjuncts(w.position)]
        for first, other in pairs:
            if self.words[other].pos in ("VERB", "AUX") and not self.having(other, *_SUBJECTS):
                for subject in self.having(first, *_SUBJECTS):
                    self.add(other, subject, self._subject_label(first, other, subject))
        self.share_heads(pairs)

    def _subject_label(self, first: int, other: int, subject: int) -> str:
        label = self.children[first][subject]
        shares_auxiliary = self.words[other].tag == "VBN" and not self.having(other, "aux")
        passive = self.having(other, "auxpass") or (label.endswith("pass") and shares_auxiliary)
        return label.removesuffix("pass") + ("pass" if passive else "")
