"""`semsim train`: fit a recipe to the user's own pairs."""

import argparse
from pathlib import Path

from semsim.cli.options import Commands, add_command, add_table, progress_bar, read_table
from semsim.errors import InputError
from semsim.runtime.files import check_writable


def register(commands: Commands) -> None:
    parser = add_command(commands, "train", "Fit a recipe to your own gold scores or labels.")
    add_table(parser, gold=True)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
    parser.add_argument(
        "--recipe",
        metavar="R",
        help="contextual (the default), semantiklue, semantiklue-experimental, word-sense, ukp or "
        "ukp-run2",
    )
    parser.add_argument(
        "--measures", metavar="LIST", help="measures and families, with commas, instead of its own"
    )
    parser.add_argument(
        "--scale", nargs=2, type=float, metavar=("LOW", "HIGH"), help="default: the gold's range"
    )
    parser.add_argument("--labels", action="store_true", help="take numeric gold as labels")
    parser.add_argument(
        "--resource",
        action="append",
        default=[],
        metavar="ROLE=FILE",
        help="your own lemma-vectors, form-vectors, esa-wikipedia or esa-wiktionary",
    )
    parser.add_argument(
        "--translator", action="append", default=[], metavar="NAME", help="for ukp-run2; repeatable"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from semsim import api
    from semsim.models.training import FOLDS

    if malformed := [entry for entry in options.resource if "=" not in entry]:
        raise InputError(f"--resource takes ROLE=FILE, as in form-vectors={malformed[0]}")
    check_writable(options.output, [options.file, options.file_b])
    table = read_table(options)
    with progress_bar("Training") as progress:
        model = api.train(
            table,
            options.recipe,
            measures=options.measures,
            a=options.a,
            b=options.b,
            gold=options.gold,
            scale=options.scale,
            labels=options.labels,
            resources=dict(entry.split("=", 1) for entry in options.resource),
            translators=options.translator,
            progress=progress,
        )
    model.save(options.output)
    pairs, results = model.about.training_pairs, model.about.cross_validation
    print(f"Trained {model.name} on {pairs:,} pairs, with {len(model.measures)} features.")
    print(f"{FOLDS}-fold cross-validation: {results}")
    print(f"Use it with: --model {options.output}")
