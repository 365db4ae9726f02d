"""Opens networks and their tokenizers."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

# Or importing onnxruntime stores a device id and starts an uploader, before any call can stop it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def open_session(path: Path, weights: Mapping[str, np.ndarray] | None = None) -> "InferenceSession":
    """`weights` are for a graph that was saved without its own."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows has a kind that reads no variable
    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")  # onnxruntime itself does not read it
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    # Idle threads that spin would take a core from the parser.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if weights:
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def read_rows(path: Path, tensor: str, numbers: Iterable[int]) -> np.ndarray:
    """Opens the file anew, or a long job would come to hold the whole of a large table."""
    from safetensors import safe_open

    table = safe_open(path, "np").get_slice(tensor)
    return np.vstack([table[k : k + 1] for k in numbers])


def open_tokenizer(path: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
