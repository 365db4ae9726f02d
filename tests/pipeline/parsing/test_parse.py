"""A text's blocks, their context, and what is and is not left out as form."""

import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from semsim.core.checks import MAX_SOURCE_CHARACTERS, is_blank
from semsim.lang.registry import LANGUAGES
from semsim.pipeline.differences.verbatim import literals
from semsim.pipeline.parsing import assembly, fields, parse
from semsim.pipeline.parsing.sentences import LONGEST_SENTENCE, sentences

PIECES = [
    *("\n", "\n", "\n\n", " ", "  ", "\t", "- ", "* ", "1. ", "(a) ", "2.5 ", "# ", "> ", "```"),
    *("|", "|-|-|\n", "\\|", "---", "===", "**", "`", "_", "&", "[", "]", "(", ")", ":", ". "),
    *("[1]", "[x](/y)", "<b>", "</b>", "<br>", "<think>", "</think>", "[noise]", "&amp;", "\0"),
    *('{"k": ', '"', "}", "é", "\u200b", "\x0c", "\u2028", "😀", *["Zq ", "zq", "Zq zq."] * 5),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map("".join)
texts = texts.filter(lambda typed: not is_blank(typed))
values = st.recursive(
    st.sampled_from(["zq", "", "Zq zq. Zq", 'é"\n😀', 1.5, None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["zq", ""]), inner),
)


def read(typed, code="en"):
    return parse([typed], LANGUAGES[code])[0]


def in_context(typed, code="en"):
    text = read(typed, code)
    said = [text.quote(block.words[0], block.words[-1]) for block in text.blocks]
    return [
        " > ".join([*(said[k] for k in block.context), quoted])
        for block, quoted in zip(text.blocks, said, strict=True)
    ]


def check_offsets(typed):
    text = read(typed)
    words = text.typed.words
    assert all(typed[word.start : word.end] == word.form != "" for word in words)
    assert [word.start for word in words] == sorted(word.start for word in words)
    assert [k for sentence in sentences(text) for k in sentence.words] == list(range(len(words)))
    literals(text)
    return text


@settings(max_examples=300)
@given(texts)
def test_every_word_is_where_it_was_typed_and_none_is_lost(typed):
    text = check_offsets(typed)
    if "```" not in typed:  # a fence may name its language
        in_marks = sum(typed[mark.start : mark.end].count("q") for mark in text.marks)
        assert typed.count("q") - in_marks <= text.string.count("q") <= typed.count("q")


@settings(max_examples=300)
@given(
    st.lists(
        st.lists(st.text("55xxAé1", max_size=3), min_size=2, max_size=3), min_size=2, max_size=4
    ),
    st.sampled_from(["| {} |", "|{}|", "> | {} |", "# {} #", "## {}", "- {}", "{}"]),
)
def test_the_words_that_are_read_are_the_words_that_were_typed(rows, layout):
    is_a_table = "|" in layout
    lines = [layout.format((" | " if is_a_table else " ").join(row)) for row in rows]
    if is_a_table:
        lines.insert(1, layout.format("|".join(["---"] * len(rows[0]))))
    typed = "\n".join(lines) + "\n\nThe end"
    text = check_offsets(typed)
    shown = {k for word in text.typed.words for k in range(word.start, word.end)}
    assert all(k in shown for k, character in enumerate(typed) if character.isalnum())
    read_letters = [c for word in text.words for c in word.lower if c.isalnum()]
    assert read_letters == [typed[k].lower() for k in sorted(shown) if typed[k].isalnum()]


@given(values)
def test_json_keeps_its_words(value):
    for typed in (json.dumps({"zq": value}), repr({"zq": value})):
        assert check_offsets(typed).string.count("q") == typed.count("q")


@given(texts)
def test_line_endings_do_not_matter(typed):
    def blocks(version):
        return [" ".join(block.split()) for block in in_context(version)]

    assert blocks(typed.replace("\n", "\r\n")) == blocks(typed)


@pytest.mark.parametrize(
    "unit",
    ["<think>", '<a b="c" ', 'b="c" ', "[", "[1]", "`a` [1] ", "> ", "a:\nB\n", "|a", " ", "a."],
)
def test_odd_input_takes_linear_time(unit):
    def seconds(size):
        start = time.process_time()
        assembly._layout("<a " + unit * (size // len(unit)), LANGUAGES["en"])
        return time.process_time() - start

    assert seconds(MAX_SOURCE_CHARACTERS) < 30 * seconds(MAX_SOURCE_CHARACTERS // 10) + 0.5


@pytest.mark.parametrize(
    "typed",
    [
        *("2.5 Million people came.", "1.5 Cups of flour", "Pick from the range [1, 5].", "- 5"),
        *("It is [1, 5].", "Set a[0] to one.", "Use a List<String> here.", "If x < y or y > z"),
        *("- 5 °C", "> 5 mg", "Set file_name", "R&D costs", "Type <name> here.", "[x] Paid"),
    ],
)
def test_what_carries_meaning_is_not_form(typed):
    assert read(typed).string == typed


def test_an_ordinal_is_no_list_marker():
    assert in_context("Feiertage:\n3. Oktober\n\n1. Mai", "de")[-1].endswith("1. Mai")
    assert in_context("3. Oktober", "de") == ["3. Oktober"]
    assert in_context("6. Die Miete ist fällig.", "de") == ["Die Miete ist fällig."]


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("1. You must:\n\n(a) pay;\n\n(b) leave.", "You must: > leave."),
        ("6.1 You must:\n(a) pay:\n(i) rent;\n(ii) tax.", "You must: > pay: > tax."),
        ("6.1 You must:\n(a) pay:\n(i) rent;\n(b) leave.", "You must: > leave."),
        ("1. Fruit:\n- figs\n- plums\n2. Nuts:\n- pecans", "Nuts: > pecans"),
        ("# Adults\n## Dose\nTwo.\n# Children\n## Dose\nOne.", "Children > Dose > One."),
        ("| Plan | Price |\n|-|-|\n| Basic | 5 |", "Basic > Price > 5"),
        ("| Plan | Price |\n|-|-|\n| Basic | 5 | net |", "Basic > net"),
        ("<td>1</td><td>2</td>", "1   2"),
        ("[music]\nHello there.\n\n[applause]", "Hello there."),
    ],
)
def test_a_block_is_read_in_its_context(typed, last):
    assert in_context(typed)[-1].split() == last.split()


def test_only_a_pronoun_of_the_third_person_has_an_antecedent():
    text = read("It rained. We hired Anna. She was glad. It is wise to wait.")
    assert [sentence.antecedent[:1] for sentence in sentences(text)] == [[], [], [3], []]


def test_an_endless_sentence_is_cut_between_clauses():
    text = read("; ".join(["the tenant pays the rent to the owner of the house"] * 20))
    for part in sentences(text)[:-1]:
        assert len(part.words) <= LONGEST_SENTENCE and text.words[part.words[-1]].form == ";"


def test_each_language_brings_its_pronouns():
    text = read("Anna kam gestern an. Sie war müde.", "de")
    assert [sentence.antecedent[:1] for sentence in sentences(text)] == [[], [0]]


@given(st.lists(values, min_size=2, max_size=3), st.sampled_from(["{}", "```jsonl\n{}\n```"]))
def test_json_lines_is_a_list_of_its_objects(inner, frame):
    objects = [{"zq": value} for value in inner]
    typed = frame.format("\n".join(map(json.dumps, objects)))
    root = assembly.json_in(typed).root
    assert [json.loads(typed[slice(*child.extent)]) for child in root.children] == objects
    assert fields.loaded(typed[slice(*root.extent)]) == objects
    check_offsets(typed)


@pytest.mark.parametrize("typed", ['{"a": 1}\nand\n{"a": 2}', '{"a": 1}\n{"a": ', '{"a": 1}}'])
def test_objects_among_other_text_are_no_json_lines(typed):
    assert assembly.json_in(typed) is None


def test_json_lines_is_compared_exactly():
    calls = '{"op":"gte","v":5}\n{"op":"eq","v":2}'
    assert semsim.compare(calls, calls.replace("gte", "lte"), fast=True).score <= 2
    assert semsim.compare(calls, calls.replace(":", ": "), fast=True).score > 4.9
