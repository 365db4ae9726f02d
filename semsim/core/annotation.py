"""Words that come with their own lemmas, tags and parse, as those of a treebank do."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from semsim.core.text import Text


class Annotation(NamedTuple):
    """What is known of each word of a sentence. An empty string stands for what is not."""

    lemmas: tuple[str, ...]
    pos: tuple[str, ...]
    tags: tuple[str, ...]
    heads: tuple[int, ...]
    """Positions from 0, and a root is its own head. Without a parse, the tuple is empty."""
    relations: tuple[str, ...]


class AnnotatedWords(tuple[str, ...]):
    """A text's tokens with their annotation. It goes wherever a list of tokens does.

    The same tokens with another annotation are another text, as a key and in a cache.
    """

    annotation: Annotation

    def __new__(cls, forms: Iterable[str], annotation: Annotation) -> "AnnotatedWords":
        words = super().__new__(cls, forms)
        words.annotation = annotation
        return words

    @classmethod
    def of(cls, text: Text) -> "AnnotatedWords":
        """Return the words of a parsed text, with its plain parse tree."""
        forms = [word.form for word in text.words]
        if not text.has_parse:  # its lemmas and tags are only stand-ins
            return cls.from_words(forms)
        annotation = Annotation(
            lemmas=tuple(word.lemma for word in text.words),
            pos=tuple(word.pos for word in text.words),
            tags=tuple(word.tag for word in text.words),
            heads=tuple(word.head for word in text.words),
            relations=tuple(word.relation for word in text.words),
        )
        return cls(forms, annotation)

    @classmethod
    def from_words(cls, words: Sequence[str]) -> "AnnotatedWords":
        """Return the words with the annotation that they have, or else with an empty one."""
        if isinstance(words, AnnotatedWords):
            return words
        unknown = ("",) * len(words)
        return cls(words, Annotation(unknown, unknown, unknown, (), unknown))

    @classmethod
    def from_dict(cls, columns: Mapping[str, Any]) -> "AnnotatedWords":
        annotation = Annotation(*(tuple(columns[name]) for name in Annotation._fields))
        return cls(columns["forms"], annotation)

    def to_dict(self) -> dict[str, Any]:
        """Return the forms and each column of the annotation, as lists."""
        columns = {"forms": self, **self.annotation._asdict()}
        return {name: list(column) for name, column in columns.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, AnnotatedWords):
            return False
        return super().__eq__(other) and self.annotation == other.annotation

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((tuple(self), self.annotation))

    def __repr__(self) -> str:
        return f"AnnotatedWords({tuple(self)!r}, {self.annotation!r})"

    def __reduce__(self) -> tuple[type, tuple[tuple[str, ...], Annotation]]:
        return AnnotatedWords, (tuple(self), self.annotation)
