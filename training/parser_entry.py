"""Prints the `parser` line of a new language: python -m training.parser_entry sv_core_news_md"""

import asyncio
import sys
import tempfile
from pathlib import Path

from rattler import Gateway

from semsim.lang.common.parser import VERSION
from semsim.resources.sources import CondaPackage, contents_checksum
from semsim.runtime.files import sha256


async def _listing(model: str) -> tuple[str, str, int]:
    """Return the name, checksum and size of the model's package on conda-forge."""
    query = Gateway().query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{model} =={VERSION}"], recursive=False
    )
    record = (await query)[0][0]
    assert record.sha256 and record.size
    return record.file_name, record.sha256.hex(), record.size


def entry(model: str) -> str:
    """Download a spaCy model, and return the line of code that names it with its checksums."""
    file, checksum, size = asyncio.run(_listing(model))
    with tempfile.TemporaryDirectory() as scratch:
        CondaPackage(file, checksum, "").download(Path(scratch), lambda size: None)
        root = next(Path(scratch).rglob("config.cfg")).parent
        files = [path for path in root.rglob("*") if path.is_file()]
        checksums = {path.relative_to(root).as_posix(): sha256(path) for path in files}
        contents = contents_checksum(checksums)
    return f'parser = spacy_model("{model}", {size:_}, "{checksum}", "{contents}")'


if __name__ == "__main__":
    print(entry(sys.argv[1]))
