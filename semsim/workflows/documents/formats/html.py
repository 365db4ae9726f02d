"""Reads an HTML page's elements as a browser shows them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import lxml.etree
from lxml.html import defs

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import BULLET, FOOTNOTE, HEADER, Paragraph
from semsim.workflows.documents.formats import css
from semsim.workflows.documents.formats.links import linked
from semsim.workflows.documents.formats.rows import MERGED_CELL, marked_row, shading_marks
from semsim.workflows.documents.numbering import formatted

_UNSEEN = {"head", "title", "script", "style", "template", "meta", "link", "base", "datalist"}
_BLOCKS = {
    *defs.block_tags,
    *("html", "body", "main", "article", "aside", "header", "footer", "nav", "section", "hgroup"),
    *("details", "summary", "dialog", "figure", "figcaption", "form", "search"),
} - {"del", "ins", "optgroup", "option"}
_KNOWN = {*defs.tags, *_BLOCKS, "bdi", "data", "nobr", "picture", "slot", "wbr"}
_OBJECTS = {
    "img": inline.PICTURE,
    "picture": inline.PICTURE,
    "svg": inline.DIAGRAM,
    "math": inline.EQUATION,
    **dict.fromkeys(("iframe", "frame", "object", "embed", "video", "audio"), inline.EMBEDDED_FILE),
    **dict.fromkeys(("canvas", "meter", "progress", "map", "applet", "bdo"), inline.UNKNOWN),
}
_LAYOUT_ATTRIBUTES = re.compile(r"id|class|style|loading|decoding|align|border|sizes|data-v-.*")
_FIELDS = ("input", "select", "textarea")
_SPACED = ("br", "button", "rt", "td", "th")
_NUMBER_FORMATS = {
    **dict.fromkeys(("a", "lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("A", "upper-alpha", "upper-latin"), "upperLetter"),
    **dict.fromkeys(("i", "lower-roman"), "lowerRoman"),
    **dict.fromkeys(("I", "upper-roman"), "upperRoman"),
    **dict.fromkeys(("1", "decimal"), "decimal"),
    "decimal-leading-zero": "decimalZero",
}
_INHERITED = ("visibility", "font-size", "color", "background", "list-style")
# The first of each are the roles that ARIA gives, the others classes of Markdown converters.
_NOTES = {"doc-endnotes", "doc-footnotes", "footnotes"}
_NOTE_REFERENCES = {"doc-noteref", "footnote-ref"}
_LINKS_BACK = {"doc-backlink", "footnote-backref", "footnote-back"}
_ICON_CLASS = re.compile(r"\b(?:(?:glyph|oct|dash)?icons?|fa[bsrl]?|bi|mdi)\b")
"""How the common icon fonts name theirs."""
_LAYOUT_CLASS = re.compile(r"[mp][trblxyse]?-\d+|fa-(?:fw|xs|sm|lg|xl|\d+x)")
"""The spaces and sizes of Bootstrap, Tailwind and Font Awesome."""
_WIDEST_SPAN = 100
"""In columns. Chosen, not fitted."""


class _Setting(NamedTuple):
    """What the elements around a text do to it."""

    paragraph: Paragraph
    """An empty paragraph of the kind that the text is in."""
    inherited: css.Style
    voiding: str = ""
    script: str = ""
    """`super` or `sub`."""


def page_paragraphs(root: Any) -> list[Paragraph]:
    """Return a page's body, then its footnotes, and then its title as a header."""
    styles = css.Styles(root)
    for frame in root.xpath("//blockquote[not(ancestor::blockquote)]")[:1]:
        if frame.text_content().split() == root.xpath("string(body)").split():
            frame.tag = "div"  # it only indents the whole page
    paragraphs = _Flow(styles).read(root, _Setting(Paragraph(""), {}))
    if styles.unsure:
        paragraphs.append(Paragraph(inline.unread(inline.UNKNOWN, repr(styles.unsure).encode())))
    paragraphs.sort(key=lambda paragraph: paragraph.part == FOOTNOTE)
    titles = root.xpath("//title[not(ancestor::svg)]")
    return paragraphs + [Paragraph(title.text or "", part=HEADER) for title in titles[:1]]


