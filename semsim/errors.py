"""Errors that a user can put right. Each message names the remedy.

A message names an option by its Python keyword, in backticks: `gold=`, or `gold="score"`. The
command line and the pages reword it, with `in_flags` and `in_controls`.
"""

import re
import shlex

_OPTION = re.compile(r'`(?P<keyword>[a-z_]+)=(?:"(?P<value>[^"]*)"|(?P<switch>True|False))?`')
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")

_FLAGS = {
    "a": "-a",
    "b": "-b",
    "systems": "--system",
    "one_based_systems": "--one-based-system",
    "translators": "--translator",
}
"""The flags that are not simply their keyword with two hyphens."""

_CONTROLS = {
    "a": "Text A",
    "b": "Text B",
    "gold": "Gold",
    "systems": "Systems",
    "one_based": "Gold counts from",
    "one_based_systems": "Systems that count from 1",
    "by": "Group by",
    "question": "Question",
    "language": "Language",
    "header": "Header row",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "join": "Join on",
}
"""The label that each option has on the pages."""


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
    """Return the text with escapes for the control characters that could steer a terminal."""
    return _CONTROL_CHARACTERS.sub(lambda control: ascii(control[0])[1:-1], text)


def in_flags(message: object) -> str:
    """Return the message for a terminal, with each option named by its flag."""
    return printable(_OPTION.sub(_as_flag, str(message)))


def _as_flag(option: re.Match[str]) -> str:
    keyword = option["keyword"]
    prefix = "--no-" if option["switch"] == "False" else "--"
    flag = _FLAGS.get(keyword, prefix + keyword.replace("_", "-"))
    if option["value"] is None:
        return flag
    return f"{flag} {shlex.quote(option['value'])}"


def in_controls(message: object) -> str:
    """Return the message for a page, with each option named by its box.

    A sentence about an option that no page has is left out.
    """
    sentences = re.split(r"(?<=\.)(?=\s)", str(message))
    kept = "".join(sentence for sentence in sentences if _names_only_controls(sentence))
    worded = _OPTION.sub(lambda option: f"the “{_CONTROLS[option['keyword']]}” box", kept)
    return f"{worded}." if worded.endswith("” box") else worded


def _names_only_controls(sentence: str) -> bool:
    return all(option["keyword"] in _CONTROLS for option in _OPTION.finditer(sentence))
