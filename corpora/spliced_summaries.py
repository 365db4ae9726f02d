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

_DRAWS_FROM_A_SOURCE = 3
"""Each draw gives one right summary and one wrong one."""
_CLAUSES_IN_A_DRAW = 4
"""Three make the summary, and the fourth lends its subject."""
# A splice reads as a sentence only with a short subject and a full predicate. Both count words.
_LONGEST_SUBJECT = 8
_SHORTEST_PREDICATE = 5


class SplitClause(NamedTuple):
    """A main clause, cut between its subject and its predicate."""

    head: str
    """The lemma of the subject's head."""
    subject: str
    predicate: str
    """Up to its first comma."""


def _clauses(text: Text) -> Iterator[SplitClause]:
    """Yield the main clauses of the sentences that open with a noun phrase as their subject."""
    for sentence in sentences(text):
        words = [text.words[position] for position in sentence.words]
        root = next((word for word in words if word.relation == "ROOT"), words[0])
        children = [word for word in words if word.head == root.position and word != root]
        if not children:
            continue
        head = children[0]
        if not head.relation.startswith("nsubj") or head.pos not in ("NOUN", "PROPN"):
            continue
        # An auxiliary or an adverb may open the predicate, before the root.
        has_opener = len(children) > 1 and children[1].position < root.position
        cut = children[1].start if has_opener else root.start
        subject = text.string[words[0].start : cut]
        predicate = text.string[cut : words[-1].end].partition(", ")[0].rstrip(". ")
        if (
            set('",:').isdisjoint(subject + predicate)
            and len(subject.split()) <= _LONGEST_SUBJECT
            and len(predicate.split()) >= _SHORTEST_PREDICATE
        ):
            yield SplitClause(head.lemma, subject, predicate)


def cases(part: str) -> Iterator[Case]:
    """Yield three sentences of a news text. In a wrong summary, the last has another's subject."""
    rng = random.Random(0)
    sources = sorted({case.references[0] for case in natural_sets.ragtruth(part, "summary")})
    for source, text in zip(sources, cache.parse(sources, registry.DEFAULT), strict=True):
        one_for_each_subject = {clause.head: clause for clause in _clauses(text)}
        clauses = list(one_for_each_subject.values())
        if len(clauses) < _CLAUSES_IN_A_DRAW:
            continue
        for _ in range(_DRAWS_FROM_A_SOURCE):
            *copied, last, lender = rng.sample(clauses, _CLAUSES_IN_A_DRAW)
            opening = "".join(f"{clause.subject}{clause.predicate}. " for clause in copied)
            yield Case([source], f"{opening}{last.subject}{last.predicate}.", True)
            yield Case([source], f"{opening}{lender.subject}{last.predicate}.", False)
