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
    consecutive_runs,
    with_tables,
)
from semsim.render.scene import Scene, word_names
from semsim.render.typography import shorten, signed, told

_CALM_PASSAGES_SHOWN = 3
"""A longer run of passages without a serious difference is folded."""
_LONGEST_QUOTATION = 80
"""In characters."""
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
    """Return the label of a kind of difference.

    A model that reads one way has other labels, and is known by the sentence that it wrote.
    """
    if sentence.startswith(DATE_OPENING):
        return "date"
    before_quotation = sentence.partition("“")[0]
    names = _ONE_WAY_NAMES if " does not " in before_quotation else _KIND_NAMES
    return names.get(kind, kind)


class PassageRow(NamedTuple):
    """The paragraphs of both sides of one passage."""

    a: list[TypesetParagraph]
    b: list[TypesetParagraph]
    is_checked: bool = True

    @property
    def differs(self) -> bool:
        return any(paragraph.differs for paragraph in self.a + self.b)

    @property
    def has_moved(self) -> bool:
        """Whether its sides stand under other headings, which may be all that tells them apart."""
        if not self.a or not self.b:
            return False
        return self.differs and self.a[0].context != self.b[0].context


def reading_view(scene: Scene, chosen: int | None = None) -> Markup:
    """Return both texts as HTML, with their differences marked and listed.

    On the page, `chosen` is the number of the passage that is drawn. The view scrolls to it, and
    the others can be chosen. A document cannot scroll, and folds the calm passages instead.
    """
    notes = [
        (group, scene.passage_of(group.difference))
        for group in differences(scene)
        if group.difference
    ]
    passages = rows(scene)
    html = macros("reading")
    if chosen is None:
        return html.view(scene, list(runs(passages)), notes, None)
    if scene.claims:
        source = _source(scene, scene.passages[chosen].a)
        return html.claims(scene, source, passages, notes, chosen)
    unfolded = [(passages, False)]
    return html.view(scene, unfolded, notes, chosen if len(passages) > 1 else None)


def differences(scene: Scene) -> list[AlignedSpans]:
    """Return the words of each difference. The serious ones are numbered."""
    return [
        AlignedSpans(
            difference.a,
            difference.b,
            relation=told(difference),
            difference=difference,
            number=number if difference.is_serious else 0,
            tag=_tag(difference),
        )
        for number, difference in enumerate(scene.differences, 1)
    ]


def rows(scene: Scene) -> list[PassageRow]:
    """Return a row for each passage. They have every word, but of a source only the evidence."""
    typesetter_a, typesetter_b = _typesetters(scene)
    words_a = [sorted(passage.a) for passage in scene.passages]
    if not scene.claims:
        words_a = _with_the_rest(scene.a, words_a)
    words_b = _with_the_rest(scene.b, [passage.b for passage in scene.passages])
    return [
        PassageRow(typesetter_a.paragraphs(a), typesetter_b.paragraphs(b), scene.is_checked(number))
        for number, (a, b) in enumerate(zip(words_a, words_b, strict=True))
    ]


def runs(passages: Sequence[PassageRow]) -> Iterator[tuple[list[PassageRow], bool]]:
    """Yield the passages in runs that differ or do not, each with whether to fold it."""
    for differs, alike in groupby(passages, lambda row: row.differs):
        run = list(alike)
        yield run, not differs and len(run) > _CALM_PASSAGES_SHOWN


def _tag(difference: Difference) -> str:
    """Return a difference's label, with its cost unless that rounds to zero."""
    label = kind_name(difference.kind, difference.text)
    cost = signed(-difference.cost)
    return label if cost == signed(0) else f"{label} {cost}"


def _linked(scene: Scene) -> Iterator[AlignedSpans]:
    """Yield the model's phrase links or, where it has none, its word links, the strongest first."""

    def group(a: list[int], b: list[int], relation: str) -> AlignedSpans:
        return AlignedSpans(a, b, f"{_quote(scene.a, a)} and {_quote(scene.b, b)}: {relation}")

    if scene.phrases:
        for phrase in scene.phrases:
            yield group(phrase.a, phrase.b, _RELATIONS[phrase.relation])
    else:
        for link in sorted(scene.links, key=lambda link: -link.weight):
            yield group([link.a], [link.b], f"linked, {scene.weight_name} {link.weight:.2f}")


def _quote(text: Text, positions: Sequence[int]) -> str:
    stretches = consecutive_runs(sorted(positions))
    quoted = " … ".join(typeset(text).plain_quote(run[0], run[-1]) for run in stretches)
    return f"“{shorten(quoted, _LONGEST_QUOTATION)}”"


def _typesetters(scene: Scene) -> tuple[Typesetter, Typesetter]:
    """Return the typesetters of A and B. A word is in its first difference, or else link."""
    groups: dict[str, AlignedSpans] = {}
    for group in [*differences(scene), *_linked(scene)]:
        for name in word_names(group.a, group.b):
            if group.difference or name not in scene.framing:
                groups.setdefault(name, group)
    # A group holds lists, and so cannot be a key itself. Later words overwrite earlier ones.
    last_word_of = {id(group): name for name, group in groups.items()}
    last_words = set(last_word_of.values())
    roles = dict.fromkeys(scene.framing, "framing")
    return (
        Typesetter("a", scene.a, groups, last_words, roles, scene.languages[0]),
        Typesetter("b", scene.b, groups, last_words, roles, scene.languages[1]),
    )


def _with_the_rest(text: Text, passages: Sequence[Sequence[int]]) -> list[list[int]]:
    """Return the words of each passage, with the words that are in none added to them.

    Such a word joins the rest of its sentence or, failing that, the word before it.
    """
    passage_of_word: dict[int, int] = {}
    for number, positions in enumerate(passages):
        for position in positions:
            passage_of_word.setdefault(position, number)
    passage_of_sentence: dict[int, int] = {}
    for position in sorted(passage_of_word):
        passage_of_sentence.setdefault(text.words[position].sentence, passage_of_word[position])

    filled = [set(positions) for positions in passages]
    current = passage_of_word[min(passage_of_word)] if passage_of_word else 0
    for sentence, words in groupby(text.words, lambda word: word.sentence):
        current = passage_of_sentence.get(sentence, current)
        for word in words:
            current = passage_of_word.get(word.position, current)
            filled[current].add(word.position)
    return [sorted(positions) for positions in filled]


def _source(scene: Scene, evidence: Sequence[int]) -> list[TypesetParagraph | TypesetTable]:
    """Return all of A, in which only the evidence is marked and aligned."""
    typesetter, _ = _typesetters(scene)
    names = word_names(evidence, ())
    groups = {name: typesetter.groups[name] for name in names if name in typesetter.groups}
    roles = {**typesetter.roles, **dict.fromkeys(names, "evidence")}
    paragraphs = typesetter._replace(groups=groups, roles=roles).paragraphs(scene.whole.a)
    return list(with_tables(scene.a, paragraphs))
