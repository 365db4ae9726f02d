"""From uploaded files to a table in memory."""

import tempfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from semsim.errors import InputError
from semsim.tables import Row, Table, read_table
from semsim.tables.table import unique_names


def read_upload(files: Sequence[tuple[str, bytes]], header: bool | None = None) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, (name, content) in enumerate(files):
            paths.append(Path(folder, str(number), Path(name).name[-100:].lstrip(".") or "upload"))
            paths[-1].parent.mkdir()
            paths[-1].write_bytes(content)
        if len(paths) == 1:
            table = read_table(paths[0], header=header)
            rows = list(table.rows())
            return Table(table.name, table.columns, lambda: iter(rows), table.notes)
        if tables := [
            p.name for p in paths if p.suffix.lower() in (".csv", ".tsv", ".xlsx", ".parquet")
        ]:
            raise InputError(
                f"{tables[0]} is a table. Upload one table at a time; remove the rest."
            )
        sides = [read_table(paths[0], path) for path in paths[1:]]
        columns = [sides[0].column("text_a"), *(side.column("text_b") for side in sides)]
        rows = [Row(list(cells)) for cells in zip_longest(*columns, fillvalue="")]
        names = unique_names([path.stem for path in paths])
        return Table(", ".join(path.name for path in paths), names, lambda: iter(rows))
