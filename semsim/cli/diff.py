"""`semsim diff`: two versions of a document."""

import argparse
import json
import sys
from pathlib import Path

from semsim.cli import options
from semsim.errors import InputError, in_flags, printable
from semsim.runtime.files import check_writable, replacing

_CLASSES = ("meaning", "wording", "moved", "form")
"""The gravest first."""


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
        "--fail-on",
        choices=_CLASSES,
        help="exit with 1 if there is a change of this class, or of one listed before it",
    )
    parser.add_argument("--language", metavar="CODE", help="default: inferred")
    options.add_fast(parser)


def run(args: argparse.Namespace) -> int:
    from semsim import api

    if args.output:
        if args.output.suffix.lower() not in (".docx", ".html"):
            raise InputError(
                f"Cannot tell the format of {args.output.name}. End it in .docx or .html"
            )
        check_writable(args.output, [args.old, args.new])
    with options.progress_bar("Reading the edits") as progress:
        found = api.diff(
            args.old, args.new, language=args.language, fast=args.fast, progress=progress
        )
    for warning in found.warnings:
        options.warn(warning)
    if args.output:
        is_word = args.output.suffix.lower() == ".docx"
        with replacing(args.output) as scratch:
            scratch.write_bytes(
                found.to_docx() if is_word else found.to_html().encode(errors="replace")
            )
    content = found.to_dict() | {"warnings": list(map(in_flags, found.warnings))}
    print(json.dumps(content, indent=2) if args.json else printable(str(found)))
    gated = _CLASSES[: _CLASSES.index(args.fail_on) + 1] if args.fail_on else ()
    if is_failed := any(change["class"] in gated for change in found.changes):
        sys.stdout.flush()
        print(f"\nFailed: {found.summary}.", file=sys.stderr)
    return int(is_failed)
