"""Modal verbs that gave way to one of another force, such as shall to may."""

from semsim.core.difference import Change
from semsim.lang.en.rules.correspondence import Side

_FORCES = {
    **dict.fromkeys(("must", "shall"), "duty"),
    **dict.fromkeys(("should", "ought"), "advice"),
    **dict.fromkeys(("may", "might", "can", "could"), "possibility"),
    "will": "certainty",
}
_CHANGES = [
    {"duty", "possibility"},
    {"advice", "possibility"},
    {"certainty", "possibility"},
]


def changed_modals(a: Side, b: Side) -> list[Change]:
    """Not in questions or under a negation, where must not and may not say the same."""
    if "?" in a.forms | b.forms:
        return []
    left, right = (
        [
            word
            for word in side.words
            if word.tag == "MD"
            and not any(other.lemma == "not" for other in side.text.children[word.head])
        ]
        for side in (a, b)
    )
    return [
        a.change("replacement", [word], [other])
        for word in left
        for other in right
        if {_FORCES.get(word.lower), _FORCES.get(other.lower)} in _CHANGES
        and a.counterpart(a.words[word.head]) == b.words[other.head]
    ]
