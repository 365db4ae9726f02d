"""Writes an equation on one line, as in `F=P^(n)/(2)`."""

from typing import Any

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.word import symbols
from semsim.workflows.documents.formats.word.elements import (
    attribute,
    child,
    content,
    is_deleted,
    is_on,
    name_of,
    value,
)
from semsim.workflows.documents.formats.word.fingerprints import unknown
from semsim.workflows.documents.formats.word.styles import ParagraphFormat

_TEMPLATES = {
    "m:f": "({num})/({den})",
    "m:sSup": "{e}^({sup})",
    "m:sSub": "{e}_({sub})",
    "m:sSubSup": "{e}_({sub})^({sup})",
    "m:sPre": "_({sub})^({sup}){e}",
    "m:rad": "√[{deg}]({e})",
    "m:nary": "{chr}_({sub})^({sup})({e})",
    "m:func": "{fName}({e})",
    "m:limLow": "{e}┬({lim})",
    "m:limUpp": "{e}┴({lim})",
    "m:acc": "({e}){chr}",
    "m:groupChr": "{chr}({e})",
    "m:bar": "¯({e})",
    "m:borderBox": "▭({e})",
}
_ARGUMENTS = ("e", "num", "den", "sub", "sup", "deg", "lim", "fName")
_DEFAULT_SIGNS = {"m:nary": "∫", "m:acc": "\u0302", "m:groupChr": "⏟"}
_SEQUENCES = frozenset({"m:oMath", "m:box", "m:phant", *(f"m:{name}" for name in _ARGUMENTS)})
_SEPARATORS = {"m:oMathPara": "; ", "m:eqArr": "; ", "m:m": "; ", "m:mr": ", "}
_STRIKES = ("m:strikeH", "m:strikeV", "m:strikeBLTR", "m:strikeTLBR")


def equation(element: Any, part: Any, paragraph_format: ParagraphFormat) -> str:
    """Return an equation's linear form and a fingerprint, by which any edit is one of meaning."""
    writer = _Writer(part, paragraph_format)
    line = writer.written(element)
    if not line.strip():
        return ""
    return f" {line}" + inline.unread(inline.EQUATION, "".join([line, *writer.details]).encode())


class _Writer:
    def __init__(self, part: Any, paragraph_format: ParagraphFormat) -> None:
        self._part = part
        self._format = paragraph_format
        self.details: list[str] = []
        """What alters the meaning and is not in the linear form, such as a letter's alphabet."""

    def written(self, element: Any) -> str:
        name = name_of(element)
        if name in ("m:r", "r"):
            return self._run(element)
        properties = child(element, f"{name}Pr")
        if is_deleted(child(properties, "m:ctrlPr")):
            return "".join(self._arguments(element))
        self._note_details(name, properties)
        if name in _SEQUENCES:
            return "".join(self._arguments(element))
        if name in _SEPARATORS:
            return _SEPARATORS[name].join(self._arguments(element))
        if name == "m:d":
            separator = _sign(properties, "m:sepChr", "|")
            inner = separator.join(self._arguments(element))
            return _sign(properties, "m:begChr", "(") + inner + _sign(properties, "m:endChr", ")")
        if name in _TEMPLATES:
            return self._filled_in(element, properties)
        return unknown(element, self._part)

    def _arguments(self, element: Any) -> list[str]:
        return [
            self.written(inner) for inner in content(element) if not name_of(inner).endswith("Pr")
        ]

    def _filled_in(self, element: Any, properties: Any) -> str:
        name = name_of(element)
        slots = {"chr": _sign(properties, "m:chr", _DEFAULT_SIGNS.get(name, ""))}
        for slot in _ARGUMENTS:
            argument = child(element, f"m:{slot}")
            is_shown = argument is not None and not is_on(child(properties, f"m:{slot}Hide"))
            slots[slot] = self.written(argument) if is_shown else ""
        if name.startswith("m:sS"):  # the base's extent matters: (ab)^2 is not a(b^2)
            self.details.append(slots["e"])
        line = _TEMPLATES[name].format_map(slots)
        return line.replace("√[]", "√").replace("_()", "").replace("^()", "")

    def _note_details(self, name: str, properties: Any) -> None:
        if value(properties, "m:type") == "noBar":
            self.details.append("noBar")
        if value(properties, "m:pos") == "top":
            self.details.append("top")
        if name == "m:phant" and value(properties, "m:show") in ("0", "off", "false"):
            self.details.append("phantom")
        self.details += [strike for strike in _STRIKES if is_on(child(properties, strike))]

    def _run(self, run: Any) -> str:
        text = ""
        for element in content(run):
            name = name_of(element)
            if name in ("m:t", "t"):
                text += element.text or ""
            elif name == "sym":
                text += symbols.of_hexadecimal(
                    attribute(element, "char"), attribute(element, "font")
                )
            elif name not in ("m:rPr", "br", "tab"):
                text += unknown(element, self._part)
        alphabet = value(run, "m:rPr", "m:scr") or "roman"
        if alphabet != "roman":
            self.details += [f"{alphabet} {letter}" for letter in text]
        if value(run, "m:rPr", "m:sty") in ("b", "bi"):
            self.details += [f"bold {letter}" for letter in text]
        text = text.replace("−", "-")
        voiding = self._format.look(child(run, "rPr")).voiding
        return inline.voided(voiding, text) if voiding else text


def _sign(properties: Any, name: str, default: str) -> str:
    sign = value(properties, name)
    return default if sign is None else sign
