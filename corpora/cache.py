"""Keeps parses and features between runs, in .cache, until the code that made them changes."""

import hashlib
import json
import pickle
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from corpora.datasets import ROOT, Dataset
from semsim.core.checks import RawText
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.lang.en.translation import APERTIUM
from semsim.pipeline import parsing
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.intake import read_pairs
from semsim.pipeline.measures import feature_matrix, fit_statistics
from semsim.pipeline.measures.statistics import STATISTICS, needs
from semsim.pipeline.scoring.models.own_resources import build_lexicon
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE
from semsim.pipeline.scoring.models.training import hold_out
from semsim.runtime.files import replacing

FOLDER = ROOT / ".cache"
LEXICON = build_lexicon(LEXICAL_PIPELINE, {}, [APERTIUM])

T = TypeVar("T")

_PARSER_CODE = (
    *(f"lang/*/{name}.py" for name in ("parser", "collapse", "graph", "tiger", "tidying")),
    "core/text.py",
    "pipeline/parsing/*.py",
)
_FEATURE_CODE = (
    "core/**/*.py",
    "networks/**/*.py",
    "lang/**/*.py",
    "pipeline/**/*.py",
    "data/*.np?",
    "data/*.json",
)
_PAIRS_AT_ONCE = 250
"""Features are computed for this many pairs at a time, which bounds the memory that they need."""


def digest(*parts: object) -> str:
    """Return a short hash of JSON values, for the name of a file."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


@cache
def code(*patterns: str) -> str:
    """Return a hash of the package's files that match the patterns."""
    files = sorted(file for pattern in patterns for file in (ROOT / "semsim").glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def kept(key: str, compute: Callable[[], T]) -> T:
    """Return the value that is stored under the key, computing and storing it if there is none."""
    path = FOLDER / f"{key}.pickle"
    if not path.exists():
        _store(path, compute())
    return pickle.loads(path.read_bytes())


def _store(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(pickle.dumps(value))


_parses: dict[Language, dict[RawText, Text]] = defaultdict(dict)


def parse(texts: Sequence[RawText], language: Language = LEXICAL_PIPELINE.language) -> list[Text]:
    """Return the parsed texts. Only those that no earlier run has parsed go to the parser."""
    folder = FOLDER / f"parses-{language.name}-{digest(code(*_PARSER_CODE))}"
    known = _parses[language]
    if not known:
        for path in folder.glob("*.pickle"):
            known.update(pickle.loads(path.read_bytes()))
    new = [text for text in dict.fromkeys(texts) if text not in known]
    if new:
        parsed = dict(zip(new, parsing.parse(new, language), strict=True))
        _store(folder / f"{digest(new)}.pickle", parsed)
        known.update(parsed)
    return [known[text] for text in texts]


def pairs(data: Dataset) -> list[AlignedPair]:
    """Return the data set's pairs as the lexical pipeline reads them."""
    expand_words = "word2sense" in data.groups
    return read_pairs(data.pairs, LEXICAL_PIPELINE, LEXICON, {}, expand_words, parse)


def statistics(measures: Sequence[str], train: Dataset) -> dict[str, Any]:
    """Return the corpus statistics that the measures need, fitted on the training data."""
    return fit_statistics(measures, pairs(train), train.gold)


def training_features(measures: Sequence[str], train: Dataset) -> np.ndarray:
    """Return the features to train on, in which no pair's own gold score has a part."""

    def compute() -> np.ndarray:
        return hold_out(measures, pairs(train), features(measures, train, train), train.gold)

    key = digest(code(*_FEATURE_CODE), measures, train.pairs, train.gold.tolist())
    return kept(f"training-{key}", compute)


def features(measures: Sequence[str], data: Dataset, train: Dataset) -> np.ndarray:
    """Return the features of `data`, with corpus statistics from `train`.

    Each measure's column has a file of its own, so a new measure costs only its own time.
    """
    data_digest = digest(data.pairs)
    train_digest = digest(train.pairs, train.gold.tolist())

    def path(name: str) -> Path:
        fitted_on = train_digest if needs([name]) & STATISTICS.keys() else ""
        return FOLDER / f"{name}-{digest(code(*_FEATURE_CODE), data_digest, fitted_on)}.pickle"

    missing = [name for name in measures if not path(name).exists()]
    if missing:
        matrix = _computed_features(missing, data, train)
        for name, column in zip(missing, matrix.T, strict=True):
            _store(path(name), column)
    return np.column_stack([pickle.loads(path(name).read_bytes()) for name in measures])


def _computed_features(measures: Sequence[str], data: Dataset, train: Dataset) -> np.ndarray:
    fitted = statistics(measures, train)
    all_pairs = pairs(data)
    blocks = []
    for start in range(0, len(all_pairs), _PAIRS_AT_ONCE):
        chunk = all_pairs[start : start + _PAIRS_AT_ONCE]
        blocks.append(
            feature_matrix(measures, [replace(pair, statistics=fitted) for pair in chunk])
        )
    return np.vstack(blocks)
