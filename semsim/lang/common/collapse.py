"""Folds the prepositions and conjunctions of a Universal Dependencies tree into its labels.

The labels are those of enhanced Universal Dependencies, with an underscore: obl_in, conj_und.
"""

from collections.abc import Sequence

from semsim.core.text import Dependency, Word
from semsim.lang.common.graph import Graph

_SUBJECTS = ("nsubj", "nsubj:pass", "csubj")


def collapse(words: Sequence[Word]) -> tuple[tuple[Dependency, ...], frozenset[int]]:
    """Return the dependencies, and the positions of the words that were folded into them."""
    graph = Graph(words)
    graph.drop_punctuation()
    for word in words:
        label = graph.label(word.position)
        if label == "conj":
            _fold_markers(graph, word.position, "cc")
        elif label.startswith(("obl", "nmod", "obj", "iobj")):
            _fold_markers(graph, word.position, "case")

    conjunct_pairs = graph.conjunct_pairs()
    for first, other in conjunct_pairs:
        if words[other].pos == "VERB" and not graph.dependents(other, *_SUBJECTS):
            for subject in graph.dependents(first, *_SUBJECTS):
                graph.add(other, subject, graph.children[first][subject])
    graph.share_heads(conjunct_pairs)
    return graph.dependencies(), frozenset(graph.collapsed)


def _fold_markers(graph: Graph, position: int, relation: str) -> None:
    """Fold a word's dependents of one relation, with their fixed parts, into the word's label."""
    markers = graph.dependents(position, relation)
    fixed_parts = [part for marker in markers for part in graph.dependents(marker, "fixed")]
    parts = sorted(markers + fixed_parts)
    head = graph.head(position)
    if not parts or head is None:
        return
    label = graph.label(position).partition(":")[0]
    name = "_".join(graph.words[part].lower for part in parts)
    graph.add(head, position, f"{label}_{name}")
    for part in parts:
        graph.fold(part, position)
