"""A small network that gives each pair of words its probability of being linked.

Every pair of words has a state. In each round it hears from the pairs next to it in the matrix, the
pairs of its heads and children, and the strongest rivals in its row and column. Each message is
the same for A with B as for B with A, so the result is symmetric by construction.
"""

from pathlib import Path

import numpy as np
import scipy

from semsim import resources
from semsim.pipeline.alignment.evidence import Evidence, WordEvidence

FILE = resources.PACKAGE_DATA / "linker.npz"

_ROUNDS = 3
"""The stored networks were trained with this many rounds of messages."""


class LinkNetwork:
    """The trained network, run with NumPy. `training/linker.py` has its twin for training."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._weights = {name: np.ascontiguousarray(stored[name]) for name in stored}

    def _layer(self, name: str, inputs: np.ndarray) -> np.ndarray:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self._weights[f"{name}.weight"]
        if f"{name}.bias" in self._weights:
            outputs += self._weights[f"{name}.bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def probabilities(self, evidence: Evidence) -> np.ndarray:
        """Return the probability of a link between each word of A and each of B."""
        state = self._first_state(evidence)
        neighbours = _Neighbours(evidence.a.heads, evidence.b.heads)
        for step in range(_ROUNDS):
            sent = np.maximum(self._layer(f"send.{step}", state), 0)
            change = self._layer(f"own.{step}", state)
            change += self._layer(f"near.{step}", neighbours.messages(sent))
            change += self._layer(f"best.{step}", state.max(axis=1))[:, None]
            change += self._layer(f"best.{step}", state.max(axis=0))
            state = np.maximum(state + change, 0)
        return scipy.special.expit(self._layer("out", state)[..., 0].astype(float))

    def _first_state(self, evidence: Evidence) -> np.ndarray:
        """Return each pair's state. One half of its words' features is added, one multiplied."""
        state = self._layer("cells", evidence.cells)
        size = state.shape[-1]
        a = self._embedded(evidence.a)[:, None]
        b = self._embedded(evidence.b)
        state += a[..., :size] + b[..., :size] + a[..., size:] * b[..., size:]
        return np.maximum(state, 0, out=state)

    def _embedded(self, words: WordEvidence) -> np.ndarray:
        return self._layer("traits", words.traits) + self._layer("vectors", words.vectors)


class _Neighbours:
    """Passes messages between the pairs that are neighbours in the texts or in their trees."""

    def __init__(self, heads_a: np.ndarray, heads_b: np.ndarray) -> None:
        self._heads_a = heads_a
        self._heads_b = heads_b
        # To multiply by one of these sums over each word's children.
        self._children_a = np.eye(len(heads_a), dtype=np.float32)[:, heads_a]
        self._children_b = np.eye(len(heads_b), dtype=np.float32)[:, heads_b]

    def messages(self, sent: np.ndarray) -> np.ndarray:
        """Return what each pair hears, given what each pair sends."""
        height, width, size = sent.shape
        padded = np.zeros((height + 2, width + 2, size), np.float32)
        padded[1:-1, 1:-1] = sent
        from_head_in_a = sent[self._heads_a]
        from_children_in_a = (self._children_a @ sent.reshape(height, -1)).reshape(sent.shape)
        messages = [
            padded[:-2, :-2],  # both words before
            padded[2:, 2:],  # both words after
            padded[:-2, 1:-1] + padded[1:-1, :-2],  # one word before
            padded[2:, 1:-1] + padded[1:-1, 2:],  # one word after
            padded[:-2, 2:] + padded[2:, :-2],  # one before and one after
            from_head_in_a[:, self._heads_b],  # both heads
            self._children_b @ from_children_in_a / 4,  # the children of both
            from_head_in_a + sent[:, self._heads_b],  # one head
        ]
        return np.concatenate(messages, axis=-1)
