"""All that stands between two strings and a model's features.

A part's name ends in its version, and goes into the model file. Parts are small, hashable values
that load their weights on first use, so that models share those and workers can be sent them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

import numpy as np

from semsim import resources
from semsim.core.alignment import Alignment
from semsim.core.checks import RawText
from semsim.core.difference import Account, Change
from semsim.core.encoding import Encoding
from semsim.core.lexicon import Lexicon
from semsim.core.passage import Passage
from semsim.core.phrase import PhraseLink
from semsim.core.text import CONTENT, Text, Word
from semsim.runtime.background import Background
from semsim.runtime.caching import load_once

if TYPE_CHECKING:
    from semsim.core.pair import Pair


class Part(Protocol):
    name: str
    downloads: tuple[str, ...] = ()
    """The names of the resources that it needs."""

    def __hash__(self) -> int:
        return hash(self.name)


class Encoder(Part, Protocol):
    is_multilingual: bool = False
    """Whether a model that has it may be given any of the languages."""

    def encode(self, texts: Sequence[Text]) -> list[Encoding]: ...

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        """A unit vector for each word out of context, or zeros if it is unknown."""

    def load(self) -> None:
        """Open its networks now, not at their first use."""


class Language(Part, Protocol):
    """A language must parse and know its words' rarity. A subclass gets the rest for nothing."""

    title: str
    code: str = ""
    """As the user names it, such as en."""
    sources: tuple[str, ...] = ()
    """Its data, with versions, for a model's signature."""
    main_relations: tuple[str, ...] = ()
    """Up to ten labels of its parser, which the link network tells apart."""
    probes: tuple[tuple[str, str], ...] = ()
    """Pairs by whose features a stored model notices that the code has changed under it."""

    def parse(self, texts: Sequence[RawText]) -> list[Text]: ...

    def rarity(self, form: str, /) -> float:
        """From near 0 for the commonest word to 1 for one never seen."""

    def is_content(self, word: Word) -> bool:
        return word.pos in CONTENT and not word.is_punctuation

    def is_negator(self, word: Word) -> bool:
        return False

    def holds_article(self, word: Word) -> bool:
        """Whether it is a preposition and an article in one."""
        return False

    def traits(self, text: Text) -> list[str]:
        """What error analysis can slice by, such as "a question"."""
        return []

    def looks_foreign(self, text: Text) -> bool:
        return False

    def expand(self, text: str, words_too: bool) -> str:
        """A gloss in the place of a word sense, and on request of a single word."""
        return text

    def respell(self, text: Text, other: Text) -> Text:
        return text

    def equivalents(self, a: Text, b: Text) -> list[tuple[range, range]]:
        """Runs of words that are surely the same in another form, such as £5m and £5,000,000."""
        return []

    def static_vectors(self, forms: Sequence[str]) -> np.ndarray:
        return np.zeros((len(forms), 1))

    def kinship(self, a: Sequence[Word], b: Sequence[Word]) -> Sequence[np.ndarray]:
        """Two matrices: which words are synonyms, and which are near relatives."""
        return list(np.zeros((2, len(a), len(b)), bool))

    def lexicon(self, encoder: Encoder) -> Lexicon:
        return Lexicon()

    def release_memory(self) -> None:
        """Called between the chunks of a long job."""


class Linker(Part, Protocol):
    def pair_up(self, pair: "Pair") -> list[Passage]:
        """Every word is in exactly one passage, unless it is a word of a source."""

    def link(self, pair: "Pair") -> Alignment:
        """The links of a single passage."""

    def phrases(self, pair: "Pair") -> list[PhraseLink]:
        return []


class Rules(Part, Protocol):
    source: str = ""
    """The side that is to back the other, where the rules read one way only. They see it as A."""
    verdicts: Mapping[str, str] = {}
    """Their verdicts in words, where these are not about sameness of meaning."""
    blind_spots: str = ""
    """What a user may expect them to look for, and they do not."""

    def account(self, pair: "Pair") -> Account: ...

    def describe(self, pair: "Pair", change: Change) -> str: ...


@dataclass(frozen=True)
class Pipeline:
    language: Language
    encoder: Encoder
    linker: Linker
    rules: Rules
    language_b: Language | None = None
    """That of text B, where it is not that of A."""

    @property
    def languages(self) -> tuple[Language, Language]:
        return self.language, self.language_b or self.language

    def with_languages(self, a: Language, b: Language) -> "Pipeline":
        return replace(self, language=a, language_b=None if a == b else b)

    @property
    def lexicon(self) -> Lexicon:
        """One language's vectors and dictionaries say nothing of another's words."""
        return Lexicon() if self.language_b else self.language.lexicon(self.encoder)

    @property
    def parts(self) -> dict[str, Part]:
        return {role: part for role, part in vars(self).items() if part}

    @property
    def names(self) -> dict[str, str]:
        return {role: part.name for role, part in self.parts.items()}

    @property
    def downloads(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts.values() for name in part.downloads))

    def fetch(self) -> None:
        resources.require_all(resources.CATALOGUE[name] for name in self.downloads)

    def parse_for_encoding(self, texts: Sequence[RawText], language: Language) -> list[Text]:
        """The first time, the networks load in a second thread while the parser does."""
        loading = self._start_loading()
        try:
            return language.parse(texts)
        finally:
            loading.wait()  # what failed there fails again where it is used

    @load_once
    def _start_loading(self) -> Background:
        self.fetch()
        return Background(lambda _: self.encoder.load())

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        """In one batch. Each encoding lives as long as its text."""
        if new := [text for text in dict.fromkeys(texts) if self.encoder not in text.memory]:
            for text, encoding in zip(new, self.encoder.encode(new), strict=True):
                text.memory[self.encoder] = encoding
        return [text.memory[self.encoder] for text in texts]

    def excerpt(self, text: Text, positions: Sequence[int]) -> Text:
        """A part of a text that keeps the vectors that its words have in the whole."""
        part, (whole,) = text.part(positions), self.encode([text])
        if part is not text:
            part.memory[self.encoder] = Encoding(whole.shares[positions], whole.words[positions])
        return part
