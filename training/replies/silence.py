"""Fits the probability that a source tells the X of "The text does not say X"."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from corpora import reply_sets
from semsim.core.parsed_pair import ParsedPair
from semsim.pipeline.parsing import parse
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.tasks.replies import SILENCE, ReplyPart
from semsim.pipeline.tasks.support.citations import cited_words
from semsim.pipeline.tasks.support.silence import coverage

_OPENING, _INVERSE_PENALTY = "The text does not mention ", 30
Example = tuple[str, str, tuple[int, int], bool]
"""A source, a sentence, the start and end of its X, and whether the source tells X."""


def _written() -> Iterator[Example]:
    for section in (Path(__file__).parent / "topics.txt").read_text("utf-8").split("\n\n")[1:]:
        source, *lines = section.splitlines()
        for is_told, line in zip((True, False), lines, strict=True):
            for topic in line.split("|"):
                yield source, f"{_OPENING}{topic}.", (len(_OPENING), len(_OPENING + topic)), is_told


def _real() -> Iterator[Example]:
    """Those that people let pass. Where they marked one, it is often for another reason."""
    for label in reply_sets.labels(Path(__file__).parent / "labels.tsv"):
        if (label["file"], label["role"]) == ("ragtruth", SILENCE) and label["checked_start"]:
            row, own = reply_sets.rows("ragtruth")[int(label["row"])], reply_sets.labelled(label)
            if not reply_sets.is_marked(row, int(label["start"]), int(label["end"])):
                yield reply_sets.source(row), own.string, own.checked[0], False


def examples() -> tuple[np.ndarray, list[bool]]:
    listed = [*_written(), *_real()]
    strings = list(dict.fromkeys(string for own in listed for string in own[:2]))
    parsed, rows = dict(zip(strings, parse(strings, PIPELINE.language), strict=True)), []
    for source, sentence, (start, end), _ in listed:
        texts = ParsedPair(parsed[source], parsed[sentence], PIPELINE)
        unsaid = [word.position for word in texts.b.typed.words if start <= word.start < end]
        part = ReplyPart(sentences(texts.b)[0], SILENCE, unsaid)
        rows.append(coverage(texts, part, cited_words(texts, part.sentence.words))[0])
    return np.array(rows), [is_told for *_, is_told in listed]


def fitted(features: np.ndarray, is_told: list[bool]) -> dict[str, np.ndarray]:
    regression = LogisticRegression(C=_INVERSE_PENALTY).fit(features, is_told)
    return {"told_weights": regression.coef_[0], "told_bias": regression.intercept_[0]}
