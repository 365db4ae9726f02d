"""A model's card, in words."""

from collections.abc import Mapping
from typing import Any

from semsim.models.model import Model

_FIGURES = {
    "pearson": "Pearson's r {:.3f}",
    "spearman": "Spearman's ρ {:.3f}",
    "mse": "mean squared error {:.3g}",
    "coverage": "{:.0%} of gold scores inside the 80% interval",
    "accuracy": "accuracy {:.3f}",
    "commonest_label": "the commonest label alone gives {:.3f}",
}


def describe_quality(figures: Mapping[str, Any]) -> str:
    return ", ".join(text.format(figures[key]) for key, text in _FIGURES.items() if key in figures)


def card_rows(model: Model) -> list[tuple[str, str]]:
    card, test = model.card, model.card.get("test", {})
    source = card.get("training_data", "Your own")
    rows = {
        "What it is": card.get("summary"),
        "Recipe": f"{card.get('recipe')}, {len(model.measures)} features",
        "Gives": f"A score from {model.scale[0]:g} to {model.scale[1]:g}"
        if model.scale
        else "A label",
        "Training data": f"{source}: {card.get('training_pairs', 0):,} pairs",
        "Licence of the data": card.get("licence"),
        "Cross-validation": describe_quality(card.get("cross_validation", {})),
        "Test": test and f"{test['data']}: {describe_quality(test)}",
        "Limits": card.get("limits"),
        "Rebuild with": card.get("rebuild"),
    }
    return [(name, value) for name, value in rows.items() if value]
