"""The view model of a pair, shared by every view and export."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from unicodedata import category

from semsim.core.annotation import AnnotatedWords
from semsim.core.difference import ALTERATIONS, Claim, Difference, Findings
from semsim.core.lexicon import LEARNED
from semsim.core.link import ONE_TO_ONE, Link
from semsim.core.passage import Passage
from semsim.core.phrase import PhraseLink
from semsim.core.text import Dependency, Text, Word
from semsim.errors import InputError
from semsim.pipeline.alignment.graph_edit import GraphEdit
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render.direction import Writing
from semsim.render.drawing import ARC_SIGNS
from semsim.render.statuses import Statuses


@dataclass(frozen=True)
class Scene:
    """All that the views show of one pair.

    A word is named by its side and its position in the whole text, as in a12.
    """

    a: Text
    b: Text
    links: Sequence[Link]
    weight_name: str = "similarity"
    """What a link's weight is."""
    effects: Mapping[str, float] = field(default_factory=dict)
    """Each word's share of the overall meaning, and of the cost of a change that it is in."""
    changed: frozenset[str] = frozenset()
    """The words that are framed as part of a change."""
    differences: Sequence[Difference] = ()
    phrases: Sequence[PhraseLink] = ()
    passages: Sequence[Passage] = ()
    claims: Sequence[Claim] = ()
    """Where A is a source, one for each passage."""
    framing: frozenset[str] = frozenset()
    """The words that were passed over."""
    languages: tuple[str, str] = ("", "")
    """The codes of A's and of B's, where they are known."""
    statuses: Statuses | None = None
    """What each link is, where the links were given and no model made them."""
    why_no_arcs: str = ""
    """A sentence for the legend, where a text has no parse."""

    @property
    def whole(self) -> Passage:
        """All of both texts as one passage."""
        return _whole_passage(self.a, self.b)

    def text_of(self, side: str) -> Text:
        return self.a if side == "a" else self.b

    def writing_of(self, side: str) -> Writing:
        return Writing.of(self.text_of(side).string, self.languages["ab".index(side)])

    @property
    def has_phrases(self) -> bool:
        """Whether words may be drawn together. That takes parses, and would hide given links."""
        return self.statuses is None and self.a.has_parse and self.b.has_parse

    @property
    def description(self) -> str:
        return f"Word links between A: {self.a.string} and B: {self.b.string}"

    @property
    def workings(self) -> list[str]:
        return list(dict.fromkeys(working for claim in self.claims for working in claim.workings))

    def passage_of(self, difference: Difference) -> int:
        """Return the number of the first passage that has some of a difference's words."""
        for number, passage in enumerate(self.passages):
            if not set(passage.b).isdisjoint(difference.b):
                return number
            # Several claims may share their evidence, so there A's words do not tell.
            if not self.claims and not set(passage.a).isdisjoint(difference.a):
                return number
        return 0

    def is_checked(self, number: int) -> bool:
        """Return whether there is such a passage, and it is more than framing."""
        if not 0 <= number < len(self.passages):
            return False
        return not self.claims or self.claims[number].is_checked

    @property
    def worst_passage(self) -> int:
        """The passage of the first difference, which the headline tells, or of the first claim."""
        if self.differences:
            return self.passage_of(self.differences[0])
        return next(filter(self.is_checked, range(len(self.passages))), 0)

    def with_arc_edits(self, edit: GraphEdit) -> "Scene":
        """Return the scene with the sign of its fate before each arc's label."""
        fates_a = {arc.a: arc.fate for arc in edit.arcs}
        fates_b = {arc.b: arc.fate for arc in edit.arcs}
        return replace(self, a=_with_signs(self.a, fates_a), b=_with_signs(self.b, fates_b))

    @classmethod
    def of(cls, comparison: Comparison, word_measure: str | None = None) -> "Scene":
        """Return the scene of a comparison, with the links of a word measure or of its model."""
        a, b = comparison.texts
        language_a, language_b = comparison.pair.pipeline.languages
        findings = comparison.pair.findings
        is_learned = (word_measure or comparison.model.word_measure) == LEARNED
        claims = [] if findings.claims is None else _all_sentences(b, findings.claims)
        if claims:
            passages = [_with_evidence(claim) for claim in claims]
        else:
            passages = comparison.pair.passages or [_whole_passage(a, b)]
        changed = [
            name
            for difference in _framed_differences(comparison)
            for name in word_names(difference.a, difference.b)
        ]
        return cls(
            a,
            b,
            links=comparison.alignment(word_measure).links,
            weight_name="probability" if is_learned else "similarity",
            effects=_word_effects(comparison),
            changed=frozenset(changed),
            differences=comparison.ranked,
            phrases=comparison.pair.phrases,
            passages=passages,
            claims=claims,
            framing=_passed_over(findings),
            languages=(language_a.code, language_b.code),
            why_no_arcs=_without_a_parser((a, b), (language_a.title, language_b.title)),
        )

    @classmethod
    def given(
        cls,
        a: Text | Sequence[str],
        b: Text | Sequence[str],
        statuses: Statuses,
        languages: tuple[str, str] = ("", ""),
    ) -> "Scene":
        """Return the scene of links that were given. Each text is parsed, or only its words.

        Words that carry a parse are drawn with its plain tree.
        """
        text_a = a if isinstance(a, Text) else _text_of(a)
        text_b = b if isinstance(b, Text) else _text_of(b)
        for in_a, in_b in statuses:
            if not (0 <= in_a < len(text_a.words) and 0 <= in_b < len(text_b.words)):
                raise InputError(
                    f"The link {in_a}-{in_b} lies outside texts of {len(text_a.words)} and "
                    f"{len(text_b.words)} words. Count words from 0."
                )
        unparsed = [
            side
            for side, text in (("A", text_a), ("B", text_b))
            if text.words and not text.has_parse
        ]
        reason = f"There is no parse of {' or '.join(unparsed)} to draw dependency arcs from."
        return cls(
            text_a,
            text_b,
            links=[Link(in_a, in_b, weight=1) for in_a, in_b in statuses],
            passages=[_whole_passage(text_a, text_b)],
            languages=languages,
            statuses=statuses,
            why_no_arcs=reason if unparsed else "",
        )


