"""Two parsed and encoded texts: all that a linker, a difference finder and a task are given."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from semsim.core.alignment import Alignment
from semsim.core.encoding import Encoding
from semsim.core.lexicon import Lexicon
from semsim.core.link import Constraints
from semsim.core.parts import Encoder, Language
from semsim.core.passage import Passage
from semsim.core.text import Text


@dataclass(frozen=True)
class Preprocessor:
    """The first half of a pipeline."""

    language: Language
    encoder: Encoder
    language_b: Language | None = field(default=None, kw_only=True)
    """That of text B, where it is not that of A."""

    @property
    def languages(self) -> tuple[Language, Language]:
        return self.language, self.language_b or self.language

    @property
    def task_hint(self) -> int:
        """Which of its tasks a cross-encoder is to do."""
        return 0

    def with_languages(self, a: Language, b: Language) -> Self:
        return replace(self, language=a, language_b=None if a == b else b)

    @property
    def lexicon(self) -> Lexicon:
        """One language's vectors and dictionaries say nothing of another's words."""
        return Lexicon() if self.language_b else self.language.lexicon(self.encoder)

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        """In one batch. Each encoding lives as long as its text. A reasoning trace is not read."""
        if new := [text for text in dict.fromkeys(texts) if self.encoder not in text.memory]:
            said = [[k for k in range(len(text.words)) if k not in text.trace] for text in new]
            encodings = self.encoder.encode(list(map(Text.part, new, said)))
            for text, own, encoding in zip(new, said, encodings, strict=True):
                text.memory[self.encoder] = encoding.placed(own, len(text.words))
        return [text.memory[self.encoder] for text in texts]

    def excerpt(self, text: Text, positions: Sequence[int]) -> Text:
        """A part of a text that keeps the vectors that its words have in the whole."""
        part, (whole,) = text.part(positions), self.encode([text])
        if part is not text:
            part.memory[self.encoder] = Encoding(whole.shares[positions], whole.words[positions])
        return part


@dataclass(frozen=True, eq=False)
class ParsedPair:
    a: Text
    b: Text
    pipeline: Preprocessor
    constraints: Constraints = field(default_factory=dict, kw_only=True)
    question: str = field(default="", kw_only=True)
    """What both texts answer, as it was typed."""
    context: Text | None = field(default=None, kw_only=True)
    """What B is read after, where B is an excerpt."""
    workings: tuple[str, ...] = field(default=(), kw_only=True)
    computed: frozenset[int] = field(default=frozenset(), kw_only=True)
    role: str = field(default="", kw_only=True)
    """These three are those of the `Passage` of which it is the excerpt."""
    is_turned: bool = field(default=False, kw_only=True)
    """Whether it is the mirror of the pair that was given."""
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def language(self) -> Language:
        return self.pipeline.language

    @property
    def sides(self) -> list[tuple[Text, Language]]:
        return list(zip((self.a, self.b), self.pipeline.languages, strict=True))

    @property
    def encodings(self) -> list[Encoding]:
        return self.pipeline.encode([self.a, self.b])

    @property
    def size(self) -> int:
        return len(self.a.words) + len(self.b.words)

    @property
    def size_without_traces(self) -> int:
        return self.size - len(self.a.trace) - len(self.b.trace)

    def excerpt(self, passage: Passage) -> "ParsedPair":
        if len(passage.a) + len(passage.b) == self.size and not (passage.computed or passage.role):
            return self
        constraints = {
            (passage.a.index(a), passage.b.index(b)): forced
            for (a, b), forced in self.constraints.items()
            if a in passage.a and b in passage.b
        }
        a, b = self.pipeline.excerpt(self.a, passage.a), self.pipeline.excerpt(self.b, passage.b)
        context = self.b.part(passage.context) if passage.context else None
        return ParsedPair(
            a,
            b,
            self.pipeline,
            constraints=constraints,
            question=self.question,
            context=context,
            workings=passage.workings,
            computed=frozenset(k for k, place in enumerate(passage.b) if place in passage.computed),
            role=passage.role,
        )


class LinkedPassage(NamedTuple):
    """A passage that has both sides, as a pair of its own with its word links."""

    passage: Passage
    texts: ParsedPair
    alignment: Alignment
