"""Reads pictures, shapes, text boxes, WordArt and embedded objects, in DrawingML or in VML."""

from typing import Any, NamedTuple

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.markup import linked
from semsim.workflows.documents.formats.word import charts, package
from semsim.workflows.documents.formats.word.elements import (
    R,
    attribute,
    child,
    children,
    descendants,
    integer,
    is_true,
    name_of,
    points,
)
from semsim.workflows.documents.formats.word.fingerprints import canonical, target_digest, unknown
from semsim.workflows.documents.formats.word.styles import UNKNOWN_COLOUR, WHITE, colour

_OFFICE = "{urn:schemas-microsoft-com:office:office}"
_LAYOUT = frozenset(
    {
        "wp:simplePos", "wp:positionH", "wp:positionV", "wp:extent", "wp:effectExtent",
        "wp:wrapNone", "wp:wrapSquare", "wp:wrapTight", "wp:wrapThrough", "wp:wrapTopAndBottom",
        "wp:docPr", "wp:cNvGraphicFramePr", "wp14:sizeRelH", "wp14:sizeRelV",
        "wpg:cNvPr", "wpg:cNvGrpSpPr", "wpg:cNvFrPr", "wpg:grpSpPr", "wpg:xfrm", "wpg:extLst",
        "wpc:bg", "wpc:whole", "wpc:extLst",
        "v:shapetype", "v:path", "v:stroke", "v:fill", "v:shadow", "v:formulas", "v:handles",
        "o:lock", "o:extrusion", "o:callout", "o:skew", "w10:wrap", "w10:anchorlock",
        "w10:bordertop", "w10:borderleft", "w10:borderbottom", "w10:borderright",
    }
)  # fmt: skip
_CONTAINERS = ("drawing", "pict", "a:graphic", "a:graphicData", "wpg:graphicFrame", "v:textbox")
_GROUPS = ("wpg:wgp", "wpg:grpSp", "wpc:wpc", "v:group")
_VML_SHAPES = (
    "v:shape", "v:rect", "v:roundrect", "v:oval", "v:line", "v:polyline", "v:curve", "v:arc",
    "v:image", "v:background",
)  # fmt: skip
_VML_GEOMETRY = ("type", "path", "points", "from", "to", "adj", "fillcolor", "strokecolor")
_SIDES = {"l": "left", "t": "top", "r": "right", "b": "bottom"}
_EMU_IN_POINT = 12_700
_ANGLE_UNITS_IN_DEGREE = 60_000
_VML_UNITS_IN_ONE = 65_536
_GRID = 50
"""A shape's place in a group counts in fiftieths of the group, so that rounding is no edit."""


class TextBox(NamedTuple):
    content: Any
    """Its `w:txbxContent` element."""
    background: str
    is_hidden: bool


