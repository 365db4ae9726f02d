"""`semsim align`: word links for a file of pairs, in Pharaoh format."""

import argparse

from semsim.cli.options import Commands, add_command, add_model, add_table, read_table, warn


def register(commands: Commands) -> None:
    parser = add_command(commands, "align", "Print a line of i-j word links for each pair.")
    add_table(parser)
    add_model(parser)
    parser.add_argument(
        "--pretokenized", action="store_true", help="words are what white space separates"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from semsim import batch, models, tables
    from semsim.pair import fault_in

    model, table = models.load(options.model), read_table(options)
    places = [
        table.columns.index(name) for name in tables.text_columns(table, options.a, options.b)
    ]
    for chunk in map(dict, batch.chunks(enumerate(table.rows(), 1))):
        texts = {}
        for number, row in chunk.items():
            a, b = (row.cells[k].split() if options.pretokenized else row.cells[k] for k in places)
            if fault := row.fault or fault_in((a, b)):
                warn(f"Row {number} has no links. {fault}")
            else:
                texts[number] = (a, b)
        links = dict(zip(texts, model.align(model.read(list(texts.values()))), strict=True))
        for number in chunk:
            print(" ".join(f"{link.a}-{link.b}" for link in links.get(number, ())))
