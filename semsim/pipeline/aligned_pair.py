"""The way of one pair of parsed texts through a pipeline.

1. `passages`: the task pairs up the sentences that answer to each other.
2. `linked_passages`: in each passage, the linker links the words.
3. `findings`: in each passage, the finder finds the differences.
4. `findings`: the task judges the whole pair by those differences.

Each step runs when its result is first asked for, and only once. No step gives a score: for that,
`measures` describes the pair in numbers, and `scoring` weighs them.
"""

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
    """Two parsed texts together with their passages, word links, differences and verdict.

    A `ParsedPair` is only the input: it is what a linker, a finder and a task are given. An
    `AlignedPair` runs those three and keeps their results. It is what a measure is given.
    """

    pipeline: Pipeline
    lexicon: Lexicon
    statistics: Mapping[str, Any] = field(default_factory=dict)
    """What the model learnt about its training texts, by name."""
    known_kinds: Collection[str] = KINDS
    """The kinds of difference that there were when the model was trained."""

    # The steps, in their order.

    @cached_property
    def passages(self) -> list[Passage]:
        """Pair up the sentences of A and B. A passage may have only one side."""
        if self.is_mirrored:
            return in_reading_order([passage.mirrored() for passage in self.mirror.passages])
        return self.pipeline.task.pair_up(self)

    @cached_property
    def linked_passages(self) -> list[LinkedPassage]:
        """Link the words of each passage that has both sides."""
        linked = []
        for passage in self.passages:
            if passage.a and passage.b:
                texts = self.excerpt(passage)
                linked.append(LinkedPassage(passage, texts, self.pipeline.linker.link(texts)))
        return linked

    @cached_property
    def findings(self) -> Findings:
        """Find the differences of each passage, and judge the pair by them."""
        if self.is_mirrored:
            return self.mirror.findings.mirrored()
        task, finder = self.pipeline.task, self.pipeline.finder
        return task.judge(self, self.passages, self.linked_passages, finder)

    # Their results, as the measures and the pictures want them.

    @property
    def changes(self) -> list[Change]:
        return self.findings.changes

    @property
    def serious_changes(self) -> list[Change]:
        return [change for change in self.changes if change.is_serious]

    def priced_kind(self, kind: str, priced: Collection[str]) -> str:
        """Return the kind, of those that a family of measures prices, that pays for this one.

        A kind that is newer than the model gets the fallback, so that none goes unpriced.
        """
        if kind in priced and kind in self.known_kinds:
            return kind
        return FALLBACK_KIND

    @cached_property
    def phrases(self) -> list[PhraseLink]:
        """The links between phrases, in the positions of the whole texts."""
        if self.is_mirrored:
            return sorted(link.mirrored() for link in self.mirror.phrases)
        links = []
        for linked in self.linked_passages:
            for link in self.pipeline.linker.phrases(linked.texts):
                links.append(link.placed(linked.passage).in_step_with(self.serious_changes))
        return sorted(links)

    @remembered
    def alignment(self, word_measure: str) -> Alignment:
        """Return the word links of the whole texts: the linker's, or those of a word measure."""
        if word_measure == LEARNED:
            return self._learned_alignment()
        return self._measured_alignment(word_measure)

    def _learned_alignment(self) -> Alignment:
        if self.is_mirrored:
            return self.mirror.alignment(LEARNED).mirrored()
        linked = self.linked_passages
        if linked and linked[0].texts is self:  # one passage holds all of both texts
            return linked[0].alignment
        parts = [(passage.a, passage.b, alignment) for passage, _, alignment in linked]
        return Alignment.joined(range(len(self.a.words)), range(len(self.b.words)), parts)

    def _measured_alignment(self, word_measure: str) -> Alignment:
        """Return the maximum-weight matching of the words, weighed by a measure of the lexicon."""
        measure = self.lexicon.measure(word_measure)
        words_a, words_b = self.a.nodes, self.b.nodes
        rows = [word.position for word in words_a]
        columns = [word.position for word in words_b]

        def align(in_a: slice, in_b: slice) -> Alignment:
            weights = measure.matrix(words_a[in_a], words_b[in_b])
            weights = constrain(weights, rows[in_a], columns[in_b], self.constraints)
            return optimal_alignment(rows[in_a], columns[in_b], weights)

        blocks = stretches(len(rows), len(columns))  # several only if the matrix is too large
        if len(blocks) == 1:
            return align(*blocks[0])
        parts = (
            (range(len(rows))[in_a], range(len(columns))[in_b], align(in_a, in_b))
            for in_a, in_b in blocks
        )
        return Alignment.joined(rows, columns, parts)

    # The steps run on one order of the texts only, and the other order mirrors their results.

    @cached_property
    def is_mirrored(self) -> bool:
        """Whether this pair takes its results from `mirror`.

        A task that reads one way wants its source as A. For any other the texts are sorted, so
        that exchanging them changes nothing.
        """
        source = self.pipeline.task.source
        if source:
            return source == "b" and not self.is_turned
        return self.a.string > self.b.string

    @cached_property
    def mirror(self) -> "AlignedPair":
        """The same pair with A and B exchanged."""
        language_a, language_b = self.pipeline.languages
        return replace(
            self,
            a=self.b,
            b=self.a,
            pipeline=self.pipeline.with_languages(language_b, language_a),
            constraints={(b, a): forced for (a, b), forced in self.constraints.items()},
            is_turned=not self.is_turned,
        )