class Drawing:
    """What a drawing shows. Its size, its place on the page, its ids and its name are layout."""

    def __init__(self, element: Any, part: Any) -> None:
        self._part = part
        self._is_hidden = False
        self.text_boxes: list[TextBox] = []
        self.text = self._within(element)
        """Its objects and words, except for the words in text boxes."""

    def _within(self, parent: Any) -> str:
        return "".join(self._read(element) for element in children(parent))

    def _read(self, element: Any) -> str:
        name = name_of(element)
        if name in _LAYOUT:
            return ""
        if name in _CONTAINERS:
            return self._within(element)
        if name in _GROUPS:
            return self._group(element)
        if name in _VML_SHAPES:
            return self._vml_shape(element)
        match name:
            case "wp:inline" | "wp:anchor":
                return self._frame(element)
            case "pic:pic":
                return self._picture(child(element, "pic:blipFill"), child(element, "pic:spPr"))
            case "wps:wsp":
                return self._shape(element)
            case "c:chart" | "cx:chart":
                return charts.chart(element, self._part)
            case "dgm:relIds":
                return charts.smart_art(element, self._part)
            case "o:OLEObject" | "objectEmbed" | "objectLink" | "control":
                embedded = target_digest(self._part, element.get(R + "id"))
                return inline.unread(inline.EMBEDDED_FILE, embedded.encode())
            case "txbxContent":
                self.text_boxes.append(TextBox(element, UNKNOWN_COLOUR, self._is_hidden))
                return ""
        return unknown(element, self._part)

    def _frame(self, frame: Any) -> str:
        properties = child(frame, "wp:docPr")
        extent = child(frame, "wp:extent")
        is_a_speck = all(integer(attribute(extent, side)) < _EMU_IN_POINT for side in ("cx", "cy"))
        self._is_hidden = is_a_speck or is_true(attribute(properties, "hidden"))
        text = self._within(frame)
        if (link := child(properties, "a:hlinkClick")) is not None:
            text = linked(text, package.address(self._part, link.get(R + "id"))) + " "
        return inline.voided(inline.HIDDEN, text) if self._is_hidden else text

    def _group(self, group: Any) -> str:
        """Return one object for a group's shapes and their arrangement, and then their words."""
        members = self._within(group)
        arrangement = [
            *(found.fingerprint for found in inline.unread_in(members)),
            _turn(child(group, "wpg:grpSpPr", "a:xfrm")),
            _places(group),
        ]
        words = inline.without_unread(members)
        return inline.unread(inline.DIAGRAM, repr(arrangement).encode()) + f"{words} "

    def _picture(self, fill: Any, properties: Any) -> str:
        image = child(fill, "a:blip")
        sources = [image, *descendants(image, "asvg:svgBlip")] if image is not None else []
        digests = [
            target_digest(self._part, source.get(R + kind))
            for source in sources
            for kind in ("embed", "link")
            if source.get(R + kind)
        ]
        crop = [_percent(attribute(child(fill, "a:srcRect"), side)) for side in _SIDES]
        effects = "".join(
            canonical(effect, self._part)
            for effect in children(image)
            if len(effect) or effect.attrib or name_of(effect) == "a:grayscl"
        )
        outline = _geometry(properties, self._part)
        return _picture(digests, crop, _turn(child(properties, "a:xfrm")), effects + outline)

    def _shape(self, shape: Any) -> str:
        properties = child(shape, "wps:spPr")
        box = child(shape, "wps:txbx", "txbxContent")
        if box is not None:
            self.text_boxes.append(TextBox(box, _fill(properties), self._is_hidden))
        if (fill := child(properties, "a:blipFill")) is not None:
            return self._picture(fill, properties)
        geometry = _geometry(properties, self._part)
        is_a_text_box = _has_content(box) or child(shape, "wps:linkedTxbx") is not None
        if is_a_text_box and not geometry:
            return ""
        line = child(properties, "a:ln")
        looks = [
            geometry,
            _turn(child(properties, "a:xfrm")),
            [attribute(child(line, end), "type") or "none" for end in ("a:headEnd", "a:tailEnd")],
            canonical(child(properties, "a:solidFill"), self._part),
            canonical(child(line, "a:solidFill"), self._part),
        ]
        return inline.unread(inline.PICTURE, repr(looks).encode())

    def _vml_shape(self, shape: Any) -> str:
        if is_true(shape.get(_OFFICE + "hr")):  # a horizontal rule
            return ""
        style = _vml_style(shape)
        was_hidden = self._is_hidden
        self._is_hidden = was_hidden or style.get("visibility") == "hidden"
        text = ""
        for element in children(shape):
            if name_of(element) == "v:textpath":
                text += f" {element.get('string', '')} "
            elif name_of(element) == "v:imagedata" or element.get(R + "id"):
                text += self._vml_picture(element, style)
            else:
                text += self._read(element)
        is_a_text_box = _has_content(child(shape, "v:textbox", "txbxContent"))
        if not text.strip() and not is_a_text_box:
            stroke = child(shape, "v:stroke")
            looks = [
                name_of(shape),
                [shape.get(key) for key in _VML_GEOMETRY],
                [attribute(stroke, end) for end in ("startarrow", "endarrow")],
                _vml_turn(style),
            ]
            text = inline.unread(inline.PICTURE, repr(looks).encode())
        if shape.get("href"):
            text = linked(text, shape.get("href")) + " "
        if self._is_hidden and not was_hidden:
            text = inline.voided(inline.HIDDEN, text)
        self._is_hidden = was_hidden
        return text

    def _vml_picture(self, image: Any, style: dict[str, str]) -> str:
        references = [image.get(R + "id") or image.get(_OFFICE + "relid"), image.get(R + "href")]
        digests = [target_digest(self._part, reference) for reference in references if reference]
        if image.get("src"):
            digests.append(image.get("src"))
        if not digests:  # some programs write an empty one into every shape
            return ""
        crop = [round(100 * _vml_number(image.get(f"crop{side}"))) for side in _SIDES.values()]
        effects = "".join(image.get(key, "") for key in ("gain", "blacklevel", "grayscale"))
        return _picture(digests, crop, _vml_turn(style), effects)


