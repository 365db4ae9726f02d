"""Downloads or copies resources atomically, under a lock, and keeps only verified copies."""

import importlib.util
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from errno import EDQUOT, ENOSPC
from pathlib import Path
from threading import Event

from semsim.errors import ResourceError
from semsim.resources import manifest
from semsim.resources.catalogue import READER, SMALL_READER, Resource
from semsim.resources.folders import home
from semsim.resources.sources import ChecksumError
from semsim.runtime.background import Background
from semsim.runtime.files import sha256

_PROGRESS_FILE = "progress"
"""The file in a download's scratch folder that tells other processes how many bytes it has."""

_POLL_SECONDS = 0.2
"""How often that file is written, and a terminal's progress bar drawn."""

_LOG_SECONDS = 5
"""How often progress is printed where standard error is no terminal."""

_LONGEST_REASON = 300
"""A library's error is cut to so many characters."""


def locate(resource: Resource) -> Path | None:
    """Return the folder of an intact copy, if there is one. Never uses the network."""
    _rename_small_reader(resource)
    folder = _folder(resource)
    return folder if _holds(folder, resource) else _installed_package(resource)


def _holds(folder: Path, resource: Resource) -> bool:
    """Return whether the folder has the published files, and not those of another release."""
    is_published = resource.source.published(manifest.stored_checksums(folder))
    return is_published and manifest.is_intact(folder)


def _rename_small_reader(wanted: Resource) -> None:
    """Move the small network out of the large one's folder, where semsim 0.2 stored it."""
    if wanted in (READER, SMALL_READER) and _holds(_folder(READER), SMALL_READER):
        with suppress(OSError):  # there is a copy already, or the home is read-only
            _folder(READER).rename(_folder(SMALL_READER))


def require(resource: Resource) -> Path:
    """Return the resource's folder, after downloading it if it is missing."""
    return locate(resource) or fetch(resource)


@contextmanager
def opening(resource: Resource) -> Iterator[Path]:
    """Yield the resource's folder. If a library fails on it, its files are checked for damage."""
    folder = require(resource)
    try:
        yield folder
    except Exception as error:  # each library has its own errors for a damaged file
        if folder != _folder(resource) or manifest.is_intact(folder, rereads=True):
            raise
        with suppress(OSError):
            (folder / manifest.NAME).unlink()
        raise ResourceError(
            f"The {resource.name} in {folder} is damaged. Run this again, or run "
            f"`semsim resources fetch {resource.name}`, to fetch it anew."
        ) from error


def require_all(needed: Iterable[Resource]) -> None:
    """Fetch what is missing, after announcing its size so that the user can stop."""
    for resource in announce(needed):
        fetch(resource)


def announce(needed: Iterable[Resource]) -> list[Resource]:
    """Return those that are missing, after telling the user their size and any alternative."""
    missing = [resource for resource in needed if not locate(resource)]
    if len(missing) > 1:
        size = size_in_words(missing)
        folder = home() / "resources"
        _tell(f"This needs {len(missing)} downloads, {size} in all, kept in {folder}")
    for resource in missing:
        if resource.alternative:
            _tell(resource.alternative)
    return missing


def size_in_words(downloads: Iterable[Resource]) -> str:
    """Return their total size, as in "292 MB" or "1.3 GB"."""
    size = sum(resource.download_bytes for resource in downloads)
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def fetch(resource: Resource, cancellation: Event | None = None) -> Path:
    """Download the resource unless an intact copy exists, with progress on standard error.

    Once `cancellation` is set, the download ends with a `CancelledError` and leaves nothing.
    """
    cancellation = cancellation or Event()
    with _workspace(resource) as scratch:
        if folder := locate(resource):
            return folder
        if cancellation.is_set():
            raise CancelledError
        if resource.restriction:
            _tell(resource.restriction)
        with suppress(ChecksumError):
            return _download_and_keep(resource, scratch, cancellation)
        _tell("It arrived damaged. Trying once more.")
        try:
            return _download_and_keep(resource, scratch, cancellation)
        except ChecksumError as error:
            raise ResourceError(_download_failed(resource, error)) from error


def progress(resource: Resource) -> float | None:
    """Return the share downloaded so far by whichever process is fetching, if that is known."""
    try:
        received = int((_scratch_folder(resource) / _PROGRESS_FILE).read_text())
    except (OSError, ValueError):
        return None
    return min(received / resource.download_bytes, 1.0)


def install_from(resource: Resource, source: Path) -> Path:
    """Copy the resource from anywhere under a folder, for machines without a network."""
    if not source.is_dir():
        raise ResourceError(f"There is no folder {source}. Check the path.")
    _rename_small_reader(resource)
    roots = _roots(resource, source)
    if not roots:
        raise ResourceError(
            f"{source} does not hold the {resource.name}: {resource.title}. "
            f"Name a folder that has {', '.join(resource.landmarks)} somewhere under it."
            f"{_alternative_to(resource)}"
        )
    with _workspace(resource) as scratch:
        for root in roots:
            with suppress(ChecksumError):
                return _keep(resource, root, scratch, shutil.copyfile)
    raise ResourceError(
        f"The {resource.name} in {' and in '.join(map(str, roots))} is damaged, or is not "
        f"{resource.version}. Copy that folder again, from where `semsim resources fetch` put it."
        f"{_alternative_to(resource)}"
    )


