from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import semsim
from semsim.core.annotation import AnnotatedWords, Annotation
from semsim.workflows.alignments.breakdowns import breakdowns, by_label, by_shape
from semsim.workflows.alignments.comparing import compare
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.links import Links, SentenceLinks
from semsim.workflows.alignments.scoring import ScoredSystem

TAGS = ("DET", "NOUN", "VERB", "NOUN")
TAGGED = AnnotatedWords(["The", "cat", "saw", "the"], Annotation(TAGS, TAGS, TAGS, (), TAGS))
PAIRS = st.frozensets(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=6)


def scored(sentences, name="system"):
    """Each sentence has the system's links, the sure links and the possible links."""
    corpus = Corpus("texts", [(TAGGED, tuple("wxyz"))] * len(sentences))
    links = Links.from_sentences(SentenceLinks(found) for found, _, _ in sentences)
    gold = Links.from_sentences(SentenceLinks(sure, possible) for _, sure, possible in sentences)
    return ScoredSystem(name, links, gold, corpus)


@pytest.mark.parametrize(
    ("name", "published"), [("enfr", 3.7), ("roen", 20.4), ("jaen", 36.2), ("zhen", 13.1)]
)
def test_awesome_align_gets_its_known_error_rate(benchmark_data, name, published):
    texts, gold, links = (
        benchmark_data / "alignments" / f"{name}.{ending}"
        for ending in ("txt", "gold", "awesome-align")
    )
    scores = semsim.evaluate_links(texts, gold, links, one_based=True, semsim=False)
    system = scores.systems[links.name]
    assert (round(100 * system["aer"], 1), scores.warnings) == (published, [])
    assert system["aer_ci"][0] < system["aer"] < system["aer_ci"][1]


@given(st.lists(st.tuples(PAIRS, PAIRS, PAIRS), max_size=4))
def test_the_scores_and_breakdowns_are_those_of_plain_sets(sentences):
    sentences = [({(0, 0)}, {(0, 0)}, set()), *sentences]
    system = scored(sentences)
    found, sure, possible = (
        {(number, *link) for number, links in enumerate(column) for link in links}
        for column in zip(*sentences, strict=True)
    )
    possible |= sure
    precision, recall = len(found & possible) / len(found), len(found & sure) / len(sure)
    assert {name: estimate.value for name, estimate in system.estimates.items()} == pytest.approx(
        {
            "aer": 1 - (len(found & sure) + len(found & possible)) / (len(found) + len(sure)),
            "precision": precision,
            "recall": recall,
            "f1": 2 * precision * recall / (precision + recall),
        }
    )

    errors = (sure - found) | (found - possible)
    in_order = [sum(link[0] == number for link in errors) for number in system.worst_first]
    assert in_order == sorted(in_order, reverse=True)
    for group in by_label(system, "pos", 0).groups:
        by_sentence = Counter(number for number, a, _ in errors if TAGS[a] == group.label)
        assert group.missed + group.extra == by_sentence.total()
        in_order = [by_sentence[number] for number in group.sentences]
        assert in_order == sorted(by_sentence.values(), reverse=True)
    for kind, side, groups in breakdowns(system):
        if kind in ("pos", "relation") and side == 1:
            assert groups == []
        else:
            assert sum(group.missed + group.extra for group in groups) == len(errors)


def test_links_are_grouped_by_their_shape_and_by_their_words():
    system = scored([({(0, 0), (1, 2), (3, 3)}, {(0, 0), (0, 1), (1, 2)}, set())])
    shapes = {group.label: group[1:4] for group in by_shape(system).groups}
    assert shapes == {"one-to-one": (1, 0, 1), "one-to-many": (1, 1, 0)}
    assert [group[:4] for group in by_label(system, "word", 0).groups] == [("the", 1, 1, 1)]


def two_systems(wins, losses, ties):
    right, wrong = ({(0, 0)}, {(0, 0)}, set()), ({(0, 1)}, {(0, 0)}, set())
    first = scored([right] * wins + [wrong] * losses + [right] * ties, "first")
    return first, scored([wrong] * wins + [right] * losses + [right] * ties, "second")


@pytest.mark.parametrize(("wins", "losses"), [(12, 8), (15, 4), (2, 14), (3, 0)])
def test_with_one_link_a_sentence_the_paired_test_is_the_sign_test(wins, losses):
    comparison = compare(*two_systems(wins, losses, ties=10))
    exact = stats.binomtest(wins, wins + losses).pvalue
    assert comparison.p == pytest.approx(exact, abs=0.03)
    better = "first" if wins > losses else "second"
    assert comparison.winner == (better if exact < 0.05 else None)
    assert (f"{better} is better" if exact < 0.05 else "cannot be told apart") in comparison.text


def test_a_perfect_system_and_an_empty_one_have_honest_figures():
    systems = {"perfect": [[(0, 0), (1, 1)]], "empty": [""]}
    scores = semsim.evaluate_links([(["a", "b"], ["c", "d"])], ["0-0 1-1"], systems, semsim=False)
    perfect, empty = scores.systems.values()
    assert perfect["aer"] == 0 and perfect["aer_ci"][1] > 0.5
    assert (empty["aer"], empty["precision"], empty["f1"]) == (1, None, 0)
    assert (scores.comparisons[0]["winner"], scores.warnings) == (None, ["empty has no links."])
