"""Makes the two sample files of the Analyse page from the held-out minimal pairs."""

import csv
import random
from collections.abc import Sequence

from corpora import datasets
from semsim import api, resources


def _write(name: str, header: str, rows: Sequence[Sequence[object]]) -> None:
    with (resources.PACKAGE_DATA / "samples" / name).open(
        "w", encoding="utf-8", newline=""
    ) as file:
        numbered = ([f"{number:03}", *row] for number, row in enumerate(rows, 1))
        csv.writer(file, lineterminator="\n").writerows([header.split(), *numbered])


def build() -> None:
    rng, rows = random.Random(0), datasets.minimal_pairs("test")
    graded = [(text, same, datasets.REWORDING_GOLD) for _, text, same, _ in rows]
    graded += [(text, edit, datasets.EDIT_GOLD[kind]) for kind, text, _, edit in rows]
    graded += [
        (row[1], other[2], 0.0) for row, other in zip(rows, rows[31:] + rows[:31], strict=True)
    ]
    rng.shuffle(graded)
    measured = api.score(graded, "contextual", features="model")[
        ["lemma_overlap", "sentence_cosine"]
    ].round(3)
    lines = [[*row, *scores] for row, scores in zip(graded, measured.to_numpy(), strict=True)]
    _write("similarity-models.csv", "id text_a text_b gold word_overlap embedding", lines)

    def output(row: list[str], careless_with: tuple[str, ...]) -> str:
        return row[3] if rng.random() < (0.85 if row[0] in careless_with else 0.1) else row[2]

    lines = [[row[1], output(row, ()), output(row, ("negation", "number"))] for row in rows]
    rng.shuffle(lines)
    _write("generated-text.csv", "id reference system_a system_b", lines)
