"""Writes docs/measures.md from the registry."""

from corpora.datasets import ROOT
from semsim.pipeline.measures import FAMILIES, MEASURES
from semsim.pipeline.scoring.models.recipes import RECIPES

PAGE = ROOT / "docs" / "measures.md"

_INTRODUCTION = """# Measures

Generated from the registry by `python -m training.rebuild glossary`. A measure is *faithful* to
its paper, uses a *substitute* for one of the paper's resources, or is *new*. One that is in no
[recipe](training.md) serves `semsim train --measures` and `semsim score --features all`."""


def text() -> str:
    blocks = [_INTRODUCTION]
    for family in FAMILIES.values():
        lines = ["| name | meaning | formula | status | recipes |", "|---|---|---|---|---|"]
        for measure in map(MEASURES.__getitem__, family.measures):
            status = (
                f"substitute for {measure.stands_in_for}" if measure.stands_in_for else "faithful"
            )
            recipes = [name for name, recipe in RECIPES.items() if measure.name in recipe.measures]
            cells = [
                f"`{measure.name}`",
                measure.meaning + (f" Known as: {measure.known_as}." if measure.known_as else ""),
                measure.formula,
                status if family.source else "new",
                ", ".join(recipes) or "none",
            ]
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        source = f"From {family.source}." if family.source else ""
        blocks += [
            f"## {family.title} (`{family.name}`)",
            *filter(None, [source]),
            "\n".join(lines),
        ]
    return "\n\n".join(blocks) + "\n"


def write() -> None:
    PAGE.write_text(text(), "utf-8")
