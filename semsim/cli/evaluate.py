"""`semsim evaluate`: audit a similarity model, or generated text."""

import argparse
import json
import sys
from pathlib import Path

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
from semsim.runtime.files import check_writable, replacing


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "evaluate",
        "Audit scores against gold or, without gold, outputs against a reference.",
    )
    add_table(parser, gold=True)
    add_model(parser)
    parser.add_argument(
        "--system",
        action="append",
        default=[],
        metavar="COL",
        help="a column of one system's scores, labels or texts; repeatable",
    )
    parser.add_argument(
        "--neural",
        action="append",
        default=[],
        metavar="NAME",
        help="a sentence-transformers or cross-encoder model to score too; repeatable",
    )
    parser.add_argument("--by", metavar="COL", help="also report each group of this column")
    parser.add_argument("--json", action="store_true", help="print everything as JSON")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also write a report")
    parser.add_argument(
        "--fail-under",
        type=float,
        metavar="X",
        help="exit with 1 if a system's Pearson's r, accuracy or mean score is lower",
    )
    add_execution(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from semsim import api
    from semsim.cli.readable import printable

    if options.report:
        check_writable(options.report, [options.file, options.file_b])
    table = read_table(options)
    with progress_bar("Scoring") as progress:
        evaluation = api.evaluate(
            table,
            options.model,
            a=options.a,
            b=options.b,
            gold=options.gold,
            systems=options.system,
            neural=options.neural,
            by=options.by,
            jobs=options.jobs,
            scheduler=options.scheduler,
            progress=progress,
        )
    for warning in evaluation.warnings:
        warn(warning)
    if options.report:
        with replacing(options.report) as scratch:
            scratch.write_text(evaluation.to_html(), "utf-8")
    print(
        json.dumps(evaluation.to_dict(), indent=2) if options.json else printable(str(evaluation))
    )
    failures = [] if options.fail_under is None else evaluation.below(options.fail_under)
    for name in failures:
        print(f"{name} is under {options.fail_under:g}.", file=sys.stderr)
    return int(bool(failures))
