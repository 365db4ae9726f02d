"""Opens a graph in ONNX Runtime, or saves it in the form in which it runs."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from semsim.errors import ResourceError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession, SessionOptions

# Without this, importing onnxruntime stores a device id and starts to send telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

Weights = Mapping[str, np.ndarray]


def open_session(path: Path, weights: Weights | None = None) -> "InferenceSession":
    """Open an ONNX file to run on the CPU. `weights` are for a graph saved without any."""
    return _session(path, _options(), weights)


def save_optimised(path: Path, weights: Weights, target: Path) -> None:
    """Write the graph to `target` with its operators fused, and its weights to a file beside it.

    That file also has each matrix in the layout in which this processor multiplies it. A session
    maps the file, so all processes share one copy. Another processor lays the matrices out anew.
    """
    import onnxruntime

    options = _options()
    # The next level fuses for one kind of processor, and does nothing for a transformer.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry(
        "session.optimized_model_external_initializers_file_name", f"{target.stem}.weights"
    )
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    _session(path, options, weights)


def open_optimised(path: Path) -> "InferenceSession":
    """Open a graph that `save_optimised` wrote."""
    import onnxruntime

    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return _session(path, options)


def _options() -> "SessionOptions":
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows has a kind that reads no variable
    options = onnxruntime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")  # onnxruntime itself does not read it
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    # Idle threads that spin would take a core from the parser.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


def _session(
    path: Path, options: "SessionOptions", weights: Weights | None = None
) -> "InferenceSession":
    import onnxruntime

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
