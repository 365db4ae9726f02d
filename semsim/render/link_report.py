"""The scores of word links as one self-contained HTML file."""

from collections.abc import Sequence

from semsim.render.html import document
from semsim.workflows.alignments import summary
from semsim.workflows.alignments.breakdowns import breakdowns
from semsim.workflows.alignments.scoreboard import Scoreboard

_GROUPS_SHOWN = 12  # in each breakdown
_PAIRS_SHOWN = 10  # for each system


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
