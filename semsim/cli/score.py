"""`semsim score`: every row of a file."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from semsim.cli import options
from semsim.cli.progress import showing_progress
from semsim.runtime.files import check_writable

_NESTED_FORMATS = ("json", "jsonl", "parquet")
"""The formats in which a cell can hold a list or an object."""


def register(commands: options.Commands) -> None:
    parser = options.add_command(commands, "score", run, "Score every pair in a file.")
    options.add_table(parser, references=True)
    options.add_question(parser)
    options.add_model(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="default: CSV on standard output"
    )
    parser.add_argument(
        "--details", action="store_true", help="add the worst severity and the differences in words"
    )
    parser.add_argument("--features", choices=["model", "all"], help="add a column for each")
    parser.add_argument(
        "--no-differences",
        action="store_true",
        help="leave that column out; faster for ukp and semantiklue",
    )
    parser.add_argument(
        "--raw", action="store_true", help="CSV for programs: no byte-order mark, no formula guard"
    )
    options.add_execution(parser)


def run(args: argparse.Namespace) -> None:
    from semsim.pipeline.scoring import models
    from semsim.pipeline.scoring.models import routing
    from semsim.workflows import batch, tables
    from semsim.workflows.batch.resuming import resumable
    from semsim.workflows.tables import writing

    file_format = "csv"
    if args.output:
        file_format = writing.format_of(args.output)
        check_writable(args.output, [args.file, args.file_b])
    table = options.read_table(args)
    model = models.load(args.model, args.language, args.fast)
    request = tables.Request("score", args.a, args.b, question=args.question)
    roles = tables.resolve(table, request, model)
    measures = batch.feature_names(model, args.features)
    work = batch.Work(model, "score", measures, not args.no_differences, args.details)
    is_flat = file_format not in _NESTED_FORMATS
    scoring = batch.TableScoring(work, table, roles, is_flat)
    summary = scoring.summary

    with ExitStack() as stack:
        file = sys.stdout.buffer
        caches = batch.shared_cache()
        if args.output:  # a run that is interrupted can go on from its own cache
            file, cache_of_this_run = stack.enter_context(resumable(args.output))
            caches.insert(0, cache_of_this_run)
        execution = batch.Execution(args.jobs, args.scheduler, caches)
        progress = stack.enter_context(showing_progress("Scoring"))

        def rows() -> Iterator[list[Any]]:
            for row, added in scoring.rows(execution):
                progress(summary.rows / table.size)
                yield row.cells[: len(table.given_columns)] + added

        numeric = writing.exact_numbers(table) - {*roles.references, roles.b}
        is_for_people = bool(args.output) and not args.raw
        writing.write_table(
            file,
            file_format,
            scoring.columns,
            rows(),
            numeric,
            args.raw,
            table.types,
            is_for_people,
        )

    for warning in summary.warnings():
        options.warn(warning)
    count = summary.rows - summary.unscored
    noun = "row" if count == 1 else "rows"
    if languages := routing.summary_of(summary.languages):
        print(languages, file=sys.stderr)
    signature = routing.signature_of(model, summary.languages)
    print(f"Scored {count:,} {noun} with {signature}", file=sys.stderr)
