import re

import pytest

import semsim
from semsim.pipeline.measures import MEASURES
from semsim.ui.models.glossary import search
from tests.samples import long_text
from tests.ui.pages import open_page, run, shown


def names(query):
    return {measure.name for measure in search(query)}


@pytest.mark.parametrize("query", ["Leacock", "leacock-chodorow", "Leacock–Chodorow"])
def test_the_search_finds_an_author(query):
    assert names(query) == {name for name in MEASURES if name.startswith("lch_")} != set()


@pytest.mark.parametrize("query", ["n-gram", "ngram", "N-grams"])
def test_the_search_finds_every_n_gram(query):
    assert names(query) == {name for name in MEASURES if re.search(r"\dgram", name)}


def test_the_search_finds_other_names_from_the_literature():
    assert names("edit distance") == {"levenshtein", "graph_edit_similarity"}
    assert names("Bar jaccard bigram content") == {"content_2gram_jaccard"}


def test_a_value_is_that_of_the_model_that_has_the_measure():
    a, b = "The shop is open.", "The shop is not open today."
    app = open_page("semsim.ui.models.glossary", a=a, b=b)
    assert "|A ∩ B| / |A ∪ B| = 4 / (4 + 0 + 2) = 0.667" in shown(app)
    for name, model in (("negation_difference", "contextual"), ("negation_cost", "reader")):
        (value,) = [
            part.value for part in semsim.compare(a, b, model).contributions if part.name == name
        ]
        said = shown(run(app.text_input[0].set_value(name)))
        assert f" {value:.3f} " in said and f"computed by: {model.title()}" in said
    said = shown(run(app.text_input[0].set_value("character_15grams")))
    assert "Fallback: A text has fewer than 15 letters" in said and "bundled sample" in said


def test_a_long_list_is_cut_short_but_counted():
    app = open_page("semsim.ui.models.glossary", a=long_text(90), b="A dog.")
    said = shown(run(app.text_input[0].set_value("Variety of words distinct")))
    assert "Words in A = 99" in said and "and 59 more" in said


def test_an_entry_is_in_the_address_and_german_is_not_read_as_english():
    german = {"a": "Der Hund bellt.", "b": "Der Hund schläft.", "language": "de"}
    page = open_page("semsim.ui.models.page", "models", tab="Glossary", **german)
    page = run(page.text_input[0].set_value("greedy_string_tiling"))
    assert "not computed for this pair's languages" in shown(page)
    again = open_page("semsim.ui.models.page", "models", **page.query_params)
    assert "1 of " in shown(again) and "Hund" not in shown(again)  # the address has no texts


def test_cards_keep_to_a_forbidden_link():
    pair = {"a": "The doctor left.", "b": "The physician left."}
    free, held = (
        shown(open_page("semsim.ui.models.page", "models", **pair, **links)).partition("This pair")
        for links in ({}, {"forbidden": "1-1"})
    )
    assert "with your links" in held[0] and free[2] != held[2]