def _picture(digests: list[str], crop: list[int], turn: tuple[int, bool], effects: str) -> str:
    return inline.unread(inline.PICTURE, repr([digests, crop, turn, effects]).encode())


def _has_content(box: Any) -> bool:
    return any(descendants(box, name) for name in ("t", "instrText", "drawing", "pict", "m:t"))


def _percent(written: str | None) -> int:
    """Return a share in whole percent. Without the sign, it is written in thousandths of one."""
    if written and written.endswith("%"):
        return round(points(written, 1) or 0)
    return round(integer(written) / 1000)


def _geometry(properties: Any, part: Any) -> str:
    """Return the outline of a shape, or nothing for a rectangle."""
    preset = attribute(child(properties, "a:prstGeom"), "prst")
    if preset is None:
        return canonical(child(properties, "a:custGeom", "a:pathLst"), part)
    return "" if preset == "rect" else preset


def _fill(properties: Any) -> str:
    """Return the colour of a shape, if it is a plain one."""
    fill = child(properties, "a:solidFill")
    for paint in children(fill):
        if len(paint) == 0:
            is_white = paint.get("val") in ("bg1", "lt1", "white")
            return WHITE if is_white else colour(paint.get("val"), UNKNOWN_COLOUR)
    return UNKNOWN_COLOUR


def _turn(transform: Any) -> tuple[int, bool]:
    degrees = integer(attribute(transform, "rot")) / _ANGLE_UNITS_IN_DEGREE
    flips = [is_true(attribute(transform, flip)) for flip in ("flipH", "flipV")]
    return _normal_turn(degrees, *flips)


def _vml_turn(style: dict[str, str]) -> tuple[int, bool]:
    flip = style.get("flip", "")
    return _normal_turn(_vml_number(style.get("rotation")), "x" in flip, "y" in flip)


def _normal_turn(degrees: float, flips_sideways: bool, flips_upright: bool) -> tuple[int, bool]:
    """Return the angle of a shape, and whether it is mirrored. Two flips are half a turn."""
    if flips_upright:
        degrees += 180
    return round(degrees) % 360, flips_sideways != flips_upright


def _vml_style(shape: Any) -> dict[str, str]:
    declarations = (entry.partition(":") for entry in shape.get("style", "").split(";"))
    return {key.strip(): setting.strip() for key, _, setting in declarations}


def _vml_number(written: str | None) -> float:
    if written and "f" in written:
        return integer(written) / _VML_UNITS_IN_ONE
    if written and written.lstrip("-").startswith("."):
        written = written.replace(".", "0.", 1)
    return points(written, 1) or 0


def _places(group: Any) -> list[list[int]]:
    """Return the edges of each member of a group, as shares of the area that they cover."""
    boxes = [_box(member) for member in children(group) if name_of(member) not in _LAYOUT]
    places = []
    for start, size in ((0, 2), (1, 3)):
        edges = [edge for box in boxes for edge in (box[start], box[start] + box[size])]
        least = min(edges, default=0)
        extent = max(edges, default=0) - least or 1
        places.append([round(_GRID * (edge - least) / extent) for edge in edges])
    return places


def _box(member: Any) -> list[float]:
    """Return a shape's left and top edges, its width and its height."""
    if name_of(member).startswith("v:"):
        style = _vml_style(member)
        return [_vml_number(style.get(key)) for key in ("left", "top", "width", "height")]
    offset = next(iter(descendants(member, "a:off")), None)
    extent = None if offset is None else offset.getnext()
    measures = [(offset, "x"), (offset, "y"), (extent, "cx"), (extent, "cy")]
    return [integer(attribute(element, key)) for element, key in measures]
