"""`semsim train`: fit a recipe to the user's own pairs."""

import argparse
from pathlib import Path

from semsim.cli import options
from semsim.cli.progress import showing_progress
from semsim.errors import InputError
from semsim.runtime.files import check_writable


def register(commands: options.Commands) -> None:
    summary = "Fit a recipe to your own gold scores or labels."
    parser = options.add_command(commands, "train", run, summary)
    options.add_table(parser, gold=True)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
    parser.add_argument(
        "--recipe",
        metavar="R",
        help="contextual (the default), reader, multilingual, semantiklue, "
        "semantiklue-experimental, word-sense, ukp or ukp-run2",
    )
    options.add_language(parser)
    options.add_fast(parser, "build the model on the small network, if its recipe has a network")
    parser.add_argument(
        "--measures", metavar="LIST", help="measures and families, with commas, instead of its own"
    )
    parser.add_argument(
        "--scale", nargs=2, type=float, metavar=("LOW", "HIGH"), help="default: the gold's range"
    )
    parser.add_argument("--labels", action="store_true", help="take numeric gold as labels")
    options.add_repeatable(
        parser,
        "--resource",
        "ROLE=FILE",
        "your own lemma-vectors, form-vectors, esa-wikipedia or esa-wiktionary",
    )
    options.add_repeatable(parser, "--translator", "NAME", "for ukp-run2; repeatable")


def run(args: argparse.Namespace) -> None:
    from semsim import api
    from semsim.pipeline.scoring.models.training import FOLDS

    resources = _files_by_role(args.resource)
    check_writable(args.output, [args.file, args.file_b])
    table = options.read_table(args)
    with showing_progress("Training") as progress:
        model = api.train(
            table,
            args.recipe,
            measures=args.measures,
            a=args.a,
            b=args.b,
            gold=args.gold,
            scale=args.scale,
            labels=args.labels,
            language=args.language,
            fast=args.fast,
            resources=resources,
            translators=args.translator,
            progress=progress,
        )
    model.save(args.output)
    pairs = model.about.training_pairs
    print(f"Trained {model.name} on {pairs:,} pairs, with {len(model.measures)} features.")
    print(f"{FOLDS}-fold cross-validation: {model.about.cross_validation}")
    print(f"Use it with: --model {args.output}")


def _files_by_role(entries: list[str]) -> dict[str, str]:
    files = {}
    for entry in entries:
        if "=" not in entry:
            raise InputError(f"--resource takes ROLE=FILE, as in form-vectors={entry}")
        role, file = entry.split("=", 1)
        files[role] = file
    return files
