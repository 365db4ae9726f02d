"""Names the kind of a change. The evidence proposes one, and the words must bear it out."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from semsim.core.difference import FALLBACK_KIND, Change
from semsim.core.text import Word
from semsim.pipeline.differences.quantities import is_another_quantity
from semsim.pipeline.differences.sides import Run, Side, positions
from semsim.runtime.caching import cached_property

# Probabilities of a kind. The less the words show by themselves, the higher the one that is asked.
PROPOSED = 0.3
_LIKELY = 0.5
_SURE = 0.6
_VERY_SURE = 0.8

_ONE_WAY = 0.7
"""The entailment above which an exchange may be called more or less specific."""
_SURELY_ONE_WAY = 0.8
"""The entailment above which two names are not called a changed name."""
_LEAST_ASYMMETRY = 0.5
"""The gap between the entailments of the two directions that shows which side says more."""
_LEAST_ASYMMETRY_IF_PROPOSED = 0.15
"""The same where the evidence is sure that one side is more specific, but not which."""
_CORE_SHARE = 0.5
"""The share of the likeliest word's probability that a word needs to count towards the kind."""
_MOST_AUXILIARIES = 4
"""The most words by which a changed tense is widened to its verb."""

WordTest = Callable[[Side, Word], object]


@dataclass
class Exchange:
    """Some words of A, and what B has in their place. One of the two may be nothing."""

    side: Side
    """That of A."""
    a: Run
    b: Run
    is_alone: bool
    """Whether nothing else differs, so that the texts' entailment is about these words."""

    def change(self) -> Change:
        """Return the exchange as a change of its kind."""
        side, kind = self.side, self._kind()
        if kind in ("tense", "modality") and not side.is_exact:
            in_a = _with_verb(side, self.a, self.b)
            in_b = _with_verb(side.other, self.b, self.a)
            return side.change(kind, in_a, in_b)
        change = side.change(kind, self.a, self.b)
        if kind == "specificity":
            return change._replace(side=self._more_specific_side())
        return change

    def _kind(self) -> str:
        is_two_sided = bool(self.a and self.b)
        if is_two_sided and not any(words for _, words in self._differing):
            return "roles"  # the same words, in another place
        ranked = sorted(self._proposed, key=self._proposed.__getitem__, reverse=True)
        if self.side.is_exact and is_two_sided and ranked[0] in ("antonym", "number"):
            return ranked[0]
        if evident := self._evident_kind():
            return evident
        for kind in ranked:
            if self._proposed[kind] >= PROPOSED and self._bears_out(kind):
                return kind
        if not is_two_sided:
            return "omission" if self.a else "addition"
        are_things = self._on_each_side(_is_content)
        if are_things and self._entailment > _ONE_WAY and self._more_specific_side():
            return "specificity"
        return FALLBACK_KIND

    def _evident_kind(self) -> str:
        """Return the kind that the words show by themselves, or an empty string."""
        (side, in_a), (other, in_b) = self._cores
        if not (in_a and in_b):
            return ""
        cues = side.cues
        first_a, first_b = in_a[0], in_b[0]
        if {first_a.lower, first_b.lower} == cues.yes_and_no:
            return "antonym"
        if all(any(_compares(owner, word) for word in words) for owner, words in self._differing):
            return "relation"
        are_pronouns = self._every_word(_is_a_personal_pronoun)
        if are_pronouns and cues.persons[first_a.lower] != other.cues.persons[first_b.lower]:
            return "entity"
        if self._every_word(_names_a_time):
            return "number" if is_another_quantity(side, in_a, in_b) else "entity"
        if self._every_word(_is_a_title_or_code):
            return "entity"
        if first_a.lower not in cues.partitives and self._every_word(_is_part_of_a_quantifier):
            return "quantifier"
        if self._every_word(_is_a_modal):
            return "modality"
        if self._every_word(_only_relates):
            return "relation"
        if is_another_quantity(side, in_a, in_b):
            return "number"
        is_one_description = len(in_a) == len(in_b) == 1 and first_a.pos in ("ADJ", "ADV", "VERB")
        if is_one_description and side.dictionary.are_opposites(first_a, first_b):
            places = self._proposed["relation"] > _SURE and first_a.lemma in cues.relation_words
            return "relation" if places else "antonym"
        return ""

    def _bears_out(self, kind: str) -> bool:
        """Return whether the words agree with a kind that the evidence proposes."""
        probability = self._proposed[kind]
        match kind:
            case "entity":
                return self._on_each_side(Side.name_class) and self._entailment <= _SURELY_ONE_WAY
            case "antonym":
                return self._are_opposed()
            case "roles":
                return probability > _SURE and self._has_a_synonym_in_another_role()
            case "quantifier":
                return probability > _LIKELY and self._some_word(_is_a_quantifier)
            case "modality":
                return self._some_word(_tells_modality)
            case "tense":
                is_inflected = any(
                    word.lemma == other.lemma and word.pos in ("VERB", "AUX")
                    for word, other in self._core_pairs
                )
                return is_inflected or self._some_word(_tells_tense)
            case "relation":
                return self._on_each_side(_may_relate)
            case "specificity":
                return bool(self._core_pairs and self._more_specific_side())
        return False

    def _are_opposed(self) -> bool:
        """Return whether the dictionary has opposites here, or allows sure evidence of them."""
        side, dictionary, pairs = self.side, self.side.dictionary, self._core_pairs
        if not pairs:
            return False
        for word, other in pairs:
            if dictionary.are_opposites(word, other) or dictionary.may_be_opposites(word, other):
                return True
        if any(
            side.is_content(word) and dictionary.are_related(word, other) for word, other in pairs
        ):
            return False
        if self._proposed["antonym"] > _VERY_SURE:
            return True
        denial = min(side.inference.contradiction, side.other.inference.contradiction)
        return denial > _VERY_SURE and self._on_each_side(_seems_an_antonym)

    def _has_a_synonym_in_another_role(self) -> bool:
        side = self.side
        return any(
            word.relation != other.relation and side.dictionary.are_related(word, other)
            for word, other in self._core_pairs
            if other in side.partners(word) and side.is_content(word)
        )

    def _more_specific_side(self) -> str:
        """Return the name of the side that says more, or an empty string."""
        lead = self.side.inference.entailment - self.side.other.inference.entailment
        is_proposed = self._proposed["specificity"] > _VERY_SURE
        least_lead = _LEAST_ASYMMETRY_IF_PROPOSED if is_proposed else _LEAST_ASYMMETRY
        if abs(lead) > least_lead and self.is_alone:
            return "a" if lead > 0 else "b"
        in_a, in_b = (list(filter(side.is_content, words)) for side, words in self._cores)
        if len(in_a) == len(in_b) == 1:
            a_is_narrower = self.side.dictionary.is_kind_of(in_a[0], in_b[0])
            b_is_narrower = self.side.dictionary.is_kind_of(in_b[0], in_a[0])
            if a_is_narrower != b_is_narrower:
                return "a" if a_is_narrower else "b"
        return ""

    @cached_property
    def _proposed(self) -> dict[str, float]:
        """The probability of each kind, by the evidence."""
        return self.side.kinds(self.a, self.b)

    @cached_property
    def _differing(self) -> list[tuple[Side, Run]]:
        """The words of A and of B, without articles and without those that both have."""
        shared = {word.lower for word in self.a} & {word.lower for word in self.b}
        differing = []
        for side, words in ((self.side, self.a), (self.side.other, self.b)):
            ignored = shared | side.cues.articles | {"-", ","}
            differing.append((side, [word for word in words if word.lower not in ignored]))
        return differing

    @cached_property
    def _cores(self) -> list[tuple[Side, Run]]:
        """The most suspected of the differing words of A and of B."""
        cores = []
        for side, words in self._differing:
            least = _CORE_SHARE * side.probability(words)
            cores.append((side, [word for word in words if side.probability([word]) >= least]))
        return cores

    @cached_property
    def _core_pairs(self) -> list[tuple[Word, Word]]:
        (_, in_a), (_, in_b) = self._cores
        return list(product(in_a, in_b))

    @property
    def _entailment(self) -> float:
        """The probability of entailment in the likelier direction."""
        return max(self.side.inference.entailment, self.side.other.inference.entailment)

    def _every_word(self, test: WordTest) -> bool:
        return all(test(side, word) for side, words in self._cores for word in words)

    def _some_word(self, test: WordTest) -> bool:
        return any(test(side, word) for side, words in self._cores for word in words)

    def _on_each_side(self, test: WordTest) -> bool:
        return all(any(test(side, word) for word in words) for side, words in self._cores)


