"""Each model's verdicts against people's, into docs/verdicts.md: python -m benchmarks.natural"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.figures import publish, short
from corpora import dev_sets
from corpora.datasets import ROOT
from corpora.natural_sets import Case
from semsim.core.difference import CONFIDENT, Difference
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison

PAGE = "verdicts.md"
MODELS = {"reader": "#0072b2", "multilingual": "#d55e00", "support": "#009e73", "answer": "#cc79a7"}
"""With their colours in the diagram."""
CALIBRATED = (*MODELS, "reader --fast", "support --fast", "answer --fast")
_BINS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


class Outcome(NamedTuple):
    case: Case
    score: float
    passed: bool
    confidence: float
    serious: list[Difference]

    @property
    def is_correct(self) -> bool:
        return self.passed == self.case.is_right


def outcomes(name: str, part: str = dev_sets.KEPT_BACK) -> dict[str, list[Outcome]]:
    """Return the model's outcomes on each set. Of several references, the best one counts."""
    name, _, flag = name.partition(" ")
    model, found = models.load(name, fast=bool(flag)), {}
    for title, listed in dev_sets.of(name, part).items():
        best = (
            max((Comparison(model, pair) for pair in pairs), key=lambda c: c.explanation.score)
            for pairs in dev_sets.read(model, listed)
        )
        found[title] = [
            Outcome(
                case,
                own.explanation.score,
                own.pair.findings.passed,
                own.pair.findings.confidence or np.nan,
                [difference for difference in own.differences if difference.is_serious],
            )
            for (case, _), own in zip(listed, best, strict=True)
        ]
    return found


def _weights(listed: Sequence[Outcome]) -> np.ndarray:
    """Right and wrong cases weigh alike."""
    is_right = np.array([own.case.is_right for own in listed])
    return np.where(is_right, 0.5 / is_right.sum(), 0.5 / (~is_right).sum())


def _character_f1(listed: Sequence[Outcome]) -> str:
    both = total = 0
    for own in listed:
        theirs = {k for span in own.case.spans for k in range(*span)}
        ours = {k for found in own.serious for span in found.spans["b"] for k in range(*span)}
        both, total = both + len(ours & theirs), total + len(ours) + len(theirs)
    return f"{2 * both / total:.2f}"[1:] if any(own.case.spans for own in listed) else ""


def verdict_row(title: str, name: str, listed: Sequence[Outcome]) -> list[str]:
    is_right = [own.case.is_right for own in listed]
    flagged = [
        np.mean([not o.passed for o in listed if o.case.is_right == c]) for c in (True, False)
    ]
    return [
        title,
        f"`{name}`",
        f"{sum(is_right)} + {len(listed) - sum(is_right)}",
        f"**{short(_weights(listed) @ [own.is_correct for own in listed])}**",
        *(f"{share:.0%}" for share in flagged),
        short(roc_auc_score(is_right, [own.score for own in listed])),
        _character_f1(listed),
    ]


def _pooled(found: dict[str, list[Outcome]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each verdict's weight, its confidence, and whether it was correct."""
    listed = [own for of_set in found.values() for own in of_set]
    weights = np.concatenate([_weights(own) for own in found.values()]) / len(found)
    return (
        weights,
        np.array([o.confidence for o in listed]),
        np.array([o.is_correct for o in listed]),
    )


def confidence_row(name: str, found: dict[str, list[Outcome]]) -> list[str]:
    weights, confidence, is_correct = _pooled(found)
    sure = weights * (confidence >= CONFIDENT)
    shares = sure.sum(), sure @ is_correct / sure.sum(), weights @ confidence, weights @ is_correct
    return [f"`{name}`", *(f"{share:.0%}" for share in shares)]


def reliability_diagram(found: dict[str, dict[str, list[Outcome]]]) -> str:
    def at(confidence: float, accuracy: float) -> tuple[float, float]:
        return round(60 + 640 * (confidence - 0.5), 1), round(310 - 480 * (accuracy - 0.4), 1)

    parts = [
        '<path d="M{} {}L{} {}" stroke="#888" stroke-dasharray="4"/>'.format(
            *at(0.5, 0.5), *at(1, 1)
        )
    ]
    for tick in _BINS:
        x, y = at(tick, tick)
        parts.append(f'<path d="M{x} 22V310M60 {y}H380" stroke="#ddd"/>')
        parts.append(
            f'<text x="{x - 8}" y="328">{tick}</text><text x="34" y="{y + 4}">{tick}</text>'
        )
    for row, (name, colour) in enumerate(MODELS.items()):
        weights, confidence, is_correct = _pooled(found[name])
        bins = (weights * (np.digitize(confidence, _BINS) == k) for k in range(1, len(_BINS)))
        points = [
            at(own @ confidence / own.sum(), own @ is_correct / own.sum())
            for own in bins
            if own.any()
        ]
        dashes = f"{12 - 3 * row} {row}"
        line = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        parts.append(f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" {line}/>')
        parts.append(f'<path d="M395 {40 + 22 * row}h30" {line}/>')
        parts.append(f'<text x="432" y="{44 + 22 * row}">{name}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="520" height="360" font-size="13" '
        'font-family="sans-serif"><rect width="520" height="360" fill="white"/>'
        '<text x="185" y="350">Confidence</text>'
        '<text transform="translate(18 250) rotate(-90)">Share of correct verdicts</text>'
        f"{''.join(parts)}</svg>\n"
    )


def write(found: dict[str, dict[str, list[Outcome]]]) -> None:
    head = ["data", "model", "right + wrong cases", "balanced accuracy", "right cases flagged"]
    head += ["wrong cases flagged", "AUC of the score", "character F1"]
    rows = [verdict_row(title, name, own) for name in found for title, own in found[name].items()]
    publish(PAGE, "verdicts", head, rows)
    head = ["model", "confident verdicts", "of those, correct", "mean confidence", "accuracy"]
    publish(PAGE, "confidence", head, [confidence_row(name, found[name]) for name in CALIBRATED])
    (ROOT / "assets" / "reliability.svg").write_text(reliability_diagram(found))


if __name__ == "__main__":
    write({name: outcomes(name) for name in (*CALIBRATED, "contextual")})
