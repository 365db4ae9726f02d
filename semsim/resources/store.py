"""Fetches resources atomically and under a lock, and notices when a stored one is damaged."""

import importlib.util
import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from semsim.errors import ResourceError
from semsim.resources.catalogue import Resource
from semsim.resources.folders import home
from semsim.resources.sources import ChecksumError
from semsim.runtime.background import Background
from semsim.runtime.files import sha256

_MANIFEST, _PROGRESS = "semsim-manifest.json", "progress"


def locate(resource: Resource) -> Path | None:
    """The folder of a whole copy, if there is one. Never uses the network."""
    folder = _folder(resource)
    return folder if _is_intact(folder) else _installed_package(resource)


def require(resource: Resource) -> Path:
    return locate(resource) or fetch(resource)


def fetch(resource: Resource) -> Path:
    """Download the resource unless a whole copy is there, with a bar on standard error."""
    with _workspace(resource) as scratch:
        if found := locate(resource):
            return found
        try:
            try:
                _download(resource, scratch / "first")
            except ChecksumError:
                shutil.rmtree(scratch / "first")
                _download(resource, scratch / "second")
        except Exception as error:  # each client library has its own family of network errors
            raise ResourceError(_download_failed(resource, error)) from error
        return _keep(resource, _find_root(resource, scratch), scratch, shutil.move)


def progress(resource: Resource) -> float | None:
    """The share downloaded so far by whichever process is fetching, if that is known."""
    try:
        received = int((_folder(resource).with_suffix(".partial") / _PROGRESS).read_text())
    except (OSError, ValueError):
        return None
    return min(received / resource.download_bytes, 1.0)


def install_from(resource: Resource, source: Path) -> Path:
    """Copy the resource from anywhere under a folder, for machines without a network."""
    root = _find_root(resource, source)
    if (root / _MANIFEST).exists() and not _is_intact(root):
        raise ResourceError(f"The copy in {root} is damaged. Copy that folder again.")
    with _workspace(resource) as scratch:
        return _keep(resource, root, scratch, shutil.copyfile)


def _folder(resource: Resource) -> Path:
    return home() / "resources" / resource.name


def _installed_package(resource: Resource) -> Path | None:
    spec = resource.python_package and importlib.util.find_spec(resource.python_package)
    if not spec or not spec.origin:
        return None
    folder = Path(spec.origin).parent / resource.version
    return folder if folder.is_dir() else None


@contextmanager
def _workspace(resource: Resource) -> Iterator[Path]:
    """An empty scratch folder, held by this process alone."""
    scratch = _folder(resource).with_suffix(".partial")
    try:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(scratch.with_suffix(".lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print(f"Waiting for another download of the {resource.name}…", file=sys.stderr)
            lock.acquire()
        try:
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            lock.release()
    except OSError as error:
        raise ResourceError(
            f"Cannot store the {resource.name} in {scratch.parent}: {error.strerror or error}. "
            "Set SEMSIM_HOME to a writable folder with 2 GB free."
        ) from error


def _download(resource: Resource, folder: Path) -> None:
    folder.mkdir()
    print(f"Fetching: {resource.title}", file=sys.stderr)
    with tqdm(
        desc=resource.name,
        total=resource.download_bytes,
        unit="B",
        unit_scale=True,
        mininterval=0.2 if sys.stderr.isatty() else 5,
    ) as bar:
        # A thread of its own, since a notebook's thread already runs an event loop.
        download = Background(lambda _: resource.source.download(folder, bar.update))
        while not download.wait(0.2):
            (folder.parent / _PROGRESS).write_text(f"{bar.n}\n")
        download.result()


def _download_failed(resource: Resource, error: Exception) -> str:
    reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
    return (
        f'The resource "{resource.name}" is missing: {resource.title}.\n'
        f"It could not be fetched from {resource.source} ({reason}).\n"
        "Check the network and try again, or supply it from a folder: run `semsim resources "
        "fetch` on a connected machine, copy the folder that it names, and run here\n"
        f"    semsim resources fetch {resource.name} --from FOLDER"
    )


def _find_root(resource: Resource, folder: Path) -> Path:
    if not folder.is_dir():
        raise ResourceError(f"There is no folder {folder}. Check the path.")
    first = Path(resource.landmarks[0])
    for hit in sorted(folder.rglob(first.name)):
        root = hit.parents[len(first.parts) - 1]
        if all((root / landmark).exists() for landmark in resource.landmarks):
            return root
    raise ResourceError(
        f"{folder} does not hold the {resource.name}: {resource.title}. "
        f"Name a folder that has {', '.join(resource.landmarks)} somewhere under it."
    )


def _keep(
    resource: Resource, root: Path, scratch: Path, transfer: Callable[[Path, Path], object]
) -> Path:
    staged = scratch / "staged"
    parts = [root / part for part in resource.parts] or [root]
    files = [p for part in parts for p in (part, *part.rglob("*")) if p.is_file()]
    manifest = {}
    for file in files:
        name = file.relative_to(root).as_posix()
        if name == _MANIFEST:
            continue
        target = staged / name
        target.parent.mkdir(parents=True, exist_ok=True)
        transfer(file, target)
        target.chmod(0o644)  # NLTK refuses group-writable data
        stat = target.stat()
        manifest[name] = [stat.st_size, stat.st_mtime_ns, sha256(target)]
    (staged / _MANIFEST).write_text(json.dumps({"format": 1, "files": manifest}), "utf-8")
    folder = _folder(resource)
    shutil.rmtree(folder, ignore_errors=True)
    return staged.rename(folder)


def _is_intact(folder: Path) -> bool:
    """Whether every file is as stored. Only a file with a new time stamp is read again."""
    try:
        files = json.loads((folder / _MANIFEST).read_text("utf-8"))["files"]
        for name, (size, modified, checksum) in files.items():
            stat = (folder / name).stat()
            if stat.st_size != size:
                return False
            if stat.st_mtime_ns != modified and sha256(folder / name) != checksum:
                return False
    except (OSError, ValueError, KeyError, TypeError):
        return False
    return True
