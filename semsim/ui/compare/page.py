"""The answer first, then the picture, then detail on request."""

from semsim.comparison import Comparison
from semsim.ui import state
from semsim.ui.compare import contributions, details, entailment, inputs, picture, score, strings
from semsim.ui.markup import notice


def show() -> None:
    inputs.show()
    explain(state.comparison())


def explain(comparison: Comparison) -> None:
    for warning in comparison.warnings:
        notice(warning)
    score.show(comparison)
    picture.show(comparison)
    strings.show(comparison)
    contributions.show(comparison)
    entailment.show(comparison)
    details.show(comparison)
