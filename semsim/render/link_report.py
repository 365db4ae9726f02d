"""The scores of word links as one self-contained HTML file."""

from collections.abc import Sequence

from markupsafe import Markup

from semsim.render.html import document
from semsim.render.picture import fitted
from semsim.render.scene import Scene
from semsim.render.statuses import against_gold
from semsim.workflows.alignments import summary
from semsim.workflows.alignments.breakdowns import breakdowns
from semsim.workflows.alignments.scoreboard import Scoreboard
from semsim.workflows.alignments.scoring import ScoredSystem

_GROUPS_SHOWN = 12  # in each breakdown
_PAIRS_SHOWN = 10  # for each system
_PAIRS_DRAWN = 3  # for each system
_PICTURE_WIDTH = 1400  # the page's column shrinks such a picture to what can still be read


def link_report(board: Scoreboard, warnings: Sequence[str], signature: str) -> str:
    """Return the table of systems, their paired tests, and where each goes wrong, as HTML."""
    systems = [
        {
            "name": system.name,
            "breakdowns": [
                summary.breakdown_table(breakdown, _GROUPS_SHOWN)
                for breakdown in breakdowns(system)
            ],
            "worst_pairs": summary.worst_pairs_table(system, _PAIRS_SHOWN),
            "pictures": _pictures(system),
        }
        for system in board.systems.values()
    ]
    return document(
        "link_report",
        name=board.corpus.name,
        extent=summary.extent(board),
        warnings=warnings,
        scores=summary.systems_table(board),
        comparisons=[comparison.text for comparison in board.comparisons],
        systems=systems,
        signature=signature,
    )


def _pictures(system: ScoredSystem) -> dict[int, Markup]:
    """Return the pictures of the pairs with the most errors, by the pairs' numbers from 1."""
    pictures = {}
    for number in system.worst_first[:_PAIRS_DRAWN].tolist():
        if system.counts.errors[number]:
            sure, possible = system.links.of_sentence(number)
            statuses = against_gold(sure | possible, *system.gold.of_sentence(number))
            a, b = system.corpus.pairs[number]
            scene = Scene.given(a, b, statuses)
            pictures[number + 1] = Markup(fitted(scene, _PICTURE_WIDTH))
    return pictures