def _is_content(side: Side, word: Word) -> bool:
    return side.is_content(word)


def _seems_an_antonym(side: Side, word: Word) -> bool:
    return side.is_content(word) and side.kinds([word], [])["antonym"] > _LIKELY


def _is_a_personal_pronoun(side: Side, word: Word) -> bool:
    return word.lower in side.cues.persons


def _names_a_time(side: Side, word: Word) -> bool:
    return word.pos == "PROPN" and side.name_class(word) == "time"


def _is_a_title_or_code(side: Side, word: Word) -> bool:
    """Return whether the word is a title such as `Dr.`, or a code such as `B12` or `12B`."""
    has_letters = word.form[0].isalpha() or word.form[-1].isupper()
    is_code = has_letters and any(map(str.isdigit, word.form))
    return is_code or word.lower.strip(".") in side.cues.titles


def _is_a_quantifier(side: Side, word: Word) -> bool:
    return word.lemma in side.cues.quantifiers


def _is_part_of_a_quantifier(side: Side, word: Word) -> bool:
    return _is_a_quantifier(side, word) or word.lemma in side.cues.partitives


def _is_a_modal(side: Side, word: Word) -> bool:
    return word.tag in side.cues.modal_tags


def _tells_modality(side: Side, word: Word) -> bool:
    return word.lemma in side.cues.modality_words or _is_a_modal(side, word)


