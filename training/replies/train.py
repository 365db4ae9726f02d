"""Fits the classifier of a clause's role, in about a minute."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from corpora import reply_sets
from corpora.change_sets import REWORDINGS
from corpora.reply_sets import Labelled
from semsim.core.pipeline import Pipeline
from semsim.pipeline.parsing import parse
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.scoring.models.pipelines import MULTILINGUAL_PIPELINE
from semsim.pipeline.tasks import reply_classifier as classifier
from semsim.pipeline.tasks.reply_classifier import CLAIM, ROLES, Clause
from training.replies.written import written

_NETWORKS = 3
"""How many networks, each with another seed, are averaged."""
_HIDDEN_UNITS = 24
_EPOCHS = 25
_WEIGHT_DECAY = 0.03
_LEARNING_RATE = 0.003
_PLAIN_CLAIMS = 700
"""How many sentences of corpora/rewordings are examples of claims as they stand."""
_SLOT = re.compile(r"\[([^|]*)\|[^]]*\]")
_PATTERN_SIGNS = set("[]{}$()|")
"""These have a meaning in the patterns that claims are put into."""


def _plain_claims() -> list[str]:
    """Return the texts of corpora/rewordings that are one ordinary sentence."""
    texts: set[str] = set()
    for path in REWORDINGS.glob("*.tsv"):
        for line in path.read_text("utf-8").splitlines():
            texts.update(_SLOT.sub(r"\1", cell) for cell in line.split("\t"))
    return [
        text
        for text in sorted(texts)
        if text.endswith(".")
        and text[0].isupper()
        and ". " not in text
        and _PATTERN_SIGNS.isdisjoint(text)
    ]


def examples() -> list[Labelled]:
    """Return sentences drawn from patterns, plain claims, and sentences of real replies."""
    claims = _plain_claims()
    sample = random.Random(0).sample(claims, _PLAIN_CLAIMS)
    plain = [Labelled(claim, CLAIM) for claim in sample]
    labels = reply_sets.labels(Path(__file__).parent / "labels.tsv")
    real = [reply_sets.labelled(label) for label in labels]
    return [*written(claims), *plain, *real]


def encoded(sentences: Sequence[Labelled], pipeline: Pipeline = PIPELINE) -> list[Clause]:
    """Return the sentences as the classifier reads them."""
    texts = parse([sentence.string for sentence in sentences], pipeline.language)
    return [
        Clause(text, encoding, text.blocks[0].kind == "heading" or text.string.endswith(":"))
        for text, encoding in zip(texts, pipeline.encode(texts), strict=True)
    ]


def fit(sentences: Sequence[Labelled], clauses: Sequence[Clause]) -> dict[str, np.ndarray]:
    """Return the weights of the English classifier."""
    cues = PIPELINE.language.cues.replies
    return _fitted(sentences, [classifier.clause_features(clause, cues) for clause in clauses])


def _fitted(sentences: Sequence[Labelled], rows: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
    """Return the weights of a few networks, as one network that gives their mean logits."""
    features = np.array(rows, np.float32)
    labels = [ROLES.index(sentence.role) for sentence in sentences]
    settings = {"alpha": _WEIGHT_DECAY, "learning_rate_init": _LEARNING_RATE, "max_iter": _EPOCHS}
    networks = [
        MLPClassifier((_HIDDEN_UNITS,), random_state=seed, **settings).fit(features, labels)
        for seed in range(_NETWORKS)
    ]
    arrays = {
        "weights_0": np.hstack([network.coefs_[0] for network in networks]),
        "bias_0": np.hstack([network.intercepts_[0] for network in networks]),
        "weights_1": np.vstack([network.coefs_[1] for network in networks]) / _NETWORKS,
        "bias_1": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }
    return {name: array.astype(np.float16) for name, array in arrays.items()}


def train() -> None:
    """Fit the classifier, and write its file."""
    sentences = examples()
    np.savez_compressed(classifier.FILE, allow_pickle=False, **fit(sentences, encoded(sentences)))


def train_multilingual() -> None:
    """Fit the classifier for other languages on the same English sentences, and write its file."""
    sentences = examples()
    clauses = encoded(sentences, MULTILINGUAL_PIPELINE)
    arrays = _fitted(sentences, list(map(classifier.multilingual_features, clauses)))
    np.savez_compressed(classifier.MULTILINGUAL_FILE, allow_pickle=False, **arrays)
