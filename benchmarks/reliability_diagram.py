"""Draws the reliability diagram in docs/results.md: accuracy against confidence, as SVG."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

# The edges of the bins of confidence, which are also the ticks of both axes.
_BIN_EDGES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


class PooledVerdicts(NamedTuple):
    """One model's verdicts on all its sets, with an entry for each verdict in each array."""

    weights: np.ndarray
    confidence: np.ndarray
    is_correct: np.ndarray


def draw(by_model: Mapping[str, PooledVerdicts], colours: Mapping[str, str]) -> str:
    """Return the diagram, with a line for each model that has a colour."""
    parts = _grid()
    for number, (name, colour) in enumerate(colours.items()):
        parts += _line_and_legend(number, name, colour, by_model[name])
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="520" height="360" font-size="13" '
        'font-family="sans-serif"><rect width="520" height="360" fill="white"/>'
        '<text x="185" y="350">Confidence</text>'
        '<text transform="translate(18 250) rotate(-90)">Share of correct verdicts</text>'
        f"{''.join(parts)}</svg>\n"
    )


def _point(confidence: float, accuracy: float) -> tuple[float, float]:
    """Return a point's pixels. The axes cross at a confidence of 0.5 and an accuracy of 0.4."""
    x = 60 + 640 * (confidence - 0.5)
    y = 310 - 480 * (accuracy - 0.4)
    return round(x, 1), round(y, 1)


def _grid() -> list[str]:
    """Return the diagonal of perfect calibration, and the grid's lines with their labels."""
    start_x, start_y = _point(0.5, 0.5)
    end_x, end_y = _point(1, 1)
    parts = [f'<path d="M{start_x} {start_y}L{end_x} {end_y}" stroke="#888" stroke-dasharray="4"/>']
    for tick in _BIN_EDGES:
        x, y = _point(tick, tick)
        parts.append(f'<path d="M{x} 22V310M60 {y}H380" stroke="#ddd"/>')
        parts.append(f'<text x="{x - 8}" y="328">{tick}</text>')
        parts.append(f'<text x="34" y="{y + 4}">{tick}</text>')
    return parts


def _line_and_legend(number: int, name: str, colour: str, verdicts: PooledVerdicts) -> list[str]:
    points = " ".join(f"{x},{y}" for x, y in _bin_points(verdicts))
    dashes = f"{12 - 3 * number} {number}"  # so that colour is not the only signal
    style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
    legend_y = 40 + 22 * number
    return [
        f'<polyline points="{points}" {style}/>',
        f'<path d="M395 {legend_y}h30" {style}/>',
        f'<text x="432" y="{legend_y + 4}">{name}</text>',
    ]


def _bin_points(verdicts: PooledVerdicts) -> list[tuple[float, float]]:
    """Return a point for each bin that has verdicts: their mean confidence and their accuracy."""
    bins = np.digitize(verdicts.confidence, _BIN_EDGES)
    points = []
    for number in range(1, len(_BIN_EDGES)):
        weights = np.where(bins == number, verdicts.weights, 0.0)
        if weights.any():
            confidence = weights @ verdicts.confidence / weights.sum()
            accuracy = weights @ verdicts.is_correct / weights.sum()
            points.append(_point(confidence, accuracy))
    return points
