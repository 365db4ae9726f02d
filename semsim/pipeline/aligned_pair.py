"""Two texts, and what a pipeline makes of them: each thing once, on demand. It has no score."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from semsim.core.alignment import Alignment
from semsim.core.difference import FALLBACK_KIND, KINDS, Change, Findings
from semsim.core.lexicon import LEARNED, Lexicon
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.passage import Passage, in_reading_order
from semsim.core.phrase import PhraseLink
from semsim.core.pipeline import Pipeline
from semsim.pipeline.alignment.matching import constrain, optimal_alignment, stretches
from semsim.runtime.caching import cached_property, remembered


@dataclass(frozen=True, eq=False)
class AlignedPair(ParsedPair):
    pipeline: Pipeline
    lexicon: Lexicon
    statistics: Mapping[str, Any] = field(default_factory=dict)
    """What the model learnt about its training texts, by name."""
    known_kinds: Collection[str] = KINDS
    """The kinds of difference that there were when the model was trained."""

    @cached_property
    def is_mirrored(self) -> bool:
        """Results are computed for one order of the texts, and mirrored for the other."""
        if source := self.pipeline.task.source:
            return source == "b" and not self.is_turned
        return self.a.string > self.b.string

    @cached_property
    def mirror(self) -> "AlignedPair":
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
            mirrored = [Passage(own.b, own.a, own.similarity) for own in self.mirror.passages]
            return in_reading_order(mirrored)
        return self.pipeline.task.pair_up(self)

    @cached_property
    def linked_passages(self) -> list[LinkedPassage]:
        excerpts = ((p, self.excerpt(p)) for p in self.passages if p.a and p.b)
        return [LinkedPassage(p, texts, self.pipeline.linker.link(texts)) for p, texts in excerpts]

    @remembered
    def alignment(self, word_measure: str) -> Alignment:
        if word_measure == LEARNED:
            return self._learned_alignment()
        measure, a, b = self.lexicon.measure(word_measure), self.a.nodes, self.b.nodes
        rows, columns = ([word.position for word in words] for words in (a, b))

        def align(down: slice, across: slice) -> Alignment:
            own, weights = (rows[down], columns[across]), measure.matrix(a[down], b[across])
            return optimal_alignment(*own, constrain(weights, *own, self.constraints))

        blocks = stretches(len(a), len(b))
        if len(blocks) == 1:
            return align(*blocks[0])
        parts = ((range(len(a))[x], range(len(b))[y], align(x, y)) for x, y in blocks)
        return Alignment.joined(rows, columns, parts)

    def _learned_alignment(self) -> Alignment:
        if self.is_mirrored:
            return self.mirror.alignment(LEARNED).mirrored()
        parts = [(passage.a, passage.b, own) for passage, _, own in self.linked_passages]
        if parts and self.linked_passages[0].texts is self:
            return parts[0][2]
        return Alignment.joined(range(len(self.a.words)), range(len(self.b.words)), parts)

    @cached_property
    def phrases(self) -> list[PhraseLink]:
        if self.is_mirrored:
            return sorted(link.mirrored() for link in self.mirror.phrases)
        return sorted(
            link.placed(passage).in_step_with(self.serious_changes)
            for passage, texts, _ in self.linked_passages
            for link in self.pipeline.linker.phrases(texts)
        )

    @cached_property
    def findings(self) -> Findings:
        if self.is_mirrored:
            return self.mirror.findings.mirrored()
        task, finder = self.pipeline.task, self.pipeline.finder
        return task.judge(self, self.passages, self.linked_passages, finder)

    @property
    def changes(self) -> list[Change]:
        return self.findings.changes

    @property
    def serious_changes(self) -> list[Change]:
        return [change for change in self.changes if change.is_serious]

    def priced_kind(self, kind: str, priced: Collection[str]) -> str:
        """Which of a family's kinds pays for this one. No kind goes unpriced, however new."""
        return kind if kind in priced and kind in self.known_kinds else FALLBACK_KIND
