"""Works out what a page's own style sheets and inline styles do to its content."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import cssselect
import lxml.etree
import tinycss2
from tinycss2.color3 import parse_color

Style = dict[str, str]
"""The value of each property that can hide, strike or add content."""

_TELLING = re.compile(
    r"display|(content-)?visibility|opacity|font-size|text-decoration(-line)?|vertical-align"
    r"|content|list-style(-type)?|counter-(reset|set)|color|background(-color|-image)?|white-space"
    r"|left|top|margin-left|text-indent|clip(-path)?|(max-)?(height|width)|overflow|transform"
)
_ZERO = r"0*\.?0+[a-z%]*"
_FAR_OFF = r"-\d{3,}[a-z%]*"
_HIDING = {
    "display": "none",
    "content-visibility": "hidden",
    "opacity": _ZERO,
    "left": _FAR_OFF,
    "top": _FAR_OFF,
    "margin-left": r"-\d{4,}[a-z%]*",
    "text-indent": _FAR_OFF,
    "clip": r"rect\((?:[01](?:px)?[, ]*){4}\)",
    "clip-path": r"inset\((?:50|100)%\)",
    "transform": r"scale[xy]?\(0\)",
}
"""The values that hide an element with all that is in it."""
_ALWAYS = ("", "all", "screen")
_NO_FILL = ("none", "inherit", "initial", "unset")
_WHITE = parse_color("white")


class Styles:
    """The cascade of one page."""

    def __init__(self, root: Any) -> None:
        self.unsure: list[str] = []
        """The rules that may hide or add content, depending on what is not known here."""
        self._root = root
        self._declared: dict[tuple[Any, str], list[tuple[Any, str, str]]] = defaultdict(list)
        self._has_linked_sheets = bool(root.xpath("//link[@rel='stylesheet']"))
        self._named_classes: set[str] = set()
        for sheet in root.iter("style"):
            self._named_classes.update(re.findall(r"\.([\w-]+)", sheet.text or ""))
            medium = sheet.get("media", "").strip()
            rules = tinycss2.parse_stylesheet(sheet.text or "", True, True)
            self._add_rules(rules, "" if medium in _ALWAYS else medium)
        for element in root.xpath("//*[@style]"):
            self._declare(element, "", (1,), _declarations(element.get("style")))

    def of(self, element: Any, pseudo_element: str = "") -> Style:
        """Return the style that is given to an element, or to its `before` or `after`."""
        declared = self._declared.get((element, pseudo_element), ())
        return {name: value for _, name, value in sorted(declared, key=lambda each: each[0])}

    def has_an_unknown_class(self, element: Any) -> bool:
        """Return whether an element has a class that the page's own style sheets do not name."""
        return not self._named_classes.issuperset(element.get("class", "").split())

    def shade(self, element: Any) -> str:
        """Return the colour that an element is filled with, or nothing if that is white."""
        given = self.of(element).get("background") or element.get("bgcolor", "")
        colour = parse_color(given)
        if colour is None or isinstance(colour, str):
            return "" if given in _NO_FILL else "".join(given.split())
        if colour == _WHITE or not colour.alpha:
            return ""
        channels = (min(max(round(255 * channel), 0), 255) for channel in colour[:3])
        return f"#{bytes(channels).hex().upper()}"

    def is_unreadable(self, inherited: Style) -> bool:
        """Return whether text cannot be seen, given the style that it has and inherits."""
        if inherited.get("visibility") in ("hidden", "collapse"):
            return True
        if re.fullmatch(_ZERO, inherited.get("font-size", "")):
            return True
        colour = parse_color(inherited.get("color", ""))
        if colour is None or isinstance(colour, str):
            return False
        if "background" in inherited:
            return not colour.alpha or colour == parse_color(inherited["background"])
        return not colour.alpha or (colour == _WHITE and not self._has_linked_sheets)

    def _add_rules(self, rules: Sequence[Any], condition: str) -> None:
        for rule in rules:
            if rule.type == "qualified-rule":
                self._add_rule(tinycss2.serialize(rule.prelude).strip(), rule.content, condition)
            elif rule.type == "at-rule" and rule.content:
                inner = tinycss2.serialize(rule.prelude).strip()
                if rule.lower_at_keyword == "layer" or inner in _ALWAYS:
                    inner = ""
                if rule.lower_at_keyword in ("media", "supports", "layer", "container"):
                    members = tinycss2.parse_rule_list(rule.content, True, True)
                    self._add_rules(members, condition + inner)

    def _add_rule(self, selectors: str, content: Sequence[Any], condition: str) -> None:
        parts = tinycss2.parse_blocks_contents(content, True, True)
        self._add_rules(parts, condition + selectors)  # those that are nested in it
        declarations = _declarations(content)
        if not declarations:
            return
        matches = None if condition else self._matches(selectors)
        if matches is not None:
            for element, selector in matches:
                weight = (0, *selector.specificity())
                self._declare(element, selector.pseudo_element or "", weight, declarations)
        style = {name: value for _, name, value in declarations}
        is_variable = any("var(" in style.get(name, "") for name in ("display", "content"))
        if is_variable or (matches is None and _changes_content(style)):
            self.unsure.append(" ".join(f"{condition} {selectors} {sorted(style.items())}".split()))

    def _matches(self, selectors: str) -> list[tuple[Any, Any]] | None:
        """Return each element that a selector matches, or None if that cannot be told."""
        translator = cssselect.HTMLTranslator()
        try:
            return [
                (element, selector)
                for selector in cssselect.parse(selectors)
                for element in self._root.xpath(translator.selector_to_xpath(selector))
            ]
        except (cssselect.SelectorError, lxml.etree.XPathError, RecursionError):
            return None

    def _declare(
        self,
        element: Any,
        pseudo_element: str,
        weight: tuple[int, ...],
        declarations: Sequence[tuple[bool, str, str]],
    ) -> None:
        for is_important, name, value in declarations:
            self._declared[element, pseudo_element].append(((is_important, weight), name, value))


