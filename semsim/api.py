"""The public functions."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from semsim import models, tables
from semsim.alignment import Link
from semsim.comparison import Comparison
from semsim.errors import SemsimWarning
from semsim.models import Model, ModelChoice, training
from semsim.models.recipes import find_recipe
from semsim.pair import fault_in
from semsim.result import Result
from semsim.tables import numbers
from semsim.tables.columns import gold_column
from semsim.text import RawText


def compare(
    a: RawText, b: RawText, model: ModelChoice = None, *, word_measure: str | None = None
) -> Result:
    """Score two texts, and explain the score.

    `model` is a shipped model's name, a model file's path or a loaded model. `word_measure`
    chooses what the links are made from; it does not change the score.

    >>> compare("A man is slicing a tomato.", "Someone cuts a tomato.").scale
    (0.0, 5.0)
    """
    return Result(Comparison.of(a, b, load_model(model)), word_measure)


def align(
    a: RawText, b: RawText, model: ModelChoice = None, *, word_measure: str | None = None
) -> list[Link]:
    """The links between the words of two strings, or of two lists of tokens.

    >>> [(link.a, link.b) for link in align(["cats", "sleep"], ["sleeping", "kittens"])]
    [(0, 1), (1, 0)]
    """
    return Comparison.of(a, b, load_model(model)).alignment(word_measure).links


def train(
    data: tables.Source,
    recipe: str | None = None,
    *,
    measures: str | Sequence[str] | None = None,
    a: str | None = None,
    b: str | None = None,
    gold: str | None = None,
    scale: Sequence[float] | None = None,
    labels: bool = False,
    resources: Mapping[str, str | os.PathLike[str]] | None = None,
    translators: Sequence[str] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Model:
    """Fit a recipe to gold scores on any scale, or to labels.

    `data` is a file, a data frame or a list of (text_a, text_b, gold). `measures` replaces the
    recipe's features by measures and families of your choice. The model's `card` holds its
    cross-validated results, and its `save` writes it to a file.
    """
    if isinstance(measures, str):
        measures = measures.replace(",", " ").split()
    chosen = find_recipe(recipe or models.DEFAULT, measures)
    table = tables.read_table(data)
    (a, b), gold = tables.text_columns(table, a, b), gold_column(table, gold)
    texts, cells = list(zip(table.column(a), table.column(b), strict=True)), table.column(gold)
    if labels or not numbers.is_numeric(cells):
        values = numbers.parse_labels(cells)
        given = values != ""
    else:
        values = numbers.parse_scores(cells, gold)
        given = ~np.isnan(values)
    faults = [
        row.fault or fault_in(pair) or ("" if has_gold else "It has no gold.")
        for row, pair, has_gold in zip(table.rows(), texts, given, strict=True)
    ]
    usable = [row for row, fault in enumerate(faults) if not fault]
    if left_out := [f"row {row}: {fault}" for row, fault in enumerate(faults, 1) if fault]:
        message = f"Left out {len(left_out)} of {len(faults)} rows. The first is {left_out[0]}"
        warnings.warn(message, SemsimWarning, stacklevel=2)
    return training.train(
        chosen,
        [texts[row] for row in usable],
        values[usable],
        scale=None if scale is None else (scale[0], scale[1]),
        resources=resources,
        translators=[translators] if isinstance(translators, str) else translators,
        progress=progress,
    )


def load_model(model: ModelChoice = None) -> Model:
    """Load a shipped model by its name, or a model file by its path. No code in it is run."""
    return models.load(model)
