"""The graph edit distance that SemantiKLUE's authors propose in their conclusion."""

from collections.abc import Iterator

import numpy as np

from semsim.core.text import Text
from semsim.lang.en import relations
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.graph_edit import KEPT, GraphEdit, graph_edit
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Term
from semsim.runtime.caching import remembered

FAMILY = Family("graph-edit", "Edits of the graph")
WORD_MEASURE = "lemma-vectors"


@remembered
def cheapest_edit(pair: AlignedPair) -> GraphEdit:
    a, b, measure = pair.a.nodes, pair.b.nodes, pair.lexicon.measure(WORD_MEASURE)

    def similarities(rows: slice, columns: slice) -> np.ndarray:
        return measure.matrix(a[rows], b[columns])

    return graph_edit(pair.a, pair.b, similarities, relations.similarity)


def _size(side: str, text: Text) -> Term:
    return Fact(len(text.nodes) + len(text.dependencies), f"Words and arcs of {side}")


@FAMILY.measure(
    "Little to edit in the graph",
    "1 − edit cost / (|A| + |B|)",
    needs=(WORD_MEASURE,),
    direction=1,
    known_as="graph edit distance (GED), by bipartite assignment",
)
def graph_edit_similarity(pair: AlignedPair) -> Term:
    """How few words and arcs must be changed, dropped or added to turn one graph into the other."""
    edit = cheapest_edit(pair)

    def words() -> Iterator[Item]:
        for i, j, weight, _ in (link for link in edit.words if link.weight < 1):
            yield Item(f"{pair.a.words[i].form} → {pair.b.words[j].form}", 2 * (1 - weight))
        if edit.lone_words:
            yield Item("Words dropped or added", edit.lone_words)

    def arcs() -> Iterator[Item]:
        for arc in (own for own in edit.arcs if own.fate != KEPT):
            yield Item(
                f"{' → '.join(own.label for own in (arc.a, arc.b) if own)}, {arc.fate}", arc.cost
            )

    of_words = Fact(edit.word_cost, "Σ costs of words", words)
    of_arcs = Fact(edit.distance - edit.word_cost, "Σ costs of arcs", arcs)
    return 1 - (of_words + of_arcs) / (_size("A", pair.a) + _size("B", pair.b))
