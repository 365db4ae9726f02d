"""The graph edit distance that SemantiKLUE's authors propose in their conclusion."""

from collections.abc import Iterator

import numpy as np

from semsim.core.text import Text
from semsim.lang.en import relations
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.exact_graph_edit import MOST_WORDS, exact_graph_edit
from semsim.pipeline.alignment.graph_edit import KEPT, GraphEdit, graph_edit
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Term
from semsim.runtime.caching import remembered

FAMILY = Family("graph-edit", "Edits of the graph")

WORD_MEASURE = "lemma-vectors"
"""The similarity of two words, which decides what it costs to replace one by the other."""


@remembered
def cheapest_edit(pair: AlignedPair) -> GraphEdit:
    """Return the cheapest edit of A's graph into B's or, for long texts, a cheap one."""
    a, b = pair.a, pair.b
    if max(len(a.nodes), len(b.nodes)) > MOST_WORDS:
        return assigned_edit(pair)
    similarities = pair.lexicon.measure(WORD_MEASURE).matrix(a.nodes, b.nodes)
    return exact_graph_edit(a, b, similarities, relations.similarity) or assigned_edit(pair)


@remembered
def assigned_edit(pair: AlignedPair) -> GraphEdit:
    """Return the edit by the assignment approximation, which is fast enough for a measure."""
    measure = pair.lexicon.measure(WORD_MEASURE)

    def similarities(rows: slice, columns: slice) -> np.ndarray:
        return measure.matrix(pair.a.nodes[rows], pair.b.nodes[columns])

    return graph_edit(pair.a, pair.b, similarities, relations.similarity)


def _size(side: str, text: Text) -> Term:
    return Fact(len(text.nodes) + len(text.dependencies), f"Words and arcs of {side}")


def _word_edits(pair: AlignedPair, edit: GraphEdit) -> Iterator[Item]:
    for link in edit.words:
        if link.weight < 1:
            replacement = f"{pair.a.words[link.a].form} → {pair.b.words[link.b].form}"
            yield Item(replacement, 2 * (1 - link.weight))
    if edit.lone_words:
        yield Item("Words dropped or added", edit.lone_words)


def _arc_edits(edit: GraphEdit) -> Iterator[Item]:
    for arc in edit.arcs:
        if arc.fate != KEPT:
            labels = [dependency.label for dependency in (arc.a, arc.b) if dependency]
            yield Item(f"{' → '.join(labels)}, {arc.fate}", arc.cost)


@FAMILY.measure(
    "Little to edit in the graph",
    "1 − edit cost / (|A| + |B|)",
    needs=(WORD_MEASURE,),
    direction=1,
    known_as="graph edit distance (GED), by bipartite assignment",
)
def graph_edit_similarity(pair: AlignedPair) -> Term:
    """How few words and arcs must be changed, dropped or added to turn one graph into the other."""
    edit = assigned_edit(pair)
    of_words = Fact(edit.word_cost, "Σ costs of words", lambda: _word_edits(pair, edit))
    of_arcs = Fact(edit.distance - edit.word_cost, "Σ costs of arcs", lambda: _arc_edits(edit))
    return 1 - (of_words + of_arcs) / (_size("A", pair.a) + _size("B", pair.b))
