"""A model's card: what it is, what it learnt from, and how good it is."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

_FIGURES = {
    "pearson": "Pearson's r {:.3f}",
    "spearman": "Spearman's ρ {:.3f}",
    "mse": "mean squared error {:.3g}",
    "coverage": "{:.0%} of gold scores inside the 80% interval",
    "accuracy": "accuracy {:.3f}",
    "commonest_label": "the commonest label alone gives {:.3f}",
}
"""How each field of `Quality` is written, in this order."""


@dataclass(frozen=True)
class Quality:
    """How well a model predicts scores or labels, in cross-validation or on the named data."""

    folds: int | None = None
    data: str | None = None
    pearson: float | None = None
    spearman: float | None = None
    mse: float | None = None
    coverage: float | None = None
    accuracy: float | None = None
    commonest_label: float | None = None

    def __str__(self) -> str:
        known = _without_blanks(vars(self).items())
        return ", ".join(text.format(known[key]) for key, text in _FIGURES.items() if key in known)


@dataclass(frozen=True)
class Card:
    """What a model file says about its model. Any field may be missing."""

    title: str | None = None
    recipe: str | None = None
    training_pairs: int | None = None
    cross_validation: Quality | None = None
    summary: str | None = None
    training_data: str | None = None
    licence: str | None = None
    test: Quality | None = None
    limits: str | None = None
    rebuild: str | None = None

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Card":
        fields: dict[str, Any] = {
            name: Quality(**value) if isinstance(value, dict) else value
            for name, value in stored.items()
        }
        return cls(**fields)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self, dict_factory=_without_blanks)

    def rows(self, scale: tuple[float, float] | None) -> list[tuple[str, str]]:
        """Return a heading and a text for what is known of the model's workings and quality."""
        return _known(
            {
                "Gives": f"A score from {scale[0]:g} to {scale[1]:g}" if scale else "A label",
                "How it works": self.summary,
                "Limits": self.limits,
                "Test": f"{self.test.data}: {self.test}" if self.test else None,
                "Cross-validation": self.cross_validation,
            }
        )

    def source_rows(self, features: int) -> list[tuple[str, str]]:
        """Return the same for what it was made from, given the number of features."""
        source = self.training_data or "Your own"
        return _known(
            {
                "Training data": f"{source}: {self.training_pairs or 0:,} pairs",
                "Licence of the data": self.licence,
                "Recipe": f"{self.recipe}, {features} features",
                "Rebuild with": self.rebuild,
            }
        )


def _known(rows: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(name, str(value)) for name, value in rows.items() if value]


def _without_blanks(fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in fields if value is not None}
