"""The rule of docs/files.md for headers and columns."""

import pytest

from semsim.errors import InputError
from semsim.pipeline.scoring import models
from semsim.workflows.tables import Request, read_table, resolve
from semsim.workflows.tables.columns import guess_pair_and_gold, guess_scores
from tests.samples import FIXTURES
from tests.workflows.tables.files import read, text_columns

BODY = "The ferry runs on Sundays.,There is a Sunday ferry.\nShe sold the piano.,It was sold.\n"
CELLS = {
    "t": ["The ferry runs on Sundays.", "She sold the piano.", "It rains a lot.", "Dogs do bark."],
    "w": ["Lima", "Eight", "Jane Austen", "Blue"],
    "n": ["4.5", "2", "0.5", "3"],
    "y": ["1", "0", "1", "0"],
    "k": ["news", "forum", "news", "news"],
    "l": ["neutral", "entailment", "contradiction", "neutral"],
    "e": ["", "", "", ""],
}


def table_of(columns):
    """From "name:kind" for each column: text, word, number, yes or no, kind, label or empty."""
    named = dict(column.split(":") for column in columns.split())
    return read_table([{name: CELLS[k][row] for name, k in named.items()} for row in range(4)])


@pytest.mark.parametrize(
    ("name", "size", "a", "b"),
    [
        ("numbers-named-like-texts.csv", 4, "first sentence", "second sentence"),
        ("question-answer.csv", 3, "ground_truth", "answer"),
        ("titled-systems.csv", 4, "Reference", None),
        ("short-first-row.tsv", 5, "column_1", "column_2"),
        ("reference-lists.jsonl", 4, "references", "prediction"),
        ("parallel-lists.json", 4, "references", "predictions"),
        ("splits.json", 4, "text_a", "text_b"),
        ("columns-and-records.json", 4, "text_a", "text_b"),
    ],
)
def test_files_that_invite_a_misreading(name, size, a, b):
    table = read_table(FIXTURES / "files" / name)
    assert (table.size, *guess_pair_and_gold(table)[:2]) == (size, a, b)


@pytest.mark.parametrize(
    ("top", "is_header"),
    [
        ("Before,After", True),
        ("Reference,Claude", True),
        ("foo,bar", True),
        ("Run 1,Run 2", True),
        ("0,1", True),
        ("Results, spring run\nSentence 1,Sentence 2", True),
        ("Hello,Hi", False),
        ("Right,Correct", False),
        ("Yes,No", False),
        ("New York,NYC", False),
        ("Good morning,Hello", False),
        ("No.,No.", False),
        ("Room 12,Room twelve", False),
        ("12,twelve", False),
    ],
)
def test_header_or_pair(tmp_path, top, is_header):
    assert read(tmp_path, f"{top}\n{BODY}").size == 2 + (not is_header)


def test_words_that_are_also_names_stay_in_a_list_of_words(tmp_path):
    assert read(tmp_path, "car,auto,3.9\nanswer,reply,3.8\ngem,jewel,3.7\n").size == 3
    assert read(tmp_path, "answer,reply,3.8\ngem,jewel,3.7\n").size == 2


def test_the_user_overrules_the_guess(tmp_path):
    content = f"\nHello,Hi\n{BODY}"
    assert "`header=True`" in read(tmp_path, content).notes[0]
    for said in ({"header": True}, {"named": ["hello", None]}, {"header_row": 2}):
        assert read(tmp_path, content, **said).columns == ["Hello", "Hi"]
    assert read(tmp_path, f"text_a,text_b\n{BODY}", header=False).size == 3


@pytest.mark.parametrize(
    ("columns", "a", "b", "gold"),
    [
        ("summary:t article:t title:t", "article", "summary", None),
        ("article:t summary:t prediction:t", "summary", "prediction", None),
        ("label:l claim:t evidence:t", "evidence", "claim", "label"),
        ("question:t references:w answer:t accepted:y", "references", "answer", "accepted"),
        ("question:t answer:w response:t", "answer", "response", None),
        ("question:t context:t answer:w", "context", "answer", None),
        ("question:t answer:t topic:k", "question", "answer", None),
        ("question:t gold:w prediction:w", "gold", "prediction", None),
        ("source:t reference:t translation:t", "reference", "translation", None),
        ("source:k sentence:t paraphrase:t", "sentence", "paraphrase", None),
        ("source:t target:t", "source", "target", None),
        ("text_a:n text_b:n old:t new:t", "old", "new", None),
        ("text_a:t text_b:t score:n label:y", "text_a", "text_b", "label"),
        ("text_a:t text_b:t label:l gold:n", "text_a", "text_b", "gold"),
    ],
)
def test_columns(columns, a, b, gold):
    assert guess_pair_and_gold(table_of(columns)) == (a, b, gold)


@pytest.mark.parametrize(
    "columns",
    [
        "reference:t output:t prediction:t",
        "article:t context:t summary:t",
        "reference:n prediction:n",
        "question:t ground_truth:n response:t",
    ],
)
def test_where_two_readings_fit_or_none_it_asks(columns):
    with pytest.raises(InputError, match="Cannot tell which column"):
        text_columns(table_of(columns), None, None)


def test_a_source_comes_before_a_reference_only_if_wanted():
    table = table_of("question:t contexts:t answer:t ground_truth:t")
    assert text_columns(table, None, None) == ("ground_truth", "answer")
    roles = resolve(table, Request("score"), models.load("support"))
    assert (roles.references, roles.b) == (["contexts"], "answer")


def test_naming_one_text_leaves_the_other():
    table = table_of("reference:t output:t")
    assert text_columns(table, "output", None) == ("output", "reference")
    assert text_columns(table, None, "reference") == ("output", "reference")


@pytest.mark.parametrize(
    ("columns", "reference", "systems"),
    [
        ("source:t target:t bart:t t5:t", "target", ["bart", "t5"]),
        ("question:t answer:w model_a:t model_b:w", "answer", ["model_a", "model_b"]),
        (
            "reference:t system_a:t system_b:e notes:t",
            "reference",
            ["system_a", "system_b"],
        ),
    ],
)
def test_outputs(columns, reference, systems):
    roles = resolve(table_of(columns), Request("audit"))
    assert (roles.a, roles.systems) == (reference, systems)


def test_a_score_beside_labels():
    table = table_of("text_a:t text_b:t label:l score:n mine:l")
    with pytest.raises(InputError, match='either "label" or "score"'):
        resolve(table, Request("audit"))
    assert resolve(table, Request("audit", systems=["mine"])).gold == "label"
    assert guess_scores(table, "label") == ["mine"]


def test_sentences_named_as_gold_are_the_reference_even_if_the_outputs_equal_them():
    table = table_of("source:t approved:t bot:t")
    roles = resolve(table, Request("audit", gold=["approved"], systems=["bot"]))
    assert (roles.a, roles.systems, roles.ratings) == ("approved", ["bot"], {})
    with pytest.raises(InputError, match="neither ratings"):
        resolve(table, Request("audit", a=["source"], gold=["approved"], systems=["bot"]))
