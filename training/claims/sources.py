"""Turns each data set into claims with their sources."""

import random
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from pathlib import Path

from benchmarks import cache, change_sets, source_sets
from semsim.core.lexicon import Lexicon
from semsim.core.pair import Pair
from semsim.linking.sources import with_evidence
from semsim.models.pipelines import LEXICAL_PIPELINE
from semsim.structure.sentences import sentences
from training.claims import excerpts
from training.claims.example import ABSENT, BACKED, CONTRADICTED, UNBACKED, claim, joined, words_of
from training.claims.replies import judged_replies, written_replies
from training.reader.example import UNKNOWN, Example, Side
from training.reader.sources import examples_of

_ONE_WAY = {"demetr": 700, "generated": 600, "details": 250, "written": 500, "written_hard": 400}
_ONE_WAY |= {"paws": 250, "counterfactuals": 600}
"""How many of the reader's examples are taken from each of its sources."""


def pages(rng: random.Random, part: str = "train") -> Iterator[Example]:
    for page in cache.parse([row.page for row in source_sets.wice(part)]):
        prose = [text for own, *_ in sentences(page) if excerpts.is_prose(text := page.part(own))]
        starts = list(range(len(prose) - 2)) * 2
        for start in rng.sample(starts, min(len(starts), 26)):
            yield from excerpts.claims_on(prose[start : start + rng.choice([2, 2, 3])], rng)


def citations(rng: random.Random) -> Iterator[Example]:
    for row in source_sets.wice("train"):
        page, claimed = cache.parse([row.page, row.claim])
        passages = with_evidence(
            Pair(page, claimed, LEXICAL_PIPELINE, Lexicon()), sentences(claimed)
        )
        verdict = BACKED if row.label == "supported" else UNBACKED
        if len(passages) == 1:
            evidence, own, *_ = passages[0]
            yield claim(words_of(page, evidence), words_of(claimed, own), verdict, 0.8)
        page.memory.clear()


def reports(rng: random.Random) -> Iterator[Example]:
    for line in (Path(__file__).parent / "reports.tsv").read_text("utf-8").splitlines():
        report, *templates = line.split("\t")
        for logic, template in (own.split(" ", 1) for own in templates):
            yield claim(Side.of(report), Side.of(change_sets.fill(template, False)[0]), BACKED)
            text, spans = change_sets.fill(template, True)
            source, claimed = Side.of(report, 0), Side.of(text, 0)
            is_added = "[|" in template
            claimed.mark(
                [k for span in spans for k in claimed.within(*span)], "unshared" * is_added
            )
            if not is_added:
                source.changed = [0 if form in claimed.forms else UNKNOWN for form in source.forms]
            yield claim(source, claimed, CONTRADICTED if logic == "c" else ABSENT)


def _one_way(example: Example) -> Example | None:
    a, b, (inference, _) = deepcopy(example.a), deepcopy(example.b), example.inferences
    is_omission = 1 not in b.changed and set(a.kinds.values()) == {"unshared"}
    if example.differs is False or inference == BACKED or is_omission:
        return claim(a, b, BACKED, example.trust)
    is_unclear = not inference and {"tense", "modality", "quantifier"} & set(b.kinds.values())
    return claim(a, b, inference, example.trust) if example.differs and not is_unclear else None


def edited_pairs(rng: random.Random) -> Iterator[Example]:
    """The reader's pairs, read one way. Half of them stand beside another sentence."""
    for name, count in _ONE_WAY.items():
        listed = examples_of(name)
        for example in rng.sample(listed, count):
            is_turned = name != "counterfactuals" and rng.random() < 0.4
            if made := _one_way(example.mirrored() if is_turned else example):
                other = deepcopy(rng.choice(listed).a)
                other.changed, other.kinds = [0] * len(other.tokens), {}
                if rng.random() < 0.35:
                    made.a = joined(rng.sample([made.a, other], 2))
                yield made


def links(rng: random.Random) -> Iterator[Example]:
    """So that words and phrases are still linked well, also beside sentences with no partner."""
    for name in ("word_links", "phrase_links"):
        listed = examples_of(name)
        for example in rng.sample(listed, 300):
            a, b = deepcopy(example.a), deepcopy(example.b)
            if name == "word_links":
                a = joined([a, rng.choice(listed).a])
            a.changed, b.changed = [UNKNOWN] * len(a.tokens), [UNKNOWN] * len(b.tokens)
            a.kinds = b.kinds = {}
            yield Example(a, b, word_links=example.word_links, phrase_links=example.phrase_links)


PASSES: dict[Callable[[random.Random], Iterator[Example]], int] = {
    pages: 1,
    citations: 2,
    reports: 2,
    edited_pairs: 1,
    links: 1,
    written_replies: 1,
    judged_replies: 3,
}


def all_examples() -> list[Example]:
    def made(source: Callable[[random.Random], Iterator[Example]]) -> list[Example]:
        return list(source(random.Random(0)))

    return [
        example
        for source, passes in PASSES.items()
        for example in cache.kept(f"claims/{source.__name__}", partial(made, source)) * passes
    ]
