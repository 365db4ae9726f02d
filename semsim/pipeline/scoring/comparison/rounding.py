"""Rounds the parts of a sum so that they still add up."""

from collections.abc import Sequence


def hundredths(value: float) -> int:
    """Return the value as it is printed with two decimals, times 100."""
    return round(round(value, 2) * 100)


def apportion(values: Sequence[float], total: int) -> list[int]:
    """Return the values as hundredths that add up to `total`, by largest remainders.

    A part keeps its sign and a zero stays zero. Only where that forbids it is the total missed.
    """
    shown = [hundredths(value) for value in values]
    while missing := total - sum(shown):
        step = 1 if missing > 0 else -1
        remainders = {
            index: step * (100 * value - shown[index])
            for index, value in enumerate(values)
            if value and (shown[index] + step) * value >= 0
        }
        if not remainders:
            break
        shown[max(remainders, key=lambda index: remainders[index])] += step
    return shown
