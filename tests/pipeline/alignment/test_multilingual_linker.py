import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from benchmarks import links
from corpora import language_sets
from semsim.networks.runner import load_network

GERMAN = ["Der", "Hund", "schläft", "nicht", "im", "Garten", "zwei", "Katzen", ",", "😀"]
SPANISH = ["El", "perro", "no", "duerme", "en", "el", "jardín", "dos", "gatos", ".", "😀"]


def tokens(words):
    return st.lists(st.sampled_from(words), min_size=1, max_size=7)


def positions(a, b, language):
    return {link[:2] for link in semsim.align(a, b, language=language)}


def linked_words(a, b, language):
    result = semsim.compare(a, b, language=language)
    return {(result.words["a"][link.a], result.words["b"][link.b]) for link in result.links}


@pytest.mark.parametrize(
    ("languages", "awesome_align"),
    [("en,fr", 3.7), ("ro,en", 20.4), ("ja,en", 36.2), ("zh,en", 13.1)],
)
def test_the_error_rate_of_awesome_align_is_the_published_one(
    benchmark_data, languages, awesome_align
):
    rows = language_sets.aligned_sentences(languages)
    rate = language_sets.error_rate(language_sets.awesome_align(languages), rows)
    assert rate == pytest.approx(awesome_align, abs=0.05)


@pytest.mark.parametrize("languages", ["ja,en", "zh,en"])
def test_without_a_parse_it_makes_fewer_errors_than_awesome_align(benchmark_data, languages):
    rows = language_sets.aligned_sentences(languages)[::5]
    found = [positions(row.a, row.b, "xx,en") for row in rows]
    peer = language_sets.awesome_align(languages)[::5]
    assert language_sets.error_rate(found, rows) < language_sets.error_rate(peer, rows)


def test_links_with_spanish_keep_their_accuracy(benchmark_data):
    rows = language_sets.xl_wa("es")[::4]
    assert links.f1([positions(a, b, "en,es") for a, b, _ in rows], rows) > 89


@settings(max_examples=12)
@given(tokens(GERMAN), tokens(SPANISH))
def test_exchanging_the_texts_mirrors_the_links(a, b):
    assert positions(a, b, "de,es") == {(j, i) for i, j in positions(b, a, "es,de")}


@settings(max_examples=12)
@given(tokens(GERMAN))
def test_a_text_with_itself_links_each_word_to_itself(text):
    assert positions(text, text, "de") == {(i, i) for i in range(len(text))}


def test_unrelated_texts_have_no_links_between_words():
    a = "Der Minister trat gestern nach langem Streit zurück."
    assert linked_words(a, "Lentils need plenty of salt and water.", "de,en") <= {(".", ".")}


def test_an_article_is_linked_to_the_preposition_that_holds_it():
    found = linked_words(
        "The roof of the castle is red.", "El tejado del castillo es rojo.", "en,es"
    )
    assert {("of", "del"), ("the", "del"), ("The", "El")} <= found


def test_a_comparison_reads_a_passage_once(monkeypatch):
    network = load_network("multilingual_reader")
    readings = []
    run = network.run
    monkeypatch.setattr(
        network, "run", lambda ids, **inputs: readings.append(ids) or run(ids, **inputs)
    )
    for a, b, language in [("Ein Hund.", "Un perro.", "de,es"), ("Un gato.", "Ein Hund.", "es,de")]:
        result = semsim.compare(a, b, language=language)
        assert result.links and result.to_dict()
    assert len(readings) == 2
