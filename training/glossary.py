"""Writes docs/measures.md from the registry."""

from corpora.datasets import ROOT
from semsim.pipeline.measures import FAMILIES, MEASURES
from semsim.pipeline.scoring.models.recipes import RECIPES

PAGE = ROOT / "docs" / "measures.md"

_INTRODUCTION = """# Measures

A *measure* is one number that describes a pair of texts, A and B, such as the share of words that
they have in common. A model computes its score from several measures, which are then called its
features. This page lists every measure, so that you can look one up or choose your own.

```text
semsim score pairs.csv --features all -o features.csv
semsim train pairs.csv --measures simple,wordnet,jaro -o own.semsim
```

The first command adds a column for each measure to your file. The second
[trains a model](models.md#training-your-own) on the measures that you name. Related measures form a
*family*, and the name of a family, such as `simple`, stands for all its measures.

Each section below is one family. Its table has these columns:

| column | what it tells you |
|---|---|
| name | The name to use in commands |
| meaning, formula | What the measure computes |
| status | *faithful*: as in its paper. *substitute*: as in its paper, but with another resource \
in place of the one named. *new*: from neither paper |
| recipes | The training recipes that use the measure by default |

This page is generated from the code by `python -m training.rebuild glossary`."""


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


def _contents() -> str:
    """Return a table of the families, so that a reader can find one on the long page."""
    lines = ["| family | subject | measures |", "|---|---|---|"]
    for family in FAMILIES.values():
        lines.append(f"| `{family.name}` | {family.title} | {len(family.measures)} |")
    return "\n".join(lines)


def text() -> str:
    """Return the page, with a table for each family of measures."""
    blocks = [_INTRODUCTION, "## The families", _contents()]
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
