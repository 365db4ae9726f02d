"""A sentence-transformers or cross-encoder model, by name, as one more system."""

import importlib.util
import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError

from semsim.errors import ResourceError

NeuralModel = Callable[[Sequence[tuple[str, str]]], np.ndarray]

_KINDS = ("SentenceTransformer", "CrossEncoder", "SparseEncoder")
"""The classes of sentence-transformers, as a model's configuration names them."""


def is_available() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def _configuration(name: str, file: str) -> Any:
    """Return the content of one of the model's JSON files, or None if it lacks it."""
    try:
        path = Path(name, file) if Path(name).is_dir() else Path(hf_hub_download(name, file))
        return json.loads(path.read_text("utf-8"))
    except (EntryNotFoundError, FileNotFoundError):
        return None


def kind_of(name: str) -> str:
    """Return the kind that the model says it is, or failing that the one its network suggests.

    A sentence encoder that was tuned from a classifier still names that class as its network's.
    """
    declared = _configuration(name, "config_sentence_transformers.json") or {}
    if "model_type" in declared:
        return declared["model_type"]
    if _configuration(name, "modules.json"):
        return "SentenceTransformer"
    network = _configuration(name, "config.json") or {}
    is_classifier = any(
        "SequenceClassification" in architecture
        for architecture in network.get("architectures") or ()
    )
    return "CrossEncoder" if is_classifier else "SentenceTransformer"


@lru_cache(maxsize=2)
def load(name: str) -> NeuralModel:
    """Return a function that scores pairs with the named model."""
    if not is_available():
        raise ResourceError(
            f"To score with {name}, install semsim's neural extra "
            "(in its folder: pip install '.[neural]')."
        )
    import sentence_transformers

    try:
        kind = kind_of(name)
        model = getattr(sentence_transformers, kind)(name) if kind in _KINDS else None
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"Cannot load {name} ({str(error).splitlines()[0]}). Check the network and the full "
            "name, such as sentence-transformers/all-MiniLM-L6-v2."
        ) from error
    if model is None:
        raise ResourceError(f"{name} is a {kind}. Choose a sentence encoder or a cross-encoder.")

    def score(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        if kind != "CrossEncoder":  # by the cosine, unless it was trained for another function
            a, b = (model.encode(list(texts)) for texts in zip(*pairs, strict=True))
            return model.similarity_pairwise(a, b).cpu().numpy()
        scores = model.predict(list(pairs))
        if scores.ndim > 1:
            raise ResourceError(f"{name} gives labels, not a similarity. Choose another model.")
        return scores

    return score
