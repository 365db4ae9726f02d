"""Turns each data set into examples, with labels on words wherever they can be derived."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from corpora import change_sets, datasets, natural_sets
from semsim.core.text import Text
from semsim.pipeline.scoring.models.model import fingerprint
from training.reader.edits import WordEdit, edits_of, small_edits
from training.reader.example import (
    CHANGED,
    ENGLISH,
    UNKNOWN,
    Example,
    LabelledSide,
    Languages,
    differing,
    logic_of,
    network_kind,
    score_after,
    sides_of,
)
from training.reader.paraphrase import Paraphrase
from training.reader.rewrites import hedged, with_a_near_name, without_a_phrase
from training.reader.templates import FILLERS

_DEMETR_KINDS = {
    "critical_negation": ("negation", "contradiction"),
    "critical_antonym": ("antonym", "contradiction"),
    "critical_numbers_replaced": ("number", "contradiction"),
    "critical_ne_replaced": ("entity", "contradiction"),
    "critical_gender": ("entity", ""),
    "critical_addition": ("unshared", ""),
    "major_tense": ("tense", ""),
}
"""DEMETR's errors that every sentence gives, with their kind of change and their logic."""
_DEMETR_SAMPLED = {
    "critical_adj_adv_removed": ("unshared", "follows"),
    "critical_noun_removed": ("unshared", ""),
    "critical_ne_removed": ("unshared", ""),
    "major_pp_removed": ("unshared", "follows"),
    "major_question": ("modality", ""),
    "critical_codemix": ("replacement", ""),
}
"""Those of which each sentence gives a sample."""
_DEMETR_HARMLESS = (
    "minor_misspelled",
    "minor_repeat2",
    "minor_word_swap",
    "minor_punc_addition",
    "minor_pos_shift",
    "minor_case",
)
"""DEMETR's edits that leave the meaning as it is."""
_ISTS_RELATIONS = {
    "EQUI": ("equivalent", "equivalent"),
    "OPPO": ("opposite", "opposite"),
    "SPE1": ("narrower", "broader"),
    "SPE2": ("broader", "narrower"),
    "SIMI": ("similar", "similar"),
    "REL": ("related", "related"),
}
"""What each of iSTS's relations makes the phrase of A, and the phrase of B."""
_KIND_OF_RELATION = {"unaligned": "unshared", "opposite": "antonym"}

# What a gold score on STS-B's scale says of a pair:
_SAME_FROM = 4.7
_PARAPHRASE_FROM = 4.5
_DIFFERS_UP_TO = 3
_UNRELATED_UP_TO = 1.4

# The ranges of scores for pairs that people did not rate:
_GARBLED = (0.5, 3.0)
_CONTRADICTED = (0.0, 3.6)
_NOT_ENTAILED = (0.0, 4.0)
_FULLY_LINKED = (4.2, 5.0)

_MOST_SWAPPED_WORDS = 4
"""If more content words of a PAWS text have moved, it is unclear which of them matter."""
_RAREST_MODIFIED_TAG = 10
"""Words are added only before those whose tag was seen with a modifier this often."""


def scored(a: str, b: str, gold: float, languages: Languages = ENGLISH) -> Example:
    """Return a pair that people rated, with the labels that a high or a low score implies."""
    if gold >= _SAME_FROM:
        example = Example.same(a, b, trust=0.5, languages=languages)
    else:
        example = Example(*sides_of(a, b, UNKNOWN, languages), trust=0.5)
    example.score = (gold, gold)
    if gold <= _DIFFERS_UP_TO:
        example.differs = True
    if gold <= _UNRELATED_UP_TO:
        for side, other in ((example.a, example.b), (example.b, example.a)):
            stems, known = side.stems, set(other.stems)
            side.mark(position for position in side.content if stems[position] not in known)
        example.trust = 0.1
    return example


def stsb(rng: random.Random) -> Iterator[Example]:
    data = datasets.stsb("train")
    for (a, b), gold in zip(data.pairs, data.gold.tolist(), strict=True):
        yield scored(a, b, gold)


