"""`semsim diff`: two versions of a document."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from semsim.cli import options
from semsim.cli.progress import showing_progress
from semsim.errors import InputError, in_flags, printable
from semsim.runtime.files import check_writable, replacing

if TYPE_CHECKING:
    from semsim.api import Diff

_CLASSES = ("meaning", "wording", "moved", "form")
"""The classes of change, the gravest first."""


def register(commands: options.Commands) -> None:
    summary = "Find every edit between two versions of a document, and say which matter."
    parser = options.add_command(commands, "diff", run, summary)
    parser.add_argument("old", type=Path, metavar="OLD", help="DOCX, PDF, Markdown, HTML or text")
    parser.add_argument("new", type=Path, metavar="NEW", help="the later version")
    parser.add_argument("--json", action="store_true", help="print everything as JSON")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="also write a redline: .docx or .html"
    )
    parser.add_argument(
        "--comments",
        action="store_true",
        help="add a comment on each change of meaning to the Word redline",
    )
    parser.add_argument(
        "--fail-on",
        choices=_CLASSES,
        help="exit with 1 if there is a change of this class, or of one listed before it",
    )
    parser.add_argument("--language", metavar="CODE", help="default: inferred")
    options.add_fast(parser)


def run(args: argparse.Namespace) -> int:
    from semsim import api

    if args.comments and not (args.output and args.output.suffix.lower() == ".docx"):
        raise InputError("--comments is for the Word redline. Ask for one with: -o redline.docx")
    if args.output:
        _check_format(args.output)
        check_writable(args.output, [args.old, args.new])
    with showing_progress("Reading the edits") as progress:
        diff = api.diff(
            args.old, args.new, language=args.language, fast=args.fast, progress=progress
        )
    for warning in diff.warnings:
        options.warn(warning)
    if args.output:
        _write_redline(diff, args.output, args.comments)
    if args.json:
        content = diff.to_dict() | {"warnings": list(map(in_flags, diff.warnings))}
        print(json.dumps(content, indent=2))
    else:
        print(printable(str(diff)))

    if args.fail_on and _has_change_as_grave_as(diff, args.fail_on):
        sys.stdout.flush()  # so that a log of both streams ends with the failure
        print(f"\nFailed: {diff.summary}.", file=sys.stderr)
        return 1
    return 0


def _check_format(path: Path) -> None:
    if path.suffix.lower() not in (".docx", ".html"):
        raise InputError(f"Cannot tell the format of {path.name}. End it in .docx or .html")


def _write_redline(diff: "Diff", path: Path, comments: bool) -> None:
    with replacing(path) as scratch:
        if path.suffix.lower() == ".docx":
            scratch.write_bytes(diff.to_docx(comments))
        else:
            scratch.write_bytes(diff.to_html().encode(errors="replace"))


def _has_change_as_grave_as(diff: "Diff", mildest: str) -> bool:
    failing = _CLASSES[: _CLASSES.index(mildest) + 1]
    return any(change["class"] in failing for change in diff.changes)
