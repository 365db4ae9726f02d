from dataclasses import replace
from itertools import permutations

import networkx as nx
import numpy as np
import pytest

import semsim
from semsim.lang.en.relations import similarity
from semsim.pipeline.alignment.graph_edit import graph_edit
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.measures.graph_edit import WORD_MEASURE, assigned_edit, cheapest_edit

SENTENCES = [
    "The dog chased the cat.",
    "The cat chased the dog.",
    "A cat was chased by dogs.",
    "The book is on the table.",
    "The book is under a desk.",
    "Birds sing and fly.",
    "Go!",
]


def read(a, b):
    return semsim.load_model("semantiklue").read([(a, b)])[0]


def exact(pair):
    measure = pair.lexicon.measure(WORD_MEASURE)
    return nx.graph_edit_distance(
        nx.DiGraph(pair.a.graph),
        nx.DiGraph(pair.b.graph),
        node_subst_cost=lambda x, y: (
            2 * (1 - measure.matrix([x["word"]], [y["word"]]).clip(0, 1).item())
        ),
        edge_subst_cost=lambda x, y: 1 - similarity(x["label"], y["label"]),
    )


def brute_force(pair):
    """No replacement costs more than dropping and adding, so every word of the smaller is kept."""
    small, large = sorted((pair.a, pair.b), key=lambda text: len(text.nodes))
    alike = pair.lexicon.measure(WORD_MEASURE).matrix(small.nodes, large.nodes).clip(0, 1)
    labels, best = {arc[:2]: arc.label for arc in large.dependencies}, 0
    for chosen in permutations(range(len(large.nodes)), len(small.nodes)):
        partner = {
            w.position: large.nodes[k].position for w, k in zip(small.nodes, chosen, strict=True)
        }
        twins = (
            (label, labels.get((partner[x], partner[y]))) for x, y, label in small.dependencies
        )
        saved = sum(1 + similarity(arc, twin) for arc, twin in twins if twin)
        best = max(best, saved + 2 * alike[range(len(chosen)), chosen].sum())
    return sum(len(text.nodes) + len(text.dependencies) for text in (small, large)) - best


def test_the_assignment_mostly_equals_networkxs_distance_and_is_never_below_the_true_one():
    """On a few of these directed graphs, NetworkX's own search misses the cheapest edit."""
    pairs = [read(a, b) for k, a in enumerate(SENTENCES) for b in SENTENCES[k:]]
    distances = np.array([assigned_edit(pair).distance for pair in pairs])
    assert np.mean(abs(distances - list(map(exact, pairs))) < 1e-4) > 0.7
    assert (distances - list(map(brute_force, pairs))).min() > -1e-4


@pytest.mark.parametrize("as_tree", [False, True])
def test_the_cheapest_edit_is_that_of_brute_force(as_tree):
    for k, a in enumerate(SENTENCES):
        for b in SENTENCES[k:]:
            pair = read(a, b)
            if as_tree:
                pair = replace(pair, a=pair.a.as_tree(), b=pair.b.as_tree())
            edit = cheapest_edit(pair)
            assert edit.is_exact
            assert edit.distance == pytest.approx(brute_force(pair), abs=1e-4)


def test_the_measure_keeps_the_assignment_where_that_is_dearer():
    pair = read(
        "The fox was chased by the dog and the farmer.",
        "The dog was chased by the fox and the farmer.",
    )
    pair = replace(pair, a=pair.a.as_tree(), b=pair.b.as_tree())
    assert cheapest_edit(pair).distance == pytest.approx(3.28, abs=0.005)
    assert MEASURES["graph_edit_similarity"](pair) == pytest.approx(1 - 7.28 / 38, abs=1e-3)


def test_of_equally_cheap_edits_the_one_that_keeps_the_order_is_taken():
    text = "The big big big dog barks."
    assert all(link.a == link.b for link in cheapest_edit(read(text, text)).words)


def test_a_changed_preposition_relabels_one_arc():
    """prep_on and prep_under are two steps apart, and each graph has 5 words and 4 arcs."""
    pair = read("The book is on the table.", "The book is under the table.")
    assert sorted(arc.fate for arc in cheapest_edit(pair).arcs) == [*["kept"] * 3, "relabelled"]
    assert MEASURES["graph_edit_similarity"](pair) == pytest.approx(1 - np.log10(3) / 18, abs=1e-5)


def test_each_arc_has_one_fate():
    pair = read(SENTENCES[2], SENTENCES[5])
    edit = graph_edit(pair.a, pair.b, lambda *_: np.zeros((len(pair.a.nodes), 3)), similarity)
    assert sorted(arc.a for arc in edit.arcs if arc.a) == sorted(pair.a.dependencies)
    assert sorted(arc.b for arc in edit.arcs if arc.b) == sorted(pair.b.dependencies)
