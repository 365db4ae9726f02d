"""What a language tells the difference finder about its words. Whatever it leaves out is off."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from semsim.core.reply_cues import ReplyCues
from semsim.core.text import Text, Word

Words = frozenset[str]
_NEVER = "(?!)"
"""A regular expression that matches nothing."""


class Negation(NamedTuple):
    """The words that negate, the word that they negate, and all the words that they reach."""

    cues: list[Word]
    """There are several where they agree, as in ne … pas."""
    target: Word
    scope: list[Word]


class AnswerCues(NamedTuple):
    """How a reply tells which of its words are its answer. Each is a regular expression."""

    new_turn: str = _NEVER
    """Opens a made-up next question: `Q:`."""
    announcement: str = _NEVER
    """Stands before the final answer: `the answer is`."""
    option: str = _NEVER
    """Stands before an option's label: `option`."""
    yes_or_no: str = _NEVER
    """Opens a reply that answers with a yes or a no: `nope`, `of course`."""
    guess: str = _NEVER
    """Offers an answer without knowing it: `probably`."""
    no_answer: str = _NEVER
    """A whole text that says that there is none: `unanswerable`."""


@dataclass(frozen=True, eq=False)
class Cues:
    """Closed classes of words, in lower case, and the parser's names for some of them."""

    articles: Words = frozenset()
    partitives: Words = frozenset()
    copulas: Words = frozenset()
    titles: Words = frozenset()
    yes_and_no: Words = frozenset()
    quantifiers: Words = frozenset()
    modality_words: Words = frozenset()
    necessity_modals: Words = frozenset()
    possibility_modals: Words = frozenset()
    obligations: Words = frozenset()
    """The words that mark a sentence as one of an agreement."""
    tense_words: Words = frozenset()
    relation_words: Words = frozenset()
    """Words other than prepositions that place one thing against another."""
    sequence_words: Words = frozenset()
    bounds: Words = frozenset()
    comparisons: Words = frozenset()
    """Both hold phrases of two words, such as `at least` and `more than`."""
    light_words: Words = frozenset()
    """Content words that say too little to be missed."""
    plain_negators: Words = frozenset()
    rhetorical_negators: Words = frozenset()
    """Those that deny nothing in a question."""
    negation_supports: Words = frozenset()
    """What comes and goes with a negation."""
    weak_negatives: Words = frozenset()
    """Words that stand for a negation only where the rest is reworded too."""
    mutual_words: Words = frozenset()
    """Predicates and prepositions whose two participants may swap."""
    joint_activities: Words = frozenset()
    persons: Mapping[str, str] = field(default_factory=dict)
    """Each personal pronoun's form as a subject."""
    variants: Mapping[str, str] = field(default_factory=dict)
    """Forms that depend only on the next word's sound."""
    periods: Mapping[str, str] = field(default_factory=dict)
    """The unit of time that a word such as `monthly` refers to."""
    answers: AnswerCues = field(default_factory=AnswerCues)
    ordinals: tuple[str, ...] = ()
    """From `first` on."""
    request_for_help: str = ""
    """What a greeting is read as the reply to, where no question is given."""
    question_opening: str = _NEVER
    """Matches the start of a question that was typed without its mark: `where can`."""
    ignorance: str = _NEVER
    """Matches a word without which a clause cannot decline, nor call its source silent: `know`."""

    modal_tags: Words = frozenset()
    imperative_tags: Words = frozenset()
    """Those of a verb that commands if it has no subject."""
    pronoun_tags: Words = frozenset()
    possessive_tags: Words = frozenset()
    degree_tags: Words = frozenset()
    relating_tags: Words = frozenset()
    roles: Mapping[str, str] = field(default_factory=dict)
    """The semantic role of each collapsed dependency that has one."""
    replies: ReplyCues = field(default_factory=ReplyCues)


class Dictionary:
    """Says how two words of one language are related. This base class knows no relations."""

    def are_synonyms(self, a: Word, b: Word) -> bool:
        return a.lemma == b.lemma

    def are_related(self, a: Word, b: Word) -> bool:
        return a.lemma == b.lemma

    def are_opposites(self, a: Word, b: Word) -> bool:
        return False

    def may_be_opposites(self, a: Word, b: Word) -> bool:
        return False

    def is_kind_of(self, word: Word, other: Word) -> bool:
        return False

    def stem(self, lemma: str) -> str:
        return lemma

    def same_name(self, a: list[Word], b: list[Word]) -> bool:
        return [word.lower for word in a] == [word.lower for word in b]

    def spelt_out(self, acronym: Word, text: Text, /) -> list[Word]:
        """Return the words of the text that the acronym stands for."""
        return []
