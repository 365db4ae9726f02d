"""Brings the content of a model file of format 1 or 2 to format 3.

Those formats kept their calibration in the code of their release. It is written out here, so that
a stored model scores as it did whatever the shipped models are calibrated to now.
"""

from typing import Any

_KINDS = """negation number entity roles antonym replacement omission addition quantifier modality
    tense relation specificity"""
_FIRST_PIPELINE = {
    "language": "en-1",
    "encoder": "all-MiniLM-L6-v2",
    "linker": "link-network-1",
    "rules": "en-link-rules-1",
}
_SUCCESSORS = {
    "en-link-rules-1": ("lexical-differences-1", "similarity-1"),
    "en-reader-rules-1": ("calibrated-differences-1", "similarity-1"),
    "en-support-rules-1": ("network-differences-1", "support-1"),
    "en-answer-rules-1": ("network-differences-1", "answer-1"),
    "multilingual-rules-1": ("multilingual-differences-1", "similarity-1"),
}
_READER_LINKERS = ("reader-links-1", "evidence-links-1", "answer-links-1")
_WORD_WEIGHTS = [
    *(-4.36096, -1.11109, -0.46938, -8.8333, -1.32247, -1.12634, 1.25732, 0.81868),
    *(1.15045, 1.52169, -0.31326, 1.22921, 0.65585, -0.72657, 4.16245, 5.66333),
]
_CALIBRATIONS: dict[str, dict[str, Any]] = {
    "en-reader-rules-1": {
        "finder": {"cost_curve": [1.36, 0.2, 0.49, 1.71, 0.53], "odds_per_word": 0.064},
        "task": {"weight_of_words": 0.2},
    },
    "multilingual-rules-1": {"finder": {"word_weights": _WORD_WEIGHTS, "odds_per_word": 0.4}},
}


def upgrade(content: dict[str, Any]) -> None:
    parts = content["pipeline"] = dict(content.get("pipeline", _FIRST_PIPELINE))
    rules = parts.pop("rules")
    parts["finder"], parts["task"] = _SUCCESSORS[rules]
    calibration = content["calibration"] = dict(_CALIBRATIONS.get(rules, {}))
    if parts["linker"] in _READER_LINKERS:
        parts["linker"] = _READER_LINKERS[0]
        calibration["linker"] = {"votes": [0.53, 0.56], "bias": -0.95}
    if claim_weights := content["statistics"].pop("claim-signs", None):
        calibration["task"] = claim_weights
    content["known_kinds"], content["overrides"] = _KINDS.split(), content.pop("rules")
    for flag in ("joins_references", "reads_question"):  # now the task's
        content.pop(flag, None)
