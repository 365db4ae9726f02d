"""The MiniLM encoder, run with onnxruntime."""

import os
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semsim import resources
from semsim.runtime.caching import load_once

DIMENSIONS = 384
MAX_PIECES = 254
"""The longest input that the encoder was made for, less its two markers."""

_PIECES_PER_BATCH = 512


class Encoder:
    def __init__(self) -> None:
        folder = resources.require(resources.ENCODER)
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "")  # onnxruntime itself does not read it
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        # Idle threads that spin would take a core from the parser.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            str(folder / "onnx" / "model.onnx"), options, providers=["CPUExecutionProvider"]
        )
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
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


@load_once
def encoder() -> Encoder:
    return Encoder()
