"""Runs any network that a manifest describes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from semsim import resources
from semsim.networks.manifest import Manifest
from semsim.networks.sessions import open_session
from semsim.networks.tokenizer import load_tokenizer
from semsim.networks.weights import graph_weights
from semsim.runtime.blas import one_blas_thread
from semsim.runtime.caching import load_once


class Network:
    """An ONNX graph with its weights and its tokenizer."""

    def __init__(self, name: str, folder: Path = resources.PACKAGE_DATA) -> None:
        """Open the network of the manifest `folder/name.json`, fetching its backbone if need be."""
        self.manifest = Manifest.read(name, folder)
        with resources.opening(resources.CATALOGUE[self.manifest.backbone]) as backbone:
            self._checkpoint = backbone / "model.safetensors"
            self._session = open_session(folder / self.manifest.graph, self._weights(folder))
            self.tokenizer = load_tokenizer(backbone)

    def _open_checkpoint(self) -> Any:
        from safetensors import safe_open

        return safe_open(self._checkpoint, "np")

    def _weights(self, folder: Path) -> dict[str, np.ndarray]:
        adapter = {}
        if self.manifest.adapter:
            with np.load(folder / self.manifest.adapter) as stored:
                adapter = {name: value.astype(np.float32) for name, value in stored.items()}
        checkpoint = self._open_checkpoint()

        def pretrained(name: str) -> np.ndarray:
            return np.asarray(checkpoint.get_tensor(name), np.float32)

        # More threads sum in another order, and quantisation would magnify the last digit.
        with one_blas_thread():
            return graph_weights(self.manifest, pretrained, adapter)

    def run(self, ids: Sequence[int], **inputs: np.ndarray) -> list[np.ndarray]:
        """Return the graph's outputs for one sequence of subword ids and its other inputs.

        There are no batches, since the scales of dynamic quantisation would depend on the batch.
        """
        # The file is opened anew, or a long job would come to hold the whole of a large table.
        table = self._open_checkpoint().get_slice(self.manifest.embeddings)
        inputs["embeddings"] = np.vstack([table[row : row + 1] for row in ids], dtype=np.float32)
        batch_of_one = {name: value[np.newaxis] for name, value in inputs.items()}
        return [output[0] for output in self._session.run(None, batch_of_one)]


@load_once
def load_network(name: str) -> Network:
    """Return one of the networks that ship in the package."""
    return Network(name)
