"""People's verdicts in the list of rows, as menus that change them."""

import json
from collections.abc import Sequence

from semsim.errors import InputError
from semsim.render.html import macros
from semsim.ui.analyse import session
from semsim.workflows.evaluation import verdicts
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis

_MEANINGS = {word: is_right for is_right, word in verdicts.WORDS.items()}


def menus(
    audit: ReferenceAudit, names: Sequence[str], rows: Sequence[int], marks: Marks
) -> list[list[str]]:
    """Return each row's menus, in the columns of the named systems. A row may have none."""
    said = {name: verdicts.by_row(audit, name, marks) for name in names}

    def menu(row: int, name: str) -> str:
        if row not in said[name]:
            return ""
        word = verdicts.WORDS[said[name][row]]
        identity = json.dumps([row, name, word])
        return macros("analyse").verdict_menu(identity, name, row + 1, _MEANINGS, word)

    lines = [[menu(row, name) for name in names] for row in rows]
    return [["", "", *line] if any(line) else [] for line in lines]  # past the number and A


def revise(saved: SavedAnalysis, audit: ReferenceAudit, identity: str, word: str) -> None:
    """Save the choice in one of the menus."""
    row, name, seen = json.loads(identity)
    if name in audit.outputs and row in range(len(audit.records)):
        try:
            saved.revise((row, name), _MEANINGS[word], _MEANINGS[seen], session.judge())
        except InputError as error:
            session.refuse(error)
