import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from semsim.alignment import Alignment, extend, match

matrices = arrays(
    float,
    array_shapes(min_dims=2, max_dims=2, max_side=7),
    elements=st.integers(0, 20).map(lambda n: n / 20),
)


@given(matrices)
def test_total_weight_is_that_of_networkx(weights):
    graph = nx.Graph()
    graph.add_weighted_edges_from((("a", i), ("b", j), w) for (i, j), w in np.ndenumerate(weights))
    best = sum(graph.edges[edge]["weight"] for edge in nx.max_weight_matching(graph))
    links = match(weights)
    assert sum(link.weight for link in links) == pytest.approx(best)
    assert len({link.a for link in links}) == len({link.b for link in links}) == min(weights.shape)


@given(matrices)
def test_extension_gives_each_leftover_word_its_best_partner(weights):
    links = match(weights)
    extra = extend(weights, links)
    tall = weights.shape[0] >= weights.shape[1]
    assert sorted(link.a if tall else link.b for link in links + extra) == [
        *range(max(weights.shape))
    ]
    for link in extra:
        assert link.weight == (weights[link.a] if tall else weights[:, link.b]).max()


def test_the_optimum_beats_the_greedy_choice():
    assert [link[:2] for link in match(np.array([[0.9, 0.8], [0.7, 0.1]]))] == [(0, 1), (1, 0)]


def test_ties_go_to_the_nearer_position():
    assert [link[:2] for link in match(np.ones((5, 5)))] == [(k, k) for k in range(5)]
    links = Alignment.optimal(range(4), range(2), np.ones((4, 2))).links
    assert [link.b for link in links] == [0, 0, 1, 1]


def test_links_are_in_word_positions_and_have_weight():
    alignment = Alignment.optimal([0, 2], [5, 7], np.array([[0.0, 0.0], [0.4, 0.2]]))
    assert alignment.links == [(2, 5, 0.4, "one-to-one")]
    assert alignment.candidates("a", 2, 5) == [(5, 0.4), (7, 0.2)]
