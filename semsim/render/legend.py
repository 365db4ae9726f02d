"""The legend under the picture, with only the marks that the picture uses."""

from collections.abc import Iterator, Sequence

from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, LinkKind
from semsim.render.drawing import ARC_SIGNS, Box, Caption, Curve, Drawing, NodeStyle
from semsim.render.typography import text_width

_FONT_SIZE = 13
_SAMPLE_WIDTH = 32
_TEXT_OFFSET = 40  # from the start of a sample to that of its meaning
_BASELINE = 4.5  # below the middle of a line
_LINE_HEIGHT = 24
_MARGIN = 16
_WIDEST = 1200  # at which a line is broken, however wide the picture is
_WIDER = {"similarity": "wider is more similar", "probability": "wider is more likely"}

Sample = NodeStyle | str | list[tuple[float, LinkKind]]
"""A box, the sign of an arc, or some links by their weight and kind."""


def of(bands: Sequence[Drawing]) -> Drawing:
    """Return the legend of some bands, in as many lines as it needs at their width."""
    width = max(band.width for band in bands)
    legend = Drawing(width, role="legend")
    x: float = _MARGIN
    y = _LINE_HEIGHT / 2
    for sample, meaning in _entries(bands):
        length = _TEXT_OFFSET + text_width(meaning, _FONT_SIZE)
        if x > _MARGIN and x + length > min(width, _WIDEST):
            x = _MARGIN
            y += _LINE_HEIGHT
        _add_sample(legend, sample, x, y)
        text_start = (x + _TEXT_OFFSET, y + _BASELINE)
        legend.captions.append(Caption(meaning, text_start, _FONT_SIZE, is_flush=True))
        x += length * 1.05 + 10  # where our font is missing, a wider one stands in
    legend.height = y + _LINE_HEIGHT / 2 + 8
    return legend


def _add_sample(legend: Drawing, sample: Sample, x: float, y: float) -> None:
    if isinstance(sample, NodeStyle):
        word = "of" if sample.collapsed else ""
        centre = (x + _SAMPLE_WIDTH / 2, y)
        legend.boxes.append(Box([word], centre, _SAMPLE_WIDTH, 20, sample, scale=0.8))
    elif isinstance(sample, str):
        legend.captions.append(Caption(sample, (x + 24, y + _BASELINE), _FONT_SIZE, is_bold=True))
    else:
        for number, (weight, kind) in enumerate(sample):
            level = y + 9 * (number - (len(sample) - 1) / 2)
            start, end = (x, level), (x + _SAMPLE_WIDTH, level)
            legend.curves.append(Curve([start, start, end, end], weight, kind))


def _entries(bands: Sequence[Drawing]) -> Iterator[tuple[Sample, str]]:
    """Yield a sample of each mark that the bands use, with its meaning."""
    kinds = {curve.kind for band in bands for curve in band.curves}
    looks = [box.look for band in bands for box in band.boxes]
    effects = [look.effect or 0 for look in looks]
    if ONE_TO_ONE in kinds:
        yield [(0.8, ONE_TO_ONE)], "one-to-one link"
    if ONE_TO_MANY in kinds:
        yield [(0.65, ONE_TO_MANY)], "one-to-many link"
    if kinds:
        yield [(0.15, ONE_TO_ONE), (1, ONE_TO_ONE)], _WIDER[bands[0].weight_name]
    fates = {arrow.fate for band in bands for arrow in band.arrows}
    for fate, sign in ARC_SIGNS.items():
        if fate in fates:
            yield sign, f"arc {fate}"
    if any(look.state == "unlinked" for look in looks):
        yield NodeStyle("unlinked"), "unlinked"
    if any(look.collapsed for look in looks):
        yield NodeStyle("plain", collapsed=True), "collapsed into an arc"
    if max(effects) > 0:
        yield NodeStyle("plain", effect=0.8), "adds to the score"
    if min(effects) < 0:
        yield NodeStyle("plain", effect=-0.8), "costs"
    if any(look.changed for look in looks):
        yield NodeStyle("plain", changed=True), "part of a change"
