"""Brings the content of an older model file to the current format and networks.

The successors of retired parts are taken from the shipped model of the same kind, with their
calibration. Formats 1 and 2 held none, and that of a retired network does not fit its successor.
Format 4 only added the training range, without which a learner extrapolates as it always did.
"""

from collections.abc import Callable
from typing import Any

_KINDS_BEFORE_FORMAT_3 = (
    "negation",
    "number",
    "entity",
    "roles",
    "antonym",
    "replacement",
    "omission",
    "addition",
    "quantifier",
    "modality",
    "tense",
    "relation",
    "specificity",
)
"""The kinds of difference that a model of format 1 or 2 knew."""

_LEXICAL = "en-link-rules-1"
"""The rules of a file that names none. They alone needed no cross-encoder."""
_SUCCESSORS = {
    _LEXICAL: "contextual",
    "en-reader-rules-1": "reader",
    "en-support-rules-1": "support",
    "en-answer-rules-1": "answer",
    "multilingual-rules-1": "multilingual",
}
"""For the rules that a file of format 1 or 2 names, the shipped model that takes over."""
_SIMILARITY = "similarity-1"
_RETIRED_NETWORKS = {
    "reader-2": {_SIMILARITY: "reader", "support-1": "support", "answer-1": "answer"},
    "multilingual-reader-1": {_SIMILARITY: "multilingual"},
}
"""For the network and the task that a file of format 3 names, the shipped model that takes over."""

_RETIRED_LINKER = "multilingual-links-2"
"""Its link network is gone. The linker of the shipped `multilingual` takes over."""

_WEIGHTS_WITHOUT_ROLES = 13
"""The number of risk weights that `support` had before it read framing."""

Content = dict[str, Any]


def upgrade(content: Content, shipped: Callable[[str], Content]) -> str:
    """Upgrade the content in place, and return the retired network that it named, or "".

    `shipped` gives a shipped model's content.
    """
    if "calibration" not in content:
        return _from_format_1_or_2(content, shipped)
    network = content["pipeline"]["encoder"]
    if network not in _RETIRED_NETWORKS:
        _weigh_roles(content, shipped)
        _replace_retired_linker(content, shipped)
        return ""
    successors = _RETIRED_NETWORKS[network]
    task = content["pipeline"]["task"]
    if task in successors:
        _take_pipeline(content, shipped(successors[task]))
    else:  # no shipped model has this task on this network, so the task stays as it is
        successor = shipped(successors[_SIMILARITY])
        successor["pipeline"]["task"] = task
        successor["calibration"]["task"] = content["calibration"].get("task", {})
        _take_pipeline(content, successor)
    return network


def _weigh_roles(content: Content, shipped: Callable[[str], Content]) -> None:
    """Give `support` the shipped calibration, if it was saved when it did not read framing."""
    weights = content["calibration"].get("task", {}).get("risk_weights", [])
    if content["pipeline"]["task"] == "support-1" and len(weights) == _WEIGHTS_WITHOUT_ROLES:
        is_small = content["pipeline"]["encoder"] == "small-reader-1"
        successor = shipped("fast/support" if is_small else "support")
        content["calibration"]["task"] = successor["calibration"]["task"]


def _replace_retired_linker(content: Content, shipped: Callable[[str], Content]) -> None:
    """Give the content the shipped linker with its weights, and keep its other parts."""
    if content["pipeline"]["linker"] == _RETIRED_LINKER:
        successor = shipped("multilingual")
        content["pipeline"]["linker"] = successor["pipeline"]["linker"]
        content["calibration"]["linker"] = successor["calibration"]["linker"]


def _take_pipeline(content: Content, successor: Content) -> None:
    """Give the content the successor's parts and calibration, but keep its languages."""
    parts = content.get("pipeline", {})
    languages = {role: name for role, name in parts.items() if role.startswith("language")}
    content["pipeline"] = successor["pipeline"] | languages
    content["calibration"] = successor["calibration"]


def _from_format_1_or_2(content: Content, shipped: Callable[[str], Content]) -> str:
    """Upgrade the content in place, and return the retired network that it named, or ""."""
    old = content.get("pipeline", {"rules": _LEXICAL})
    _take_pipeline(content, shipped(_SUCCESSORS[old["rules"]]))
    content["known_kinds"] = list(_KINDS_BEFORE_FORMAT_3)
    content["overrides"] = content.pop("rules")
    content["statistics"].pop("claim-signs", None)
    for flag in ("joins_references", "reads_question"):  # now the task's
        content.pop(flag, None)
    return "" if old["rules"] == _LEXICAL else old["encoder"]
