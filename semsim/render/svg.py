"""Writes SVG, with users' text escaped."""

import html

from semsim.render.typography import text_width, without_controls

FONT = "'Source Sans', 'Source Sans 3', Helvetica, Arial, sans-serif"
INK = "#1b2029"
PAPER = "#ffffff"
# Colour-blind readers can tell these two apart, and both are legible on light and dark paper.
BLUE = "#2f7fe0"
ORANGE = "#d9730d"
# These two serve only where a line style and a mark say the same.
RED = "#d6336c"
GREY = "#7d8696"


def escape(text: str) -> str:
    return html.escape(without_controls(text))


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """Return one element around markup. In attribute names `_` is `-`, and None leaves one out."""
    tag = name
    for keyword, value in attributes.items():
        if value is not None:
            attribute = keyword.rstrip("_").replace("_", "-")
            tag += f' {attribute}="{escape(_format(value))}"'
    return f"<{tag}>{content}</{name}>" if content else f"<{tag}/>"


def _format(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def label(text: str, x: float, y: float, size: float, **attributes: object) -> str:
    """Return a text element, which is centred on `x` unless the attributes say otherwise."""
    attributes = {"text_anchor": "middle", "fill": "currentColor", **attributes}
    return element("text", escape(text), x=x, y=y, font_size=size, **attributes)


def plate(text: str, x: float, y: float, size: float, **attributes: object) -> str:
    """Return a label on an opaque background, so that lines do not run through it."""
    width = text_width(text, size) + 2
    bounds = {"x": x - width / 2, "y": y - size * 0.82, "width": width, "height": size * 1.06}
    patch = element("rect", class_="paper", **bounds, rx=3, fill=PAPER)
    return patch + label(text, x, y, size, **attributes)


def document(content: str, width: float, height: float, description: str) -> str:
    """Return a whole picture. All in `currentColor` or of class `paper` can follow a theme."""
    paper = element("rect", class_="paper", width=width, height=height, fill=PAPER)
    return element(
        "svg",
        element("desc", escape(description)) + paper + content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        width=round(width),
        height=round(height),
        font_family=FONT,
        color=INK,
        role="group",
    )
