"""Turns each data set into examples, with labels on words wherever they can be derived."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

from corpora import change_sets, datasets, natural_sets
from semsim.pipeline.scoring.models.model import fingerprint
from training.reader.edits import edits_of, hedged, small_edits, with_a_near_name, without_a_phrase
from training.reader.example import (
    CHANGED,
    UNKNOWN,
    Example,
    Side,
    differing,
    logic_of,
    score_after,
)
from training.reader.paraphrase import Paraphrase

_DEMETR_KINDS = {
    "critical_negation": ("negation", "contradiction"),
    "critical_antonym": ("antonym", "contradiction"),
    "critical_numbers_replaced": ("number", "contradiction"),
    "critical_ne_replaced": ("entity", "contradiction"),
    "critical_gender": ("entity", ""),
    "critical_addition": ("unshared", ""),
    "major_tense": ("tense", ""),
}
_DEMETR_SAMPLED = {
    "critical_adj_adv_removed": ("unshared", "follows"),
    "critical_noun_removed": ("unshared", ""),
    "critical_ne_removed": ("unshared", ""),
    "major_pp_removed": ("unshared", "follows"),
    "major_question": ("modality", ""),
    "critical_codemix": ("replacement", ""),
}
_DEMETR_HARMLESS = (
    "minor_misspelled",
    "minor_repeat2",
    "minor_word_swap",
    "minor_punc_addition",
    "minor_pos_shift",
    "minor_case",
)
_ISTS_RELATIONS = {
    "EQUI": ("equivalent", "equivalent"),
    "OPPO": ("opposite", "opposite"),
    "SPE1": ("narrower", "broader"),
    "SPE2": ("broader", "narrower"),
    "SIMI": ("similar", "similar"),
    "REL": ("related", "related"),
}


def scored(a: str, b: str, gold: float, languages: tuple[str, str] = ("en", "en")) -> Example:
    example = Example(Side.of(a, UNKNOWN, languages[0]), Side.of(b, UNKNOWN, languages[1]))
    if gold >= 4.7:
        example = Example.same(a, b, 0.5, languages)
    example.score, example.trust = (gold, gold), 0.5
    if gold <= 3:
        example.differs = True
    if gold <= 1.4:
        for side, other in ((example.a, example.b), (example.b, example.a)):
            stems = {form[:4] for form in other.forms}
            content = [k for k, is_content in enumerate(side.is_content) if is_content]
            side.mark([k for k in content if side.forms[k][:4] not in stems])
        example.trust = 0.1
    return example


def stsb(rng: random.Random) -> Iterator[Example]:
    data = datasets.stsb("train")
    return (scored(a, b, gold) for (a, b), gold in zip(data.pairs, data.gold.tolist(), strict=True))


def reordered(a: str, b: str, is_same: bool, languages: tuple[str, str] = ("en", "en")) -> Example:
    if is_same:
        return Example.same(a, b, 1, languages)
    sides = Side.of(a, UNKNOWN, languages[0]), Side.of(b, UNKNOWN, languages[1])
    for side, other, moved in zip(sides, sides[::-1], differing(*sides), strict=True):
        side.changed = [
            UNKNOWN if k in moved or side.is_content[k] else 0 for k in range(len(side.tokens))
        ]
        swapped = [k for k in moved if side.is_content[k] and side.forms[k] in other.forms]
        side.kinds = dict.fromkeys(swapped, "roles")
        if len(swapped) <= 4:
            side.changed = [UNKNOWN if k in moved else 0 for k in range(len(side.tokens))]
            side.mark(swapped)
    return Example(*sides, True, CHANGED, ("contradiction",) * 2)


def paws(rng: random.Random) -> Iterator[Example]:
    return (reordered(*row) for row in change_sets.paws("train"))


def demetr_edits(
    paraphrase: Paraphrase, edits: Mapping[str, str], rng: random.Random, sampled: int
) -> Iterator[Example]:
    yield from (paraphrase.unedited() for _ in range(2 + sampled // 2))
    for name in rng.sample(_DEMETR_HARMLESS, 2):
        if name in edits:
            yield Example.same(paraphrase.a, edits[name], 1, paraphrase.languages)
    for name, labels in [
        *_DEMETR_KINDS.items(),
        *rng.sample(list(_DEMETR_SAMPLED.items()), sampled),
    ]:
        if name in edits:
            yield paraphrase.edited(edits[name], *labels)
    if "critical_shuffled" in edits and rng.random() < 0.3:
        garbled = Side.of(edits["critical_shuffled"], 1)
        yield Example(
            Side.of(paraphrase.a, UNKNOWN, paraphrase.languages[0]), garbled, True, (0.5, 3.0)
        )


def demetr(rng: random.Random) -> Iterator[Example]:
    for reference, translation, edits in change_sets.demetr("train"):
        yield from demetr_edits(Paraphrase(reference, translation), edits, rng, 1)


def _passed(rng: random.Random, count: int) -> list[tuple[str, str]]:
    """Short translations that the raters found right, each with its reference."""
    cases = natural_sets.against_references("train")
    return rng.sample(
        [(c.references[0], c.text) for c in cases if c.is_right and len(c.text) < 190], count
    )


def counterfactuals(rng: random.Random) -> Iterator[Example]:
    """A hypothesis that does not follow is changed where it differs from one that does."""
    rows = change_sets.counterfactuals("train")
    entailed = {premise: hypothesis for premise, hypothesis, label in rows if label == "entailment"}
    for premise, hypothesis, label in rows:
        example = Example(
            Side.of(premise), Side.of(hypothesis, 0), inferences=(label, ""), trust=0.5
        )
        if label != "entailment":
            example.differs, example.score = True, (0.0, 3.6 if label == "contradiction" else 4.0)
            example.b.changed = [
                0 if form in example.a.forms else UNKNOWN for form in example.b.forms
            ]
            if premise in entailed:
                _, added = differing(Side.of(entailed[premise]), example.b)
                example.b.mark(
                    [k for k in added if example.b.is_content[k] and example.b.changed[k]]
                )
        yield example


def _is_fully_linked(example: Example) -> bool:
    links = example.word_links or set()
    return all(
        position in {link[number] for link in links}
        for number, side in enumerate((example.a, example.b))
        for position, is_content in enumerate(side.is_content)
        if is_content
    )


def word_links(rng: random.Random) -> Iterator[Example]:
    wiki = [row for row in datasets.alignments("wiki-train") if len(set(row[0]) ^ set(row[1])) > 8]
    for a, b, links in datasets.alignments("mtref-train") + wiki[:600]:
        example = Example(Side.of(a), Side.of(b), word_links=links, trust=0.3)
        if _is_fully_linked(example) and (a, b, links) not in wiki:
            example.a.changed, example.b.changed = [0] * len(a), [0] * len(b)
            example.differs, example.score = False, (4.2, 5.0)
        yield example


def phrase_links(rng: random.Random) -> Iterator[Example]:
    held_out = {
        fingerprint(*pair) for part in ("dev", "test") for pair in datasets.stsb(part).pairs
    }
    for source in change_sets.ISTS_SOURCES:
        for a, b, links in change_sets.ists("train", source):
            if fingerprint(" ".join(a), " ".join(b)) not in held_out:
                yield _chunked(Side.of(a), Side.of(b), links)


def _chunked(a: Side, b: Side, links: list[change_sets.ChunkLink]) -> Example:
    for link in links:
        relations = _ISTS_RELATIONS.get(link.relation, ("unaligned",) * 2)
        for side, other, chunk, relation in zip((a, b), (b, a), link[:2], relations, strict=True):
            for k in chunk:
                side.phrases[k] = (k - 1 not in chunk, relation, link.score)
                if relation == "equivalent":
                    side.changed[k] = 0
                elif (
                    relation != "broader"
                    and side.is_content[k]
                    and side.forms[k] not in other.forms
                ):
                    side.mark(
                        [k], {"unaligned": "unshared", "opposite": "antonym"}.get(relation, "")
                    )
    cells = {(i, j) for link in links for i in link.a for j in link.b}
    return Example(a, b, phrase_links=cells, trust=0.15)


def _paraphrases(rng: random.Random) -> Iterator[tuple[str, str, float]]:
    data = datasets.stsb("train")
    yield from ((a, b, 0.8) for a, b in data.where(data.gold >= 4.5).pairs)
    yield from ((row.reference, row.translation, 1.0) for row in change_sets.demetr("train"))
    yield from ((a, b, 0.8) for a, b in _passed(rng, 400))
    loose = [e for e in word_links(rng) if e.differs is False and len(e.a.tokens) < 30]
    yield from ((" ".join(e.a.forms), " ".join(e.b.forms), 0.5) for e in loose[:600])
    captions = sorted({premise for premise, *_ in change_sets.counterfactuals("train")})
    yield from ((caption, caption, 1.0) for caption in rng.sample(captions, 300))


def _marked(side: Side) -> list[str]:
    return [form for form, label in zip(side.forms, side.changed, strict=True) if label == 1]


def generated(rng: random.Random) -> Iterator[Example]:
    """Edits of one side of a paraphrase. Made on both sides, an edit changes nothing."""
    for a, b, trust in _paraphrases(rng):
        first, second = rng.sample([a, b], 2)
        paraphrase = Paraphrase(first, second, trust)
        pair = paraphrase.pair
        for edit in edits_of(pair.b, rng, 2):
            new = edit.applied_to(pair.b)
            example = paraphrase.edited(new, edit.kind, edit.logic)
            if edit.kind == "roles" or _marked(example.a) != _marked(example.b):  # or A had it so
                yield example
            twins = {
                k: [w.position for w in pair.a.words if w.form == pair.b.words[k].form]
                for k in edit.words
            }
            if a != b and all(len(found) == 1 for found in twins.values()) and rng.random() < 0.6:
                twin = edit._replace(words={twins[k][0]: word for k, word in edit.words.items()})
                yield Example.same(twin.applied_to(pair.a), new, trust)


def details(rng: random.Random) -> Iterator[Example]:
    """The edits that are hardest to see in long translations."""
    rows = [row[:2] for row in change_sets.demetr("train")]
    paraphrases = [Paraphrase(b, a) for a, b in rows + _passed(rng, 250)]
    modifiers = defaultdict(list)
    for text in (paraphrase.pair.b for paraphrase in paraphrases):
        for word in text.content:
            if (
                word.relation in ("amod", "advmod")
                and word.form.islower()
                and word.head == word.position + 1
            ):
                modifiers[text.words[word.head].tag].append(word.form)
    for paraphrase in paraphrases:
        for edit in small_edits(
            paraphrase.pair.b, rng, {t: m for t, m in modifiers.items() if len(m) > 9}
        ):
            yield paraphrase.edited(edit.applied_to(paraphrase.pair.b), edit.kind, edit.logic)


def written(rng: random.Random) -> Iterator[Example]:
    return _filled(rng, "news", "scenes", "everyday", "technical")


def written_hard(rng: random.Random) -> Iterator[Example]:
    return _filled(rng, "idioms", "free", "photos", "subtle")


def contracts(rng: random.Random) -> Iterator[Example]:
    """Two versions of a contract mostly differ in one place, so each change also stands alone."""
    yield from _filled(rng, "contracts")
    yield from _filled(rng, "contracts", alone=1)


def _filled(rng: random.Random, *files: str, alone: float = 0.5) -> Iterator[Example]:
    for row in (row for row in change_sets.written("train") if row.source in files):
        kind = row.kind.replace("omission", "unshared")
        templates = [row.text, row.rewording]
        for is_new in (False, True):
            a, b = (change_sets.fill(template, is_new)[0] for template in templates)
            yield Example.same(a, b)
        pairings = [
            templates,
            templates[::-1],
            *[[rng.choice(templates)] * 2] * (rng.random() < alone),
        ]
        for pairing in pairings:
            sides = []
            for template, is_new in zip(pairing, (False, True), strict=True):
                text, spans = change_sets.fill(template, is_new)
                sides.append(side := Side.of(text, 0))
                inside = [k for span in spans for k in side.within(*span)]
                side.mark([k for k in inside if side.forms[k] not in ("a", "an", "the", ",")], kind)
            yield Example(sides[0], sides[1], True, score_after(kind), logic_of(row.logic))


def small_changes(rng: random.Random) -> Iterator[Example]:
    """A dropped phrase, a hedge or one letter of a name, with little or nothing else changed."""
    for row in rng.sample(change_sets.written("train"), 900):
        text, rewording = (change_sets.fill(cell, False)[0] for cell in (row.text, row.rewording))
        paraphrase = Paraphrase(rng.choice([text, text, rewording]), text)
        for edit, kind, logic in (
            (without_a_phrase, "unshared", "follows"),
            (hedged, "modality", ""),
            (with_a_near_name, "entity", ""),
        ):
            if new := edit(paraphrase.pair.b, rng):
                yield paraphrase.edited(new, kind, logic)
