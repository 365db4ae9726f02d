"""Keeps a cross-encoder's outputs in .cache, since the large one takes an hour on the dev sets."""

import hashlib
import io
import sqlite3
from collections.abc import Sequence
from functools import cache

import numpy as np

from corpora.cache import FOLDER
from semsim.networks.readers import Reader
from semsim.networks.runner import Network, load_network
from semsim.pipeline.scoring.models import Model
from semsim.resources import PACKAGE_DATA
from semsim.runtime.files import sha256

_LOWEST_LINK_LOGIT = -14
"""The linker tells no lower ones apart, and a run of equal numbers takes little room."""
_TIMEOUT = 600
"""How many seconds to wait for another process that is writing to the same file."""


class KeptOutputs:
    """Stands in for a network's `run`. Each adapter and graph has a file of its own."""

    def __init__(self, network: Network) -> None:
        self._run = network.run
        manifest = network.manifest
        files = [PACKAGE_DATA / name for name in (manifest.graph, manifest.adapter) if name]
        FOLDER.mkdir(exist_ok=True)
        path = FOLDER / f"outputs-{'-'.join(sha256(file)[:10] for file in files)}.sqlite"
        self._database = sqlite3.connect(path, timeout=_TIMEOUT, isolation_level=None)
        self._database.execute("PRAGMA synchronous = OFF")
        self._database.execute("CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, arrays)")

    def __call__(self, ids: Sequence[int], **inputs: np.ndarray) -> list[np.ndarray]:
        key = key_of(ids, **inputs)
        row = self._database.execute("SELECT arrays FROM outputs WHERE key = ?", [key]).fetchone()
        packed = row[0] if row else self.keep(key, self._run(ids, **inputs))
        return [array.astype(np.float32) for array in np.load(io.BytesIO(packed)).values()]

    def keep(self, key: bytes, outputs: Sequence[np.ndarray]) -> bytes:
        """Store the outputs, and return them as they are stored."""
        words, word_links, phrase_links, inferences, is_wrong = outputs
        links = [logits.clip(_LOWEST_LINK_LOGIT) for logits in (word_links, phrase_links)]
        arrays = [array.astype(np.float16) for array in (words, *links, inferences, is_wrong)]
        packed = io.BytesIO()
        np.savez_compressed(packed, *arrays)
        self._database.execute("REPLACE INTO outputs VALUES (?, ?)", [key, packed.getvalue()])
        return packed.getvalue()


def key_of(ids: Sequence[int], **inputs: np.ndarray) -> bytes:
    """Return a hash of all that a network is given."""
    arrays = [np.array(ids, np.int64), *(inputs[name] for name in sorted(inputs))]
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).digest()


def keep_outputs(model: Model) -> Model:
    """Return the model, whose cross-encoders from now on read each input only once."""
    if isinstance(model.pipeline.encoder, Reader):
        for name in model.pipeline.encoder.networks:
            _keep_outputs_of(load_network(name))
    return model


@cache
def _keep_outputs_of(network: Network) -> None:
    network.run = KeptOutputs(network)  # type: ignore[method-assign]
