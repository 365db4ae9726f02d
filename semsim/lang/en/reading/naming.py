"""The kind of a change. The reader proposes one, and the words must bear it out."""

from dataclasses import dataclass

from semsim.core.text import Word
from semsim.lang.en.quantities import quantities_in
from semsim.lang.en.reading.suspects import ReadSide, Run
from semsim.lang.en.rules.correspondence import is_content
from semsim.lang.en.rules.entities import name_class
from semsim.lang.en.units import UNITS
from semsim.lang.en.word_lists import PERSONS
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.relatives import are_opposites, are_related, may_be_opposites
from semsim.networks.cross_encoder import Inference
from semsim.runtime.caching import cached_property

_QUANTIFIERS = frozenset(
    """all some any every each most many much few several little both either neither none no only
    always usually often sometimes occasionally rarely seldom never ever frequently half majority
    minority everyone everybody everything everywhere someone somebody something somewhere anyone
    anybody anything anywhere nobody nothing nowhere lot plenty handful entire whole full partly
    partially fully completely entirely mostly almost nearly exclusively solely couple""".split()  # noqa: SIM905
)
_MODALS = frozenset(
    """must may might can could should shall ought would need allow permit require oblige obligatory
    mandatory compulsory optional possibly probably certainly definitely perhaps maybe likely surely
    possible certain sure allegedly reportedly supposedly apparently seem appear try attempt manage
    plan intend hope want expect able recommend advise free welcome suppose claim bound""".split()  # noqa: SIM905
)
_OF_TIME = frozenset(
    """will shall have be do go use about to already yet still once formerly former now soon long
    currently previously future anymore no""".split()  # noqa: SIM905
)
_OF_PLACE = frozenset(
    """front top back left right next near close far inside outside side least most more less few
    instead rather than because due beneath underneath behind ahead prior""".split()  # noqa: SIM905
)
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord"})
_LIKELY, _SURE, _SURELY_OPPOSED = 0.3, 0.6, 0.8


