"""Brings the content of a model file of format 1 or 2 to format 3.

Those formats name parts that are retired. Their successors, with the calibration that such files
never held, are taken from the shipped model of the same kind.
"""

from collections.abc import Callable
from typing import Any

_KINDS = """negation number entity roles antonym replacement omission addition quantifier modality
    tense relation specificity"""
_LEXICAL = "en-link-rules-1"
_SUCCESSORS = {
    _LEXICAL: "contextual",
    "en-reader-rules-1": "reader",
    "en-support-rules-1": "support",
    "en-answer-rules-1": "answer",
    "multilingual-rules-1": "multilingual",
}


def upgrade(content: dict[str, Any], shipped: Callable[[str], dict[str, Any]]) -> str:
    """`shipped` gives a shipped model's content. Returns the retired network, if one was named."""
    old = content.get("pipeline", {"rules": _LEXICAL})
    successor = shipped(_SUCCESSORS[old["rules"]])
    languages = {role: name for role, name in old.items() if role.startswith("language")}
    content["pipeline"] = successor["pipeline"] | languages
    content["calibration"] = successor["calibration"]
    content["known_kinds"], content["overrides"] = _KINDS.split(), content.pop("rules")
    content["statistics"].pop("claim-signs", None)
    for flag in ("joins_references", "reads_question"):  # now the task's
        content.pop(flag, None)
    return "" if old["rules"] == _LEXICAL else old["encoder"]
