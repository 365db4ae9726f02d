"""Folds the prepositions and conjunctions of a Universal Dependencies tree into its labels.

The labels are those of enhanced Universal Dependencies, with an underscore: obl_in, conj_und.
"""

from collections.abc import Sequence

from semsim.core.text import Dependency, Word
from semsim.lang.common.graph import Graph

_SUBJECTS = ("nsubj", "nsubj:pass", "csubj")


def collapse(words: Sequence[Word]) -> tuple[tuple[Dependency, ...], frozenset[int]]:
    """The dependencies, and the positions of the words that were folded into them."""
    graph = Graph(words)
    graph.drop_punctuation()
    for word in words:
        if graph.label(word.position) == "conj":
            _fold(graph, word.position, "cc")
        elif graph.label(word.position).startswith(("obl", "nmod", "obj", "iobj")):
            _fold(graph, word.position, "case")
    pairs = [(w.position, other) for w in words for other, _ in graph.conjuncts(w.position)]
    for first, other in pairs:
        if words[other].pos == "VERB" and not graph.having(other, *_SUBJECTS):
            for subject in graph.having(first, *_SUBJECTS):
                graph.add(other, subject, graph.children[first][subject])
    graph.share_heads(pairs)
    return graph.dependencies(), frozenset(graph.collapsed)


def _fold(graph: Graph, position: int, relation: str) -> None:
    """A word's markers of one relation, with their fixed parts, go into its own label."""
    markers = graph.having(position, relation)
    parts = sorted([*markers, *(k for marker in markers for k in graph.having(marker, "fixed"))])
    head = graph.head(position)
    if parts and head is not None:
        label = graph.label(position).partition(":")[0]
        graph.add(head, position, "_".join([label, *(graph.words[k].lower for k in parts)]))
        for part in parts:
            graph.fold(part, position)
