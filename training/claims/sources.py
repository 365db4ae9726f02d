"""Turns each data set into claims with their sources."""

import random
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

from corpora import cache, change_sets, natural_sets
from semsim.networks.reader_input import ANSWER, SUPPORT
from semsim.pipeline.parsing.sentences import sentences
from training.claims import excerpts
from training.claims.example import ABSENT, BACKED, CONTRADICTED, claim, joined
from training.reader import sources
from training.reader.example import UNKNOWN, Example, LabelledSide, examples_of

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
_EXCERPTS_OF_AN_ARTICLE = 4
"""At most this many pairs of neighbouring sentences are drawn from an article."""
_LINKED_PAIRS = 300
"""How many examples of word links are read one way, and how many of phrase links."""
_UNCLEAR_KINDS = {"tense", "modality", "quantifier"}
"""A text with such a change may follow from the other or not."""


def excerpted(rng: random.Random) -> Iterator[Example]:
    """Yield claims that are cut and pasted from news articles, fairly or not."""
    articles = {case.references[0] for case in natural_sets.ragtruth("train", "summary")}
    for article in cache.parse(sorted(articles)):
        parts = (article.part(sentence.words) for sentence in sentences(article))
        prose = [part for part in parts if excerpts.is_prose(part)]
        neighbours = list(pairwise(prose))
        for excerpt in rng.sample(neighbours, min(len(neighbours), _EXCERPTS_OF_AN_ARTICLE)):
            yield from excerpts.claims_on(excerpt, rng)


def reports(rng: random.Random) -> Iterator[Example]:
    """Yield each claim of reports.tsv as its report backs it, and with its fault."""
    for line in (Path(__file__).parent / "reports.tsv").read_text("utf-8").splitlines():
        report, *cells = line.split("\t")
        for cell in cells:
            logic, template = cell.split(" ", 1)
            right, _ = change_sets.fill(template, is_new=False)
            yield claim(LabelledSide.of(report), LabelledSide.of(right), BACKED)
            wrong, spans = change_sets.fill(template, is_new=True)
            source, claimed = LabelledSide.of(report, 0), LabelledSide.of(wrong, 0)
            is_addition = "[|" in template
            claimed.mark(claimed.within_any(spans), "unshared" if is_addition else "")
            if not is_addition:
                source.doubt_words_not_in(claimed)
            yield claim(source, claimed, CONTRADICTED if logic == "c" else ABSENT)


def _one_way(example: Example) -> Example | None:
    """Return the pair with B as a claim against A, or None if its labels leave that open."""
    a, b = deepcopy(example.a), deepcopy(example.b)
    inference, _ = example.inferences
    is_omission = 1 not in b.changed and set(a.kinds.values()) == {"unshared"}
    if example.differs is False or inference == BACKED or is_omission:
        return claim(a, b, BACKED, example.trust)
    is_unclear = not inference and not _UNCLEAR_KINDS.isdisjoint(b.kinds.values())
    if example.differs is None or is_unclear:
        return None
    return claim(a, b, inference, example.trust)


def edited_pairs(rng: random.Random) -> Iterator[Example]:
    """Yield the reader's pairs, read one way. About a third stand beside another sentence."""
    for source, count in _ONE_WAY.items():
        pairs = examples_of(source)
        for pair in rng.sample(pairs, count):
            is_mirrored = source != sources.counterfactuals and rng.random() < 0.4
            example = _one_way(pair.mirrored() if is_mirrored else pair)
            if example is None:
                continue
            bystander = deepcopy(rng.choice(pairs).a)
            bystander.label_all(0)
            if rng.random() < 0.35:
                example.a = joined(rng.sample([example.a, bystander], 2))
            yield example


def one_way_links(rng: random.Random) -> Iterator[Example]:
    """Yield linked pairs under the one-way tasks, so that these too link words and phrases well.

    Those with word links stand beside a sentence that has no partner.
    """
    for source in (sources.word_links, sources.phrase_links):
        pairs = examples_of(source)
        for pair in rng.sample(pairs, _LINKED_PAIRS):
            a, b = deepcopy(pair.a), deepcopy(pair.b)
            if source == sources.word_links:
                a = joined([a, rng.choice(pairs).a])
            a.label_all(UNKNOWN)
            b.label_all(UNKNOWN)
            task = rng.choice([SUPPORT, SUPPORT, ANSWER])
            yield Example(
                a, b, word_links=pair.word_links, phrase_links=pair.phrase_links, task=task
            )