def _declarations(content: Any) -> list[tuple[bool, str, str]]:
    """Return whether each telling declaration is important, its property and its value."""
    return [
        (part.important, name, value)
        for part in tinycss2.parse_blocks_contents(content, True, True)
        if part.type == "declaration" and _TELLING.fullmatch(part.lower_name)
        for name, value in _normalised(part.lower_name, tinycss2.serialize(part.value).strip())
    ]


def _normalised(name: str, value: str) -> Iterator[tuple[str, str]]:
    if name.startswith("background"):
        yield "background", value if "url(" in value else value.lower()
    elif name == "content":
        yield name, value
    else:
        yield name.removesuffix("-line").removesuffix("-type"), value.lower()


def hides(style: Style) -> bool:
    """Return whether a style hides an element and all that is in it."""
    if any(name in style and re.fullmatch(value, style[name]) for name, value in _HIDING.items()):
        return True
    sizes = (style.get(name, "") for name in ("height", "max-height", "width", "max-width"))
    is_cut_off = style.get("overflow") in ("hidden", "clip")
    return is_cut_off and any(re.fullmatch(_ZERO, size) for size in sizes)


def strikes(style: Style) -> bool:
    return "line-through" in style.get("text-decoration", "")


def added_text(style: Style) -> str | None:
    """Return the text that a style adds, or None if that is more than plain strings."""
    content = style.get("content", "none")
    if content in ("none", "normal") or hides(style):
        return ""
    tokens = tinycss2.parse_component_value_list(content, skip_comments=True)
    tokens = [token for token in tokens if token.type != "whitespace"]
    if all(token.type == "string" for token in tokens):
        return "".join(token.value for token in tokens)
    return None


def _changes_content(style: Style) -> bool:
    is_invisible = style.get("visibility") == "hidden"
    return hides(style) or strikes(style) or is_invisible or added_text(style) != ""
