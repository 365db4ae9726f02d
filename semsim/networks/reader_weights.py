"""The reader's weights: its makers', with semsim's low-rank changes added, in eight bits."""

from collections.abc import Callable, Mapping

import numpy as np

LAYERS, HEADS, WIDTH = 12, 6, 384
_LARGEST_STEP = 63
"""Seven of the eight bits: with all of them, sums overflow on processors without VNNI."""
_LINEAR = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "merge": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
_NORMS = {"first_norm": "attention.output.LayerNorm", "second_norm": "output.LayerNorm"}

Makers = Callable[[str], np.ndarray]
"""One of DeBERTa's tensors, by its name."""


def untuned(makers: Makers, own: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """In the place of semsim's own weights, those that make the graph the makers' classifier."""
    blank = {name: np.zeros_like(own[name]) for name in own if not name.startswith("layers.")}
    for part in ("weight", "bias"):
        blank[f"pooler.{part}"] = makers(f"pooler.dense.{part}")
        blank[f"inference.{part}"] = np.concatenate([makers(f"classifier.{part}")] * 2)
    return blank


def eight_bit(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, inputs × outputs, and the scale of each output."""
    scales = abs(matrix).max(axis=1) / _LARGEST_STEP
    return np.rint(matrix / scales[:, None]).astype(np.int8).T, scales


def assemble(makers: Makers, own: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Every initializer of the graph, by its name there."""
    own = {name: value.astype(np.float32) for name, value in own.items()}
    weights = {name: value for name, value in own.items() if not name.startswith("layers.")}
    weights |= {
        f"norm.{part}": makers(f"deberta.embeddings.LayerNorm.{part}")
        for part in ("weight", "bias")
    }
    positions = makers("deberta.encoder.rel_embeddings.weight")
    positions = positions - positions.mean(axis=1, keepdims=True)
    positions /= np.sqrt(positions.var(axis=1, keepdims=True) + 1e-7)
    positions = positions * makers("deberta.encoder.LayerNorm.weight") + makers(
        "deberta.encoder.LayerNorm.bias"
    )
    for number in range(LAYERS):
        source, layer = f"deberta.encoder.layer.{number}", f"layers.{number}"
        for name, theirs in _NORMS.items():
            for part in ("weight", "bias"):
                weights[f"{layer}.{name}.{part}"] = makers(f"{source}.{theirs}.{part}")
        for name, theirs in _LINEAR.items():
            matrix, bias = makers(f"{source}.{theirs}.weight"), makers(f"{source}.{theirs}.bias")
            key = f"{layer}.{name}"
            if name in ("query", "key"):
                projected = (positions @ matrix.T + bias).reshape(len(positions), HEADS, -1)
                weights[f"{key}.positions"] = projected.transpose(1, 2, 0)
            if f"{key}.up" in own:
                matrix = matrix + 2 * own[f"{key}.up"] @ own[f"{key}.down"]
            weights[f"{key}.weight"], weights[f"{key}.scales"] = eight_bit(matrix)
            weights[f"{key}.bias"] = bias
    return {name: np.ascontiguousarray(value) for name, value in weights.items()}
