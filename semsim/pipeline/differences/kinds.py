"""The kind of a change. The evidence proposes one, and the words must bear it out."""

from collections.abc import Callable
from dataclasses import dataclass

from semsim.core.difference import FALLBACK_KIND, Change
from semsim.core.text import Word
from semsim.pipeline.differences.quantities import is_another_quantity
from semsim.pipeline.differences.sides import Run, Side, positions
from semsim.runtime.caching import cached_property

PROPOSED, _LIKELY, _SURE, _VERY_SURE = 0.3, 0.5, 0.6, 0.8
"""Probabilities of a kind. The less the words show by themselves, the higher one is asked for."""
_ONE_WAY, _SURELY_ONE_WAY, _LEAST_ASYMMETRY = 0.7, 0.8, 0.5
"""Probabilities of entailment, and the gap between those of the two directions."""
_LEAST_ASYMMETRY_IF_PROPOSED = 0.15
"""Where the evidence is sure that one side is more specific, and only the direction is open."""
_CORE_SHARE = 0.5
"""Of the likeliest word's probability, which a word needs to count towards the kind."""
_MOST_AUXILIARIES = 4

WordTest = Callable[[Side, Word], object]


@dataclass
class Exchange:
    """Some words of A, and what B has in their place. One of the two may be nothing."""

    side: Side
    a: Run
    b: Run
    is_alone: bool
    """Whether nothing else differs, so that the texts' entailment is about these words."""

    def change(self) -> Change:
        side, a, b, kind = self.side, self.a, self.b, self._kind()
        if kind in ("tense", "modality") and not side.is_exact:
            a, b = _with_verb(side, a, b), _with_verb(side.other, b, a)
        change = side.change(kind, a, b)
        return change._replace(side=self._more_specific) if kind == "specificity" else change

    @cached_property
    def _proposed(self) -> dict[str, float]:
        return self.side.kinds(self.a, self.b)

    @cached_property
    def _differing(self) -> list[tuple[Side, Run]]:
        """Without articles, and without the words that both have."""
        shared = {w.lower for w in self.a} & {w.lower for w in self.b} | {"-", ","}
        return [
            (side, [word for word in words if word.lower not in shared | side.cues.articles])
            for side, words in ((self.side, self.a), (self.side.other, self.b))
        ]

    @cached_property
    def _cores(self) -> list[tuple[Side, Run]]:
        """Of those, the most suspected."""
        return [
            (side, [w for w in run if side.probability([w]) >= _CORE_SHARE * side.probability(run)])
            for side, run in self._differing
        ]

    def _every_word(self, test: WordTest) -> bool:
        return all(test(side, word) for side, words in self._cores for word in words)

    def _some_word(self, test: WordTest) -> bool:
        return any(test(side, word) for side, words in self._cores for word in words)

    def _on_each_side(self, test: WordTest) -> bool:
        return all(any(test(side, word) for word in words) for side, words in self._cores)

    @property
    def _entailment(self) -> float:
        return max(self.side.inference.entailment, self.side.other.inference.entailment)

    @property
    def _more_specific(self) -> str:
        """The side that says more, if one does."""
        lead = self.side.inference.entailment - self.side.other.inference.entailment
        is_proposed = self._proposed["specificity"] > _VERY_SURE
        least_lead = _LEAST_ASYMMETRY_IF_PROPOSED if is_proposed else _LEAST_ASYMMETRY
        if abs(lead) > least_lead and self.is_alone:
            return "a" if lead > 0 else "b"
        a, b = (list(filter(side.is_content, words)) for side, words in self._cores)
        is_kind_of = self.side.dictionary.is_kind_of
        if len(a) == len(b) == 1 and is_kind_of(a[0], b[0]) != is_kind_of(b[0], a[0]):
            return "a" if is_kind_of(a[0], b[0]) else "b"
        return ""

    @property
    def _is_flat_opposite(self) -> bool:
        """Whether the texts deny each other, and the evidence has an opposite on each side."""
        denial = min(self.side.inference.contradiction, self.side.other.inference.contradiction)
        return denial > _VERY_SURE and self._on_each_side(
            lambda side, word: side.is_content(word) and side.kinds([word], [])["antonym"] > _LIKELY
        )

    def _kind(self) -> str:
        if self.a and self.b and not any(words for _, words in self._differing):
            return "roles"  # the same words, in another place
        likeliest = max(self._proposed, key=self._proposed.__getitem__)
        if self.side.is_exact and self.a and self.b and likeliest in ("antonym", "number"):
            return likeliest
        if evident := self._evident_kind():
            return evident
        for kind in sorted(self._proposed, key=self._proposed.__getitem__, reverse=True):
            if self._proposed[kind] >= PROPOSED and self._bears_out(kind):
                return kind
        if not (self.a and self.b):
            return "omission" if self.a else "addition"
        are_things = self._on_each_side(lambda side, word: side.is_content(word))
        is_specific = are_things and self._entailment > _ONE_WAY and self._more_specific
        return "specificity" if is_specific else FALLBACK_KIND

    def _evident_kind(self) -> str:
        """What the words show by themselves."""
        (side, a), (_, b) = self._cores
        cues = side.cues
        if not (a and b):
            return ""
        if {a[0].lower, b[0].lower} == cues.yes_and_no:
            return "antonym"
        if all(any(_compares(own, word) for word in words) for own, words in self._differing):
            return "relation"
        are_pronouns = self._every_word(lambda own, word: word.lower in own.cues.persons)
        if are_pronouns and cues.persons[a[0].lower] != side.other.cues.persons[b[0].lower]:
            return "entity"
        if self._every_word(lambda own, w: w.pos == "PROPN" and own.name_class(w) == "time"):
            return "number" if is_another_quantity(side, a, b) else "entity"
        if self._every_word(lambda own, w: w.lower.strip(".") in own.cues.titles or _is_code(w)):
            return "entity"
        if a[0].lower not in cues.partitives and self._every_word(
            lambda own, word: word.lemma in own.cues.quantifiers | own.cues.partitives
        ):
            return "quantifier"
        if self._every_word(lambda own, word: word.tag in own.cues.modal_tags):
            return "modality"
        if self._every_word(
            lambda _, w: w.relation in ("prep", "cc", "mark") or not w.form.strip("<>=≤≥≠")
        ):
            return "relation"
        if is_another_quantity(side, a, b):
            return "number"
        is_described = len(a) == len(b) == 1 and a[0].pos in ("ADJ", "ADV", "VERB")
        if is_described and side.dictionary.are_opposites(a[0], b[0]):
            is_of_place = self._proposed["relation"] > _SURE and a[0].lemma in cues.relation_words
            return "relation" if is_of_place else "antonym"
        return ""

    def _bears_out(self, kind: str) -> bool:
        (side, a), (_, b) = self._cores
        dictionary, probability = side.dictionary, self._proposed[kind]
        pairs = [(x, y) for x in a for y in b]
        match kind:
            case "entity":
                return self._on_each_side(Side.name_class) and self._entailment <= _SURELY_ONE_WAY
            case "antonym":
                is_opposed = any(
                    dictionary.are_opposites(x, y) or dictionary.may_be_opposites(x, y)
                    for x, y in pairs
                )
                is_akin = any(dictionary.are_related(x, y) for x, y in pairs if side.is_content(x))
                is_sure = probability > _VERY_SURE or self._is_flat_opposite
                return bool(pairs) and (is_opposed or (is_sure and not is_akin))
            case "roles":  # a synonym in another role
                return probability > _SURE and any(
                    x.relation != y.relation and dictionary.are_related(x, y)
                    for x, y in pairs
                    if y in side.partners(x) and side.is_content(x)
                )
            case "quantifier":
                is_listed = self._some_word(lambda own, word: word.lemma in own.cues.quantifiers)
                return is_listed and probability > _LIKELY
            case "modality":
                return self._some_word(
                    lambda own, w: (
                        w.lemma in own.cues.modality_words or w.tag in own.cues.modal_tags
                    )
                )
            case "tense":
                is_inflected = any(
                    x.lemma == y.lemma and x.pos in ("VERB", "AUX") for x, y in pairs
                )
                return is_inflected or self._some_word(
                    lambda own, w: w.lemma in own.cues.tense_words or w.tag in own.cues.modal_tags
                )
            case "relation":
                return self._on_each_side(_relates)
            case "specificity":
                return bool(pairs and self._more_specific)
        return False


