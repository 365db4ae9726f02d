"""Modal verbs that gave way to one of another force, such as shall to may."""

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.lang.en.rules.correspondence import Side

_FORCES = {
    **dict.fromkeys(("must", "shall"), "duty"),
    **dict.fromkeys(("should", "ought"), "advice"),
    **dict.fromkeys(("may", "might", "can", "could"), "possibility"),
    "will": "certainty",
}
_CHANGES = [{force, "possibility"} for force in ("duty", "advice", "certainty")]


def changed_modals(a: Side, b: Side) -> list[Change]:
    """Not in questions or under a negation, where must not and may not say the same."""
    if "?" in a.forms | b.forms:
        return []
    left, right = _plain_modals(a), _plain_modals(b)
    return [
        a.change("replacement", [word], [other])
        for word in left
        for other in right
        if {_FORCES.get(word.lower), _FORCES.get(other.lower)} in _CHANGES
        and a.counterpart(a.words[word.head]) == b.words[other.head]
    ]


def _plain_modals(side: Side) -> list[Word]:
    negated = {word.head for word in side.words if word.lemma == "not"}
    return [word for word in side.words if word.tag == "MD" and word.head not in negated]
