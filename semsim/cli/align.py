"""`semsim align`: word links for a file of pairs, in Pharaoh format."""

import argparse
import sys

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


def register(commands: Commands) -> None:
    parser = add_command(commands, "align", "Print a line of i-j word links for each pair.")
    add_table(parser)
    add_model(parser)
    parser.add_argument(
        "--pretokenized", action="store_true", help="words are what white space separates"
    )
    add_execution(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from semsim import batch, models, tables

    work, table = batch.Work(models.load(options.model), "align"), read_table(options)
    tasks = batch.tasks_in(table, table.rows(), *tables.text_columns(table, options.a, options.b))
    if options.pretokenized:
        tasks = (batch.Task(str(a).split(), str(b).split(), fault) for a, b, fault in tasks)
    results = batch.run(work, tasks, batch.Execution(options.jobs, options.scheduler))
    with progress_bar("Aligning", is_hidden=sys.stdout.isatty()) as progress:
        for number, result in enumerate(results, 1):
            if result.note:
                warn(f"Row {number} has no links. {result.note}")
            print(" ".join(f"{i}-{j}" for i, j in result.links))
            progress(number / table.size)