def _tells_tense(side: Side, word: Word) -> bool:
    return word.lemma in side.cues.tense_words or _is_a_modal(side, word)


def _compares(side: Side, word: Word) -> bool:
    """Return whether it is the telling word of a phrase such as `at least` or `more than`."""
    before = side.form_at(word.position - 1)
    after = side.form_at(word.position + 1)
    is_a_bound = f"{before} {word.lower}" in side.cues.bounds
    return is_a_bound or f"{word.lower} {after}" in side.cues.comparisons


def _only_relates(_side: Side, word: Word) -> bool:
    """Return whether the word is a preposition, a conjunction or a sign of comparison."""
    return word.relation in ("prep", "cc", "mark") or not word.form.strip("<>=≤≥≠")


def _may_relate(side: Side, word: Word) -> bool:
    is_link = word.pos in ("ADP", "CCONJ", "SCONJ", "SYM") or word.tag in side.cues.relating_tags
    return is_link or word.lemma in side.cues.relation_words or not word.form.isalnum()


def _with_verb(side: Side, run: Run, other_run: Run) -> Run:
    """Take and return the run with its verb, so that “will close” is quoted and not “will”."""
    if run:
        verbs = [side.words[word.head] if _is_an_auxiliary(word) else word for word in run]
    else:
        other_verbs = side.other.at(word.head for word in other_run)
        verbs = [partner for verb in other_verbs for partner in side.other.partners(verb)]
    auxiliaries = [
        child
        for verb in verbs
        for child in side.text.children[verb.position]
        if _is_an_auxiliary(child)
    ]
    places = positions([*run, *filter(side.is_free, verbs + auxiliaries)])
    if not places:
        return run
    widened = list(side.words[places[0] : places[-1] + 1])
    is_available = all(side.is_free(word) or word in run for word in widened)
    if len(widened) > len(run) + _MOST_AUXILIARIES or not is_available:
        return run
    side.take(widened)
    return widened


def _is_an_auxiliary(word: Word) -> bool:
    return word.relation.startswith("aux")
