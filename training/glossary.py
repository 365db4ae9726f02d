"""Writes docs/measures.md from the registry."""

from corpora.datasets import ROOT
from semsim.pipeline.measures import FAMILIES, MEASURES
from semsim.pipeline.scoring.models.recipes import RECIPES

PAGE = ROOT / "docs" / "measures.md"

_INTRODUCTION = """# Measures

Generated from the registry by `python -m training.rebuild glossary`. A measure is *faithful* to
its paper, uses a *substitute* for one of the paper's resources, or is *new*. One that is in no
[recipe](training.md) serves `semsim train --measures` and `semsim score --features all`."""


def _row(name: str, is_from_a_paper: bool) -> str:
    """Return a measure's row of the table."""
    measure = MEASURES[name]
    meaning = measure.meaning
    if measure.known_as:
        meaning += f" Known as: {measure.known_as}."
    if not is_from_a_paper:
        status = "new"
    elif measure.stands_in_for:
        status = f"substitute for {measure.stands_in_for}"
    else:
        status = "faithful"
    recipes = [title for title, recipe in RECIPES.items() if measure.name in recipe.measures]
    cells = [f"`{measure.name}`", meaning, measure.formula, status, ", ".join(recipes) or "none"]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def text() -> str:
    """Return the page, with a table for each family of measures."""
    blocks = [_INTRODUCTION]
    for family in FAMILIES.values():
        blocks.append(f"## {family.title} (`{family.name}`)")
        if family.source:
            blocks.append(f"From {family.source}.")
        lines = ["| name | meaning | formula | status | recipes |", "|---|---|---|---|---|"]
        lines += [_row(name, is_from_a_paper=bool(family.source)) for name in family.measures]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def write() -> None:
    PAGE.write_text(text(), "utf-8")
