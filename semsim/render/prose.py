"""The reading view: both texts as prose, split into segments that know their alignment."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from semsim.core.difference import Difference
from semsim.core.text import Text
from semsim.pipeline.differences.wording import DATE_OPENING
from semsim.pipeline.parsing.typesetting import typeset
from semsim.render.html import macros
from semsim.render.paragraphs import (
    AlignedSpans,
    TypesetParagraph,
    TypesetTable,
    Typesetter,
    with_tables,
)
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
    "entity": "who, what or when",
    "roles": "swapped roles",
    "antonym": "opposite",
    "replacement": "replaced",
    "omission": "only in A",
    "addition": "only in B",
}
_ONE_WAY_NAMES = {"omission": "not given", "addition": "not backed"}


def kind_name(kind: str, sentence: str = "") -> str:
    """The label of a kind. Directional models have their own, as the sentence shows."""
    if sentence.startswith(DATE_OPENING):
        return "date"
    is_one_way = " does not " in sentence.partition("“")[0]
    return (_ONE_WAY_NAMES if is_one_way else _KIND_NAMES).get(kind, kind)


class PassageRow(NamedTuple):
    """One passage."""

    a: list[TypesetParagraph]
    b: list[TypesetParagraph]
    is_checked: bool = True

    @property
    def differs(self) -> bool:
        return any(paragraph.differs for paragraph in self.a + self.b)

    @property
    def has_moved(self) -> bool:
        """Whether its sides stand under other headings, which may be all that tells them apart."""
        return self.differs and len({side[0].context for side in (self.a, self.b) if side}) > 1


def differences(scene: Scene) -> list[AlignedSpans]:
    return [
        AlignedSpans(own.a, own.b, told(own), own, number if own.is_serious else 0, _tag(own))
        for number, own in enumerate(scene.differences, 1)
    ]


def _tag(difference: Difference) -> str:
    cost = signed(-difference.cost)
    return kind_name(difference.kind, difference.text) + ("" if cost == signed(0) else f" {cost}")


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
    by_run = groupby(enumerate(sorted(positions)), lambda entry: entry[1] - entry[0])
    stretches = ([position for _, position in run] for _, run in by_run)
    quoted = " … ".join(typeset(text).plain_quote(run[0], run[-1]) for run in stretches)
    return f"“{shorten(quoted, 80)}”"


def _typesetters(scene: Scene) -> tuple[Typesetter, Typesetter]:
    groups: dict[str, AlignedSpans] = {}
    for group in [*differences(scene), *_linked(scene)]:
        for name in word_names(group.a, group.b):
            if group.difference or name not in scene.framing:
                groups.setdefault(name, group)
    last_words = set({id(group): name for name, group in groups.items()}.values())
    roles = dict.fromkeys(scene.framing, "framing")
    a, b = (
        Typesetter(side, text, groups, last_words, roles)
        for side, text in (("a", scene.a), ("b", scene.b))
    )
    return a, b


def _with_the_rest(text: Text, passages: Sequence[Sequence[int]]) -> list[list[int]]:
    """A word that no passage has is shown with the rest of its sentence, or after the last word."""
    shown = [set(own) for own in passages]
    owners = {position: own for own in reversed(shown) for position in own}
    of_sentence = {text.words[k].sentence: owners[k] for k in sorted(owners, reverse=True)}
    last, sentence = owners[min(owners)] if owners else shown[0], None
    for word in text.words:
        if word.sentence != sentence:
            last, sentence = of_sentence.get(word.sentence, last), word.sentence
        last = owners.get(word.position, last)
        last.add(word.position)
    return list(map(sorted, shown))


def rows(scene: Scene) -> list[PassageRow]:
    """With every word of both texts, but of a source only the evidence."""
    of_a, of_b = _typesetters(scene)
    in_a = [sorted(passage.a) for passage in scene.passages]
    in_a = in_a if scene.claims else _with_the_rest(scene.a, in_a)
    in_b = _with_the_rest(scene.b, [passage.b for passage in scene.passages])
    return [
        PassageRow(of_a.paragraphs(a), of_b.paragraphs(b), scene.is_checked(number))
        for number, (a, b) in enumerate(zip(in_a, in_b, strict=True))
    ]


def runs(passages: Sequence[PassageRow]) -> Iterator[tuple[list[PassageRow], bool]]:
    """Group passages, and say which groups to fold: long ones without a serious difference."""
    for differs, own in groupby(passages, lambda row: row.differs):
        run = list(own)
        yield run, not differs and len(run) > _CALM_PASSAGES_SHOWN


def _source(scene: Scene, evidence: Sequence[int]) -> list[TypesetParagraph | TypesetTable]:
    """All of A. Only the evidence is aligned."""
    whole, names = _typesetters(scene)[0], word_names(evidence, ())
    groups = {k: whole.groups[k] for k in names if k in whole.groups}
    own = whole._replace(groups=groups, roles={**whole.roles, **dict.fromkeys(names, "evidence")})
    return list(with_tables(scene.a, own.paragraphs(scene.whole.a)))


def reading_view(scene: Scene, chosen: int | None = None) -> Markup:
    """With `chosen`, the number of the passage that is drawn, the others can be chosen.

    The page then scrolls to that one. A document cannot, and folds the calm passages instead.
    """
    listed = [
        (own, scene.passage_of(own.difference)) for own in differences(scene) if own.difference
    ]
    passages, html = rows(scene), macros("reading")
    if scene.claims and chosen is not None:
        source = _source(scene, scene.passages[chosen].a)
        return html.claims(scene, source, passages, listed, chosen)
    shown = list(runs(passages)) if chosen is None else [(passages, False)]
    return html.view(scene, shown, listed, chosen if len(passages) > 1 else None)
