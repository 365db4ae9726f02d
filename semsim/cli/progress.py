"""Shows how far a job has come: a bar on a terminal, and everywhere a line on the time left."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from semsim.runtime.time_left import ABOUT_A_MINUTE, Estimate, Estimator

_FAR_OFF = 2
"""An estimate that proves wrong by this factor is corrected."""
_FAST_HINT = "--fast uses a smaller network, which is faster but wrong more often."


class Announcer:
    """Decides which estimates get a line: the first of each stage, and corrections."""

    def __init__(self, title: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._title = title
        self._clock = clock
        self._announced: Estimate | None = None
        self._time_announced = 0.0

    def line_for(self, estimate: Estimate) -> str:
        """Return the line to print, or an empty string if there is nothing new to say."""
        if estimate.seconds < ABOUT_A_MINUTE:
            return ""
        now = self._clock()
        verb = "will take"
        if self._announced and self._announced.stage == estimate.stage:
            # Both count from the announcement, or any small delay would seem large near the end.
            promised = self._announced.seconds
            expected = now - self._time_announced + estimate.seconds
            if expected >= promised * _FAR_OFF:
                verb = "is slower than it seemed, and will take"
            elif expected <= promised / _FAR_OFF:
                verb = "is faster than it seemed, and will take"
            else:
                return ""
        self._announced = estimate
        self._time_announced = now
        line = f"{estimate.stage or self._title} {verb} {estimate.in_words} more."
        return f"{line} {_FAST_HINT}" if estimate.suggests_fast_mode else line


@contextmanager
def showing_progress(title: str, hides_bar: bool = False) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done, and say how long the work inside will take."""
    from tqdm import tqdm

    bar = tqdm(
        desc=title,
        total=1,
        disable=True if hides_bar else None,  # None leaves it to whether this is a terminal
        leave=False,
        # tqdm's own estimate would count loading, and rows from the cache.
        bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed}{postfix}",
        # Rows come in bursts, so each step is drawn.
        mininterval=0,
        miniters=1e-4,
    )
    announcer = Announcer(title)

    def show(estimate: Estimate) -> None:
        of_what = " in this pass" if estimate.stage else ""
        bar.set_postfix_str(f"{estimate.in_words} left{of_what}" if estimate.seconds else "")
        if line := announcer.line_for(estimate):
            tqdm.write(line, file=sys.stderr)  # it clears the bar, and draws it again below

    with bar, Estimator(show).watching():
        yield lambda share: bar.update(min(share, 1.0) - bar.n)
