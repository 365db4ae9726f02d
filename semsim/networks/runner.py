"""Runs any network that a manifest describes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semsim import resources
from semsim.networks.manifest import Manifest
from semsim.networks.prepared import prepared_graph
from semsim.networks.sessions import open_optimised, open_session
from semsim.networks.tokenizer import SubwordTokenizer, load_tokenizer
from semsim.networks.weights import open_checkpoint, read_weights
from semsim.runtime.caching import cached_property, load_once


class Network:
    """An ONNX graph with its weights and its tokenizer."""

    def __init__(self, name: str, folder: Path = resources.PACKAGE_DATA) -> None:
        """Open the network of the manifest `folder/name.json`, fetching its backbone if need be."""
        self.manifest = Manifest.read(name, folder)
        self._resource = resources.CATALOGUE[self.manifest.backbone]
        with resources.opening(self._resource) as self._backbone:
            is_shipped = folder == resources.PACKAGE_DATA
            if is_shipped and (graph := prepared_graph(name)):
                self._session = open_optimised(graph)
            else:
                weights = read_weights(self.manifest, self._backbone, folder)
                self._session = open_session(folder / self.manifest.graph, weights)

    @cached_property
    def tokenizer(self) -> SubwordTokenizer:
        with resources.opening(self._resource) as backbone:
            return load_tokenizer(backbone)

    def run(self, ids: Sequence[int], **inputs: np.ndarray) -> list[np.ndarray]:
        """Return the graph's outputs for one sequence of subword ids and its other inputs.

        There are no batches, since the scales of dynamic quantisation would depend on the batch.
        """
        # The file is opened anew, or a long job would come to hold the whole of a large table.
        table = open_checkpoint(self._backbone).get_slice(self.manifest.embeddings)
        inputs["embeddings"] = np.vstack([table[row : row + 1] for row in ids], dtype=np.float32)
        batch_of_one = {name: value[np.newaxis] for name, value in inputs.items()}
        return [output[0] for output in self._session.run(None, batch_of_one)]


@load_once
def load_network(name: str) -> Network:
    """Return one of the networks that ship in the package."""
    return Network(name)
