"""`semsim compare`: one pair."""

import argparse
import json
import os
import sys
from pathlib import Path

from semsim.cli import options
from semsim.errors import InputError, in_flags
from semsim.runtime.files import replacing

_FILE_ENDINGS = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".md", ".docx", ".pdf", ".html")


def register(commands: options.Commands) -> None:
    summary = "Score one pair of texts, and explain the score."
    parser = options.add_command(commands, "compare", run, summary)
    parser.add_argument("a", metavar="A", help="the first text itself, in quotes")
    parser.add_argument("b", metavar="B", help="the second text")
    options.add_model(parser)
    parser.add_argument(
        "--question", default="", metavar="TEXT", help="for answer and support, what was asked"
    )
    parser.add_argument("--word-measure", metavar="NAME", help="what the links are made from")
    parser.add_argument("--json", action="store_true", help="print everything as JSON")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="also save the picture")


def run(args: argparse.Namespace) -> None:
    from semsim.api.result import Result
    from semsim.cli.readable import describe
    from semsim.pipeline.scoring import models
    from semsim.pipeline.scoring.comparison import Comparison

    _refuse_paths(args.a, args.b)
    model = models.load(args.model, args.language, args.fast)
    comparison = Comparison.of(args.a, args.b, model, args.question)
    result = Result(comparison, args.word_measure)
    if args.svg:
        with replacing(args.svg) as scratch:
            scratch.write_text(result.to_svg(), "utf-8")
    for warning in result.warnings:
        options.warn(warning)
    if args.json:
        content = result.to_dict() | {"warnings": list(map(in_flags, result.warnings))}
        print(json.dumps(content, ensure_ascii=False, indent=2))
    else:
        in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        print(describe(comparison, result, in_colour))


def _refuse_paths(*texts: str) -> None:
    """Raise an error for a file's name, which would otherwise be scored as if it were the text."""
    for text in texts:
        if text.lower().endswith((".conllu", ".conll")) and len(text.split()) == 1:
            raise InputError(f"{text} looks like a CoNLL-U file. Give it to `semsim align`.")
        if text.lower().endswith(_FILE_ENDINGS) and len(text.split()) == 1:
            raise InputError(
                f"{text} looks like a file, but `semsim compare` takes the texts themselves.\n"
                "Use `semsim diff` for two versions of a document, and `semsim score` for a file "
                "of pairs. If that name is the text, add a full stop."
            )
