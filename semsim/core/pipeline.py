"""All that stands between two strings and a model's features.

A part's name ends in its version, and goes into the model file. Parts are small, hashable values
that load their weights on first use, so that models share those and workers can be sent them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from semsim import resources
from semsim.core.alignment import Alignment
from semsim.core.checks import RawText
from semsim.core.difference import Account, Change
from semsim.core.encoding import Encoding
from semsim.core.lexicon import Lexicon
from semsim.core.parts import Encoder, Language, Part
from semsim.core.passage import Passage
from semsim.core.phrase import PhraseLink
from semsim.core.text import Text
from semsim.runtime.background import Background
from semsim.runtime.caching import load_once

if TYPE_CHECKING:
    from semsim.core.pair import Pair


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
