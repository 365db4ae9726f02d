"""A BERT that is published as an ONNX file with its weights, and so needs no manifest."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semsim import resources
from semsim.networks.sessions import open_session
from semsim.networks.tokenizer import load_tokenizer

_SUBWORDS_PER_BATCH = 512
"""How many subwords the inputs of one batch may have together, with their special tokens."""


class Bert:
    """The network and the tokenizer of one resource in the catalogue."""

    def __init__(self, resource: str) -> None:
        with resources.opening(resources.CATALOGUE[resource]) as folder:
            self._session = open_session(folder / "onnx" / "model.onnx")
            self.tokenizer = load_tokenizer(folder)

    def encode(self, inputs: Sequence[Sequence[int]]) -> list[np.ndarray]:
        """Return, for each input, a vector for the start token, each subword and the end token."""
        # Only inputs of one length share a batch, since padding would change the rounding.
        by_length = defaultdict(list)
        for subwords in dict.fromkeys(map(tuple, inputs)):
            by_length[len(subwords)].append(subwords)

        outputs: dict[tuple[int, ...], np.ndarray] = {}
        for length, equally_long in by_length.items():
            batch_size = max(1, _SUBWORDS_PER_BATCH // (length + 2))
            for first in range(0, len(equally_long), batch_size):
                batch = equally_long[first : first + batch_size]
                outputs.update(zip(batch, self._run(batch), strict=True))
        return [outputs[tuple(subwords)] for subwords in inputs]

    def _run(self, batch: Sequence[Sequence[int]]) -> np.ndarray:
        start, end = self.tokenizer.start, self.tokenizer.end
        ids = np.array([[start, *subwords, end] for subwords in batch], np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return self._session.run(None, feed)[0]
