"""The parts of a pipeline that work on one text at a time.

Parts are small frozen dataclasses that load their weights on first use, so that models share those
and workers can be sent them. A model file holds each part's name, which ends in its version, and
its fields, which are its fitted parameters.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from semsim.core.checks import RawText
from semsim.core.cues import Cues, Dictionary, Negation
from semsim.core.encoding import Encoding
from semsim.core.lexicon import Lexicon
from semsim.core.quantity import Quantity, Unit
from semsim.core.structure_words import StructureWords
from semsim.core.text import CONTENT, Text, Word

PARTS: dict[str, type["Part"]] = {}
"""Every subclass of `Part` that sets a `name`, by that name."""


class Part(ABC):
    """A replaceable part of a pipeline. Giving a subclass a `name` registers it."""

    name: ClassVar[str]
    downloads: ClassVar[tuple[str, ...]] = ()
    """The names of the resources that it needs."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            PARTS[cls.name] = cls


class Encoder(Part):
    """Gives each word of a text a vector."""

    is_multilingual: bool = False
    """Whether a model that has it may be given any of the languages."""

    @abstractmethod
    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        """Return the vectors of each text's words, in their context."""

    @abstractmethod
    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        """Return a unit vector for each word out of context, or zeros if it is unknown."""

    def prepare(self) -> None:
        """Write the files that its networks are opened from, so that processes can share them."""

    def load(self) -> None:
        """Open its networks now, not at their first use."""


class Language(Part):
    """Parses texts, and knows the words of one language.

    A subclass must define `parse` and `rarity`. The other methods have neutral defaults.
    """

    title: str
    code: str = ""
    """The code by which the user names it, such as en."""
    has_parser: bool = True
    """Whether its words get dependencies, parts of speech and lemmas. See `Text.has_parse`."""
    sources: tuple[str, ...] = ()
    """Its data, with versions, for a model's signature."""
    main_relations: tuple[str, ...] = ()
    """Up to ten labels of its parser, which the link network tells apart."""
    probes: tuple[tuple[str, str], ...] = ()
    """Pairs by whose features a stored model notices that the code has changed under it."""
    has_dotted_ordinals: bool = False
    """Whether `3.` can mean third, so that a line may open with it and be no list item."""
    ordinal_nouns: str = ""
    """In that case, a pattern for the words before which it surely does, such as months."""
    cues: Cues = Cues()
    dictionary: Dictionary = Dictionary()
    structure_words: StructureWords = StructureWords()

    @property
    def writes_percent_first(self) -> bool:
        """Whether `%5` is a percentage, and no placeholder."""
        return False

    @abstractmethod
    def parse(self, texts: Sequence[RawText]) -> list[Text]: ...

    @abstractmethod
    def rarity(self, form: str, /) -> float:
        """Return a word's rarity, from near 0 for the commonest to 1 for one never seen."""

    def is_content(self, word: Word) -> bool:
        return word.pos in CONTENT and not word.is_punctuation

    def is_negator(self, word: Word) -> bool:
        return False

    def quantities(self, text: Text) -> list[Quantity]:
        return []

    def unit(self, word: Word) -> Unit | None:
        return None

    def negations(self, text: Text) -> list[Negation]:
        return []

    def implies_negation(self, word: Word) -> bool:
        """Return whether a word can stand for a negator and another word, as `unsafe` can."""
        return False

    def name_class(self, text: Text, word: Word) -> str:
        """Return the broad kind of name that a word is part of, or "" for an ordinary word."""
        return "any" if word.pos == "PROPN" else ""

    def holds_article(self, word: Word) -> bool:
        """Return whether a word is a preposition and an article in one."""
        return False

    def traits(self, text: Text) -> list[str]:
        """Return the traits that error analysis can slice by, such as "a question"."""
        return []

    def looks_foreign(self, text: Text) -> bool:
        """Return whether a text seems to be in another language."""
        return False

    def expand(self, text: str, words_too: bool) -> str:
        """Return the gloss of a word sense, or with `words_too` of a word; or else the text."""
        return text

    def respell(self, text: Text, other: Text) -> Text:
        """Return the text, with its misspellings of the other text's words corrected."""
        return text

    def equivalents(self, a: Text, b: Text, of_b: "Language") -> list[tuple[range, range]]:
        """Return runs of words that are surely the same in two forms, as £5m and £5,000,000."""
        return []

    def static_vectors(self, forms: Sequence[str]) -> np.ndarray:
        """Return a vector for each word form, out of context."""
        return np.zeros((len(forms), 1))

    def kinship(self, a: Sequence[Word], b: Sequence[Word]) -> Sequence[np.ndarray]:
        """Return two matrices: which words are synonyms, and which are near relatives."""
        return list(np.zeros((2, len(a), len(b)), bool))

    def lexicon(self, encoder: Encoder) -> Lexicon:
        return Lexicon()

    def release_memory(self) -> None:
        """Free what parsing has piled up. This is called between the chunks of a long job."""
