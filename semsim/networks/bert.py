"""A BERT that is published as an ONNX file with its weights, and so needs no manifest."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semsim import resources
from semsim.networks.sessions import open_session
from semsim.networks.tokenizer import load_tokenizer

_SUBWORDS_PER_BATCH = 512


class Bert:
    def __init__(self, resource: str) -> None:
        with resources.opening(resources.CATALOGUE[resource]) as folder:
            self._session = open_session(folder / "onnx" / "model.onnx")
            self.tokenizer = load_tokenizer(folder)

    def encode(self, inputs: Sequence[Sequence[int]]) -> list[np.ndarray]:
        """For each input, a vector for the start token, each subword and the end token."""
        by_length = defaultdict(list)  # no padding, so a text's vectors owe nothing to its batch
        for subwords in dict.fromkeys(map(tuple, inputs)):
            by_length[len(subwords)].append(subwords)
        start, end = self.tokenizer.start, self.tokenizer.end
        outputs: dict[tuple[int, ...], np.ndarray] = {}
        for length, listed in by_length.items():
            step = max(1, _SUBWORDS_PER_BATCH // (length + 2))
            for first in range(0, len(listed), step):
                batch = listed[first : first + step]
                ids = np.array([[start, *own, end] for own in batch], np.int64)
                feed = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                outputs.update(zip(batch, self._session.run(None, feed)[0], strict=True))
        return [outputs[tuple(subwords)] for subwords in inputs]
