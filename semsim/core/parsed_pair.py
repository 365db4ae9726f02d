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
from semsim.core.vectors import cosine


@dataclass(frozen=True)
class Preprocessor:
    """The parts of a pipeline that work on one text at a time: languages and encoder."""

    language: Language
    encoder: Encoder
    language_b: Language | None = field(default=None, kw_only=True)
    """The language of text B, where it is not that of A."""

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
        """The language's lexicon. For two languages it is empty, since neither's knows both."""
        return Lexicon() if self.language_b else self.language.lexicon(self.encoder)

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        """Return each text's encoding, which is kept with the text. New ones are one batch."""
        new_texts = [text for text in dict.fromkeys(texts) if self.encoder not in text.memory]
        if new_texts:
            self._encode_without_traces(new_texts)
        return [text.memory[self.encoder] for text in texts]

    def _encode_without_traces(self, texts: Sequence[Text]) -> None:
        """Store each text's encoding. A reasoning trace is not read, so its words get zeros."""
        read = [text.without_traces() for text in texts]
        parts = [text.part(positions) for text, positions in zip(texts, read, strict=True)]
        for text, positions, encoding in zip(texts, read, self.encoder.encode(parts), strict=True):
            text.memory[self.encoder] = encoding.placed(positions, len(text.words))

    def excerpt(self, text: Text, positions: Sequence[int]) -> Text:
        """Return a part of a text, whose words keep the vectors that they have in the whole."""
        part = text.part(positions)
        whole = self.encode([text])[0]
        if part is not text:
            part.memory[self.encoder] = Encoding(whole.shares[positions], whole.words[positions])
        return part


@dataclass(frozen=True, eq=False)
class ParsedPair:
    """Two parsed texts that are not aligned yet: the input of a linker, a finder and a task.

    It may be two whole texts, or the excerpt of one passage. It has no links and no differences.
    Its subclass `AlignedPair`, in `semsim.pipeline.aligned_pair`, runs the pipeline to get those.
    """

    a: Text
    b: Text
    pipeline: Preprocessor
    constraints: Constraints = field(default_factory=dict, kw_only=True)
    """The links that the user has forced or forbidden."""
    question: str = field(default="", kw_only=True)
    """What both texts answer, as it was typed."""
    context: Text | None = field(default=None, kw_only=True)
    """What B is read after, where B is an excerpt."""
    workings: tuple[str, ...] = field(default=(), kw_only=True)
    """In an excerpt, the arithmetic that leads to B's numbers."""
    computed: frozenset[int] = field(default=frozenset(), kw_only=True)
    """In an excerpt, the positions of B's numbers that a working or the question gives."""
    role: str = field(default="", kw_only=True)
    """In an excerpt, what B's words do in their reply, as in `Passage.role`."""
    is_doubted: bool = field(default=False, kw_only=True)
    """In an excerpt, as in `Passage.is_doubted`."""
    is_turned: bool = field(default=False, kw_only=True)
    """Whether it is the mirror of the pair that was given."""
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """The results of `remembered` functions of this pair, and its excerpts."""

    @property
    def language(self) -> Language:
        return self.pipeline.language

    @property
    def language_of_b(self) -> Language:
        """The language of B. `language` is that of A."""
        return self.pipeline.languages[1]

    @property
    def sides(self) -> list[tuple[Text, Language]]:
        """A and then B, each with its language."""
        return list(zip((self.a, self.b), self.pipeline.languages, strict=True))

    @property
    def encodings(self) -> list[Encoding]:
        return self.pipeline.encode([self.a, self.b])

    @property
    def embedding_cosine(self) -> float:
        """The cosine of the two whole texts' vectors."""
        encoding_a, encoding_b = self.encodings
        return cosine(encoding_a.whole, encoding_b.whole)

    @property
    def size(self) -> int:
        """The number of words in both texts."""
        return len(self.a.words) + len(self.b.words)

    @property
    def size_without_traces(self) -> int:
        return self.size - len(self.a.trace) - len(self.b.trace)

    def excerpt(self, passage: Passage) -> "ParsedPair":
        """Return a passage as a pair of its own, with its words numbered from 0."""
        has_every_word = len(passage.a) + len(passage.b) == self.size
        if has_every_word and not (passage.computed or passage.role or passage.is_doubted):
            return self
        key = tuple(tuple(value) if isinstance(value, list) else value for value in passage)
        if key not in self.memory:  # an excerpt keeps what a network has predicted of it
            self.memory[key] = self._new_excerpt(passage)
        return self.memory[key]

    def _new_excerpt(self, passage: Passage) -> "ParsedPair":
        constraints = {
            (passage.a.index(a), passage.b.index(b)): forced
            for (a, b), forced in self.constraints.items()
            if a in passage.a and b in passage.b
        }
        computed = frozenset(
            index for index, position in enumerate(passage.b) if position in passage.computed
        )
        return ParsedPair(
            self.pipeline.excerpt(self.a, passage.a),
            self.pipeline.excerpt(self.b, passage.b),
            self.pipeline,
            constraints=constraints,
            question=self.question,
            context=self.b.part(passage.context) if passage.context else None,
            workings=passage.workings,
            computed=computed,
            role=passage.role,
            is_doubted=passage.is_doubted,
        )


class LinkedPassage(NamedTuple):
    """A passage that has both sides, as a pair of its own with its word links."""

    passage: Passage
    texts: ParsedPair
    alignment: Alignment
