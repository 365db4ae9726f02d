"""What several commands share: their options, and how they read a table and report on it."""

import argparse
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from semsim.errors import in_flags, printable

if TYPE_CHECKING:
    from semsim.workflows.tables import Table

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None], summary: str
) -> argparse.ArgumentParser:
    """Add a subcommand that `run` carries out, and return its parser."""
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.set_defaults(run=run)
    return parser


def add_repeatable(parser: argparse.ArgumentParser, flag: str, metavar: str, help: str) -> None:
    parser.add_argument(flag, action="append", default=[], metavar=metavar, help=help)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        help="reader (the default), support, answer, contextual (faster), multilingual, "
        "semantiklue, ukp, ukp-run2, paragraph-sentence, sentence-phrase, phrase-word, word-sense, "
        "entailment, or the path of a model file",
    )
    add_language(parser)
    add_fast(parser)


def add_fast(
    parser: argparse.ArgumentParser,
    help: str = "use the small network: faster and a smaller download, but wrong more often",
) -> None:
    """Add --fast. Without it the value is None, so that the environment decides."""
    parser.add_argument("--fast", action="store_true", default=None, help=help)


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        metavar="CODE[,CODE]",
        help="the code of both texts' language, or A's and B's; where a pair is scored, the "
        "default is auto, which detects it",
    )


def add_table(
    parser: argparse.ArgumentParser,
    gold: bool = False,
    references: bool = False,
    formats: str = "CSV, TSV, JSON, XLSX or Parquet",
) -> None:
    """Add the options that name a table and its columns. With `references`, -a may be repeated."""
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=f"{formats}; - is standard input",
    )
    parser.add_argument(
        "file_b",
        type=Path,
        nargs="?",
        metavar="FILE_B",
        help="a table to join, a second run, or for two files of one text a line",
    )
    parser.add_argument("--join", metavar="COL", help="match the two files' rows by this column")
    if references:
        add_repeatable(
            parser, "-a", "COL", "the column of the first text; repeat for several references"
        )
    else:
        parser.add_argument("-a", metavar="COL", help="the column of the first text")
    parser.add_argument("-b", metavar="COL", help="the column of the second text")
    if gold:
        parser.add_argument("--gold", metavar="COL", help="the column of gold scores or labels")
    parser.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the file has a header row"
    )
    parser.add_argument("--sheet", metavar="NAME", help="the workbook's sheet to read")
    parser.add_argument(
        "--encoding", metavar="NAME", help="if not Unicode or cp1252: mac-roman, shift-jis, ..."
    )


def add_question(parser: argparse.ArgumentParser) -> None:
    about = "for answer and support, the column of questions; default: found by its name"
    parser.add_argument("--question", metavar="COL", help=about)


def add_execution(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="processes; default: one a core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")


def read_table(args: argparse.Namespace, is_audit: bool = False) -> "Table":
    """Return the table that the arguments name, and print how it was read."""
    from semsim.workflows import tables

    column_flags = ("a", "b", "gold", "system", "question", "by", "baseline")
    named = [getattr(args, flag, None) for flag in column_flags]
    audited = None
    if is_audit:
        outputs = [*args.system, args.b] if args.b else list(args.system)
        audited = tables.Named(args.a, outputs)
    table = tables.read_table(
        args.file,
        args.file_b,
        args.header,
        encoding=args.encoding,
        sheet=args.sheet,
        named=named,
        join=args.join,
        audited=audited,
    )
    for line in (table.summary, *table.notes):
        print(in_flags(line), file=sys.stderr)
    return table


class _Printable(logging.Formatter):
    """Formats a log record so that a column's name cannot send control codes to the terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


@contextmanager
def reporting_columns() -> Iterator[None]:
    """Print the log of which columns are taken, for as long as the context lasts."""
    log = logging.getLogger("semsim.workflows.tables")
    handler = logging.StreamHandler(sys.stderr)
    level = log.level
    handler.setFormatter(_Printable())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


def warn(message: object) -> None:
    print(f"Warning: {in_flags(message)}", file=sys.stderr)
