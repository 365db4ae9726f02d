"""The view model of a pair, shared by every view and export."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby

from semsim.core.difference import ALTERATIONS, Claim, Difference
from semsim.core.lexicon import LEARNED
from semsim.core.link import ONE_TO_ONE, Link
from semsim.core.passage import Passage
from semsim.core.phrase import PhraseLink
from semsim.core.text import Dependency, Text
from semsim.pipeline.alignment.graph_edit import GraphEdit
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render.drawing import ARC_SIGNS


@dataclass(frozen=True)
class Scene:
    """A word is named by its side and its position in the whole text, as in a12."""

    a: Text
    b: Text
    links: Sequence[Link]
    weight_name: str = "similarity"
    """What a link's weight is."""
    effects: Mapping[str, float] = field(default_factory=dict)
    """Each word's share of the overall meaning, and of the cost of a change that it is in."""
    changed: frozenset[str] = frozenset()
    differences: Sequence[Difference] = ()
    phrases: Sequence[PhraseLink] = ()
    passages: Sequence[Passage] = ()
    claims: Sequence[Claim] = ()
    """Where A is a source, one for each passage."""
    framing: frozenset[str] = frozenset()
    """The words that were passed over."""

    @property
    def whole(self) -> Passage:
        return Passage(list(range(len(self.a.words))), list(range(len(self.b.words))), 0)

    @property
    def description(self) -> str:
        return f"Word links between A: {self.a.string} and B: {self.b.string}"

    @property
    def workings(self) -> list[str]:
        return list(dict.fromkeys(working for claim in self.claims for working in claim.workings))

    def passage_of(self, difference: Difference) -> int:
        for number, passage in enumerate(self.passages):
            has_a = not self.claims and set(passage.a) & set(difference.a)  # claims may share it
            if has_a or set(passage.b) & set(difference.b):
                return number
        return 0

    def is_checked(self, number: int) -> bool:
        """Whether there is such a passage, and it is more than framing."""
        if not 0 <= number < len(self.passages):
            return False
        return not self.claims or self.claims[number].is_checked

    @property
    def worst_passage(self) -> int:
        """That of the first difference, which the headline tells, or of the first claim."""
        if self.differences:
            return self.passage_of(self.differences[0])
        return next(filter(self.is_checked, range(len(self.passages))), 0)

    def with_arc_edits(self, edit: GraphEdit) -> "Scene":
        """Each arc's label gets the sign of its fate."""

        def signed(text: Text, fates: Mapping[Dependency | None, str]) -> Text:
            arcs = (
                own._replace(label=ARC_SIGNS[fates[own]] + own.label) for own in text.dependencies
            )
            return replace(text, dependencies=tuple(arcs))

        of_a, of_b = {own.a: own.fate for own in edit.arcs}, {own.b: own.fate for own in edit.arcs}
        return replace(self, a=signed(self.a, of_a), b=signed(self.b, of_b))

    @classmethod
    def of(cls, comparison: Comparison, word_measure: str | None = None) -> "Scene":
        effects = {
            f"{side}{position}": effect
            for side, listed in (comparison.word_effects or {}).items()
            for position, effect in enumerate(listed)
        }
        changed: set[str] = set()
        is_read = comparison.verdict is not None  # then the words' effects hold the costs already
        for difference in comparison.differences:
            if difference.is_serious if is_read else difference.kind in ALTERATIONS:
                names = word_names(difference.a, difference.b)
                changed.update(names)
                for name in names if effects and not is_read else ():
                    effects[name] -= difference.cost / len(names)
        is_learned = (word_measure or comparison.model.word_measure) == LEARNED
        (a, b), found = comparison.texts, comparison.pair.findings
        claims = [] if found.claims is None else _all_sentences(b, found.claims)
        with_evidence = [Passage(sorted({*chain(*own.evidence)}), own.words, 0) for own in claims]
        unchecked = [k for claim in found.claims or () if not claim.is_checked for k in claim.words]
        whole = Passage(list(range(len(a.words))), list(range(len(b.words))), 0)
        return cls(
            a,
            b,
            comparison.alignment(word_measure).links,
            "probability" if is_learned else "similarity",
            effects,
            frozenset(changed),
            comparison.ranked,
            comparison.pair.phrases,
            with_evidence or comparison.pair.passages or [whole],
            claims,
            frozenset(word_names(found.framing[0], [*found.framing[1], *unchecked])),
        )


def _all_sentences(reply: Text, claims: Sequence[Claim]) -> list[Claim]:
    """A sentence that is in no claim was not checked. A trace's first one stands for all of it."""
    checked = [claim for claim in claims if claim.is_checked]
    taken = {reply.words[k].sentence for claim in checked for k in claim.words}
    others = []
    for block in reply.blocks:
        by_sentence = groupby(block.words, lambda position: reply.words[position].sentence)
        own = [Claim(list(words), 0, [], False) for k, words in by_sentence if k not in taken]
        others += own[:1] if block.kind == "trace" else own
    return sorted([*checked, *others], key=lambda claim: claim.words[0])


@dataclass(frozen=True)
class View:
    """The user's display options."""

    arcs: bool = True
    dashed: bool = True
    min_weight: float = 0.0
    compact: bool = False
    """Without the legend, and no wider than the words."""
    is_flat: bool = False
    """With little room for the links, where the arcs are what matters."""

    def shows(self, link: Link) -> bool:
        return link.weight >= self.min_weight and (self.dashed or link.kind == ONE_TO_ONE)


def word_names(a: Sequence[int], b: Sequence[int]) -> list[str]:
    return [f"a{position}" for position in a] + [f"b{position}" for position in b]
