"""`semsim score`: every row of a file."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from semsim.cli.options import (
    Commands,
    add_command,
    add_execution,
    add_model,
    add_table,
    progress_bar,
    read_table,
    warn,
)
from semsim.runtime.files import check_writable


def register(commands: Commands) -> None:
    parser = add_command(commands, "score", "Score every pair in a file.")
    add_table(parser)
    add_model(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="default: CSV on standard output"
    )
    parser.add_argument("--features", choices=["model", "all"], help="add a column for each")
    parser.add_argument(
        "--no-differences",
        action="store_true",
        help="leave that column out; faster for ukp and semantiklue",
    )
    parser.add_argument(
        "--raw", action="store_true", help="no apostrophe before text that looks like a formula"
    )
    add_execution(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from semsim import batch, models, tables
    from semsim.batch.resuming import resumable
    from semsim.tables import writing
    from semsim.tables.columns import numeric_columns

    kind = writing.format_of(options.output) if options.output else "csv"
    if options.output:
        check_writable(options.output, [options.file, options.file_b])
    table, model = read_table(options), models.load(options.model)
    a, b = tables.text_columns(table, options.a, options.b)
    measures, tally = batch.feature_names(model, options.features), batch.Tally()
    work = batch.Work(model, "score", measures, not options.no_differences)
    with ExitStack() as stack:
        file, caches = sys.stdout.buffer, batch.shared_cache()
        if options.output:
            file, own = stack.enter_context(resumable(options.output))
            caches.insert(0, own)
        execution = batch.Execution(options.jobs, options.scheduler, caches)
        progress = stack.enter_context(progress_bar("Scoring"))
        results = batch.score_table(work, table, a, b, execution)

        def rows() -> Iterator[list[Any]]:
            for row, result in results:
                tally.count(result)
                progress(tally.rows / table.size)
                yield row.cells + batch.output_cells(work, result)

        columns = batch.output_columns(work, table.columns)
        numeric = set(numeric_columns(table)) - {a, b}
        writing.write_table(file, kind, columns, rows(), numeric, options.raw)
    for warning in tally.warnings():
        warn(warning)
    count = tally.rows - tally.unscored
    print(f"Scored {count:,} row{'s' * (count != 1)} with {model.signature}", file=sys.stderr)
