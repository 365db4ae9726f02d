"""Keeps each network on disk with its weights merged and quantised, so that this is done once."""

import hashlib
import shutil
from importlib import metadata
from pathlib import Path

from semsim import resources
from semsim.errors import ResourceError
from semsim.networks import sessions, weights
from semsim.networks.manifest import Manifest
from semsim.resources import manifest as checksums
from semsim.runtime.files import sha256

_GRAPH = "network.onnx"


def prepared_graph(name: str) -> Path | None:
    """Return the graph of a shipped network with its weights, after writing it if it is missing.

    Return None if it cannot be written, as in a read-only home or on a full disk.
    """
    from filelock import FileLock

    versions = resources.home() / "resources" / "prepared" / name
    folder = versions / _version(name)
    if checksums.is_intact(folder):
        return folder / _GRAPH
    try:
        versions.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(versions.with_suffix(".lock")):
            if not checksums.is_intact(folder):  # another process may just have written it
                shutil.rmtree(versions, ignore_errors=True)
                _write(name, folder)
    except (OSError, ResourceError):
        return None
    return folder / _GRAPH


def _version(name: str) -> str:
    """Return a digest of all that a prepared network is made from, code included."""
    manifest = Manifest.read(name)
    names = filter(None, (f"{name}.json", manifest.graph, manifest.adapter))
    files = [resources.PACKAGE_DATA / file for file in names]
    files += [Path(weights.__file__), Path(sessions.__file__)]
    ingredients = [metadata.version("onnxruntime"), *map(sha256, files)]
    return hashlib.sha256(" ".join(ingredients).encode()).hexdigest()[:12]


def _write(name: str, folder: Path) -> None:
    """Write the network, and last its checksums, without which it does not count as intact."""
    manifest = Manifest.read(name)
    backbone = resources.require(resources.CATALOGUE[manifest.backbone])
    folder.mkdir(parents=True)
    try:
        merged = weights.read_weights(manifest, backbone, resources.PACKAGE_DATA)
        sessions.save_optimised(resources.PACKAGE_DATA / manifest.graph, merged, folder / _GRAPH)
        checksums.write(folder, {file.name: sha256(file) for file in folder.iterdir()})
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
