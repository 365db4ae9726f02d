"""Examples from public sets of claims and summaries that were checked against a source."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from corpora import more_sets
from semsim.networks.reader_input import SUPPORT, contexts_of
from semsim.pipeline.alignment.sources import NARROW, WIDE
from training.claims.example import BACKED, UNBACKED, claim
from training.claims.word_search import evidence_for, split_sentences
from training.reader.example import Example, LabelledSide, differing

_WIDTHS = (NARROW.words, WIDE.words)
_TRUST = 0.8  # a search by words misses some evidence
_TRUST_IN_LOOSE_LABELS = 0.4  # BEGIN fails small talk, and ExpertQA passes what experts know


def _rows(name: str) -> list[dict[str, Any]]:
    return [row for row in more_sets.records("claims") if row["set"] == name]


def _evidence(source: str, text: str, width: int) -> LabelledSide:
    return LabelledSide.of(evidence_for(text, source, width))


def _judged(row: dict[str, Any], width: int, trust: float) -> Example:
    evidence = _evidence(row["source"], row["text"], width)
    verdict = BACKED if row["supported"] else UNBACKED
    return claim(evidence, LabelledSide.of(row["text"], 0), verdict, trust)


def _unlabelled(source: str, text: str, width: int) -> Example:
    return Example(_evidence(source, text, width), LabelledSide.of(text), task=SUPPORT)


def fever_symmetric(rng: random.Random) -> Iterator[Example]:
    return (_judged(row, rng.choice(_WIDTHS), _TRUST) for row in _rows("fever-symmetric"))


def fool_me_twice(rng: random.Random) -> Iterator[Example]:
    return (_judged(row, rng.choice(_WIDTHS), _TRUST) for row in _rows("fool-me-twice"))


def factcg(rng: random.Random) -> Iterator[Example]:
    """Return claims that draw on several sentences, and so always get wide evidence."""
    return (_judged(row, WIDE.words, _TRUST) for row in _rows("factcg"))


def begin(rng: random.Random) -> Iterator[Example]:
    return (_judged(row, rng.choice(_WIDTHS), _TRUST_IN_LOOSE_LABELS) for row in _rows("begin"))


def expertqa(rng: random.Random) -> Iterator[Example]:
    for row in _rows("expertqa"):
        example = _judged(row, rng.choice(_WIDTHS), _TRUST_IN_LOOSE_LABELS)
        yield replace(example, contexts=contexts_of(SUPPORT, row.get("question", ""), None))


def frank(rng: random.Random) -> Iterator[Example]:
    """Yield each sentence of a summary. In a faulty summary, any of them may be the fault."""
    for row in _rows("frank"):
        width = rng.choice(_WIDTHS)
        for sentence in split_sentences(row["text"]):
            if row["supported"]:
                yield _judged(row | {"text": sentence}, width, _TRUST)
            else:
                yield _unlabelled(row["source"], sentence, width)


def bump(rng: random.Random) -> Iterator[Example]:
    """Yield each sentence into which a person put an error, and that sentence as it was.

    The latter has no label, since a reference summary may go beyond its article.
    """
    for row in _rows("bump"):
        width = rng.choice(_WIDTHS)
        originals, edits = split_sentences(row["original"]), split_sentences(row["text"])
        if len(originals) != len(edits):
            continue
        for original, edited in zip(originals, edits, strict=True):
            if original != edited:
                claimed = LabelledSide.of(edited, 0)
                claimed.mark(differing(LabelledSide.of(original), claimed)[1])
                yield claim(_evidence(row["source"], edited, width), claimed, UNBACKED, _TRUST)
                yield _unlabelled(row["source"], original, width)
