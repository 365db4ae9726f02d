"""The reading view: both texts as prose, split into segments that know their alignment."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from semsim.core.difference import Difference
from semsim.core.text import Text
from semsim.render.html import macros
from semsim.render.scene import Scene, word_names
from semsim.render.typography import shorten, signed, told

_CALM_PASSAGES_SHOWN = 3
_RELATIONS = {
    "equivalent": "the same meaning",
    "opposite": "opposites",
    "a-more-specific": "A is more specific",
    "b-more-specific": "B is more specific",
    "similar": "similar",
    "related": "related",
}
_KIND_NAMES = {
    "entity": "who or what",
    "roles": "swapped roles",
    "antonym": "opposite",
    "replacement": "replaced",
    "omission": "only in A",
    "addition": "only in B",
}
_ONE_WAY_NAMES = {"omission": "not given", "addition": "not backed"}


def kind_name(kind: str, sentence: str = "") -> str:
    """The label of a kind. Directional models have their own, as the sentence shows."""
    is_one_way = " does not " in sentence.partition("“")[0]
    return (_ONE_WAY_NAMES if is_one_way else _KIND_NAMES).get(kind, kind)


class AlignedSpans(NamedTuple):
    """Words of A and of B that are aligned with each other. One side may be empty."""

    a: Sequence[int]
    b: Sequence[int]
    relation: str
    """As a sentence."""
    difference: Difference | None = None
    number: int = 0
    """That of a serious difference, from 1 in the order of their costs."""

    @property
    def words(self) -> str:
        return " ".join(word_names(self.a, self.b))

    @property
    def tag(self) -> str:
        """A difference's kind, and its cost if that shows."""
        assert self.difference
        own, cost = self.difference, signed(-self.difference.cost)
        return kind_name(own.kind, own.text) + ("" if cost == signed(0) else f" {cost}")


class TextSegment(NamedTuple):
    space: str
    """What was typed between the stretch before and this one."""
    text: str
    words: list[str]
    group: AlignedSpans | None
    is_last: bool
    """Whether its group ends with it, reading A and then B."""


class PassageRow(NamedTuple):
    """One passage."""

    a: list[TextSegment]
    b: list[TextSegment]

    @property
    def differs(self) -> bool:
        return any(stretch.group and stretch.group.number for stretch in self.a + self.b)


def differences(scene: Scene) -> list[AlignedSpans]:
    """The serious ones first."""
    ordered = sorted(scene.differences, key=lambda difference: not difference.is_serious)
    return [
        AlignedSpans(own.a, own.b, told(own), own, number if own.is_serious else 0)
        for number, own in enumerate(ordered, 1)
    ]


def _linked(scene: Scene) -> Iterator[AlignedSpans]:
    """The model's phrase links or, where it has none, its word links."""
    pairs = [(link.a, link.b, _RELATIONS[link.relation]) for link in scene.phrases]
    if not pairs:
        strongest_first = sorted(scene.links, key=lambda link: -link.weight)
        pairs = [
            ([link.a], [link.b], f"linked, {scene.weight_name} {link.weight:.2f}")
            for link in strongest_first
        ]
    for a, b, relation in pairs:
        yield AlignedSpans(a, b, f"{_quote(scene.a, a)} and {_quote(scene.b, b)}: {relation}")


def _quote(text: Text, positions: Sequence[int]) -> str:
    quoted = " … ".join(text.string[start:end] for start, end in text.spans(positions))
    return f"“{shorten(' '.join(quoted.split()), 80)}”"


def rows(scene: Scene) -> list[PassageRow]:
    groups: dict[str, AlignedSpans] = {}
    for group in [*differences(scene), *_linked(scene)]:
        for name in word_names(group.a, group.b):
            groups.setdefault(name, group)
    last_words = {id(group): name for name, group in groups.items()}

    def stretches(side: str, text: Text, positions: Sequence[int]) -> Iterator[TextSegment]:
        def key(place: int) -> tuple[AlignedSpans | None, int]:
            return groups.get(f"{side}{positions[place]}"), positions[place] - place

        end = None
        for (group, _), places in groupby(range(len(positions)), key):
            run = [text.words[positions[place]] for place in places]
            space = "" if end is None else text.string[end : run[0].start]
            if end is not None and run[0].position - 1 not in positions:
                space = " … "
            names = [f"{side}{word.position}" for word in run]
            quoted = text.quote(run[0].position, run[-1].position)
            yield TextSegment(space, quoted, names, group, last_words.get(id(group)) == names[-1])
            end = run[-1].end

    return [
        PassageRow(
            list(stretches("a", scene.a, passage.a)), list(stretches("b", scene.b, passage.b))
        )
        for passage in scene.passages
    ]


def runs(passages: Sequence[PassageRow]) -> Iterator[tuple[list[PassageRow], bool]]:
    """Group passages, and say which groups to fold: long ones without a serious difference."""
    for differs, own in groupby(passages, lambda row: row.differs):
        run = list(own)
        yield run, not differs and len(run) > _CALM_PASSAGES_SHOWN


def _in_its_source(
    text: Text, evidence: Sequence[TextSegment]
) -> list[tuple[str, list[TextSegment]]]:
    """The whole source, as text that is no evidence, each time with the evidence that follows."""
    pieces: list[tuple[str, list[TextSegment]]] = []
    end = 0
    for stretch in evidence:
        start = text.words[int(stretch.words[0].removeprefix("a"))].start
        if not pieces or text.string[end:start].strip():
            pieces.append((text.string[end:start], []))
            stretch = stretch._replace(space="")
        pieces[-1][1].append(stretch)
        end = start + len(stretch.text)
    return [*pieces, (text.string[end:], [])]


def reading_view(scene: Scene, chosen: int | None = None) -> Markup:
    """With `chosen`, the number of the passage that is drawn, the others can be chosen.

    The page then scrolls to that one. A document cannot, and folds the calm passages instead.
    """
    listed = [
        (own, scene.passage_of(own.difference)) for own in differences(scene) if own.difference
    ]
    passages = rows(scene)
    if scene.claims and chosen is not None:
        source = _in_its_source(scene.a, passages[chosen].a)
        return macros("reading").claims(source, passages, scene.claims, listed, chosen)
    shown = list(runs(passages)) if chosen is None else [(passages, False)]
    return macros("reading").view(shown, listed, chosen if len(passages) > 1 else None)
