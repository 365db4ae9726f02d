"""An error profile for a paper or a report: as a chart in SVG, and as a table in LaTeX."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from semsim.render import svg
from semsim.render.tikz import escaped
from semsim.render.typography import shorten, text_width
from semsim.workflows.evaluation.profiles import ProfileRow, percent

Profiles = Mapping[str, Sequence[ProfileRow]]

_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a93a3")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
_SIZE, _BAR, _GAP, _PLOT, _MARGIN, _INDENT = 13, 15, 10, 380, 12, 14
_CAPTION = "Share of rows, with 95% Wilson intervals"


def _lines(profiles: Profiles) -> Iterator[tuple[ProfileRow, ...]]:
    return zip(*profiles.values(), strict=True)


def chart(profiles: Profiles) -> str:
    """Each bar has its figure, and the systems keep their order, so colour is never needed."""
    lines, names = list(_lines(profiles)), [shorten(name, 60) for name in profiles]
    left = 2 * _MARGIN + _INDENT + max(text_width(own[0].title, _SIZE + 1) for own in lines)
    highs = [own.share.high for line in lines for own in line if own.share.high > 0]
    step = next(own for own in (0.01, 0.02, 0.05, 0.1, 0.2) if max(highs, default=1) <= 5 * own)
    scale, top = _PLOT / (5 * step), _MARGIN + (_SIZE + 6) * len(names) + _GAP
    pitch = _BAR * len(names) + _GAP
    bottom, parts = top + pitch * len(lines), []

    def text(content: str, x: float, y: float, anchor: str = "start", **style: object) -> None:
        parts.append(svg.label(content, x, y, _SIZE, text_anchor=anchor, **style))

    def box(x: float, y: float, width: float, place: int) -> None:
        colour = _COLOURS[place % len(_COLOURS)]
        parts.append(svg.element("rect", x=x, y=y, width=width, height=_BAR - 3, fill=colour))

    for place, name in enumerate(names):
        box(left, _MARGIN + (_SIZE + 6) * place, _BAR - 3, place)
        text(name, left + _BAR + 3, _MARGIN + (_SIZE + 6) * place + 11)
    for tick in range(6):
        x = left + _PLOT * tick / 5
        parts.append(svg.element("path", d=f"M{x:.1f} {top - 4}V{bottom}", stroke="#d8dce3"))
        text(f"{tick * step:.0%}", x, bottom + 16, "middle")
    for number, line in enumerate(lines):
        y, is_kind = top + pitch * number, bool(line[0].kind)
        middle, weight = y + (pitch - _GAP) / 2 + 3, None if is_kind else 600
        text(line[0].title, _MARGIN + _INDENT * is_kind, middle, font_weight=weight)
        for place, own in enumerate(line):
            if not np.isnan(own.share.value):
                (value, low, high), at = (scale * x for x in own.share), y + _BAR * place
                box(left, at, value, place)
                whisker = f"M{left + low:.1f} {at + 3}v6v-3H{left + high:.1f}v-3v6"
                parts.append(svg.element("path", d=whisker, stroke=svg.INK, fill="none"))
                text(percent(own.share.value), left + high + 5, at + 11)
    text(_CAPTION, left + _PLOT / 2, bottom + 36, "middle")
    width = left + max(_PLOT + 50, *(text_width(name, _SIZE) + 2 * _BAR for name in names))
    return svg.document("".join(parts), width, bottom + 48, f"Error profile of {', '.join(names)}")


def latex_table(profiles: Profiles) -> str:
    def row(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    body = [
        row(
            [
                r"\quad " * bool(line[0].kind) + escaped(line[0].title),
                *(escaped(own.share_text).replace("–", "--") for own in line),
            ]
        )
        for line in _lines(profiles)
    ]
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\begin{{tabular}}{{l{'r' * len(profiles)}}}",
        r"\hline",
        row(["Difference", *map(escaped, profiles)]),
        r"\hline",
        *body,
        r"\hline",
        r"\end{tabular}",
        rf"\caption{{Error profile, as judged by semsim. {escaped(_CAPTION)}.}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
