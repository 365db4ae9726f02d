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
_NO_DICTIONARY = Dictionary()

Run = list[Word]


def positions(words: Iterable[Word]) -> tuple[int, ...]:
    return tuple(sorted({word.position for word in words}))


class Side:
    """One text, with its view of the other."""

    other: "Side"

    def __init__(self, name: str, linked: LinkedPassage) -> None:
        index, texts, alignment = "ab".index(name), linked.texts, linked.alignment
        self.name = name
        (self.text, self.language), self.encoding = texts.sides[index], texts.encodings[index]
        self.words, self.cues = self.text.words, self.language.cues
        self.is_content = self.language.is_content
        computed = texts.computed if index else ()
        self.quantities = [
            quantity
            for quantity in self.language.quantities(self.text)
            if quantity.words[0].position not in computed
        ]
        """Without those that arithmetic or the question gives, which need no counterpart."""
        self.is_translated = texts.pipeline.language_b is not None
        self.dictionary = _NO_DICTIONARY if self.is_translated else self.language.dictionary
        self.lemmas = Counter(word.lemma for word in self.words)
        self.forms = {word.lower for word in self.words}
        self.linked: dict[int, list[int]] = {}
        for link in alignment.links:
            own, theirs = (link.b, link.a) if index else (link.a, link.b)
            self.linked.setdefault(own, []).append(theirs)
        self.link_weights = alignment.weights.T if index else alignment.weights
        self.explained: set[int] = set()
        """The words that a step has taken, and that later steps pass over."""

        self.probabilities, self.sizes = np.zeros(len(self.words)), np.ones(len(self.words))
        """For each word, that it is part of a change of meaning, and how much that would matter."""
        self.kind_probabilities = np.zeros((len(self.words), len(KINDS)))
        self.affinity = self.link_weights.copy()
        """For each of its words and each of the other's, that they answer to each other."""
        self.inference = Inference(contradiction=0, entailment=0, neutral=1)
        """Of the other text, given this one."""
        is_a_claim = name == "b" and texts.pipeline.task_hint == SUPPORT
        self.least_suspicion = _SUSPECT_IN_A_CLAIM if is_a_claim else SUSPECT
        self.is_exact = True
        """Whether the evidence marks whole phrases and their kinds, with no blur around them."""

    def change(self, kind: str, own: Iterable[Word], others: Iterable[Word] = ()) -> Change:
        mine, theirs = positions(own), positions(others)
        return Change(kind, mine, theirs) if self.name == "a" else Change(kind, theirs, mine)

    def at(self, places: Iterable[int]) -> Run:
        return [self.words[place] for place in places]

    def explain(self, words: Iterable[Word]) -> None:
        self.explained.update(word.position for word in words)

    def is_free(self, word: Word) -> bool:
        return word.position not in self.explained

    def partners(self, word: Word) -> list[Word]:
        return self.other.at(self.linked.get(word.position, ()))

    def counterpart(self, word: Word) -> Word | None:
        """The same lemma in the other text, wherever it stands; failing that, a linked word."""
        partners = self.partners(word)
        same = [other for other in partners if other.lemma == word.lemma]
        if not same and self.other.lemmas[word.lemma] == 1:
            same = [other for other in self.other.words if other.lemma == word.lemma]
        return next(iter(same or partners), None)

    def is_kept(self, word: Word) -> bool:
        """Whether the other text has this very word for it."""
        if any(
            word.lower == other.lower or word.lemma == other.lemma for other in self.partners(word)
        ):
            return True
        return self.other.lemmas[word.lemma] >= self.lemmas[word.lemma] or (
            self.lemmas[word.lemma] == 1 and word.lower in self.other.forms
        )

    def name_class(self, word: Word) -> str:
        return self.language.name_class(self.text, word)

    def in_same_slot(self, word: Word, other: Word) -> bool:
        """Whether two words are linked, hang from one word, or stand between the same words."""
        if other in self.partners(word):
            return True
        same_head = self.other.words[other.head] in self.partners(self.words[word.head])
        if self.is_translated:  # two parsers name relations differently
            return (same_head and word.pos == other.pos) or any(
                other.position + step in self.linked.get(word.position + step, ())
                for step in (-1, 1)
            )
        if word.relation == other.relation and (same_head or word.relation == "ROOT"):
            return True
        return all(
            self.form_at(word.position + step) == self.other.form_at(other.position + step)
            for step in (-1, 1)
        )

    def form_at(self, place: int) -> str:
        form = self.words[place].lower if 0 <= place < len(self.words) else "."
        return self.cues.variants.get(form, form)

    def probability(self, words: Iterable[Word]) -> float:
        return max((self.probabilities[word.position] for word in words), default=0.0)

    def suspects(self) -> list[Word]:
        return [
            word
            for word in filter(self.is_free, self.words)
            if self.probability([word]) >= self.least_suspicion and word.form not in '.,;:"()-'
        ]

    def likeliest_kind(self, word: Word) -> str:
        return KINDS[int(self.kind_probabilities[word.position].argmax())]

    def kinds(self, own: Run, others: Run) -> dict[str, float]:
        """The probability of each kind, with the likelier words weighing more."""
        total = np.full(len(KINDS), 1e-9)
        for side, words in ((self, own), (self.other, others)):
            for word in words:
                total += side.probabilities[word.position] * side.kind_probabilities[word.position]
        return dict(zip(KINDS, (total / total.sum()).tolist(), strict=True))

    def mark_as_certain(self, own: Sequence[Word], others: Sequence[Word]) -> None:
        """What can be proved is a change, whatever the evidence said. It keeps its mass."""
        for side, words in ((self, own), (self.other, others)):
            places = [word.position for word in words]
            masses = (side.probabilities * side.sizes)[places].clip(
                _LEAST_CERTAIN_MASS / len(words)
            )
            side.probabilities[places] = PROVEN
            side.sizes[places] = masses


def sides_of(linked: LinkedPassage) -> tuple[Side, Side]:
    a, b = Side("a", linked), Side("b", linked)
    a.other, b.other, b.affinity = b, a, a.affinity.T
    return a, b
