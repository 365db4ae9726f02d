"""The legend under the picture, with only the marks that the picture uses."""

from collections.abc import Iterator, Sequence

from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Kind
from semsim.render.drawing import ARC_SIGNS, Box, Caption, Curve, Drawing, NodeStyle
from semsim.render.typography import text_width

_SIZE, _SAMPLE_WIDTH, _LINE_HEIGHT, _MARGIN, _WIDEST = 13, 40, 24, 16, 1200
_WIDER = {"similarity": "wider is more similar", "probability": "wider is more likely"}

Sample = NodeStyle | str | list[tuple[float, Kind]]
"""A box, the sign of an arc, or some links by their weight and kind."""


def of(bands: Sequence[Drawing]) -> Drawing:
    width = max(band.width for band in bands)
    key = Drawing(width, role="legend")
    x, y = float(_MARGIN), _LINE_HEIGHT / 2
    for sample, meaning in _entries(bands):
        length = _SAMPLE_WIDTH + text_width(meaning, _SIZE)
        if x > _MARGIN and x + length > min(width, _WIDEST):
            x, y = _MARGIN, y + _LINE_HEIGHT
        if isinstance(sample, NodeStyle):
            word = "of" if sample.collapsed else ""
            key.boxes.append(Box([word], (x + 16, y), 32, 20, sample, scale=0.8))
        elif isinstance(sample, str):
            key.captions.append(Caption(sample, (x + 24, y + 4.5), _SIZE, is_bold=True))
        else:
            for number, (weight, kind) in enumerate(sample):
                level = y + 9 * (number - (len(sample) - 1) / 2)
                key.curves.append(Curve([(x, level)] * 2 + [(x + 32, level)] * 2, weight, kind))
        key.captions.append(Caption(meaning, (x + _SAMPLE_WIDTH, y + 4.5), _SIZE, is_flush=True))
        x += length * 1.05 + 10  # where our font is missing, a wider one stands in
    key.height = y + _LINE_HEIGHT / 2 + 8
    return key


def _entries(bands: Sequence[Drawing]) -> Iterator[tuple[Sample, str]]:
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
    yield from ((sign, f"arc {fate}") for fate, sign in ARC_SIGNS.items() if fate in fates)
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
