"""The two places that resources are downloaded from: conda-forge and huggingface.co."""

import bz2
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semsim.runtime.files import sha256

STALL_SECONDS = 30
"""A download from conda-forge fails when nothing has arrived for this long."""

Received = Callable[[int], None]
"""A function that is told the size of each block as it arrives."""


class ChecksumError(Exception):
    """A download does not match its published checksum."""


def contents_checksum(checksums: Mapping[str, str]) -> str:
    """Return one checksum for many files, from that of each by its path."""
    return hashlib.sha256(json.dumps(sorted(checksums.items())).encode()).hexdigest()


@dataclass(frozen=True)
class CondaPackage:
    """A package of a conda channel that is the same on every platform."""

    file: str
    checksum: str
    contents: str
    """The `contents_checksum` of the files that are kept."""
    members: str = ""
    """A pattern for the files to unpack from a .tar.bz2 package."""
    channel: str = "conda-forge"

    def __str__(self) -> str:
        return f"{self.channel}'s {self.file}"

    def published(self, checksums: Mapping[str, str]) -> bool:
        return contents_checksum(checksums) == self.contents

    def download(self, folder: Path, received: Received) -> None:
        """Download the package, check it, and unpack it under the folder."""
        import asyncio

        archive = folder / self.file
        asyncio.run(self._download_archive(archive, received))
        if sha256(archive) != self.checksum:
            raise ChecksumError("it arrived damaged")
        self._unpack(archive, folder / "unpacked")
        archive.unlink()

    def _unpack(self, archive: Path, target: Path) -> None:
        import tarfile

        from rattler import package_streaming

        if archive.suffix == ".conda":
            package_streaming.extract(archive, target)
            return
        # As a stream, since each step back in a bzip2 file unpacks it from the start.
        with bz2.open(archive) as file, tarfile.open(fileobj=file, mode="r|") as tar:
            wanted = (member for member in tar if re.search(self.members, member.name))
            tar.extraction_filter = getattr(tarfile, "data_filter", None)  # new in 3.11.4
            tar.extractall(target, wanted)

    async def _download_archive(self, archive: Path, received: Received) -> None:
        """Download the package, and fail if the file stops growing.

        The client's time-out is for the whole download, which a slow line would exceed.
        """
        import asyncio

        from rattler import Channel, Client, package_streaming
        from tqdm.utils import CallbackIOWrapper

        address = f"{Channel(self.channel).base_url}noarch/{self.file}"
        client = Client.default_client()
        with archive.open("wb") as file:
            writer = CallbackIOWrapper(received, file, "write")
            task = asyncio.create_task(
                package_streaming.download_to_writer(client, address, writer)
            )
            while not task.done():
                size_before = file.tell()
                await asyncio.wait([task], timeout=STALL_SECONDS)
                if not task.done() and file.tell() == size_before:
                    raise TimeoutError(f"nothing arrived for {STALL_SECONDS} seconds")
            task.result()


@dataclass(frozen=True)
class HubFiles:
    """Files of a Hugging Face repository at a pinned revision, with the checksum of each."""

    repository: str
    checksums: dict[str, str]
    revision: str
    endpoint: str | None = None

    def __str__(self) -> str:
        return f"huggingface.co/{self.repository}"

    def published(self, checksums: Mapping[str, str]) -> bool:
        return checksums == self.checksums

    def download(self, folder: Path, received: Received) -> None:
        """Download the files into the folder.

        This uses plain HTTP, since a stalled Xet transfer hangs, and no token, since an expired
        one fails even for a public file.
        """
        from huggingface_hub import hf_hub_url
        from huggingface_hub.file_download import http_get

        for name in self.checksums:
            address = hf_hub_url(
                self.repository, name, revision=self.revision, endpoint=self.endpoint
            )
            (folder / name).parent.mkdir(exist_ok=True)
            with (folder / name).open("wb") as file:
                http_get(address, file, tqdm_class=_relay_to(received))


def _relay_to(received: Received) -> Any:
    """Return a tqdm class that reports progress and draws nothing."""
    from tqdm import tqdm

    class Relay(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            received(int(n or 0))

    return Relay
