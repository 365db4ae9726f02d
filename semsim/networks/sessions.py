"""Opens a graph in ONNX Runtime."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from semsim.errors import ResourceError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

# Without this, importing onnxruntime stores a device id and starts to send telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def open_session(path: Path, weights: Mapping[str, np.ndarray] | None = None) -> "InferenceSession":
    """Open an ONNX file to run on the CPU. `weights` are for a graph saved without any."""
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
    # This fusion rounds differently, and quantisation would magnify the difference.
    unwanted = ["SkipLayerNormFusion"] if weights else []
    try:
        return onnxruntime.InferenceSession(
            str(path), options, providers=["CPUExecutionProvider"], disabled_optimizers=unwanted
        )
    except Exception as error:  # its errors share no other base
        raise ResourceError(
            f"onnxruntime {onnxruntime.__version__} cannot open {path} ({error}). "
            "Install semsim and onnxruntime again."
        ) from error