def reordered(a: str, b: str, is_same: bool, languages: Languages = ENGLISH) -> Example:
    """Return a pair from PAWS. Where it differs, the content words that moved are the change."""
    if is_same:
        return Example.same(a, b, languages=languages)
    side_a, side_b = sides_of(a, b, 0, languages)
    moved_in_a, moved_in_b = differing(side_a, side_b)
    _label_moved_words(side_a, moved_in_a, side_b)
    _label_moved_words(side_b, moved_in_b, side_a)
    return Example(side_a, side_b, True, CHANGED, logic_of("contradiction"))


def _label_moved_words(side: LabelledSide, moved: list[int], other: LabelledSide) -> None:
    swapped = [
        position
        for position in moved
        if side.is_content[position] and side.forms[position] in other.forms
    ]
    side.kinds = dict.fromkeys(swapped, "roles")
    side.doubt(moved)
    if len(swapped) <= _MOST_SWAPPED_WORDS:
        side.mark(swapped)
    else:
        side.doubt(side.content)


def paws(rng: random.Random) -> Iterator[Example]:
    return (reordered(a, b, is_same) for a, b, is_same in change_sets.paws("train"))


def demetr_edits(
    paraphrase: Paraphrase, edits: Mapping[str, str], rng: random.Random, sampled: int
) -> Iterator[Example]:
    """Yield a translation as it is, with harmless edits, and with errors.

    `sampled` is how many kinds of error are drawn, beside those that every sentence gives.
    """
    for _ in range(2 + sampled // 2):
        yield paraphrase.unedited()
    for name in rng.sample(_DEMETR_HARMLESS, 2):
        if name in edits:
            yield Example.same(paraphrase.a, edits[name], languages=paraphrase.languages)
    errors = _DEMETR_KINDS | dict(rng.sample(list(_DEMETR_SAMPLED.items()), sampled))
    for name, (kind, logic) in errors.items():
        if name in edits:
            yield paraphrase.edited(edits[name], kind, logic)
    if "critical_shuffled" in edits and rng.random() < 0.3:
        original = LabelledSide.of(paraphrase.a, UNKNOWN, paraphrase.languages[0])
        yield Example(original, LabelledSide.of(edits["critical_shuffled"], 1), True, _GARBLED)


def demetr(rng: random.Random) -> Iterator[Example]:
    for reference, translation, edits in change_sets.demetr("train"):
        yield from demetr_edits(Paraphrase(reference, translation), edits, rng, sampled=1)


def _passed_translations(rng: random.Random, count: int) -> list[tuple[str, str]]:
    """Return a sample of references, each with a short translation that the raters found right."""
    cases = natural_sets.against_references("train")
    short = [case for case in cases if case.is_right and len(case.text) < 190]
    return [(case.references[0], case.text) for case in rng.sample(short, count)]


def counterfactuals(rng: random.Random) -> Iterator[Example]:
    """Yield premises with their hypotheses.

    A hypothesis that does not follow is marked where it differs from one that does.
    """
    rows = change_sets.counterfactuals("train")
    entailed = {premise: hypothesis for premise, hypothesis, label in rows if label == "entailment"}
    for premise, hypothesis, label in rows:
        a, b = LabelledSide.of(premise), LabelledSide.of(hypothesis, 0)
        example = Example(a, b, inferences=(label, ""), trust=0.5)
        if label != "entailment":
            example.differs = True
            example.score = _CONTRADICTED if label == "contradiction" else _NOT_ENTAILED
            b.doubt_words_not_in(a)
            if premise in entailed:
                _, added = differing(LabelledSide.of(entailed[premise]), b)
                b.mark(b.new_content(added, a))
        yield example


def _is_fully_linked(a: LabelledSide, b: LabelledSide, links: set[tuple[int, int]]) -> bool:
    """Return whether every content word of both sides has a link."""
    linked_in_a = {in_a for in_a, _ in links}
    linked_in_b = {in_b for _, in_b in links}
    return linked_in_a.issuperset(a.content) and linked_in_b.issuperset(b.content)


def word_links(rng: random.Random) -> Iterator[Example]:
    """Yield MultiMWA's linked pairs. A fully linked pair of MTRef counts as meaning the same."""
    wiki = [
        (a, b, links)
        for a, b, links in datasets.alignments("wiki-train")
        if len(set(a) ^ set(b)) > 8  # most are nearly identical, and teach little
    ]
    for a, b, links in datasets.alignments("mtref-train") + wiki[:600]:
        example = Example(LabelledSide.of(a), LabelledSide.of(b), word_links=links, trust=0.3)
        if _is_fully_linked(example.a, example.b, links) and (a, b, links) not in wiki:
            example.a.label_all(0)
            example.b.label_all(0)
            example.differs = False
            example.score = _FULLY_LINKED
        yield example


def phrase_links(rng: random.Random) -> Iterator[Example]:
    """Yield iSTS's pairs, without those that are in STS-B's dev or test part."""
    held_out = {fingerprint(a, b) for part in ("dev", "test") for a, b in datasets.stsb(part).pairs}
    for source in change_sets.ISTS_SOURCES:
        for a, b, links in change_sets.ists("train", source):
            if fingerprint(" ".join(a), " ".join(b)) not in held_out:
                yield _chunked(LabelledSide.of(a), LabelledSide.of(b), links)


def _chunked(a: LabelledSide, b: LabelledSide, links: list[change_sets.ChunkLink]) -> Example:
    for link in links:
        relation_a, relation_b = _ISTS_RELATIONS.get(link.relation, ("unaligned", "unaligned"))
        _label_phrase(a, link.a, relation_a, link.score, other=b)
        _label_phrase(b, link.b, relation_b, link.score, other=a)
    cells = {(in_a, in_b) for link in links for in_a in link.a for in_b in link.b}
    return Example(a, b, phrase_links=cells, trust=0.15)


def _label_phrase(
    side: LabelledSide, phrase: list[int], relation: str, score: float, other: LabelledSide
) -> None:
    for position in phrase:
        opens_the_phrase = position - 1 not in phrase
        side.phrases[position] = (opens_the_phrase, relation, score)
        if relation == "equivalent":
            side.changed[position] = 0
    if relation not in ("equivalent", "broader"):
        side.mark(side.new_content(phrase, other), _KIND_OF_RELATION.get(relation, ""))


def _paraphrases(rng: random.Random) -> Iterator[tuple[str, str, float]]:
    """Yield pairs that mean the same from five data sets, each with how far that can be trusted."""
    data = datasets.stsb("train")
    for a, b in data.where(data.gold >= _PARAPHRASE_FROM).pairs:
        yield a, b, 0.8
    for row in change_sets.demetr("train"):
        yield row.reference, row.translation, 1.0
    for reference, translation in _passed_translations(rng, 400):
        yield reference, translation, 0.8
    fully_linked = [
        pair for pair in word_links(rng) if pair.differs is False and len(pair.a.tokens) < 30
    ]
    for pair in fully_linked[:600]:
        yield " ".join(pair.a.forms), " ".join(pair.b.forms), 0.5
    captions = sorted({premise for premise, _, _ in change_sets.counterfactuals("train")})
    for caption in rng.sample(captions, 300):
        yield caption, caption, 1.0


def _marked_forms(side: LabelledSide) -> list[str]:
    return [form for form, label in zip(side.forms, side.changed, strict=True) if label == 1]


def _same_edit_in(other: Text, edit: WordEdit, text: Text) -> WordEdit | None:
    """Return a text's edit for another text, if that has each edited word exactly once."""
    words = {}
    for position, new in edit.words.items():
        twins = [word for word in other.words if word.form == text.words[position].form]
        if len(twins) != 1:
            return None
        words[twins[0].position] = new
    return edit._replace(words=words)


def generated(rng: random.Random) -> Iterator[Example]:
    """Yield paraphrases with an edit in one text, and with it in both, where it changes nothing."""
    for a, b, trust in _paraphrases(rng):
        first, second = rng.sample([a, b], 2)
        paraphrase = Paraphrase(first, second, trust)
        pair = paraphrase.pair
        for edit in edits_of(pair.b, rng, 2):
            new = edit.applied_to(pair.b)
            example = paraphrase.edited(new, edit.kind, edit.logic)
            gives_the_words_of_a = _marked_forms(example.a) == _marked_forms(example.b)
            if edit.kind == "roles" or not gives_the_words_of_a:
                yield example
            edit_of_a = _same_edit_in(pair.a, edit, pair.b)
            if a != b and edit_of_a and rng.random() < 0.6:
                yield Example.same(edit_of_a.applied_to(pair.a), new, trust)


def _modifiers(texts: Iterable[Text]) -> dict[str, list[str]]:
    """Return the adjectives and adverbs that stand right before their head, by the head's tag."""
    by_tag = defaultdict(list)
    for text in texts:
        for word in text.content:
            precedes_its_head = word.head == word.position + 1
            if word.relation in ("amod", "advmod") and word.form.islower() and precedes_its_head:
                by_tag[text.words[word.head].tag].append(word.form)
    return {tag: forms for tag, forms in by_tag.items() if len(forms) >= _RAREST_MODIFIED_TAG}


def details(rng: random.Random) -> Iterator[Example]:
    """Yield long translations against a reference with one of the edits that are hardest to see."""
    pairs = [(row.reference, row.translation) for row in change_sets.demetr("train")]
    pairs += _passed_translations(rng, 250)
    paraphrases = [Paraphrase(translation, reference) for reference, translation in pairs]
    modifiers = _modifiers(paraphrase.pair.b for paraphrase in paraphrases)
    for paraphrase in paraphrases:
        text = paraphrase.pair.b
        for edit in small_edits(text, rng, modifiers):
            yield paraphrase.edited(edit.applied_to(text), edit.kind, edit.logic)


def written(rng: random.Random) -> Iterator[Example]:
    return _rewordings(rng, ("news", "scenes", "everyday", "technical"))


def written_hard(rng: random.Random) -> Iterator[Example]:
    return _rewordings(rng, ("idioms", "free", "photos", "subtle"))


def contracts(rng: random.Random) -> Iterator[Example]:
    """Yield the clauses twice, and the second time with every change also standing alone.

    Two versions of a contract mostly differ in only one place.
    """
    yield from _rewordings(rng, ("contracts",))
    yield from _rewordings(rng, ("contracts",), alone=1)


def _with_marked_slots(template: str, is_new: bool, kind: str) -> LabelledSide:
    text, spans = change_sets.fill(template, is_new)
    side = LabelledSide.of(text, 0)
    in_slots = side.within_any(spans)
    side.mark([position for position in in_slots if side.forms[position] not in FILLERS], kind)
    return side


def _rewordings(
    rng: random.Random, files: tuple[str, ...], alone: float = 0.5
) -> Iterator[Example]:
    """Yield pairs that mean the same and pairs that differ, from files of corpora/rewordings.

    `alone` is the share of the rows that also give their change without any rewording.
    """
    for row in change_sets.written("train"):
        if row.source not in files:
            continue
        for is_new in (False, True):
            text, _ = change_sets.fill(row.text, is_new)
            rewording, _ = change_sets.fill(row.rewording, is_new)
            yield Example.same(text, rewording)
        pairings = [(row.text, row.rewording), (row.rewording, row.text)]
        either = rng.choice([row.text, row.rewording])
        if rng.random() < alone:
            pairings.append((either, either))
        kind = network_kind(row.kind)
        for old, new in pairings:
            a = _with_marked_slots(old, is_new=False, kind=kind)
            b = _with_marked_slots(new, is_new=True, kind=kind)
            yield Example(a, b, True, score_after(kind), logic_of(row.logic))


def small_changes(rng: random.Random) -> Iterator[Example]:
    """Yield pairs that differ in a phrase, a hedge or one letter of a name, and in little else."""
    for row in rng.sample(change_sets.written("train"), 900):
        text, _ = change_sets.fill(row.text, is_new=False)
        rewording, _ = change_sets.fill(row.rewording, is_new=False)
        paraphrase = Paraphrase(rng.choice([text, text, rewording]), text)
        for rewrite, kind, logic in (
            (without_a_phrase, "unshared", "follows"),
            (hedged, "modality", ""),
            (with_a_near_name, "entity", ""),
        ):
            if new := rewrite(paraphrase.pair.b, rng):
                yield paraphrase.edited(new, kind, logic)
