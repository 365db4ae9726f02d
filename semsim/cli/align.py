"""`semsim align`: word links for a file of pairs, or their scores against people's."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from semsim.cli import options
from semsim.cli.progress import showing_progress
from semsim.errors import InputError, in_flags, printable
from semsim.runtime.files import check_writable, replacing

if TYPE_CHECKING:
    from semsim.workflows.alignments.aligning import LinkedPair
    from semsim.workflows.alignments.texts import Texts

_CONLLU_SUFFIXES = (".conllu", ".conll")
_UNWRITTEN_SUFFIXES = (".csv", ".json", ".jsonl", ".xlsx", ".parquet", ".html", ".gz", ".bz2")
"""These would promise another format than the file gets."""


def register(commands: options.Commands) -> None:
    summary = "Print a line of i-j word links for each pair, or score links against people's."
    parser = options.add_command(commands, "align", run, summary)
    options.add_table(parser, formats="lines of a ||| b, CoNLL-U, or a table such as CSV or XLSX")
    options.add_model(parser)
    parser.add_argument(
        "--pretokenized",
        action="store_true",
        help="words are what white space separates, as they always are with --gold",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="write semsim's links to this file: as CoNLL-U if it ends in .conllu, else as i-j",
    )
    parser.add_argument(
        "--gold", metavar="LINKS", help="score against this file of people's links: 2-3 or 2p3"
    )
    options.add_repeatable(
        parser, "--system", "LINKS", "another aligner's links to score, from 0; repeatable"
    )
    parser.add_argument(
        "--one-based", action=argparse.BooleanOptionalAction, help="whether the gold counts from 1"
    )
    options.add_repeatable(
        parser, "--one-based-system", "LINKS", "as --system, for a file that counts from 1"
    )
    parser.add_argument(
        "--no-semsim", action="store_true", help="score only the files, and load no network"
    )
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument(
        "--report", type=Path, metavar="OUT.html", help="save where each system goes wrong"
    )
    options.add_execution(parser)


def run(args: argparse.Namespace) -> None:
    from semsim.workflows.alignments.texts import read_texts

    _check_options(args)
    texts = read_texts(
        args.file,
        args.file_b,
        a=args.a,
        b=args.b,
        header=args.header,
        sheet=args.sheet,
        encoding=args.encoding,
        join=args.join,
    )
    for line in (texts.summary, *texts.notes):
        print(in_flags(line), file=sys.stderr)
    if args.gold is None:
        _align(args, texts)
    else:
        _score(args, texts)


def _check_options(args: argparse.Namespace) -> None:
    """Raise an error for options that do not go together, or an output that cannot be written."""
    for_scoring = {
        "--system": args.system,
        "--one-based-system": args.one_based_system,
        "--one-based": args.one_based,
        "--no-semsim": args.no_semsim,
        "--json": args.json,
        "--report": args.report,
    }
    for flag, value in for_scoring.items():
        if value and args.gold is None:
            raise InputError(f"{flag} is for scoring links. Name people's links with `gold=`")
    if args.output and args.no_semsim:
        raise InputError("-o writes semsim's links. Leave out either -o or --no-semsim.")
    if args.output and args.output.suffix.lower() in _UNWRITTEN_SUFFIXES:
        raise InputError(
            f"Links are not written as {args.output.suffix}. End the name in .conllu for CoNLL-U, "
            "or in .txt for a line of links for each pair."
        )
    if args.output and args.report and args.output.resolve() == args.report.resolve():
        raise InputError("-o and --report name the same file. Give each its own.")
    link_files = [Path(name) for name in [args.gold, *args.system, *args.one_based_system] if name]
    for path in filter(None, [args.output, args.report]):
        check_writable(path, [args.file, args.file_b, *link_files])


def _align(args: argparse.Namespace, texts: "Texts") -> None:
    from semsim.pipeline.scoring import models
    from semsim.workflows import batch
    from semsim.workflows.alignments.aligning import link_pairs

    model = models.load(args.model, args.language, args.fast)
    items = texts.items()
    if args.pretokenized:
        items = (item.pretokenized() for item in items)
    needs_parses = _is_conllu(args.output) and not texts.entries
    execution = batch.Execution(args.jobs, args.scheduler)
    pairs = link_pairs(items, texts.size, model, execution, needs_parses)
    hides_bar = sys.stdout.isatty() and not args.output
    with showing_progress("Aligning", hides_bar) as progress:
        _write(args.output, texts, _reported(pairs, texts.size, progress))


def _reported(
    pairs: Iterable["LinkedPair"], size: int, progress: Callable[[float], None]
) -> Iterator["LinkedPair"]:
    """Yield the pairs, with a warning for each that could not be aligned."""
    from semsim.pipeline.scoring.models import routing
    from semsim.workflows.alignments.aligning import language_warnings

    suggestions: Counter[str] = Counter()
    languages: Counter[str] = Counter()
    for number, pair in enumerate(pairs, 1):
        if pair.note:
            options.warn(f"Row {number} has no links. {pair.note}")
        else:
            languages[pair.language] += 1
        yield pair
        suggestions[pair.looks_like] += 1
        progress(number / size)
    for warning in language_warnings(suggestions, languages):
        options.warn(warning)
    if summary := routing.summary_of(languages, "pair"):
        print(summary, file=sys.stderr)


def _score(args: argparse.Namespace, texts: "Texts") -> None:
    from semsim.api.links import LinkEvaluation
    from semsim.pipeline.scoring import models
    from semsim.workflows import batch
    from semsim.workflows.alignments.aligning import link_corpus, linked_pairs_of
    from semsim.workflows.alignments.corpus import Corpus
    from semsim.workflows.alignments.scoreboard import Scoreboard

    corpus = Corpus.of(texts)
    board = Scoreboard.read(corpus, args.gold, args.system, args.one_based, args.one_based_system)
    model = None
    languages: Counter[str] = Counter()
    if not args.no_semsim:
        model = models.load(args.model, args.language, args.fast)
        execution = batch.Execution(args.jobs, args.scheduler)
        with showing_progress("Aligning") as progress:
            linked = link_corpus(corpus, model, execution, progress)
        board = board.with_semsim(linked)
        languages = linked.languages
        if args.output:
            _write(args.output, texts, linked_pairs_of(linked))

    evaluation = LinkEvaluation(board, model, languages)
    evaluation.warnings = list(map(in_flags, evaluation.warnings))
    for warning in evaluation.warnings:
        options.warn(warning)
    if args.report:
        with replacing(args.report) as scratch:
            scratch.write_text(evaluation.to_html(), "utf-8", "replace")
    if args.json:
        print(json.dumps(evaluation.to_dict(), indent=2))
    else:
        print(printable(str(evaluation)))


def _is_conllu(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() in _CONLLU_SUFFIXES


def _write(output: Path | None, texts: "Texts", pairs: Iterator["LinkedPair"]) -> None:
    """Write the links to standard output, or to a file in the format that its name asks for."""
    from semsim.workflows.alignments.aligning import as_conllu

    pieces: Iterator[str]
    if _is_conllu(output):
        pieces = as_conllu(texts, pairs)
    else:
        pieces = (" ".join(f"{a}-{b}" for a, b in pair.links) + "\n" for pair in pairs)
    if output is None:
        sys.stdout.writelines(pieces)
        return
    with replacing(output) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)