class _Flow:
    """Collects the paragraphs of a page or of a table's cell."""

    def __init__(self, styles: css.Styles) -> None:
        self._styles = styles
        self._paragraphs: list[Paragraph] = []
        self._text = ""
        self._marker = ""
        """That of a list item whose text is still to come."""
        self._numbers: dict[Any, int] = {}
        """The last number of each list, and of each table's rows."""
        self._spanned: dict[Any, set[int]] = {}
        """The columns of a row that a cell above reaches into."""
        self._shadings: dict[Any, str] = {}
        """The word that each cell of the tables so far stands for if it is empty."""

    def read(self, element: Any, setting: _Setting) -> list[Paragraph]:
        self._visit(element, setting)
        self._end_paragraph(setting)
        return self._paragraphs

    def _visit(self, element: Any, outer: _Setting) -> None:
        tag = element.tag
        roles = _roles(element)
        if tag in _UNSEEN or roles & _LINKS_BACK:
            return
        style = self._styles.of(element)
        setting = _setting_within(element, style, outer)
        if tag in _BLOCKS:
            self._end_paragraph(outer)
        if tag == "li":
            self._marker = self._next_marker(element, setting)
        if "url(" in style.get("background", ""):
            self._add_object(inline.PICTURE, style["background"], setting)

        self._add_generated(element, "before", setting)
        if tag in _OBJECTS:
            if tag in ("svg", "math", "bdo"):
                words = element.xpath(".//text()[not(ancestor::style or ancestor::annotation)]")
                self._add(f" {' '.join(words)}", setting)
            self._add_object(_OBJECTS[tag], _description(element), setting)
        elif tag in _FIELDS:
            self._add(f" {_field(element)} ", setting)
        elif roles & _NOTE_REFERENCES:
            label = "".join(element.itertext()).strip("[] ").partition(":")[0]
            self._add(f" [{label}]", setting._replace(script=""))
        elif (
            tag == "tr" and len(element.xpath("td | th")) + len(self._spanned.get(element, ())) > 1
        ):
            self._add_row(element, setting)
        else:
            self._add_content(element, setting)
        self._add_generated(element, "after", setting)

        if tag in _BLOCKS:
            self._end_paragraph(setting)
        if tag == "li":
            self._marker = ""

    def _add_content(self, element: Any, setting: _Setting) -> None:
        tag = element.tag
        edge = ("\n" if tag == "br" else " ") if tag in _SPACED else ""
        count, start = len(self._paragraphs), len(self._text)
        self._add("“" if tag == "q" else edge, setting)
        self._add(element.text, setting)
        for child in element:
            self._visit(child, setting)
            self._add(child.tail, setting)
        self._add("”" if tag == "q" else edge, setting)
        if tag == "a":
            start = start if count == len(self._paragraphs) else 0
            self._text = self._text[:start] + linked(self._text[start:], element.get("href", ""))
        is_empty = count == len(self._paragraphs) and not self._text[start:].strip()
        # A script may draw an unknown element. Those with a colon are what Word leaves behind.
        if is_empty and tag not in _KNOWN and ":" not in tag:
            self._add_object(inline.UNKNOWN, _description(element), setting)
        elif drawn := self._icon(element):
            self._add_object(inline.PICTURE, drawn, setting)

    def _icon(self, element: Any) -> str:
        """Return what an empty element is drawn by, if it shows something that is not read."""
        if len(element) or element.text or element.tag in defs.empty_tags:
            return ""
        for side in ("before", "after"):
            if css.added_text(self._styles.of(element, side)) != "":
                return ""
        classes = element.get("class", "")
        is_a_span = element.tag == "span" and not element.get("id")  # with one, it is an anchor
        shade = self._styles.shade(element) if is_a_span else ""
        if (
            _ICON_CLASS.search(classes)
            or (element.tag == "i" and classes)
            or (is_a_span and self._styles.has_an_unknown_class(element))
        ):
            names = {name for name in classes.split() if not _LAYOUT_CLASS.fullmatch(name)}
            return f"{sorted(names)} {element.get('data-icon', '')} {shade}"
        return shade if "width" in self._styles.of(element) else ""

    def _add(self, text: str | None, setting: _Setting) -> None:
        if not text:
            return
        if setting.script:
            text = inline.raised(text) if setting.script == "super" else inline.lowered(text)
        voiding = (
            inline.HIDDEN if self._styles.is_unreadable(setting.inherited) else setting.voiding
        )
        self._text += inline.voided(voiding, text) if voiding else text

    def _add_object(self, kind: str, description: str, setting: _Setting) -> None:
        if setting.voiding != inline.HIDDEN and setting.inherited.get("visibility") != "hidden":
            self._text += inline.unread(kind, description.encode(errors="replace"))

    def _add_generated(self, element: Any, side: str, setting: _Setting) -> None:
        """Add what a style sheet puts before or after an element."""
        style = self._styles.of(element, side)
        if not style:
            return
        text = css.added_text(style)
        if text is None:
            names = re.findall(r"attr\(\s*([\w-]+)", style["content"])
            description = f"{style['content']} {[element.get(name) for name in names]}"
            self._add_object(inline.UNKNOWN, description, setting)
        else:
            self._add(text, setting)

    def _end_paragraph(self, setting: _Setting) -> None:
        text, self._text = self._text, ""
        if not text.strip():
            return
        if not setting.paragraph.is_code:
            self._paragraphs.append(setting.paragraph._replace(text=text, marker=self._marker))
        else:
            for line in text.expandtabs().splitlines():
                indentation = len(line) - len(line.lstrip())
                self._paragraphs.append(setting.paragraph._replace(text=line, depth=indentation))
        self._marker = ""

    def _next_marker(self, item: Any, setting: _Setting) -> str:
        parent = item.getparent()
        step = -1 if parent.get("reversed") is not None else 1
        if parent not in self._numbers:
            first = len(parent.findall("li")) if step < 0 else 1
            self._numbers[parent] = _number(parent, "start", first) - step
        number = self._numbers[parent] = _number(item, "value", self._numbers[parent] + step)
        if setting.paragraph.part == FOOTNOTE and parent.tag == "ol":
            return f"[{number}]"
        given = [*setting.inherited.get("list-style", "").split(), item.get("type")]
        if parent.tag == "ol":
            given += [parent.get("type"), "decimal"]
        styles = [_NUMBER_FORMATS[name] for name in given if name in _NUMBER_FORMATS]
        return f"{formatted(number, styles[0])}." if styles else BULLET

    def _add_row(self, row: Any, setting: _Setting) -> None:
        """Add a table's row. The places that a cell spans are marked."""
        cells: list[str] = []
        spanned = self._spanned.pop(row, set())
        for cell in row:
            while len(cells) in spanned:
                cells.append(MERGED_CELL)
            paragraphs = _Flow(self._styles).read(cell, setting)
            if not paragraphs and cell.tag not in ("td", "th"):
                continue
            width = min(max(_number(cell, "colspan", 1), 1), _WIDEST_SPAN)
            for below, _ in zip(
                row.itersiblings("tr"), range(_number(cell, "rowspan", 1) - 1), strict=False
            ):
                self._spanned.setdefault(below, set()).update(range(len(cells), len(cells) + width))
            text = " ".join(paragraph.line for paragraph in paragraphs)
            cells += [text or self._shading(cell), *[MERGED_CELL] * (width - 1)]
        for column in range(len(cells), max(spanned, default=-1) + 1):
            cells.append(MERGED_CELL if column in spanned else "")
        table = next(row.iterancestors("table"), None)
        self._numbers[table] = self._numbers.get(table, 0) + 1
        paragraph = marked_row(cells, self._numbers[table])
        self._paragraphs.append(paragraph._replace(part=setting.paragraph.part))

    def _shading(self, cell: Any) -> str:
        if cell not in self._shadings:
            rows = cell.xpath("ancestor::table[1]/tr | ancestor::table[1]/*/tr | ..")
            grid = [row.xpath("td | th") for row in rows]
            marks = shading_marks([[*map(self._styles.shade, cells)] for cells in grid])
            for cells, of_row in zip(grid, marks, strict=True):
                self._shadings.update(zip(cells, of_row, strict=True))
        return self._shadings[cell]


