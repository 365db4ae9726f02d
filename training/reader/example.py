"""One training pair, with whatever is known of it."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import numpy as np

from semsim.core.text import Text
from semsim.networks import reader_outputs as columns
from semsim.networks.reader_input import SIMILARITY, Contexts, Token, tokens_of
from training.reader.plain import UNKNOWN, PlainExample, PlainSide, packed

# Where people gave a pair no score, any score within its range goes unpenalised.
SAME = (4.65, 5.0)
PROBABLY_SAME = (4.3, 5.0)
SLIGHTLY_CHANGED = (2.6, 3.9)
CHANGED = (1.8, 3.5)

Languages = tuple[str, str]
"""The codes of the languages of A and B."""
ENGLISH: Languages = ("en", "en")
ARTICLES = ("a", "an", "the")
"""An edit changes these for the grammar's sake, so they are seldom the fault."""
_STEM_LETTERS = 4
"""A word's first letters stand for its stem."""


@dataclass
class LabelledSide:
    """A text, and for each word its labels or UNKNOWN."""

    tokens: list[Token]
    starts: list[int]
    """Each word's offset in the text as it was typed."""
    is_content: list[bool]
    changed: list[float]
    """For each word, the probability that it is part of a change."""
    kinds: dict[int, str] = field(default_factory=dict)
    phrases: dict[int, tuple[bool, str, float]] = field(default_factory=dict)
    """Whether the word opens a phrase, and that phrase's relation and score."""

    @classmethod
    def of(
        cls, text: str | list[str], changed: int = UNKNOWN, language: str = "en"
    ) -> "LabelledSide":
        """Return a text or a list of words as a side, with the label `changed` on every word."""
        from spacy.tokens import Doc

        nlp = _tokenizer(language)
        if isinstance(text, str):
            doc = nlp(text)
        else:
            doc = Doc(nlp.vocab, [word.strip() or "." for word in text])
        words = [word for word in doc if not word.is_space]
        tokens = []
        for word in words:
            is_attached = word.i > 0 and not doc[word.i - 1].whitespace_
            tokens.append(Token(_with_straight_quotes(word.text), is_attached))
        starts = [word.idx for word in words]
        is_content = [not (word.is_stop or word.is_punct) for word in words]
        return cls(tokens, starts, is_content, [changed] * len(words))

    @classmethod
    def of_words(cls, text: Text, positions: Sequence[int], changed: int = 0) -> "LabelledSide":
        """Return some words of a parsed text, as the product gives them to the network."""
        if not positions:
            return cls([], [], [], [])
        part = text.part(positions)
        starts = [text.typed.words[position].start for position in positions]
        is_content = [not (word.is_stop or word.is_punctuation) for word in part.words]
        return cls(tokens_of(part), starts, is_content, [changed] * len(starts))

    @property
    def forms(self) -> list[str]:
        """The words in lower case."""
        return [token.form.lower() for token in self.tokens]

    @property
    def stems(self) -> list[str]:
        return [form[:_STEM_LETTERS] for form in self.forms]

    @property
    def content(self) -> list[int]:
        """The positions of the content words."""
        return [position for position, is_content in enumerate(self.is_content) if is_content]

    def within(self, start: int, end: int) -> list[int]:
        """Return the positions of the words that overlap this span of characters."""
        if start >= end:
            return []
        return [
            position
            for position, (first, token) in enumerate(zip(self.starts, self.tokens, strict=True))
            if start < first + len(token.form) and first < end
        ]

    def within_any(self, spans: Iterable[tuple[int, int]]) -> list[int]:
        return [position for start, end in spans for position in self.within(start, end)]

    def new_content(self, positions: Iterable[int], other: "LabelledSide") -> list[int]:
        """Return those of the positions that hold a content word which the other side lacks."""
        forms, known = self.forms, set(other.forms)
        return [
            position
            for position in positions
            if self.is_content[position] and forms[position] not in known
        ]

    def mark(self, positions: Iterable[int], kind: str = "") -> None:
        """Label the words as changed, and with the kind of change if one is given."""
        for position in positions:
            self.changed[position] = 1
            if kind:
                self.kinds[position] = kind

    def doubt(self, positions: Iterable[int]) -> None:
        """Leave it open whether these words are changed."""
        for position in positions:
            self.changed[position] = UNKNOWN

    def doubt_words_not_in(self, other: "LabelledSide") -> None:
        """Label the words that the other side has too as unchanged, and leave the rest open."""
        known = set(other.forms)
        self.changed = [0 if form in known else UNKNOWN for form in self.forms]

    def label_all(self, changed: int) -> None:
        """Give every word the same label, and no kind of change."""
        self.changed = [changed] * len(self.tokens)
        self.kinds = {}

    def plain(self) -> PlainSide:
        kinds = {position: columns.KINDS.index(kind) for position, kind in self.kinds.items()}
        phrases = {
            position: (opens, columns.RELATIONS.index(relation), score)
            for position, (opens, relation, score) in self.phrases.items()
        }
        return PlainSide(packed(self.tokens), np.array(self.changed, np.float16), kinds, phrases)


