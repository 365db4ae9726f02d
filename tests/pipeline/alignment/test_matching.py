import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import semsim
from semsim.pipeline.alignment import matching
from semsim.pipeline.alignment.matching import (
    constrain,
    extend,
    match,
    match_greedily,
    optimal_alignment,
)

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
    links = optimal_alignment(range(4), range(2), np.ones((4, 2))).links
    assert [link.b for link in links] == [0, 0, 1, 1]


def test_links_are_in_word_positions_and_have_weight():
    alignment = optimal_alignment([0, 2], [5, 7], np.array([[0.0, 0.0], [0.4, 0.2]]))
    assert alignment.links == [(2, 5, 0.4, "one-to-one")]
    assert alignment.candidates("a", 2, 5) == [(5, 0.4), (7, 0.2)]


@pytest.mark.parametrize(("height", "width"), [(3, 5), (150, 90), (101, 160)])
def test_the_best_total_of_repeated_kinds_is_that_of_the_full_matrix(height, width):
    rng = np.random.default_rng(height)
    weights, rows, columns = (
        rng.random((6, 4)),
        rng.integers(6, size=height),
        rng.integers(4, size=width),
    )
    expected = sum(link.weight for link in match(weights[rows][:, columns]))
    assert matching.best_total(weights, rows, columns) == pytest.approx(expected)


def test_a_matrix_that_is_too_large_is_taken_in_blocks(monkeypatch):
    monkeypatch.setattr(matching, "MOST_CELLS", 30)
    weights = np.random.default_rng(0).random((13, 9))
    of_rows, of_columns = matching.maxima(weights.__getitem__, 13, 9)
    assert (of_rows == weights.max(axis=1)).all() and (of_columns == weights.max(axis=0)).all()
    down, across = zip(*matching.stretches(13, 9), strict=True)
    assert [k for part in down for k in range(13)[part]] == list(range(13))
    assert [k for part in across for k in range(9)[part]] == list(range(9))
    assert sum(weights[block].size for block in zip(down, across, strict=True)) < 40

    text = " ".join(["cats chase mice"] * 4)
    links = semsim.align(text, text, word_measure="form-vectors")
    assert [(link.a, link.b) for link in links] == [(k, k) for k in range(12)]


WEIGHTS = np.array([[0.9, 0.8], [0.7, 0.1]])


def test_greedy_takes_the_heaviest_link_first():
    assert [link[:3] for link in match_greedily(WEIGHTS)] == [(0, 0, 0.9), (1, 1, 0.1)]


@pytest.mark.parametrize("constraints", [{(4, 7): True}, {(3, 7): False, (4, 6): False}])
def test_constraints_change_the_matching(constraints):
    assert [link[:2] for link in match(constrain(WEIGHTS, [3, 4], [6, 7], constraints))] == [
        (0, 0),
        (1, 1),
    ]
