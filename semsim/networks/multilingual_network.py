"""The multilingual encoder's network: its makers' weights with semsim's changes, in eight bits."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from semsim import resources
from semsim.networks.reader_weights import eight_bit
from semsim.networks.sessions import open_session, open_tokenizer, read_rows
from semsim.resources.catalogue import MULTILINGUAL_ENCODER

GRAPH_FILE = resources.PACKAGE_DATA / "multilingual.onnx"
WEIGHTS_FILE = resources.PACKAGE_DATA / "multilingual.npz"
_EMBEDDINGS = "embeddings.word_embeddings.weight"

LAYERS, HEADS, WIDTH = 12, 12, 384
WORD_LAYER = 6
"""Its states tell best which word is which. The last layer's tell what the text means."""
START, END, UNKNOWN = 0, 2, 3
LINEAR = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
NORMS = {"first_norm": "attention.output.LayerNorm", "second_norm": "output.LayerNorm"}


def assemble(
    makers: Callable[[str], np.ndarray], own: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """Every initializer of the graph, by its name there."""
    own = {name: value.astype(np.float32) for name, value in own.items()}
    weights = {name: value for name, value in own.items() if name.startswith("importance.")}
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = makers(f"embeddings.LayerNorm.{part}")
    for number in range(LAYERS):
        source, layer = f"encoder.layer.{number}", f"layers.{number}"
        for name, theirs in NORMS.items():
            for part in ("weight", "bias"):
                weights[f"{layer}.{name}.{part}"] = makers(f"{source}.{theirs}.{part}")
        for name, theirs in LINEAR.items():
            key = f"{layer}.{name}"
            matrix = makers(f"{source}.{theirs}.weight") + 2 * own[f"{key}.up"] @ own[f"{key}.down"]
            weights[f"{key}.weight"], weights[f"{key}.scales"] = eight_bit(matrix)
            weights[f"{key}.bias"] = makers(f"{source}.{theirs}.bias")
    return {name: np.ascontiguousarray(value) for name, value in weights.items()}


def pooling(pieces: Sequence[tuple[int, int]], words: Sequence[tuple[int, int]]) -> np.ndarray:
    """Words × pieces, from their spans. A piece is shared by the words that it reaches into."""
    (first, last), (start, end) = np.reshape(pieces, (-1, 2)).T, np.array(words).T
    overlap = (np.minimum.outer(end, last) > np.maximum.outer(start, first)).astype(np.float32)
    return overlap / overlap.sum(axis=0).clip(1)


class MultilingualNetwork:
    def __init__(self) -> None:
        from safetensors import safe_open

        folder = resources.require(MULTILINGUAL_ENCODER)
        self._makers_file = folder / "model.safetensors"
        makers = safe_open(self._makers_file, "np")
        with np.load(WEIGHTS_FILE) as own:
            self._session = open_session(GRAPH_FILE, assemble(makers.get_tensor, own))
        self.tokenizer = open_tokenizer(folder / "tokenizer.json")
        self._places = makers.get_tensor("embeddings.position_embeddings.weight")
        self._places += makers.get_tensor("embeddings.token_type_embeddings.weight")[0]

    def encode(self, pieces: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """For each piece, its state in the word layer and its share of the text's vector.

        One text at a time, since the eight-bit scales would otherwise depend on the batch.
        """
        rows = read_rows(self._makers_file, _EMBEDDINGS, (START, *pieces, END))
        states, shares = self._session.run(None, {"embedded": rows + self._places[: len(rows)]})
        return states[1:-1], shares[1:-1]
