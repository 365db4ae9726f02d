"""Two texts, and what measures compute from them: each thing once, on demand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from semsim.core.alignment import Alignment, Constraints, constrain, stretches
from semsim.core.checks import RawText, check
from semsim.core.lexicon import LEARNED, Lexicon
from semsim.core.text import Text
from semsim.encoders.windows import excerpt
from semsim.errors import InputError
from semsim.lang.en.parser import parse_many
from semsim.lang.en.spelling import respell
from semsim.lang.en.wordnet.senses import expand
from semsim.linking.linker import link_words
from semsim.linking.passages import Passage, in_reading_order, pair_up
from semsim.runtime.caching import remembered

RawPair = tuple[RawText, RawText]
Parser = Callable[[Sequence[RawText]], list[Text]]


@dataclass(frozen=True, eq=False)
class Pair:
    a: Text
    b: Text
    lexicon: Lexicon = field(default_factory=Lexicon)
    statistics: Mapping[str, Any] = field(default_factory=dict)
    """What the model learnt about its training texts, by name."""
    constraints: Constraints = field(default_factory=dict)
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, a: Text, b: Text, lexicon: Lexicon, statistics: Mapping[str, Any]) -> "Pair":
        return cls(respell(a, b), respell(b, a), lexicon, statistics)

    @cached_property
    def is_mirrored(self) -> bool:
        """Symmetric results are computed for one order of the texts, and mirrored for the other."""
        return self.a.string > self.b.string

    @cached_property
    def mirror(self) -> "Pair":
        constraints = {(b, a): forced for (a, b), forced in self.constraints.items()}
        return replace(self, a=self.b, b=self.a, constraints=constraints)

    @cached_property
    def passages(self) -> list[Passage]:
        if self.is_mirrored:
            return in_reading_order(
                [Passage(b, a, cosine) for a, b, cosine in self.mirror.passages]
            )
        return pair_up(self.a, self.b)

    @cached_property
    def parts(self) -> list[tuple[Passage, "Pair"]]:
        """Each passage that has both sides, as a pair of its own."""
        if len(self.passages) == 1:
            return [(self.passages[0], self)]
        return [(p, self._part(p)) for p in self.passages if p.a and p.b]

    def _part(self, passage: Passage) -> "Pair":
        constraints = {
            (passage.a.index(a), passage.b.index(b)): forced
            for (a, b), forced in self.constraints.items()
            if a in passage.a and b in passage.b
        }
        a, b = excerpt(self.a, passage.a), excerpt(self.b, passage.b)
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
        if len(self.passages) == 1:
            return self.word_links
        parts = ((passage.a, passage.b, part.word_links) for passage, part in self.parts)
        return Alignment.joined(range(len(self.a.words)), range(len(self.b.words)), parts)

    @cached_property
    def word_links(self) -> Alignment:
        """The learned links of a single passage."""
        return link_words(self.a, self.b, self.constraints)


def admit(pair: RawPair, expand_words: bool = False) -> RawPair:
    """Check both texts, and put its gloss in the place of a WordNet sense."""
    a, b = check(pair[0], "A"), check(pair[1], "B")
    a, b = (expand(text, expand_words) if isinstance(text, str) else tuple(text) for text in (a, b))
    return a, b


def fault_in(pair: RawPair) -> str:
    """Why a pair cannot be compared; empty if it can."""
    try:
        admit(pair)
    except InputError as error:
        return str(error)
    return ""


def read_pairs(
    pairs: Sequence[RawPair],
    lexicon: Lexicon,
    statistics: Mapping[str, Any],
    expand_words: bool = False,
    parse: Parser = parse_many,
) -> list[Pair]:
    """Parse pairs in one batch, and each distinct text once."""
    admitted = [admit(pair, expand_words) for pair in pairs]
    distinct = list(dict.fromkeys(text for pair in admitted for text in pair))
    parsed = dict(zip(distinct, parse(distinct), strict=True))
    return [Pair.of(parsed[a], parsed[b], lexicon, statistics) for a, b in admitted]
