"""The exact graph edit distance of two sentences, as an integer linear program.

There is a variable for each two words and for each two arcs that could be matched. Two arcs can be
matched only if their heads are, and their dependents too. The program maximises what the matches
save against dropping all of A and adding all of B.
"""

import numpy as np
import scipy

from semsim.core.link import Link
from semsim.core.text import Text
from semsim.pipeline.alignment.graph_edit import GraphEdit, Likeness, implied_edit
from semsim.pipeline.alignment.matching import displacements

MOST_WORDS = 30
"""The most words in either graph. The time grows steeply with them."""

_MOST_BRANCHES = 200
"""The solver gives up after this many nodes of its search, so that a page never waits long."""

_TIE_BREAK = 1e-5
"""What it costs to match the first word with the last, so that ties go to the nearer word."""

_SCALE = 1e4
"""Multiplies the savings, to lift the tie-break above the solver's tolerance."""


def exact_graph_edit(
    a: Text, b: Text, similarities: np.ndarray, likeness: Likeness
) -> GraphEdit | None:
    """Return the cheapest way to edit A's graph into B's, or None if the search gave up.

    `similarities` has a row for each of A's nodes, and a column for each of B's.
    """
    similarities = similarities.clip(0, 1).astype(float)
    on_words = 2 * similarities - _TIE_BREAK * displacements(*similarities.shape) ** 2
    on_arcs = [1 + likeness(x.label, y.label) for x in a.dependencies for y in b.dependencies]
    savings = np.concatenate([on_words.ravel(), on_arcs])
    solution = scipy.optimize.milp(
        -_SCALE * savings,
        constraints=_constraints(a, b),
        integrality=1,
        bounds=(0, 1),
        options={"node_limit": _MOST_BRANCHES, "mip_rel_gap": 0},
    )
    if not solution.success:
        return None
    is_matched = solution.x[: similarities.size].reshape(similarities.shape) > 0.5
    words = [
        Link(a.nodes[row].position, b.nodes[column].position, float(similarities[row, column]))
        for row, column in np.argwhere(is_matched)
    ]
    return implied_edit(a, b, words, likeness)._replace(is_exact=True)


def _constraints(a: Text, b: Text) -> "list[scipy.optimize.LinearConstraint]":
    """Return the constraints on the pairs of words, row by row, followed by the pairs of arcs."""
    kron = scipy.sparse.kron
    each_word_a = np.eye(len(a.nodes))
    each_word_b = np.eye(len(b.nodes))
    each_arc_a = np.eye(len(a.dependencies))
    each_arc_b = np.eye(len(b.dependencies))
    arc_pairs = len(a.dependencies) * len(b.dependencies)

    partners_in_b = kron(each_word_a, np.ones((1, len(b.nodes))))
    partners_in_a = kron(np.ones((1, len(a.nodes))), each_word_b)
    partners = scipy.sparse.vstack([partners_in_b, partners_in_a])
    no_arcs = scipy.sparse.coo_array((partners.shape[0], arc_pairs))
    one_partner = scipy.optimize.LinearConstraint(scipy.sparse.hstack([partners, no_arcs]), ub=1)
    if not arc_pairs:
        return [one_partner]

    # An arc is matched with one of the arcs at a word only if its end is matched with that word.
    blocks = []
    for end in ("head", "dependent"):
        ends_a = _ends(a, end)
        ends_b = _ends(b, end)
        blocks.append([-kron(ends_a, each_word_b), kron(each_arc_a, ends_b.T)])
        blocks.append([-kron(each_word_a, ends_b), kron(ends_a.T, each_arc_b)])
    return [one_partner, scipy.optimize.LinearConstraint(scipy.sparse.bmat(blocks), ub=0)]


def _ends(text: Text, end: str) -> np.ndarray:
    """Return a row for each arc, with a 1 for the node that is its head, or its dependent."""
    of_arcs = [getattr(arc, end) for arc in text.dependencies]
    return np.equal.outer(of_arcs, [word.position for word in text.nodes]).astype(float)
