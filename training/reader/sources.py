"""Turns each data set into examples, with labels on words wherever they can be derived."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

import semsim
from benchmarks import cache, change_sets, datasets
from semsim.models.model import fingerprint
from training.reader.edits import edits_of, small_edits
from training.reader.example import CHANGED, UNKNOWN, Example, Side, logic_of, score_after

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


def _differing(old: Side, new: Side) -> tuple[list[int], list[int]]:
    """The positions that an edit took out, and those that it put in."""
    gone: list[int] = []
    added: list[int] = []
    for tag, i, last_i, j, last_j in SequenceMatcher(
        None, old.forms, new.forms, False
    ).get_opcodes():
        if tag != "equal":
            gone += range(i, last_i)
            added += range(j, last_j)

    def telling(side: Side, positions: list[int]) -> list[int]:
        return [
            k
            for k in positions
            if side.forms[k] not in ("a", "an", "the") and any(map(str.isalnum, side.forms[k]))
        ]

    return telling(old, gone), telling(new, added)


class Paraphrase:
    """Two texts that mean the same, and which words of A answer to each word of B."""

    def __init__(self, a: str, b: str, trust: float = 1.0) -> None:
        self.a, self.b, self.trust = a, b, trust
        model = semsim.load_model("contextual")
        (self.pair,) = model.read([(a, b)])
        first, second = Side.of(a), Side.of(b)
        self.partners: dict[int, list[int]] = defaultdict(list)
        for link in model.align([self.pair])[0]:
            x, y = self.pair.a.words[link.a], self.pair.b.words[link.b]
            for position in second.within(y.start, y.end):
                self.partners[position] += first.within(x.start, x.end)

    def edited(self, new: str, kind: str, logic: str) -> Example:
        a, b = Side.of(self.a, 0), Side.of(new, 0)
        gone, added = _differing(Side.of(self.b), b)
        b.mark(added, kind)
        a.mark([k for position in gone for k in self.partners[position]], kind)
        if not all(self.partners[position] for position in gone):
            linked = {k for partners in self.partners.values() for k in partners}
            a.changed = [label if k in linked else UNKNOWN for k, label in enumerate(a.changed)]
        return Example(a, b, True, score_after(kind), logic_of(logic), trust=self.trust)


def stsb(rng: random.Random) -> Iterator[Example]:
    data = datasets.stsb("train")
    for (a, b), gold in zip(data.pairs, data.gold.tolist(), strict=True):
        example = Example.same(a, b, 0.5) if gold >= 4.7 else Example(Side.of(a), Side.of(b))
        example.score, example.trust = (gold, gold), 0.5
        if gold <= 3:
            example.differs = True
        if gold <= 1.4:
            for side, other in ((example.a, example.b), (example.b, example.a)):
                stems = {form[:4] for form in other.forms}
                side.mark(
                    [
                        k
                        for k, form in enumerate(side.forms)
                        if side.is_content[k] and form[:4] not in stems
                    ]
                )
            example.trust = 0.1
        yield example


def paws(rng: random.Random) -> Iterator[Example]:
    for a, b, is_same in change_sets.paws("train"):
        if is_same:
            yield Example.same(a, b)
            continue
        example = Example(Side.of(a), Side.of(b), True, CHANGED, ("contradiction",) * 2)
        sides = (example.a, example.b)
        for side, other, moved in zip(sides, sides[::-1], _differing(*sides), strict=True):
            side.changed = [
                UNKNOWN if k in moved or side.is_content[k] else 0 for k in range(len(side.tokens))
            ]
            swapped = [k for k in moved if side.is_content[k] and side.forms[k] in other.forms]
            side.kinds = dict.fromkeys(swapped, "roles")
            if len(swapped) <= 4:
                side.changed = [UNKNOWN if k in moved else 0 for k in range(len(side.tokens))]
                side.mark(swapped)
        yield example


def demetr(rng: random.Random) -> Iterator[Example]:
    for reference, translation, edits in change_sets.demetr("train"):
        paraphrase = Paraphrase(reference, translation)
        yield from (Example.same(reference, translation) for _ in range(3))
        if harmless := edits.get(rng.choice(_DEMETR_HARMLESS)):
            yield Example.same(reference, harmless)
        for name, labels in [*_DEMETR_KINDS.items(), *rng.sample(list(_DEMETR_SAMPLED.items()), 1)]:
            if name in edits:
                yield paraphrase.edited(edits[name], *labels)


def mqm(rng: random.Random) -> Iterator[Example]:
    for reference, translation, errors in change_sets.mqm("train"):
        if all(
            error.severity == "Minor" and error.category.startswith(("Fluency", "Style"))
            for error in errors
        ):
            yield Example.same(reference, translation, 0.7)
        elif grave := [error for error in errors if error.changes_meaning]:
            example = Example(Side.of(reference), Side.of(translation), True, (2.5, 4.2), trust=0.6)
            for side, other in ((example.a, example.b), (example.b, example.a)):
                side.changed = [0 if form in other.forms else UNKNOWN for form in side.forms]
            marked = [k for error in grave for k in example.b.within(error.start, error.end)]
            new = [k for k in marked if example.b.is_content[k] and example.b.changed[k] == UNKNOWN]
            for position in marked:
                example.b.changed[position] = UNKNOWN
            example.b.mark(new if len(new) <= 4 else [])
            yield example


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
                _, added = _differing(Side.of(entailed[premise]), example.b)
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
        for side, other, own, relation in zip((a, b), (b, a), link[:2], relations, strict=True):
            for k in own:
                side.phrases[k] = (k - 1 not in own, relation, link.score)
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
    passed = [
        row for row in change_sets.mqm("train") if not row.errors and len(row.reference) < 200
    ]
    yield from ((row.reference, row.translation, 0.7) for row in rng.sample(passed, 400))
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
    passed = [
        row[:2] for row in change_sets.mqm("train") if not row.errors and len(row.reference) < 180
    ]
    paraphrases = [Paraphrase(b, a) for a, b in rows + rng.sample(passed, 250)]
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


def _filled(rng: random.Random, *files: str) -> Iterator[Example]:
    for row in (row for row in change_sets.written("train") if row.source in files):
        kind = row.kind.replace("omission", "unshared")
        templates = [row.text, row.rewording]
        for is_new in (False, True):
            a, b = (change_sets.fill(template, is_new)[0] for template in templates)
            yield Example.same(a, b)
        pairings = [
            templates,
            templates[::-1],
            *[[rng.choice(templates)] * 2] * (rng.random() < 0.5),
        ]
        for pairing in pairings:
            sides = []
            for template, is_new in zip(pairing, (False, True), strict=True):
                text, spans = change_sets.fill(template, is_new)
                sides.append(side := Side.of(text, 0))
                inside = [k for span in spans for k in side.within(*span)]
                side.mark([k for k in inside if side.forms[k] not in ("a", "an", "the", ",")], kind)
            yield Example(sides[0], sides[1], True, score_after(kind), logic_of(row.logic))


SOURCES: dict[str, Callable[[random.Random], Iterator[Example]]] = {
    source.__name__: source
    for source in (
        stsb,
        paws,
        demetr,
        mqm,
        counterfactuals,
        word_links,
        phrase_links,
        generated,
        written,
        details,
        written_hard,
    )
}


def examples_of(name: str) -> list[Example]:
    return cache.kept(f"reader/{name}", lambda: list(SOURCES[name](random.Random(0))))
