"""An error profile for a paper or a report: as a chart in SVG, and as a table in LaTeX."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from semsim.render import svg
from semsim.render.latex_text import escaped
from semsim.render.typography import shorten, text_width
from semsim.workflows.evaluation.profiles import CORRECTED, ProfileRow, percent

Profiles = Mapping[str, Sequence[ProfileRow]]

_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a93a3")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
_GRID_COLOUR = "#d8dce3"
_CAPTION = "Share of rows, with 95% Wilson intervals"

_FONT_SIZE = 13
_BAR_HEIGHT = 12
_BAR_PITCH = 15  # from one bar to the next
_LEGEND_PITCH = 19  # from one system's name to the next
_TEXT_BASELINE = 11  # below the top of the bar that the text is beside
_GAP = 10  # between two groups of bars
_PLOT_WIDTH = 380
_MARGIN = 12
_INDENT = 14  # of the title of a kind of difference
_LONGEST_NAME = 60  # in characters

_TICKS = 5
_TICK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2)
"""The shares that one tick may stand for. The least that has room for every interval is taken."""

_Line = tuple[ProfileRow, ...]
"""The same row of each system's profile."""


def _lines(profiles: Profiles) -> list[_Line]:
    return list(zip(*profiles.values(), strict=True))


def chart(profiles: Profiles) -> str:
    """Return a bar chart as SVG.

    Each bar has its figure, and the systems keep their order, so colour is never needed.
    """
    lines = _lines(profiles)
    names = [shorten(name, _LONGEST_NAME) for name in profiles]
    step = _tick_step(lines)
    widest_title = max(text_width(line[0].title, _FONT_SIZE + 1) for line in lines)
    left = 2 * _MARGIN + _INDENT + widest_title
    top = _MARGIN + _LEGEND_PITCH * len(names) + _GAP
    line_height = _BAR_PITCH * len(names) + _GAP
    bottom = top + line_height * len(lines)

    parts = [*_legend(names, left), *_grid(step, left, top, bottom)]
    for number, line in enumerate(lines):
        line_top = top + line_height * number
        parts.append(_title(line, line_top))
        parts += _bars(line, left, line_top, scale=_PLOT_WIDTH / (_TICKS * step))
    parts.append(_text(_CAPTION, left + _PLOT_WIDTH / 2, bottom + 36, "middle"))

    legend_width = max(text_width(name, _FONT_SIZE) for name in names) + 2 * _BAR_PITCH
    width = left + max(_PLOT_WIDTH + 50, legend_width)
    return svg.document("".join(parts), width, bottom + 48, f"Error profile of {', '.join(names)}")


def _tick_step(lines: list[_Line]) -> float:
    highs = [row.share.high for line in lines for row in line if row.share.high > 0]
    highest = max(highs, default=1)
    return next(step for step in _TICK_STEPS if highest <= _TICKS * step)


def _legend(names: list[str], left: float) -> Iterator[str]:
    for system, name in enumerate(names):
        y = _MARGIN + _LEGEND_PITCH * system
        yield _bar(left, y, _BAR_HEIGHT, system)
        yield _text(name, left + _BAR_PITCH + 3, y + _TEXT_BASELINE)


def _grid(step: float, left: float, top: int, bottom: int) -> Iterator[str]:
    for tick in range(_TICKS + 1):
        x = left + _PLOT_WIDTH * tick / _TICKS
        yield svg.element("path", d=f"M{x:.1f} {top - 4}V{bottom}", stroke=_GRID_COLOUR)
        yield _text(f"{tick * step:.0%}", x, bottom + 16, "middle")


def _title(line: _Line, top: int) -> str:
    """Return a line's title: indented for a kind of difference, and bold for any other."""
    y = top + _BAR_PITCH * len(line) / 2 + 3
    if line[0].kind:
        return _text(line[0].title, _MARGIN + _INDENT, y)
    return _text(line[0].title, _MARGIN, y, font_weight=600)


def _bars(line: _Line, left: float, top: int, scale: float) -> Iterator[str]:
    """Yield each system's bar, the whisker of its interval, and its figure."""
    for system, row in enumerate(line):
        if np.isnan(row.share.value):
            continue
        y = top + _BAR_PITCH * system
        low = left + scale * row.share.low
        high = left + scale * row.share.high
        yield _bar(left, y, scale * row.share.value, system)
        whisker = f"M{low:.1f} {y + 3}v6v-3H{high:.1f}v-3v6"
        yield svg.element("path", d=whisker, stroke=svg.INK, fill="none")
        yield _text(percent(row.share.value), high + 5, y + _TEXT_BASELINE)


def _bar(x: float, y: float, width: float, system: int) -> str:
    colour = _COLOURS[system % len(_COLOURS)]
    return svg.element("rect", x=x, y=y, width=width, height=_BAR_HEIGHT, fill=colour)


def _text(content: str, x: float, y: float, anchor: str = "start", **style: object) -> str:
    return svg.label(content, x, y, _FONT_SIZE, text_anchor=anchor, **style)


def _latex_row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _latex_caption(profiles: Profiles) -> str:
    judge = "as judged by semsim"
    if _lines(profiles)[0][0].severity == CORRECTED:
        judge += (
            ", except that the first line is corrected by people's verdicts on a random sample "
            "(prediction-powered inference)"
        )
    return escaped(f"Error profile, {judge}. {_CAPTION}.")


def latex_table(profiles: Profiles) -> str:
    """Return a LaTeX table with a column for each system."""
    body = []
    for line in _lines(profiles):
        title = escaped(line[0].title)
        if line[0].kind:
            title = rf"\quad {title}"
        shares = [escaped(row.share_text).replace("–", "--") for row in line]
        body.append(_latex_row([title, *shares]))
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\begin{{tabular}}{{l{'r' * len(profiles)}}}",
        r"\hline",
        _latex_row(["Difference", *map(escaped, profiles)]),
        r"\hline",
        *body,
        r"\hline",
        r"\end{tabular}",
        rf"\caption{{{_latex_caption(profiles)}}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
