"""Fits the probability that a source tells the X of "The text does not say X"."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from corpora import natural_sets, reply_sets
from semsim.core.parsed_pair import ParsedPair
from semsim.pipeline.parsing import parse
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.tasks.replies import SILENCE, ReplyPart
from semsim.pipeline.tasks.support.citations import cited_words
from semsim.pipeline.tasks.support.silence import coverage

_OPENING = "The text does not mention "
_INVERSE_PENALTY = 30
"""scikit-learn's C. The higher it is, the less the weights are held down."""


class Silence(NamedTuple):
    """A sentence which says that its source is silent on some topic."""

    source: str
    sentence: str
    topic: tuple[int, int]
    """Its start and end in the sentence."""
    is_told: bool
    """Whether the source does tell it."""


def _written() -> Iterator[Silence]:
    """Yield the topics of topics.txt: each source has a line of told and one of untold ones."""
    _, *sections = (Path(__file__).parent / "topics.txt").read_text("utf-8").split("\n\n")
    for section in sections:
        source, told, untold = section.splitlines()
        for line, is_told in ((told, True), (untold, False)):
            for topic in line.split("|"):
                span = len(_OPENING), len(_OPENING + topic)
                yield Silence(source, f"{_OPENING}{topic}.", span, is_told)


def _real() -> Iterator[Silence]:
    """Yield RAGTruth's silences that people let pass. A mark on one is often for another reason."""
    for label in reply_sets.labels(Path(__file__).parent / "labels.tsv"):
        if label["file"] != "ragtruth" or label["role"] != SILENCE or not label["checked_start"]:
            continue
        row = reply_sets.rows("ragtruth")[int(label["row"])]
        if not reply_sets.is_marked(row, int(label["start"]), int(label["end"])):
            sentence = reply_sets.labelled(label)
            source = natural_sets.ragtruth_source(row)
            yield Silence(source, sentence.string, sentence.checked[0], is_told=False)


def examples() -> tuple[np.ndarray, list[bool]]:
    """Return the features of each silence, and whether its source tells the topic."""
    silences = [*_written(), *_real()]
    strings = [string for silence in silences for string in (silence.source, silence.sentence)]
    distinct = list(dict.fromkeys(strings))
    parsed = dict(zip(distinct, parse(distinct, PIPELINE.language), strict=True))
    rows = []
    for source, sentence, (start, end), _ in silences:
        texts = ParsedPair(parsed[source], parsed[sentence], PIPELINE)
        topic = [word.position for word in texts.b.typed.words if start <= word.start < end]
        part = ReplyPart(sentences(texts.b)[0], SILENCE, topic)
        rows.append(coverage(texts, part, cited_words(texts, part))[0])
    return np.array(rows), [silence.is_told for silence in silences]


def fitted(features: np.ndarray, is_told: list[bool]) -> dict[str, np.ndarray]:
    """Return the weights of a logistic regression, by their names in the classifiers' file."""
    regression = LogisticRegression(C=_INVERSE_PENALTY).fit(features, is_told)
    return {"told_weights": regression.coef_[0], "told_bias": regression.intercept_[0]}
