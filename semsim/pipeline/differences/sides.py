"""The two texts of a passage: which word answers to which, and the evidence that each changed."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from semsim.core.cues import Dictionary
from semsim.core.difference import PROVEN, Change
from semsim.core.parsed_pair import LinkedPassage
from semsim.core.text import Word
from semsim.networks.cross_encoder import Inference
from semsim.networks.reader_input import SUPPORT
from semsim.networks.reader_outputs import KINDS

SUSPECT = 0.2
"""The least probability of being changed at which a word is looked at."""
_SUSPECT_IN_A_CLAIM = 0.1
"""People mark what is invented by whole phrases, over which the network spreads its doubt."""
_LEAST_CERTAIN_MASS = 0.1
"""A word's mass is its probability times its size. A proven change has at least this, a side."""
_NEVER_SUSPECT = frozenset('.,;:"()-')
"""Punctuation that is no change by itself."""
_NO_DICTIONARY = Dictionary()

Run = list[Word]
"""Words of one text that belong together, usually a stretch of it."""


def positions(words: Iterable[Word]) -> tuple[int, ...]:
    """Return the positions of the words, in order and each once."""
    return tuple(sorted({word.position for word in words}))


class Side:
    """One text of a passage, with its view of the other text. `sides_of` makes the two."""

    other: "Side"

    def __init__(self, name: str, linked: LinkedPassage) -> None:
        texts, alignment = linked.texts, linked.alignment
        index = "ab".index(name)
        is_b = name == "b"

        self.name = name
        self.text, self.language = texts.sides[index]
        self.encoding = texts.encodings[index]
        self.words = self.text.words
        self.cues = self.language.cues
        self.is_content = self.language.is_content
        self.lemma_counts = Counter(word.lemma for word in self.words)
        self.forms = {word.lower for word in self.words}
        self.is_translated = texts.pipeline.language_b is not None
        self.dictionary = _NO_DICTIONARY if self.is_translated else self.language.dictionary
        computed = texts.computed if is_b else ()
        self.quantities = [
            quantity
            for quantity in self.language.quantities(self.text)
            if quantity.words[0].position not in computed
        ]
        """Its quantities, without those that arithmetic or the question gives."""

        self.linked: dict[int, list[int]] = {}
        """For each linked word, the positions of its partners in the other text."""
        for link in alignment.links:
            position, partner = (link.b, link.a) if is_b else (link.a, link.b)
            self.linked.setdefault(position, []).append(partner)
        self.affinity = (alignment.weights.T if is_b else alignment.weights).copy()
        """How well each of its words and each of the other text's answer to each other."""
        self.taken: set[int] = set()
        """The words that a step has taken, and that later steps pass over. The rest are *free*."""

        # `network_evidence.weigh` or `lexical_evidence.weigh` fills in all that follows.
        self.probabilities = np.zeros(len(self.words))
        """For each word, the probability that it is part of a change of meaning."""
        self.sizes = np.ones(len(self.words))
        """For each word, how much that change would matter."""
        self.kind_probabilities = np.zeros((len(self.words), len(KINDS)))
        self.inference = Inference(contradiction=0, entailment=0, neutral=1)
        """Whether the other text follows from this one."""
        is_a_claim = is_b and texts.pipeline.task_hint == SUPPORT
        self.least_suspicion = _SUSPECT_IN_A_CLAIM if is_a_claim else SUSPECT
        self.is_exact = True
        """Whether the evidence marks whole phrases and their kinds, with no blur around them.

        That of word lists does, and that of the network does not.
        """

    def change(self, kind: str, words: Iterable[Word], others: Iterable[Word] = ()) -> Change:
        """Return a change between words of this text and words of the other."""
        if self.name == "a":
            return Change(kind, positions(words), positions(others))
        return Change(kind, positions(others), positions(words))

    def at(self, places: Iterable[int]) -> Run:
        return [self.words[place] for place in places]

    def take(self, words: Iterable[Word]) -> None:
        """Take the words, so that later steps pass over them."""
        self.taken.update(word.position for word in words)

    def is_free(self, word: Word) -> bool:
        """Return whether no step has taken the word yet."""
        return word.position not in self.taken

    def are_free(self, words: Iterable[Word]) -> bool:
        return all(map(self.is_free, words))

    def partners(self, word: Word) -> list[Word]:
        """Return the words of the other text that the word is linked to."""
        return self.other.at(self.linked.get(word.position, ()))

    def counterpart(self, word: Word) -> Word | None:
        """Return the other text's word with the same lemma or, failing that, a linked word."""
        partners = self.partners(word)
        for partner in partners:
            if partner.lemma == word.lemma:
                return partner
        if self.other.lemma_counts[word.lemma] == 1:
            return next(other for other in self.other.words if other.lemma == word.lemma)
        return partners[0] if partners else None

    def is_kept(self, word: Word) -> bool:
        """Return whether the other text has this very word for it."""
        for partner in self.partners(word):
            if word.lower == partner.lower or word.lemma == partner.lemma:
                return True
        count = self.lemma_counts[word.lemma]
        if self.other.lemma_counts[word.lemma] >= count:
            return True
        return count == 1 and word.lower in self.other.forms

    def name_class(self, word: Word) -> str:
        return self.language.name_class(self.text, word)

    def in_same_slot(self, word: Word, other: Word) -> bool:
        """Return whether two words are linked, hang from one word or have the same neighbours."""
        if other in self.partners(word):
            return True
        has_same_head = self.other.words[other.head] in self.partners(self.words[word.head])
        if self.is_translated:  # two parsers name relations differently
            return (has_same_head and word.pos == other.pos) or any(
                other.position + step in self.linked.get(word.position + step, ())
                for step in (-1, 1)
            )
        if word.relation == other.relation and (has_same_head or word.relation == "ROOT"):
            return True
        return all(
            self.form_at(word.position + step) == self.other.form_at(other.position + step)
            for step in (-1, 1)
        )

    def form_at(self, place: int) -> str:
        """Return the usual lower-case form of the word there. Outside the text it is a stop."""
        form = self.words[place].lower if 0 <= place < len(self.words) else "."
        return self.cues.variants.get(form, form)

    def probability(self, words: Iterable[Word]) -> float:
        """Return the highest probability of being changed that one of the words has."""
        return max((self.probabilities[word.position] for word in words), default=0.0)

    def suspects(self) -> list[Word]:
        """Return the free words that may well be changed."""
        return [
            word
            for word in self.words
            if self.is_free(word)
            and self.probabilities[word.position] >= self.least_suspicion
            and word.form not in _NEVER_SUSPECT
        ]

    def likeliest_kind(self, word: Word) -> str:
        return KINDS[int(self.kind_probabilities[word.position].argmax())]

    def kinds(self, words: Run, others: Run) -> dict[str, float]:
        """Return the probability of each kind of change. The likelier words weigh more."""
        total = np.full(len(KINDS), 1e-9)
        for side, run in ((self, words), (self.other, others)):
            for word in run:
                total += side.probabilities[word.position] * side.kind_probabilities[word.position]
        return dict(zip(KINDS, (total / total.sum()).tolist(), strict=True))

    def mark_as_certain(self, words: Sequence[Word], others: Sequence[Word]) -> None:
        """Mark words of both texts as changed, whatever the evidence. Their mass does not fall."""
        for side, run in ((self, words), (self.other, others)):
            places = [word.position for word in run]
            masses = side.probabilities[places] * side.sizes[places]
            side.probabilities[places] = PROVEN
            side.sizes[places] = masses.clip(min=_LEAST_CERTAIN_MASS / len(run))


def sides_of(linked: LinkedPassage) -> tuple[Side, Side]:
    """Return the sides A and B of a passage, each of which knows the other."""
    a = Side("a", linked)
    b = Side("b", linked)
    a.other = b
    b.other = a
    b.affinity = a.affinity.T  # a view, so that both see what either writes
    return a, b
