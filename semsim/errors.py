"""Errors that a user can put right. Each message names the remedy.

A message names an option by its Python keyword, in backticks: `gold=`, or `gold="score"`. The
command line and the pages reword it, with `in_flags` and `in_controls`.
"""

import re
import shlex

_OPTION = re.compile(r'`([a-z_]+)=(?:"([^"]*)"|(True|False))?`')
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_FLAGS = {"a": "-a", "b": "-b", "systems": "--system", "translators": "--translator"}
_CONTROLS = {
    "a": "Text A",
    "b": "Text B",
    "gold": "Gold",
    "systems": "Systems",
    "by": "Group by",
    "question": "Question",
    "language": "Language",
    "header": "Header row",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "join": "Join on",
}


class SemsimError(Exception):
    """Base of all errors that semsim raises on purpose."""


class InputError(SemsimError, ValueError):
    """A text, file or option cannot be used as given."""


class ResourceError(SemsimError):
    """A language resource or an optional package is missing or damaged."""


class ModelError(SemsimError):
    """A model cannot be found, read or trained."""


class SemsimWarning(UserWarning):
    """The work goes on, but the user should know something about its result."""


def printable(text: str) -> str:
    """With escapes for the control characters by which a text could steer the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], text)


def in_flags(message: object) -> str:
    def flag(option: re.Match[str]) -> str:
        keyword, value, switch = option.groups()
        prefix = "--no-" if switch == "False" else "--"
        name = _FLAGS.get(keyword, prefix + keyword.replace("_", "-"))
        return name if value is None else f"{name} {shlex.quote(value)}"

    return printable(_OPTION.sub(flag, str(message)))


def in_controls(message: object) -> str:
    """A sentence about an option that no page has is left out."""
    sentences = re.split(r"(?<=\.)(?=\s)", str(message))
    kept = [s for s in sentences if all(found[0] in _CONTROLS for found in _OPTION.findall(s))]
    worded = _OPTION.sub(lambda option: f"the “{_CONTROLS[option[1]]}” box", "".join(kept))
    return f"{worded}." if worded.endswith("” box") else worded
