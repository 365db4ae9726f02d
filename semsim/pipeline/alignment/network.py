"""A small network that gives each pair of words its probability of being linked.

Every pair of words has a state. In each round it hears from the pairs next to it in the matrix, the
pairs of its heads and children, and the strongest rivals in its row and column. Each message is
the same for A with B as for B with A, so the result is symmetric by construction.
"""

from pathlib import Path

import numpy as np
import scipy

from semsim import resources
from semsim.pipeline.alignment.evidence import Evidence

FILE = resources.PACKAGE_DATA / "linker.npz"

_ROUNDS = 3


class LinkNetwork:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._weights = {name: np.ascontiguousarray(stored[name]) for name in stored}

    def _layer(self, name: str, inputs: np.ndarray) -> np.ndarray:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self._weights[f"{name}.weight"]
        if f"{name}.bias" in self._weights:
            outputs += self._weights[f"{name}.bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def probabilities(self, evidence: Evidence) -> np.ndarray:
        (cells, a, b), layer = evidence, self._layer
        words_a, words_b = (layer("traits", s.traits) + layer("vectors", s.vectors) for s in (a, b))
        state = layer("cells", cells)
        half = state.shape[-1]
        state += (
            words_a[:, None, :half]
            + words_b[:, :half]
            + words_a[:, None, half:] * words_b[:, half:]
        )
        np.maximum(state, 0, out=state)
        height, width, _ = state.shape
        down_a, down_b = (np.eye(len(s.heads), dtype=np.float32)[:, s.heads] for s in (a, b))
        padded = np.zeros((height + 2, width + 2, half // 4), np.float32)
        for step in range(_ROUNDS):
            padded[1:-1, 1:-1] = sent = np.maximum(layer(f"send.{step}", state), 0)
            head_a = sent[a.heads]
            messages = [
                padded[:-2, :-2],
                padded[2:, 2:],
                padded[:-2, 1:-1] + padded[1:-1, :-2],
                padded[2:, 1:-1] + padded[1:-1, 2:],
                padded[:-2, 2:] + padded[2:, :-2],
                head_a[:, b.heads],
                down_b @ (down_a @ sent.reshape(height, -1)).reshape(sent.shape) / 4,
                head_a + sent[:, b.heads],
            ]
            change = layer(f"own.{step}", state) + layer(
                f"near.{step}", np.concatenate(messages, -1)
            )
            change += layer(f"best.{step}", state.max(axis=1))[:, None]
            change += layer(f"best.{step}", state.max(axis=0))
            state = np.maximum(state + change, 0)
        return scipy.special.expit(layer("out", state)[..., 0].astype(float))