@dataclass
class Example:
    """Two texts, and whichever labels their source gives. None stands for an unknown one."""

    a: LabelledSide
    b: LabelledSide
    differs: bool | None = None
    score: tuple[float, float] | None = None
    """The lowest and the highest score that is right."""
    inferences: tuple[str, str] = ("", "")
    """Of B given A, and of A given B; empty where unknown."""
    word_links: set[tuple[int, int]] | None = None
    phrase_links: set[tuple[int, int]] | None = None
    trust: float = 1.0
    """The weight of `differs` and the words' `changed`."""
    task: int = SIMILARITY
    contexts: Contexts = ((), ())

    @classmethod
    def same(cls, a: str, b: str, trust: float = 1.0, languages: Languages = ENGLISH) -> "Example":
        """Return two texts as a pair that means the same."""
        return cls(
            *sides_of(a, b, 0, languages),
            differs=False,
            score=SAME if trust == 1 else PROBABLY_SAME,
            inferences=("entailment", "entailment"),
            trust=trust,
        )

    def mirrored(self) -> "Example":
        """Return the example with its two texts exchanged."""
        return replace(
            self,
            a=self.b,
            b=self.a,
            inferences=(self.inferences[1], self.inferences[0]),
            word_links=_mirrored(self.word_links),
            phrase_links=_mirrored(self.phrase_links),
        )

    def plain(self) -> PlainExample:
        forwards, backwards = (
            columns.INFERENCES.index(label) if label else UNKNOWN for label in self.inferences
        )
        return PlainExample(
            self.a.plain(),
            self.b.plain(),
            self.task,
            (packed(self.contexts[0]), packed(self.contexts[1])),
            UNKNOWN if self.differs is None else int(self.differs),
            self.score or (UNKNOWN, UNKNOWN),
            (forwards, backwards),
            None if self.word_links is None else sorted(self.word_links),
            None if self.phrase_links is None else sorted(self.phrase_links),
            self.trust,
        )


Source = Callable[[random.Random], Iterator[Example]]
"""Makes the examples of one data set or generator. All its chances come from the argument."""


def examples_of(source: Source) -> list[Example]:
    """Return the source's examples, which are the same each time."""
    return list(source(random.Random(0)))


def sides_of(
    a: str, b: str, changed: int, languages: Languages = ENGLISH
) -> tuple[LabelledSide, LabelledSide]:
    """Return two texts as sides, with the label `changed` on every word."""
    return LabelledSide.of(a, changed, languages[0]), LabelledSide.of(b, changed, languages[1])


def differing(old: LabelledSide, new: LabelledSide) -> tuple[list[int], list[int]]:
    """Return the positions that an edit took out, and those that it put in.

    Articles and punctuation are left out.
    """
    gone: list[int] = []
    added: list[int] = []
    matcher = SequenceMatcher(None, old.forms, new.forms, autojunk=False)
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if operation != "equal":
            gone += range(old_start, old_end)
            added += range(new_start, new_end)
    return _telling(old.forms, gone), _telling(new.forms, added)


def _telling(forms: list[str], positions: list[int]) -> list[int]:
    return [
        position
        for position in positions
        if forms[position] not in ARTICLES and any(map(str.isalnum, forms[position]))
    ]


def logic_of(name: str) -> tuple[str, str]:
    """Return the inferences in both directions, for `contradiction` or `follows`."""
    if name == "contradiction":
        return "contradiction", "contradiction"
    if name == "follows":
        return "entailment", "neutral"
    return "", ""


def score_after(kind: str) -> tuple[float, float]:
    """Return the range of scores for a pair with one change of that kind."""
    return SLIGHTLY_CHANGED if kind in ("unshared", "specificity", "tense") else CHANGED


def network_kind(kind: str) -> str:
    """Return the network's name for the kind. It has one for omissions and additions."""
    return "unshared" if kind == "omission" else kind


def _mirrored(links: set[tuple[int, int]] | None) -> set[tuple[int, int]] | None:
    return None if links is None else {(in_b, in_a) for in_a, in_b in links}


def _with_straight_quotes(form: str) -> str:
    return '"' if form in ("``", "''", "“", "”") else form.replace("’", "'")


@cache
def _tokenizer(language: str) -> Any:
    import spacy

    return spacy.blank(language)
