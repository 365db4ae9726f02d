"""A network of BERT's kind: from word pieces to a vector for each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semsim import resources
from semsim.networks.sessions import open_session, open_tokenizer

_PIECES_PER_BATCH = 512


class Bert:
    def __init__(self, resource: str) -> None:
        folder = resources.require(resources.CATALOGUE[resource])
        self._session = open_session(folder / "onnx" / "model.onnx")
        self.tokenizer = open_tokenizer(folder / "tokenizer.json")
        self.unknown, self._start, self._end = (
            int(self.tokenizer.token_to_id(token) or 0) for token in ("[UNK]", "[CLS]", "[SEP]")
        )

    def pieces(self, string: str) -> list[int]:
        return self.tokenizer.encode(string, add_special_tokens=False).ids

    def encode(self, inputs: Sequence[Sequence[int]]) -> list[np.ndarray]:
        """For each input, a vector for the start marker, each piece and the end marker."""
        by_length = defaultdict(list)  # no padding, so a text's vectors owe nothing to its batch
        for pieces in dict.fromkeys(map(tuple, inputs)):
            by_length[len(pieces)].append(pieces)
        outputs: dict[tuple[int, ...], np.ndarray] = {}
        for length, listed in by_length.items():
            step = max(1, _PIECES_PER_BATCH // (length + 2))
            for first in range(0, len(listed), step):
                batch = listed[first : first + step]
                ids = np.array([[self._start, *own, self._end] for own in batch], np.int64)
                feed = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                outputs.update(zip(batch, self._session.run(None, feed)[0], strict=True))
        return [outputs[tuple(pieces)] for pieces in inputs]
