"""`semsim align`: word links for a file of pairs, in Pharaoh format."""

import argparse
import sys

from semsim.cli import options


def register(commands: options.Commands) -> None:
    summary = "Print a line of i-j word links for each pair."
    parser = options.add_command(commands, "align", run, summary)
    options.add_table(parser)
    options.add_model(parser)
    parser.add_argument(
        "--pretokenized", action="store_true", help="words are what white space separates"
    )
    options.add_execution(parser)


def run(args: argparse.Namespace) -> None:
    from semsim.pipeline.scoring import models
    from semsim.workflows import batch, tables

    work = batch.Work(models.load(args.model, args.language, args.fast), "align")
    table = options.read_table(args)
    roles = tables.resolve(table, tables.Request("score", [args.a] if args.a else [], args.b))
    items = batch.items_in(table, table.rows(), roles)
    if args.pretokenized:
        items = (item.pretokenized() for item in items)
    results = batch.run(work, items, batch.Execution(args.jobs, args.scheduler))
    with options.progress_bar("Aligning", is_hidden=sys.stdout.isatty()) as progress:
        for number, result in enumerate(results, 1):
            if result.note:
                options.warn(f"Row {number} has no links. {result.note}")
            print(" ".join(f"{a}-{b}" for a, b in result.links))
            progress(number / table.size)
