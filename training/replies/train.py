"""Fits the classifiers of a reply's parts, in about two minutes."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from corpora import reply_sets
from corpora.datasets import ROOT
from corpora.reply_sets import Labelled
from semsim.pipeline.parsing import parse
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.tasks import reply_classifier as classifier
from semsim.pipeline.tasks.reply_classifier import CLAIM, ROLES, Clause
from training.replies import silence
from training.replies.written import written

_NETWORKS, _HIDDEN_UNITS, _EPOCHS, _WORD_EPOCHS = 3, 24, 25, 8
_WEIGHT_DECAY, _LEARNING_RATE = 0.03, 0.003
_PLAIN_CLAIMS = 700
_EDIT = re.compile(r"\[([^|]*)\|[^]]*\]")


def examples() -> list[Labelled]:
    rng = random.Random(0)
    files = sorted((ROOT / "corpora" / "rewordings").glob("*.tsv"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    cells = {_EDIT.sub(r"\1", cell) for line in lines for cell in line.split("\t")}
    claims = sorted(c for c in cells if c.endswith(".") and c[0].isupper() and "|" not in c)
    claims = [c for c in claims if not set("[]{}$()") & set(c) and ". " not in c]
    plain = [Labelled(c, CLAIM, [(0, len(c))]) for c in rng.sample(claims, _PLAIN_CLAIMS)]
    real = map(reply_sets.labelled, reply_sets.labels(Path(__file__).parent / "labels.tsv"))
    return [*written(claims), *plain, *real]


def encoded(labelled: Sequence[Labelled]) -> list[Clause]:
    texts = parse([own.string for own in labelled], PIPELINE.language)
    return [
        Clause(text, encoding, text.blocks[0].kind == "heading" or text.string.endswith(":"))
        for text, encoding in zip(texts, PIPELINE.encode(texts), strict=True)
    ]


def _fitted(
    name: str, features: np.ndarray, labels: list[int], epochs: int
) -> dict[str, np.ndarray]:
    """The mean logits of a few networks, stored as one with all their hidden units."""
    settings = {"alpha": _WEIGHT_DECAY, "learning_rate_init": _LEARNING_RATE, "max_iter": epochs}
    networks = [
        MLPClassifier((_HIDDEN_UNITS,), random_state=seed, **settings).fit(features, labels)
        for seed in range(_NETWORKS)
    ]
    arrays = {
        "weights_0": np.hstack([own.coefs_[0] for own in networks]),
        "bias_0": np.hstack([own.intercepts_[0] for own in networks]),
        "weights_1": np.vstack([own.coefs_[1] for own in networks]) / _NETWORKS,
        "bias_1": np.mean([own.intercepts_[1] for own in networks], axis=0),
    }
    return {f"{name}_{key}": array.astype(np.float16) for key, array in arrays.items()}


def fit(labelled: Sequence[Labelled], clauses: Sequence[Clause]) -> dict[str, np.ndarray]:
    features = np.array(
        [classifier.clause_features(clause, PIPELINE.language.cues.replies) for clause in clauses],
        np.float32,
    )
    weights = _fitted("role", features, [ROLES.index(own.role) for own in labelled], _EPOCHS)
    pairs = [(own, clause) for own, clause in zip(labelled, clauses, strict=True) if own.checked]
    is_framing = [
        int(not any(start < word.end and word.start < end for start, end in own.checked))
        for own, clause in pairs
        for word in clause.text.typed.words
    ]
    features = np.vstack([classifier.word_features(clause) for _, clause in pairs])
    return weights | _fitted("word", features, is_framing, _WORD_EPOCHS)


def train() -> None:
    labelled = examples()
    weights = fit(labelled, encoded(labelled)) | silence.fitted(*silence.examples())
    np.savez_compressed(classifier.FILE, allow_pickle=False, **weights)
