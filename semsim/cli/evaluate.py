"""`semsim evaluate`: audit a similarity model, or generated text."""

import argparse
import json
import sys
from pathlib import Path

from semsim.cli import options
from semsim.runtime.files import check_writable, replacing


def register(commands: options.Commands) -> None:
    summary = "Audit scores against gold or, without gold, outputs against a reference."
    parser = options.add_command(commands, "evaluate", run, summary)
    options.add_table(parser, gold=True)
    options.add_model(parser)
    options.add_repeatable(
        parser, "--system", "COL", "a column of one system's scores, labels or texts; repeatable"
    )
    options.add_repeatable(
        parser,
        "--neural",
        "NAME",
        "a sentence-transformers or cross-encoder model to score too; repeatable",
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
    options.add_execution(parser)


def run(args: argparse.Namespace) -> int:
    from semsim import api
    from semsim.cli.readable import printable

    if args.report:
        check_writable(args.report, [args.file, args.file_b])
    table = options.read_table(args)
    with options.progress_bar("Scoring") as progress:
        evaluation = api.evaluate(
            table,
            args.model,
            a=args.a,
            b=args.b,
            gold=args.gold,
            systems=args.system,
            neural=args.neural,
            by=args.by,
            jobs=args.jobs,
            scheduler=args.scheduler,
            progress=progress,
        )
    for warning in evaluation.warnings:
        options.warn(warning)
    if args.report:
        with replacing(args.report) as scratch:
            scratch.write_text(evaluation.to_html(), "utf-8")
    print(json.dumps(evaluation.to_dict(), indent=2) if args.json else printable(str(evaluation)))
    failures = [] if args.fail_under is None else evaluation.below(args.fail_under)
    for name in failures:
        print(f"{name} is under {args.fail_under:g}.", file=sys.stderr)
    return int(bool(failures))
