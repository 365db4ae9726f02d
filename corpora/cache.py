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
from semsim.pipeline.intake import RawPair, read_pairs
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
_CHUNK = 250


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


@cache
def code(*patterns: str) -> str:
    files = sorted(file for pattern in patterns for file in (ROOT / "semsim").glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def kept(key: str, compute: Callable[[], T]) -> T:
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
    folder = FOLDER / f"parses-{language.name}-{digest(code(*_PARSER_CODE))}"
    if not (known := _parses[language]):
        for path in folder.glob("*.pickle"):
            known.update(pickle.loads(path.read_bytes()))
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        parsed = dict(zip(new, parsing.parse(new, language), strict=True))
        _store(folder / f"{digest(new)}.pickle", parsed)
        known.update(parsed)
    return [known[text] for text in texts]


def read(raw: Sequence[RawPair], expand_words: bool = False) -> list[AlignedPair]:
    return read_pairs(raw, LEXICAL_PIPELINE, LEXICON, {}, expand_words, parse)


def pairs(data: Dataset) -> list[AlignedPair]:
    return read(data.pairs, expand_words="word2sense" in data.groups)


def statistics(measures: Sequence[str], train: Dataset) -> dict[str, Any]:
    return fit_statistics(measures, pairs(train), train.gold)


def training_features(measures: Sequence[str], train: Dataset) -> np.ndarray:
    def compute() -> np.ndarray:
        return hold_out(measures, pairs(train), features(measures, train, train), train.gold)

    key = digest(code(*_FEATURE_CODE), measures, train.pairs, train.gold.tolist())
    return kept(f"training-{key}", compute)


def features(measures: Sequence[str], data: Dataset, train: Dataset) -> np.ndarray:
    """The features of `data`, with corpus statistics from `train`."""

    def path(name: str) -> Path:
        fitted_on = train_digest if needs([name]) & STATISTICS.keys() else ""
        return FOLDER / f"{name}-{digest(code(*_FEATURE_CODE), data_digest, fitted_on)}.pickle"

    data_digest, train_digest = digest(data.pairs), digest(train.pairs, train.gold.tolist())
    if missing := [name for name in measures if not path(name).exists()]:
        fitted, listed = statistics(missing, train), pairs(data)
        chunks = (listed[start : start + _CHUNK] for start in range(0, len(listed), _CHUNK))
        blocks = [
            feature_matrix(missing, [replace(pair, statistics=fitted) for pair in chunk])
            for chunk in chunks
        ]
        for name, column in zip(missing, np.vstack(blocks).T, strict=True):
            _store(path(name), column)
    return np.column_stack([pickle.loads(path(name).read_bytes()) for name in measures])
