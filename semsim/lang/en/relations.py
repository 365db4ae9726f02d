"""The Stanford hierarchy of grammatical relations, and the place of spaCy's labels in it."""

import math
from functools import lru_cache

_CHILDREN = {
    "dep": "aux arg cc conj expl mod parataxis punct ref sdep",
    "aux": "auxpass cop",
    "arg": "agent comp subj",
    "comp": "acomp attr ccomp xcomp pcomp obj",
    "obj": "dobj iobj pobj",
    "subj": "nsubj csubj",
    "nsubj": "nsubjpass",
    "csubj": "csubjpass",
    "mod": "amod appos advcl det predet preconj vmod mwe mark advmod rcmod quantmod nn npadvmod "
    "num number prep poss possessive prt discourse",
    "advmod": "neg",
    "npadvmod": "tmod",
    "prep": "prepc",
}
_PARENT = {child: parent for parent, children in _CHILDREN.items() for child in children.split()}
_STANFORD_NAME = {
    "acl": "vmod",
    "case": "possessive",
    "compound": "nn",
    "dative": "iobj",
    "intj": "discourse",
    "meta": "dep",
    "nmod": "nn",
    "nummod": "num",
    "oprd": "xcomp",
    "relcl": "rcmod",
}
"""The Stanford name of each label that spaCy calls otherwise."""

DEPTH = 5
"""Labels on the longest way down: dep, arg, subj, nsubj, nsubjpass."""


@lru_cache(maxsize=4096)
def lineage(label: str) -> tuple[str, ...]:
    """Return the label and those above it: prep_in, prep, mod, dep."""
    line = [_STANFORD_NAME.get(label, label)]
    if "_" in label:
        line.append(label.partition("_")[0])
    while line[-1] != "dep":
        line.append(_PARENT.get(line[-1], "dep"))
    return tuple(line)


@lru_cache(maxsize=20_000)
def distance(a: str, b: str) -> int:
    """Return the number of edges between two labels in the hierarchy."""
    return len(set(lineage(a)) ^ set(lineage(b)))


def similarity(a: str, b: str) -> float:
    """Return Leacock and Chodorow's similarity of two labels, from 0 to 1."""
    return 1 - math.log(distance(a, b) + 1) / math.log(2 * DEPTH)