def _compares(side: Side, word: Word) -> bool:
    """Whether it is the telling word of a phrase such as at least, or more than."""
    before, after = (side.form_at(word.position + step) for step in (-1, 1))
    is_a_bound = f"{before} {word.lower}" in side.cues.bounds
    return is_a_bound or f"{word.lower} {after}" in side.cues.comparisons


def _is_code(word: Word) -> bool:
    letters_first = word.form[0].isalpha() or word.form[-1].isupper()
    return letters_first and any(map(str.isdigit, word.form))


def _relates(side: Side, word: Word) -> bool:
    is_link = word.pos in ("ADP", "CCONJ", "SCONJ", "SYM") or word.tag in side.cues.relating_tags
    return is_link or word.lemma in side.cues.relation_words or not word.form.isalnum()


def _with_verb(side: Side, own: Run, other: Run) -> Run:
    """A tense is quoted with its verb: not “will”, but “will close”."""
    if own:
        verbs = [side.words[word.head] if word.relation.startswith("aux") else word for word in own]
    else:
        heads = side.other.at(word.head for word in other)
        verbs = [twin for head in heads for twin in side.other.partners(head)]
    below = (word for verb in verbs for word in side.text.children[verb.position])
    group = verbs + [word for word in below if word.relation.startswith("aux")]
    places = positions([*own, *filter(side.is_free, group)])
    whole = list(side.words[places[0] : places[-1] + 1]) if places else []
    is_available = all(side.is_free(word) or word in own for word in whole)
    if len(whole) > len(own) + _MOST_AUXILIARIES or not is_available:
        return own
    side.explain(whole)
    return whole
