"""Two texts, and what a pipeline makes of them: each thing once, on demand. It has no score."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from semsim.core.alignment import Alignment
from semsim.core.difference import Account, Change
from semsim.core.encoding import Encoding
from semsim.core.lexicon import LEARNED, Lexicon
from semsim.core.matching import Constraints, constrain, stretches
from semsim.core.parts import Language
from semsim.core.passage import Passage, in_reading_order
from semsim.core.phrase import PhraseLink
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.runtime.caching import cached_property, remembered


@dataclass(frozen=True, eq=False)
class Pair:
    a: Text
    b: Text
    pipeline: Pipeline
    lexicon: Lexicon
    statistics: Mapping[str, Any] = field(default_factory=dict)
    """What the model learnt about its training texts, by name."""
    constraints: Constraints = field(default_factory=dict)
    question: str = ""
    """What both texts answer, as it was typed."""
    is_turned: bool = False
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

    @cached_property
    def is_mirrored(self) -> bool:
        """Results are computed for one order of the texts, and mirrored for the other."""
        if source := self.pipeline.rules.source:
            return source == "b" and not self.is_turned
        return self.a.string > self.b.string

    @cached_property
    def mirror(self) -> "Pair":
        constraints = {(b, a): forced for (a, b), forced in self.constraints.items()}
        return replace(
            self,
            a=self.b,
            b=self.a,
            pipeline=self.pipeline.with_languages(*self.pipeline.languages[::-1]),
            constraints=constraints,
            is_turned=not self.is_turned,
        )

    @cached_property
    def passages(self) -> list[Passage]:
        if self.is_mirrored:
            mirrored = [Passage(b, a, cosine) for a, b, cosine in self.mirror.passages]
            return in_reading_order(mirrored)
        return self.pipeline.linker.pair_up(self)

    @property
    def _is_one_passage(self) -> bool:
        first = self.passages[0]
        return (len(first.a), len(first.b)) == (len(self.a.words), len(self.b.words))

    @cached_property
    def parts(self) -> list[tuple[Passage, "Pair"]]:
        """Each passage that has both sides, as a pair of its own."""
        if self._is_one_passage:
            return [(self.passages[0], self)]
        return [(p, self._part(p)) for p in self.passages if p.a and p.b]

    def _part(self, passage: Passage) -> "Pair":
        constraints = {
            (passage.a.index(a), passage.b.index(b)): forced
            for (a, b), forced in self.constraints.items()
            if a in passage.a and b in passage.b
        }
        a, b = self.pipeline.excerpt(self.a, passage.a), self.pipeline.excerpt(self.b, passage.b)
        return replace(self, a=a, b=b, constraints=constraints)

    @remembered
    def alignment(self, word_measure: str) -> Alignment:
        if word_measure == LEARNED:
            return self._learned_alignment()
        measure, a, b = self.lexicon.measure(word_measure), self.a.nodes, self.b.nodes
        rows, columns = ([word.position for word in words] for words in (a, b))

        def align(down: slice, across: slice) -> Alignment:
            own, weights = (rows[down], columns[across]), measure.matrix(a[down], b[across])
            return Alignment.optimal(*own, constrain(weights, *own, self.constraints))

        blocks = stretches(len(a), len(b))
        if len(blocks) == 1:
            return align(*blocks[0])
        parts = ((range(len(a))[x], range(len(b))[y], align(x, y)) for x, y in blocks)
        return Alignment.joined(rows, columns, parts)

    def _learned_alignment(self) -> Alignment:
        if self.is_mirrored:
            return self.mirror.alignment(LEARNED).mirrored()
        if self._is_one_passage:
            return self.word_links
        parts = ((passage.a, passage.b, part.word_links) for passage, part in self.parts)
        return Alignment.joined(range(len(self.a.words)), range(len(self.b.words)), parts)

    @cached_property
    def word_links(self) -> Alignment:
        """The learned links of a single passage."""
        return self.pipeline.linker.link(self)

    @cached_property
    def phrases(self) -> list[PhraseLink]:
        if self.is_mirrored:
            return sorted(link.mirrored() for link in self.mirror.phrases)
        return self.pipeline.linker.phrases(self)

    @cached_property
    def account(self) -> Account:
        if self.is_mirrored:
            return self.mirror.account.mirrored()
        return self.pipeline.rules.account(self)

    @property
    def changes(self) -> list[Change]:
        return self.account.changes

    @property
    def serious_changes(self) -> list[Change]:
        return [change for change in self.changes if change.is_serious]
