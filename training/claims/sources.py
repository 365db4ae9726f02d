"""Turns each data set into claims with their sources."""

import random
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from corpora import cache, change_sets, natural_sets
from semsim.networks.reader_input import ANSWER, SUPPORT
from semsim.pipeline.parsing.sentences import sentences
from training.claims import excerpts
from training.claims.example import ABSENT, BACKED, CONTRADICTED, claim, joined
from training.reader import sources
from training.reader.example import UNKNOWN, Example, Side, examples_of

_ONE_WAY = {
    sources.demetr: 400,
    sources.generated: 400,
    sources.small_changes: 300,
    sources.written: 500,
    sources.written_hard: 400,
    sources.paws: 200,
    sources.counterfactuals: 600,
}
"""How many of the reader's examples are taken from each of its sources."""


def excerpted(rng: random.Random) -> Iterator[Example]:
    """Claims that are cut and pasted from news articles, fairly or not."""
    articles = {case.references[0] for case in natural_sets.ragtruth("train", "summary")}
    for article in cache.parse(sorted(articles)):
        parts = (article.part(sentence.words) for sentence in sentences(article))
        prose = list(filter(excerpts.is_prose, parts))
        for start in rng.sample(range(len(prose) - 1), min(max(len(prose) - 1, 0), 4)):
            yield from excerpts.claims_on(prose[start : start + 2], rng)


def reports(rng: random.Random) -> Iterator[Example]:
    for line in (Path(__file__).parent / "reports.tsv").read_text("utf-8").splitlines():
        report, *templates = line.split("\t")
        for logic, template in (cell.split(" ", 1) for cell in templates):
            yield claim(Side.of(report), Side.of(change_sets.fill(template, False)[0]), BACKED)
            text, spans = change_sets.fill(template, True)
            source, claimed = Side.of(report, 0), Side.of(text, 0)
            is_added = "[|" in template
            inside = [k for span in spans for k in claimed.within(*span)]
            claimed.mark(inside, "unshared" if is_added else "")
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
    for source, count in _ONE_WAY.items():
        listed = examples_of(source)
        for example in rng.sample(listed, count):
            is_turned = source != sources.counterfactuals and rng.random() < 0.4
            if made := _one_way(example.mirrored() if is_turned else example):
                other = deepcopy(rng.choice(listed).a)
                other.changed, other.kinds = [0] * len(other.tokens), {}
                if rng.random() < 0.35:
                    made.a = joined(rng.sample([made.a, other], 2))
                yield made


def one_way_links(rng: random.Random) -> Iterator[Example]:
    """So that words and phrases are still linked well, also beside sentences with no partner."""
    for source in (sources.word_links, sources.phrase_links):
        listed = examples_of(source)
        for example in rng.sample(listed, 300):
            a, b = deepcopy(example.a), deepcopy(example.b)
            if source == sources.word_links:
                a = joined([a, rng.choice(listed).a])
            a.changed, b.changed = [UNKNOWN] * len(a.tokens), [UNKNOWN] * len(b.tokens)
            a.kinds = b.kinds = {}
            cells = example.word_links, example.phrase_links
            yield Example(
                a,
                b,
                word_links=cells[0],
                phrase_links=cells[1],
                task=rng.choice([SUPPORT, SUPPORT, ANSWER]),
            )
