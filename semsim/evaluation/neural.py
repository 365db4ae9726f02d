"""A sentence-transformers or cross-encoder model, by name, as one more system."""

import importlib.util
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from semsim.errors import ResourceError

NeuralModel = Callable[[Sequence[tuple[str, str]]], np.ndarray]


def is_available() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


@lru_cache(maxsize=2)
def load(name: str) -> NeuralModel:
    if not is_available():
        raise ResourceError(
            f"To score with {name}, install semsim's neural extra "
            "(in its folder: pip install '.[neural]')."
        )
    from sentence_transformers import CrossEncoder, SentenceTransformer
    from transformers import AutoConfig

    try:
        architectures = AutoConfig.from_pretrained(name, trust_remote_code=False).architectures
        is_cross_encoder = any("SequenceClassification" in a for a in architectures or ())
        model = CrossEncoder(name) if is_cross_encoder else SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"Cannot load {name} ({str(error).splitlines()[0]}). Check the network and the full "
            "name, such as sentence-transformers/all-MiniLM-L6-v2."
        ) from error

    def score(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        if not is_cross_encoder:
            texts = [text for pair in pairs for text in pair]
            vectors = model.encode(texts, normalize_embeddings=True)
            return (vectors[::2] * vectors[1::2]).sum(axis=1)
        scores = model.predict(list(pairs))
        if scores.ndim > 1:
            raise ResourceError(f"{name} gives labels, not a similarity. Choose another model.")
        return scores

    return score
