"""`semsim evaluate`: audit a similarity model, or generated text."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from semsim.cli import options
from semsim.cli.progress import showing_progress
from semsim.errors import InputError, in_flags, printable
from semsim.runtime.files import check_writable, replacing

if TYPE_CHECKING:
    from semsim.api import Evaluation


def register(commands: options.Commands) -> None:
    summary = "Audit scores against gold or, without gold, outputs against a reference."
    parser = options.add_command(commands, "evaluate", run, summary)
    options.add_table(parser, references=True)
    options.add_repeatable(
        parser,
        "--gold",
        "COL",
        "the column of gold scores or labels; or of people's judgements of a --system; repeatable",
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
    parser.add_argument(
        "--random-sample",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="whether the rows that people judged were drawn at random",
    )
    options.add_repeatable(
        parser, "--profile", "OUT.svg|OUT.tex", "also write the error profile as a chart or a table"
    )
    parser.add_argument("--json", action="store_true", help="print everything as JSON")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also write a report")
    _add_gates(parser)
    options.add_execution(parser)


def _add_gates(parser: argparse.ArgumentParser) -> None:
    """Add the options that decide the exit status."""
    parser.add_argument(
        "--fail-under",
        type=float,
        metavar="X",
        help="exit with 1 if a system's Pearson's r, accuracy or mean score is lower",
    )
    parser.add_argument(
        "--baseline", metavar="COL", help="exit with 1 unless each system is shown to be as good"
    )
    parser.add_argument(
        "--margin",
        type=float,
        metavar="X",
        help="how far below the baseline is as good; default: 0.25 points; 0.05 of r or accuracy",
    )
    parser.add_argument(
        "--allow-unchecked",
        default="0",
        metavar="SHARE",
        help="the share of rows that may go unchecked before a gate fails; default: 0",
    )
    options.add_repeatable(
        parser,
        "--fail-on",
        "WHAT[:SHARE]",
        "the recommended gate: exit with 1 if more than that share of the rows (default 0) is "
        "wrong, as in failed:0.05; WHAT may also be a kind or a severity; repeatable",
    )


def run(args: argparse.Namespace) -> int:
    from semsim import api

    writers = _writers(args)
    for path in writers:
        check_writable(path, [args.file, args.file_b])
    table = options.read_table(args, is_audit=True)
    with showing_progress("Scoring") as progress:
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
            margin=args.margin,
            allow_unchecked=args.allow_unchecked,
            random_sample=args.random_sample,
            language=args.language,
            fast=args.fast,
            jobs=args.jobs,
            scheduler=args.scheduler,
            progress=progress,
        )
    for warning in evaluation.warnings:
        options.warn(warning)
    for path, write in writers.items():
        with replacing(path) as scratch:
            scratch.write_text(write(evaluation), "utf-8", "replace")
    if args.json:
        print(json.dumps(evaluation.to_dict(), indent=2))
    else:
        print(printable(str(evaluation)))
    sys.stdout.flush()  # so that a log of both streams ends with the failures
    for failure in evaluation.failures:
        print(f"\nFailed: {in_flags(failure)}", file=sys.stderr)
    return 0 if evaluation.passed else 1


def _writers(args: argparse.Namespace) -> dict[Path, Callable[["Evaluation"], str]]:
    """Return each file that is to be written, with the method that makes its content."""
    from semsim.api import Evaluation

    writers: dict[Path, Callable[[Evaluation], str]] = {}
    if args.report:
        writers[args.report] = Evaluation.to_html
    for path in map(Path, args.profile):
        if path.suffix == ".svg":
            writers[path] = Evaluation.to_svg
        elif path.suffix == ".tex":
            writers[path] = Evaluation.to_latex
        else:
            raise InputError(f"Cannot tell the format of {path.name}. End it in .svg or .tex")
    return writers