def _alternative_to(resource: Resource) -> str:
    """Return a further line for an error message, or nothing."""
    return f"\n{resource.alternative}" if resource.alternative else ""


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _folder(resource: Resource) -> Path:
    return home() / "resources" / resource.name


def _scratch_folder(resource: Resource) -> Path:
    return _folder(resource).with_suffix(".partial")


def _installed_package(resource: Resource) -> Path | None:
    """Return the resource's folder in its Python package, if that is installed."""
    if not resource.python_package:
        return None
    spec = importlib.util.find_spec(resource.python_package)
    if not spec or not spec.origin:
        return None
    folder = Path(spec.origin).parent / resource.version
    return folder if folder.is_dir() else None


@contextmanager
def _workspace(resource: Resource) -> Iterator[Path]:
    """Yield an empty scratch folder, held by this process alone."""
    from filelock import FileLock, Timeout

    scratch = _scratch_folder(resource)
    try:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(scratch.with_suffix(".lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            _tell(f"Waiting for another download of the {resource.name}…")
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
            "Set SEMSIM_HOME to a writable folder with 4 GB free, or 2 GB if you use only --fast."
        ) from error


def _download_and_keep(resource: Resource, scratch: Path, cancellation: Event) -> Path:
    folder = scratch / "download"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    _download(resource, folder, scratch / _PROGRESS_FILE, cancellation)
    return _keep(resource, _roots(resource, folder)[0], scratch, shutil.move)


def _download(resource: Resource, folder: Path, progress_file: Path, cancellation: Event) -> None:
    """Download into the folder, and report the progress on standard error and in a file."""
    from tqdm import tqdm

    _tell(f"Downloading {size_in_words([resource])}: {resource.title}")
    with tqdm(
        desc=resource.name,
        total=resource.download_bytes,
        unit="B",
        unit_scale=True,
        mininterval=_POLL_SECONDS if sys.stderr.isatty() else _LOG_SECONDS,
    ) as bar:

        def received(size: int) -> None:
            if cancellation.is_set():
                raise CancelledError
            bar.update(size)

        # A thread of its own, since a notebook's thread already runs an event loop.
        download = Background(lambda _: resource.source.download(folder, received))
        while not download.wait(_POLL_SECONDS):
            progress_file.write_text(f"{bar.n}\n")
            if bar.n >= resource.download_bytes and not bar.postfix:
                bar.set_postfix_str("unpacking")
    try:
        download.result()
    except Exception as error:  # each client library has its own family of network errors
        is_disk_full = getattr(error, "errno", 0) in (ENOSPC, EDQUOT)
        if is_disk_full or isinstance(error, ChecksumError | CancelledError):
            raise
        raise ResourceError(_download_failed(resource, error)) from error


def _download_failed(resource: Resource, error: Exception) -> str:
    """Return the message for a failed download, with its remedies."""
    lines = str(error).strip().splitlines()
    reason = lines[0][:_LONGEST_REASON] if lines else type(error).__name__
    return (
        f'The resource "{resource.name}" is missing: {resource.title}.\n'
        f"It could not be fetched from {resource.source} ({reason}).\n"
        "Check the network and try again, or supply it from a folder: run `semsim resources "
        "fetch` on a connected machine, copy the folder that it names, and run here\n"
        f"    semsim resources fetch {resource.name} --from FOLDER"
        f"{_alternative_to(resource)}"
    )


def _roots(resource: Resource, folder: Path) -> list[Path]:
    """Return the folders under this one that look like the resource, the likeliest first."""
    first = Path(resource.landmarks[0])
    roots = [hit.parents[len(first.parts) - 1] for hit in sorted(folder.rglob(first.name))]
    roots = [root for root in roots if all((root / path).exists() for path in resource.landmarks)]
    # The networks' files have the same names, and a wrong one is found out only by copying it.
    return sorted(roots, key=lambda root: root.name != resource.name)


def _keep(
    resource: Resource, root: Path, scratch: Path, transfer: Callable[[Path, Path], object]
) -> Path:
    """Copy or move the files into the store if their checksums match, and return their folder."""
    staged = scratch / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    checksums = {}
    for file in _files_to_keep(resource, root):
        name = file.relative_to(root).as_posix()
        target = staged / name
        target.parent.mkdir(parents=True, exist_ok=True)
        transfer(file, target)
        target.chmod(0o644)  # NLTK refuses group-writable data
        checksums[name] = sha256(target)
    if not resource.source.published(checksums):
        raise ChecksumError("it arrived damaged")
    manifest.write(staged, checksums)
    folder = _folder(resource)
    shutil.rmtree(folder, ignore_errors=True)
    return staged.rename(folder)


def _files_to_keep(resource: Resource, root: Path) -> list[Path]:
    """Return the files of the resource's parts, without hidden files or an earlier manifest."""
    parts = [root / part for part in resource.parts] if resource.parts else [root]
    paths = [path for part in parts for path in (part, *part.rglob("*"))]
    return [
        path
        for path in paths
        if path.is_file() and path.name != manifest.NAME and not path.name.startswith(".")
    ]
