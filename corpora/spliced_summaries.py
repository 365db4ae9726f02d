"""Summaries that copy their source's words, as extractive systems do. Made by rule.

People's data has few false summaries of this kind, so that shared wording would pass for support.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from corpora import cache, natural_sets
from corpora.natural_sets import Case
from semsim.core.text import Text
from semsim.lang import registry
from semsim.pipeline.parsing.sentences import sentences

_CASES_OF_A_SOURCE = 3


class Clause(NamedTuple):
    head: str
    subject: str
    predicate: str
    """Up to its first comma."""


def _clauses(text: Text) -> Iterator[Clause]:
    """Of the sentences that open with a noun phrase as their subject."""
    for sentence in sentences(text):
        words = [text.words[k] for k in sentence.words]
        root = next((word for word in words if word.relation == "ROOT"), words[0])
        own = [word for word in words if word.head == root.position and word != root]
        if not (own and own[0].relation.startswith("nsubj") and own[0].pos in ("NOUN", "PROPN")):
            continue
        verb = min(own[1:2] + [root], key=lambda word: word.position)  # noqa: RUF005
        subject = text.string[words[0].start : verb.start]
        predicate = text.string[verb.start : words[-1].end].partition(", ")[0].rstrip(". ")
        is_plain = not set('",:') & set(subject + predicate)
        if is_plain and len(predicate.split()) > 4 and len(subject.split()) < 9:
            yield Clause(own[0].lemma, subject, predicate)


def cases(part: str) -> Iterator[Case]:
    """Three sentences of a news text. In a wrong summary, the last has another's subject."""
    rng = random.Random(0)
    sources = sorted({case.references[0] for case in natural_sets.ragtruth(part, "summary")})
    for source, text in zip(sources, cache.parse(sources, registry.DEFAULT), strict=True):
        clauses = list({own.head: own for own in _clauses(text)}.values())
        for _ in range(_CASES_OF_A_SOURCE if len(clauses) > 3 else 0):
            *kept, last, other = rng.sample(clauses, 4)
            opening = "".join(f"{own.subject}{own.predicate}. " for own in kept)
            for own in (last, other):
                yield Case([source], f"{opening}{own.subject}{last.predicate}.", own is last)
