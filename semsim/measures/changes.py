"""The differences as features. One counts for more, the more alike the texts otherwise are."""

from functools import partial

from semsim.differences import findings
from semsim.measures.meaning import sentence_cosine
from semsim.measures.registry import Family
from semsim.pair import Pair

FAMILY = Family("differences", "What changed")

TITLES = {
    "negation": "A negation",
    "number": "A changed number",
    "entity": "A changed name",
    "roles": "Swapped roles",
    "antonym": "An opposite",
    "replacement": "A replaced word",
}


def change(pair: Pair, kind: str) -> float:
    count = sum(finding.kind == kind for finding in findings(pair))
    alike = max(sentence_cosine(pair), 0) if count else 0
    return count**0.25 * alike / len(pair.passages) ** 0.25


for _kind, _title in TITLES.items():
    FAMILY.measure(
        _title,
        "(count / passages)^¼ · sentence cosine",
        name=f"{_kind}_difference",
        meaning=f"{_title} between the texts; it weighs more the more alike they otherwise are.",
        needs=("encoder", "wordnet"),
        direction=-1,
    )(partial(change, kind=_kind))
