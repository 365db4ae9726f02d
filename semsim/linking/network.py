"""A small network that gives each pair of words its probability of being linked.

Every pair of words has a state. In each round it hears from the pairs next to it in the matrix, the
pairs of its heads and children, and the strongest rivals in its row and column. Each message is
the same for A with B as for B with A, so the result is symmetric by construction.
"""

import numpy as np
import scipy

from semsim import resources
from semsim.linking.evidence import Evidence
from semsim.runtime.caching import load_once

FILE = resources.PACKAGE_DATA / "linker.npz"

_ROUNDS = 3


@load_once
def _weights() -> dict[str, np.ndarray]:
    with np.load(FILE) as stored:
        return {name: np.ascontiguousarray(stored[name]) for name in stored}


def _layer(name: str, inputs: np.ndarray) -> np.ndarray:
    weights = _weights()
    outputs = inputs.reshape(-1, inputs.shape[-1]) @ weights[f"{name}.weight"]
    if f"{name}.bias" in weights:
        outputs += weights[f"{name}.bias"]
    return outputs.reshape(*inputs.shape[:-1], -1)


def probabilities(evidence: Evidence) -> np.ndarray:
    cells, a, b = evidence
    words_a, words_b = (_layer("traits", s.traits) + _layer("vectors", s.vectors) for s in (a, b))
    state = _layer("cells", cells)
    half = state.shape[-1]
    state += (
        words_a[:, None, :half] + words_b[:, :half] + words_a[:, None, half:] * words_b[:, half:]
    )
    np.maximum(state, 0, out=state)
    height, width, _ = state.shape
    down_a, down_b = (np.eye(len(s.heads), dtype=np.float32)[:, s.heads] for s in (a, b))
    padded = np.zeros((height + 2, width + 2, half // 4), np.float32)
    for step in range(_ROUNDS):
        padded[1:-1, 1:-1] = sent = np.maximum(_layer(f"send.{step}", state), 0)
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
        change = _layer(f"own.{step}", state) + _layer(f"near.{step}", np.concatenate(messages, -1))
        change += _layer(f"best.{step}", state.max(axis=1))[:, None]
        change += _layer(f"best.{step}", state.max(axis=0))
        state = np.maximum(state + change, 0)
    return scipy.special.expit(_layer("out", state)[..., 0].astype(float))
