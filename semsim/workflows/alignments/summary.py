"""Puts the scores of links into words and tables, for the terminal, the page and the report."""

import math

from semsim.workflows.alignments.breakdowns import Breakdown, Kind
from semsim.workflows.alignments.corpus import SIDES
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import ScoredSystem
from semsim.workflows.metrics import Estimate
from semsim.workflows.tables.table import counted
from semsim.workflows.text_table import TextTable

_METRIC_TITLES = {"aer": "AER", "precision": "Precision", "recall": "Recall", "f1": "F1"}
_TITLES: dict[Kind, tuple[str, str]] = {
    "pos": ("By part of speech in {side}", "Part of speech"),
    "relation": ("By dependency relation in {side}", "Relation"),
    "shape": ("One-to-one against one-to-many", "Links from A to B"),
    "word": ("The words of {side} most often mislinked", "Word"),
}
"""Each breakdown's title, and that of its first column."""
_WHY_EMPTY: dict[Kind, str] = {
    "pos": "These words have no parts of speech. They come from semsim's parser, or from CoNLL-U.",
    "relation": "These words have no relations. They come from semsim's parser, or from CoNLL-U.",
    "shape": "There are no links.",
    "word": "No word is mislinked.",
}
_PAIRS_NAMED = 3  # in each line of a breakdown


def extent(board: Scoreboard) -> str:
    """Return the size of the corpus and of the gold, in a sentence."""
    sure = int(board.gold.is_sure.sum())
    return (
        f"{counted(len(board.corpus), 'sentence pair')}, with {counted(sure, 'sure link')} and "
        f"{counted(len(board.gold) - sure, 'possible link')} in the gold."
    )


def headline(board: Scoreboard) -> str:
    """Return the lowest alignment error rate and the next, in a sentence that claims no test."""
    rates = {name: system.values["aer"] for name, system in board.systems.items()}
    ranked = sorted((rate, name) for name, rate in rates.items() if not math.isnan(rate))
    if not ranked:
        return "There are no links to score."
    (lowest, best), *others = ranked
    opening = f"{best} has an alignment error rate of {lowest:.1%}"
    if not others:
        return f"{opening}."
    rate, runner_up = others[0]
    return f"{opening}, against {rate:.1%} for {runner_up}."


def systems_table(board: Scoreboard, has_intervals: bool = True) -> TextTable:
    """Return each system's metrics. The targets are the systems."""
    lines = []
    for name, system in board.systems.items():
        if has_intervals:
            figures = [_in_percent(system.estimates[metric]) for metric in _METRIC_TITLES]
        else:
            values = [system.values[metric] for metric in _METRIC_TITLES]
            figures = ["–" if math.isnan(value) else f"{100 * value:.1f}" for value in values]
        lines.append([name, *figures])
    return TextTable(
        "Systems",
        ["System", *_METRIC_TITLES.values()],
        lines,
        list(board.systems.values()),
        "In percent, with 95% intervals. A lower alignment error rate (AER) is better.",
    )


def breakdown_table(breakdown: Breakdown, most: int | None = None) -> TextTable:
    """Return a breakdown's first groups. The targets are the groups, which know their sentences."""
    title, first_column = _TITLES[breakdown.kind]
    if breakdown.side is not None:
        title = title.format(side=SIDES[breakdown.side])
    groups = breakdown.groups[:most]
    lines = []
    for group in groups:
        counts = [f"{count:,}" for count in (group.right, group.missed, group.extra)]
        worst = ", ".join(str(number + 1) for number in group.sentences[:_PAIRS_NAMED])
        lines.append([group.label, *counts, f"{100 * group.aer:.1f}", worst])
    remark = ""
    if not groups:
        remark = _WHY_EMPTY[breakdown.kind]
    elif len(groups) < len(breakdown.groups):
        remark = f"The {len(groups)} with the most errors."
    head = [first_column, "Right", "Missed", "Extra", "AER", "Worst pairs"]
    return TextTable(title, head, lines, groups, remark)


def worst_pairs_table(system: ScoredSystem, most: int) -> TextTable:
    """Return the sentence pairs with the most errors. The targets are their numbers, from 0."""
    counts = system.counts
    errors = counts.errors
    numbers = [number for number in system.worst_first[:most].tolist() if errors[number]]
    lines = []
    for number in numbers:
        texts = [" ".join(words) for words in system.corpus.pairs[number]]
        figures = [str(column[number]) for column in (counts.right, counts.missed, counts.extra)]
        lines.append([str(number + 1), *texts, *figures])
    head = ["Pair", *SIDES, "Right", "Missed", "Extra"]
    remark = "" if lines else "No pair has an error."
    return TextTable("The pairs with the most errors", head, lines, numbers, remark)


def _in_percent(estimate: Estimate) -> str:
    return Estimate(*(100 * figure for figure in estimate)).text(1)
