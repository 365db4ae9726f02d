"""Pins spaCy's parsers: python -m training.parser_entry sv_core_news_md [...]

Each parser is downloaded, and its row in semsim/lang/others/parsers.tsv is written.
"""

import asyncio
import csv
import json
import sys
import tempfile
from pathlib import Path

from rattler import Gateway

from semsim.lang.common.parser import VERSION
from semsim.resources.sources import CondaPackage, contents_checksum
from semsim.runtime.files import sha256

TABLE = Path(__file__).parents[1] / "semsim" / "lang" / "others" / "parsers.tsv"


async def _listing(model: str) -> tuple[str, str, int]:
    """Return the name, checksum and size of the model's package on conda-forge."""
    query = Gateway().query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{model} =={VERSION}"], recursive=False
    )
    record = (await query)[0][0]
    assert record.sha256 and record.size
    return record.file_name, record.sha256.hex(), record.size


def entry(model: str) -> dict[str, str]:
    """Download a spaCy model, and return its row with its checksums and its licence."""
    file, checksum, size = asyncio.run(_listing(model))
    with tempfile.TemporaryDirectory() as scratch:
        CondaPackage(file, checksum, "").download(Path(scratch), lambda size: None)
        root = next(Path(scratch).rglob("config.cfg")).parent
        files = [path for path in root.rglob("*") if path.is_file()]
        checksums = {path.relative_to(root).as_posix(): sha256(path) for path in files}
        # conda-forge calls every model MIT, so the licence is taken from the model itself.
        licence = json.loads((root / "meta.json").read_text(encoding="utf-8"))["license"]
    return {
        "model": model,
        "licence": licence,
        "size": str(size),
        "checksum": checksum,
        "contents": contents_checksum(checksums),
    }


def main(models: list[str]) -> None:
    with TABLE.open(encoding="utf-8", newline="") as file:
        reader = csv.DictReader(file, delimiter="\t")
        rows = {row["model"]: row for row in reader}
        columns = reader.fieldnames or []
    for model in models:
        rows[model] = entry(model)
        print(*rows[model].values())
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[model] for model in sorted(rows))


if __name__ == "__main__":
    main(sys.argv[1:])
