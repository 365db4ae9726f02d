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
    options.add_table(parser, references=True)
    options.add_repeatable(
        parser,
        "--gold",
        "COL",
        "the column of gold scores or labels; or of people's ratings, once for each --system",
    )
    options.add_question(parser)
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
    parser.add_argument(
        "--baseline", metavar="COL", help="exit with 1 if a system is significantly worse than this"
    )
    options.add_repeatable(
        parser,
        "--fail-on",
        "WHAT[:SHARE]",
        "exit with 1 if more than that share of the rows (default 0) has a serious difference of "
        "that kind, or one of that severity or worse, as in negation or critical:0.02; repeatable",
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
            question=args.question,
            baseline=args.baseline,
            fail_on=args.fail_on,
            fail_under=args.fail_under,
            language=args.language,
            jobs=args.jobs,
            scheduler=args.scheduler,
            progress=progress,
        )
    for warning in evaluation.warnings:
        options.warn(warning)
    if args.report:
        with replacing(args.report) as scratch:
            scratch.write_text(evaluation.to_html(), "utf-8", "replace")
    print(json.dumps(evaluation.to_dict(), indent=2) if args.json else printable(str(evaluation)))
    sys.stdout.flush()  # so that a log of both streams ends with the failures
    for failure in evaluation.failures:
        print(f"\nFailed: {printable(failure)}", file=sys.stderr)
    return int(not evaluation.passed)