@dataclass
class Exchange:
    """Some words of A, and what B has in their place. One of the two may be nothing."""

    side: ReadSide
    a: Run
    b: Run
    b_given_a: Inference
    a_given_b: Inference
    is_alone: bool
    """Whether nothing else differs, so that the two inferences are about these words."""

    @cached_property
    def proposed(self) -> dict[str, float]:
        return self.side.kinds(self.a, self.b)

    @cached_property
    def differing(self) -> tuple[Run, Run]:
        """Without articles, and without the words that both have."""
        shared = {w.lower for w in self.a} & {w.lower for w in self.b} | {
            "a",
            "an",
            "the",
            "-",
            ",",
        }
        return [w for w in self.a if w.lower not in shared], [
            w for w in self.b if w.lower not in shared
        ]

    @cached_property
    def cores(self) -> tuple[Run, Run]:
        """Of those, the ones that the reader suspects most."""
        a, b = (
            [word for word in words if side.chance([word]) >= 0.5 * side.chance(words)]
            for side, words in zip((self.side, self.side.other), self.differing, strict=True)
        )
        return a, b

    @property
    def more_specific(self) -> str:
        """The side that says more, if one does."""
        forwards, backwards = self.b_given_a.entailment, self.a_given_b.entailment
        if abs(forwards - backwards) > 0.5 and self.is_alone:
            return "a" if forwards > backwards else "b"
        a, b = ([word for word in words if is_content(word)] for words in self.cores)
        if len(a) == len(b) == 1 and _is_kind_of(a[0], b[0]) != _is_kind_of(b[0], a[0]):
            return "a" if _is_kind_of(a[0], b[0]) else "b"
        return ""

    def kind(self) -> str:
        if self.a and self.b and not any(self.differing):  # the same words, in another place
            return "roles"
        if sure := self._sure_kind():
            return sure
        for kind in sorted(self.proposed, key=self.proposed.__getitem__, reverse=True):
            if self.proposed[kind] >= _LIKELY and self._bears_out(kind):
                return kind
        if not (self.a and self.b):
            return "omission" if self.a else "addition"
        are_things = all(any(map(is_content, words)) for words in self.cores)
        is_one_way = max(self.b_given_a.entailment, self.a_given_b.entailment) > 0.7
        return "specificity" if are_things and is_one_way and self.more_specific else "replacement"

    def _sure_kind(self) -> str:
        """What the words show by themselves."""
        a, b = self.cores
        if not (a and b):
            return ""
        if {a[0].lower, b[0].lower} == {"yes", "no"}:
            return "antonym"
        if self._is_a_comparison():
            return "relation"
        if all(w.lower in PERSONS for w in a + b) and PERSONS[a[0].lower] != PERSONS[b[0].lower]:
            return "entity"
        classes = {name_class(self.side, w) for w in a} | {
            name_class(self.side.other, w) for w in b
        }
        if classes == {"time"} and all(word.pos == "PROPN" for word in a + b):
            return "entity"
        if all(word.lower.strip(".") in _TITLES or _is_code(word) for word in a + b):
            return "entity"
        if (
            all(word.lemma in _QUANTIFIERS or word.lower == "of" for word in a + b)
            and a[0].lower != "of"
        ):
            return "quantifier"
        if all(word.tag == "MD" for word in a + b):
            return "modality"
        if all(
            word.relation in ("prep", "cc", "mark") or not word.form.strip("<>=≤≥≠")
            for word in a + b
        ):
            return "relation"
        if self._changes_a_quantity():
            return "number"
        is_described = len(a) == len(b) == 1 and a[0].pos in ("ADJ", "ADV", "VERB")
        if is_described and are_opposites(a[0], b[0]):
            is_of_place = self.proposed["relation"] > _SURE and a[0].lemma in _OF_PLACE
            return "relation" if is_of_place else "antonym"
        return ""

    def _bears_out(self, kind: str) -> bool:
        a, b = self.cores
        words, has_both = a + b, bool(a and b)
        match kind:
            case "entity":
                names = [
                    [w for w in own if name_class(side, w)]
                    for side, own in ((self.side, a), (self.side.other, b))
                ]
                is_one_way = self.b_given_a.entailment > 0.8 or self.a_given_b.entailment > 0.8
                return all(names) and not is_one_way
            case "antonym":
                is_opposed = any(
                    are_opposites(x, y) or may_be_opposites(x, y) for x in a for y in b
                )
                is_akin = any(are_related(x, y) for x in a for y in b if is_content(x))
                return has_both and (
                    is_opposed or (self.proposed[kind] > _SURELY_OPPOSED and not is_akin)
                )
            case "roles":  # a synonym in another role
                linked = [
                    (x, y) for x in a for y in self.side.partners(x) if y in b and is_content(x)
                ]
                has_moved = any(x.relation != y.relation and are_related(x, y) for x, y in linked)
                return has_moved and self.proposed[kind] > _SURE
            case "quantifier":
                return (
                    any(word.lemma in _QUANTIFIERS for word in words) and self.proposed[kind] > 0.5
                )
            case "modality":
                return any(w.lemma in _MODALS or w.tag == "MD" or w.lemma == "have" for w in words)
            case "tense":
                is_inflected = any(
                    x.lemma == y.lemma and x.pos in ("VERB", "AUX") for x in a for y in b
                )
                return is_inflected or any(
                    word.lemma in _OF_TIME or word.tag == "MD" for word in words
                )
            case "relation":
                return has_both and all(any(map(_relates, own)) for own in (a, b))
            case "specificity":
                return has_both and bool(self.more_specific)
        return False

    def _is_a_comparison(self) -> bool:
        """At least against at most, or more than against less than."""

        def compares(side: ReadSide, word: Word) -> bool:
            around = [w.lower for w in side.words[max(word.position - 1, 0) : word.position + 2]]
            is_bound = word.lower in ("least", "most") and "at" in around
            return is_bound or (
                word.lower in ("more", "less", "fewer", "greater") and "than" in around
            )

        a, b = self.differing
        return any(compares(self.side, w) for w in a) and any(
            compares(self.side.other, w) for w in b
        )

    def _changes_a_quantity(self) -> bool:
        """Also its unit, or the period that it is for, as in 900 euros a month."""
        units, values = [], []
        for side, words in zip((self.side, self.side.other), self.cores, strict=True):
            plain = [quantity for quantity in quantities_in(side.text) if not quantity.is_in_code]
            counted = [
                w
                for w in words
                if w.lower in UNITS
                and any(0 <= w.position - q.words[-1].position < 3 for q in plain)
            ]
            units.append({UNITS[word.lower] for word in counted})
            values.append(
                [q for q in plain if not q.is_loose and not set(words).isdisjoint(q.words)]
            )
        if all(units) and units[0] != units[1] and not all(values):
            return True
        return all(values) and not any(x.equals(y) for x in values[0] for y in values[1])


def _is_code(word: Word) -> bool:
    letters_first = word.form[0].isalpha() or word.form[-1].isupper()
    return letters_first and any(map(str.isdigit, word.form))


def _relates(word: Word) -> bool:
    is_link = word.pos in ("ADP", "CCONJ", "SCONJ", "SYM") or word.tag in (
        "JJR",
        "RBR",
        "RB",
        "WRB",
    )
    return is_link or word.lemma in _OF_PLACE or not word.form.isalnum()


def _is_kind_of(word: Word, other: Word) -> bool:
    net, pos = wordnet(), "v" if word.pos == "VERB" else "n"
    above = {
        ancestor for sense in net.lookup(word.lemma, pos)[:2] for ancestor in net.ancestors(sense)
    }
    return not above.isdisjoint(net.lookup(other.lemma, pos))
