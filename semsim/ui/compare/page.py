"""The answer first, then the picture, then detail on request."""

from semsim.ui import state
from semsim.ui.compare import contributions, details, inputs, picture, score
from semsim.ui.markup import notice


def show() -> None:
    inputs.show()
    comparison = state.comparison()
    for warning in comparison.warnings:
        notice(warning)
    score.show(comparison)
    picture.show(comparison)
    contributions.show(comparison)
    details.show(comparison)