def _text_of(forms: Sequence[str]) -> Text:
    """Return a text of the words, with a space between each two, and with any parse they have."""
    annotation = AnnotatedWords.from_words(forms).annotation
    words = []
    start = 0
    for position, form in enumerate(forms):
        word = Word(
            position,
            form,
            lemma=form.lower(),
            pos=annotation.pos[position],
            tag=annotation.tags[position],
            head=annotation.heads[position] if annotation.heads else position,
            relation=annotation.relations[position] if annotation.heads else "",
            entity="",
            sentence=0,
            start=start,
            is_stop=False,
            is_punctuation=all(category(character).startswith("P") for character in form),
        )
        words.append(word)
        start = word.end + 1
    arcs = tuple(
        Dependency(word.head, word.position, word.relation)
        for word in words
        if word.head != word.position and not word.is_punctuation
    )
    return Text(" ".join(forms), tuple(words), arcs, collapsed=frozenset())


def _without_a_parser(texts: tuple[Text, Text], titles: tuple[str, str]) -> str:
    """Return the sentence that names the languages whose texts have no parse, if there are any."""
    lacking = [title for text, title in zip(texts, titles, strict=True) if not text.has_parse]
    if not lacking:
        return ""
    names = " or ".join(dict.fromkeys(lacking))
    return f"There are no dependency arcs in {names}, for which semsim has no parser."


def _whole_passage(a: Text, b: Text) -> Passage:
    return Passage(list(range(len(a.words))), list(range(len(b.words))), similarity=0)


def _with_evidence(claim: Claim) -> Passage:
    evidence = {position for sentence in claim.evidence for position in sentence}
    return Passage(sorted(evidence), claim.words, similarity=0)


def _with_signs(text: Text, fates: Mapping[Dependency | None, str]) -> Text:
    arcs = [arc._replace(label=ARC_SIGNS[fates[arc]] + arc.label) for arc in text.dependencies]
    return replace(text, dependencies=tuple(arcs))


def _framed_differences(comparison: Comparison) -> list[Difference]:
    """Return the serious differences or, of a model that gives no verdict, the alterations."""
    differences = comparison.differences
    if comparison.verdict is None:
        return [difference for difference in differences if difference.kind in ALTERATIONS]
    return [difference for difference in differences if difference.is_serious]


def _word_effects(comparison: Comparison) -> dict[str, float]:
    """Return what each word adds to the score, less its share of a framed difference's cost."""
    effects = {}
    for side, effects_of_side in (comparison.word_effects or {}).items():
        for position, effect in enumerate(effects_of_side):
            effects[f"{side}{position}"] = effect
    if effects and comparison.verdict is None:  # with a verdict, they hold the costs already
        for difference in _framed_differences(comparison):
            names = word_names(difference.a, difference.b)
            for name in names:
                effects[name] -= difference.cost / len(names)
    return effects


def _passed_over(findings: Findings) -> frozenset[str]:
    """Return the names of the words of framing, and of claims that were not checked."""
    names = word_names(*findings.framing)
    for claim in findings.claims or ():
        if not claim.is_checked:
            names += word_names((), claim.words)
    return frozenset(names)


def _all_sentences(reply: Text, claims: Sequence[Claim]) -> list[Claim]:
    """Return the checked claims, and an unchecked one for each other sentence, in their order.

    The first sentence of a reasoning trace stands for all of it.
    """
    checked = [claim for claim in claims if claim.is_checked]
    taken = {reply.words[position].sentence for claim in checked for position in claim.words}
    unchecked = []
    for block in reply.blocks:
        by_sentence = groupby(block.words, lambda position: reply.words[position].sentence)
        for sentence, positions in by_sentence:
            if sentence in taken:
                continue
            unchecked.append(Claim(list(positions), score=0, evidence=[], is_checked=False))
            if block.kind == "trace":
                break
    return sorted([*checked, *unchecked], key=lambda claim: claim.words[0])


@dataclass(frozen=True)
class View:
    """The user's display options."""

    arcs: bool = True
    dashed: bool = True
    """Whether one-to-many links are shown."""
    min_weight: float = 0.0
    compact: bool = False
    """Without the legend, and no wider than the words."""
    is_flat: bool = False
    """With little room for the links, where the arcs are what matters."""

    def shows(self, link: Link) -> bool:
        return link.weight >= self.min_weight and (self.dashed or link.kind == ONE_TO_ONE)


def word_names(a: Sequence[int], b: Sequence[int]) -> list[str]:
    """Return the names, such as a12, of some positions in A and some in B."""
    return [f"a{position}" for position in a] + [f"b{position}" for position in b]
