"""The two places that resources are downloaded from: conda-forge and huggingface.co."""

import asyncio
import bz2
import io
import re
import shutil
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm
from tqdm.utils import CallbackIOWrapper

from semsim.runtime.files import sha256

Received = Callable[[int], None]
"""Is told the size of each block as it arrives."""


class ChecksumError(Exception):
    """A download arrived, but is not the published file."""


def _verify(path: Path, expected: str) -> None:
    if sha256(path) != expected:
        raise ChecksumError(f"{path.name} arrived damaged")


@dataclass(frozen=True)
class CondaPackage:
    name: str
    version: str
    checksum: str
    members: str = ""
    """A pattern for the files to unpack from a .tar.bz2 package."""

    def __str__(self) -> str:
        return f"conda-forge's {self.name} {self.version}"

    def download(self, folder: Path, received: Received) -> None:
        from rattler import package_streaming

        archive = asyncio.run(self._download_archive(folder, received))
        _verify(archive, self.checksum)
        if archive.suffix == ".conda":
            package_streaming.extract(archive, folder / "unpacked")
        else:
            # As a stream, since each step back in a bzip2 file unpacks it from the start.
            with bz2.open(archive) as file, tarfile.open(fileobj=file, mode="r|") as tar:
                wanted = (member for member in tar if re.search(self.members, member.name))
                tar.extraction_filter = getattr(tarfile, "data_filter", None)  # new in 3.11.4
                tar.extractall(folder / "unpacked", wanted)
        archive.unlink()

    async def _download_archive(self, folder: Path, received: Received) -> Path:
        from rattler import Client, Gateway, package_streaming

        client = Client.default_client()
        found = await Gateway(cache_dir=folder / "index", client=client).query(
            ["conda-forge"], ["noarch"], [f"{self.name} =={self.version}"], recursive=False
        )
        records = [r for group in found for r in group if r.sha256 == bytes.fromhex(self.checksum)]
        if not records:
            raise LookupError(f"{self} is not listed")
        archive = folder / records[0].file_name
        with archive.open("wb") as file:
            writer = CallbackIOWrapper(received, file, "write")
            await package_streaming.download_to_writer(client, records[0].url, writer)
        return archive


@dataclass(frozen=True)
class HubFiles:
    repository: str
    checksums: dict[str, str]
    revision: str | None = None

    def __str__(self) -> str:
        return f"huggingface.co/{self.repository}"

    def download(self, folder: Path, received: Received) -> None:
        from huggingface_hub import hf_hub_download

        class Relay(tqdm):
            def __init__(self, *args: Any, **options: Any) -> None:
                super().__init__(total=options.get("total"), file=io.StringIO())

            def update(self, n: float | None = 1) -> None:
                received(int(n or 0))

        for name, checksum in self.checksums.items():
            # Forced, or a damaged file in the hub's own cache would be copied again and again.
            path = hf_hub_download(
                self.repository,
                name,
                revision=self.revision,
                local_dir=folder,
                force_download=True,
                tqdm_class=Relay,
            )
            _verify(Path(path), checksum)
        shutil.rmtree(folder / ".cache", ignore_errors=True)