def _roles(element: Any) -> set[str]:
    return {*element.get("class", "").split(), element.get("role", "")}


def _setting_within(element: Any, style: css.Style, outer: _Setting) -> _Setting:
    tag = element.tag
    paragraph, inherited, voiding, script = outer
    if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        paragraph = paragraph._replace(level=int(tag[1]))
    elif tag == "pre":
        paragraph = paragraph._replace(is_code=True)
    elif tag in ("li", "blockquote") and paragraph.part != FOOTNOTE:
        paragraph = paragraph._replace(depth=paragraph.depth + 1)
    if _roles(element) & _NOTES:
        paragraph = paragraph._replace(part=FOOTNOTE)

    presented = {"color": element.get("color"), "background": element.get("bgcolor")}
    given = {name: value for name, value in presented.items() if value} | style
    if tag in ("ol", "ul"):  # a browser's own sheet gives each list a style anew
        given.setdefault("list-style", "")
    inherited = inherited | {name: given[name] for name in _INHERITED if name in given}

    is_closed = tag == "dialog" and element.get("open") is None
    is_hidden = (element.get("hidden") is not None or is_closed) and "display" not in style
    is_struck = tag in ("s", "strike", "del") and "text-decoration" not in style
    if is_hidden or css.hides(style):
        voiding = inline.HIDDEN
    elif is_struck or css.strikes(style):
        voiding = voiding or inline.STRUCK
    if tag in ("sup", "sub"):
        script = "super" if tag == "sup" else "sub"
    elif style.get("vertical-align") in ("super", "sub"):
        script = style["vertical-align"]
    return _Setting(paragraph, inherited, voiding, script)


