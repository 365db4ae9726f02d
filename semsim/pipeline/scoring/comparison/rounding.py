"""Rounds the parts of a sum so that they still add up."""

from collections.abc import Sequence


def hundredths(value: float) -> int:
    """The value as it is printed with two decimals, times 100."""
    return round(round(value, 2) * 100)


def apportion(values: Sequence[float], total: int) -> list[int]:
    """Hundredths that add up to `total`, by largest remainders.

    A part keeps its sign and a zero stays zero. Only where that forbids it is the total missed.
    """
    shown = [hundredths(value) for value in values]
    while missing := total - sum(shown):
        step = 1 if missing > 0 else -1
        movable = [k for k, value in enumerate(values) if value and (shown[k] + step) * value >= 0]
        if not movable:
            break
        shown[max(movable, key=lambda k: step * (100 * values[k] - shown[k]))] += step
    return shown
