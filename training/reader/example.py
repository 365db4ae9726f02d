"""One training pair, with whatever is known of it."""

import random
from collections.abc import Callable, Iterator, Sequence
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


@dataclass
class Side:
    """A text, and for each word its labels or UNKNOWN."""

    tokens: list[Token]
    starts: list[int]
    is_content: list[bool]
    changed: list[float]
    kinds: dict[int, str] = field(default_factory=dict)
    phrases: dict[int, tuple[bool, str, float]] = field(default_factory=dict)
    """Whether the word opens a phrase, and that phrase's relation and score."""

    @classmethod
    def of(cls, text: str | list[str], changed: int = UNKNOWN, language: str = "en") -> "Side":
        from spacy.tokens import Doc

        nlp = _tokenizer(language)
        doc = (
            nlp(text) if isinstance(text, str) else Doc(nlp.vocab, [w.strip() or "." for w in text])
        )
        words = [word for word in doc if not word.is_space]
        return cls(
            [Token(_plain(w.text), w.i > 0 and not doc[w.i - 1].whitespace_) for w in words],
            [word.idx for word in words],
            [not (word.is_stop or word.is_punct) for word in words],
            [changed] * len(words),
        )

    @classmethod
    def of_words(cls, text: Text, positions: Sequence[int], changed: int = 0) -> "Side":
        """Some words of a parsed text, as the product gives them to the network."""
        if not positions:
            return cls([], [], [], [])
        part = text.part(positions)
        starts = [text.typed.words[k].start for k in positions]
        is_content = [not (word.is_stop or word.is_punctuation) for word in part.words]
        return cls(tokens_of(part), starts, is_content, [changed] * len(starts))

    @property
    def forms(self) -> list[str]:
        return [token.form.lower() for token in self.tokens]

    def within(self, start: int, end: int) -> list[int]:
        """Return the positions of the words that overlap this span of characters."""
        if start >= end:
            return []
        return [
            position
            for position, (first, token) in enumerate(zip(self.starts, self.tokens, strict=True))
            if start < first + len(token.form) and first < end
        ]

    def mark(self, positions: list[int], kind: str = "") -> None:
        for position in positions:
            self.changed[position] = 1
            if kind:
                self.kinds[position] = kind

    def plain(self) -> PlainSide:
        kinds = {position: columns.KINDS.index(kind) for position, kind in self.kinds.items()}
        phrases = {
            position: (opens, columns.RELATIONS.index(relation), score)
            for position, (opens, relation, score) in self.phrases.items()
        }
        return PlainSide(packed(self.tokens), np.array(self.changed, np.float16), kinds, phrases)


@dataclass
class Example:
    a: Side
    b: Side
    differs: bool | None = None
    score: tuple[float, float] | None = None
    inferences: tuple[str, str] = ("", "")
    """Of B given A, and of A given B; empty where unknown."""
    word_links: set[tuple[int, int]] | None = None
    phrase_links: set[tuple[int, int]] | None = None
    trust: float = 1.0
    """The weight of `differs` and the words' `changed`."""
    task: int = SIMILARITY
    contexts: Contexts = ((), ())

    @classmethod
    def same(
        cls, a: str, b: str, trust: float = 1.0, languages: tuple[str, str] = ("en", "en")
    ) -> "Example":
        score = SAME if trust == 1 else PROBABLY_SAME
        return cls(
            Side.of(a, 0, languages[0]),
            Side.of(b, 0, languages[1]),
            False,
            score,
            ("entailment",) * 2,
            trust=trust,
        )

    def mirrored(self) -> "Example":
        word_links, phrase_links = (
            links and {(j, i) for i, j in links} for links in (self.word_links, self.phrase_links)
        )
        turned = replace(self, a=self.b, b=self.a, inferences=self.inferences[::-1])
        return replace(turned, word_links=word_links, phrase_links=phrase_links)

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


def examples_of(source: Source) -> list[Example]:
    """Return the source's examples, which are the same each time."""
    return list(source(random.Random(0)))


def differing(old: Side, new: Side) -> tuple[list[int], list[int]]:
    """The positions that an edit took out, and those that it put in."""
    gone: list[int] = []
    added: list[int] = []
    for tag, i, last_i, j, last_j in SequenceMatcher(
        None, old.forms, new.forms, False
    ).get_opcodes():
        if tag != "equal":
            gone += range(i, last_i)
            added += range(j, last_j)

    def telling(side: Side, positions: list[int]) -> list[int]:
        return [
            k
            for k in positions
            if side.forms[k] not in ("a", "an", "the") and any(map(str.isalnum, side.forms[k]))
        ]

    return telling(old, gone), telling(new, added)


def logic_of(name: str) -> tuple[str, str]:
    known = {"contradiction": ("contradiction",) * 2, "follows": ("entailment", "neutral")}
    return known.get(name, ("", ""))


def score_after(kind: str) -> tuple[float, float]:
    return SLIGHTLY_CHANGED if kind in ("unshared", "specificity", "tense") else CHANGED


def _plain(form: str) -> str:
    return '"' if form in ("``", "''", "“", "”") else form.replace("’", "'")


@cache
def _tokenizer(language: str) -> Any:
    import spacy

    return spacy.blank(language)