def _number(element: Any, attribute: str, default: int) -> int:
    given = element.get(attribute, "").strip()
    return int(given) if re.fullmatch("-?[0-9]{1,9}", given) else default


def _field(element: Any) -> str:
    """Return what a form's field shows."""
    if element.tag == "select":
        return _choice(element)
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return inline.check_box(element.get("checked") is not None)
    if kind == "hidden":
        return ""
    if kind == "image":
        return inline.unread(inline.PICTURE, _description(element).encode(errors="replace"))
    value = "".join(element.itertext()) if element.tag == "textarea" else element.get("value")
    return value or element.get("placeholder", "")


def _choice(select: Any) -> str:
    """Return the options that are chosen, and an object for the list that they are chosen from."""
    options = list(select.iter("option"))
    labels = [option.get("label") or " ".join(option.text_content().split()) for option in options]
    chosen = [
        label
        for label, option in zip(labels, options, strict=True)
        if option.get("selected") is not None
    ]
    if select.get("multiple") is None:
        chosen = chosen[-1:] or labels[:1]
    return ", ".join(chosen) + inline.unread(inline.UNKNOWN, repr(labels).encode())


def _description(element: Any) -> str:
    """Return all that an element and those in it say, apart from their layout."""
    return repr(list(_traits(element)))


def _traits(root: Any) -> Iterator[Any]:
    for event, element in lxml.etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            yield [] if element is root else (element.tail or "").split()
            continue
        attributes = dict(element.attrib)
        if element is root:  # within a drawing, sizes and styles are content
            attributes = {
                name: value
                for name, value in attributes.items()
                if name not in ("width", "height") and not _LAYOUT_ATTRIBUTES.fullmatch(name)
            }
        yield element.tag, sorted(attributes.items()), (element.text or "").split()
