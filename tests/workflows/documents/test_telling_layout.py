"""Indents, columns and shading that say something are read, and others are not."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.workflows.documents.reading import File, read_both


def read(content, name="a.txt"):
    if not isinstance(content, str):
        content.save(saved := io.BytesIO())
        content, name = saved.getvalue(), "a.docx"
    return read_both(File(name, content), File(name, content))[0]


def indented(paragraphs):
    """Return a document of (text, style, left indent in points)."""
    document = docx.Document()
    for text, style, left in paragraphs:
        paragraph = document.add_paragraph(text, style)
        if left is not None:
            paragraph.paragraph_format.left_indent = Pt(left)
    return document


def depth_of_the_last(paragraphs):
    return read(indented(paragraphs)).paragraphs[-1].depth


@pytest.mark.parametrize(("left", "depth"), [(0, 0), (18, 1), (36, 2), (60, 2)])
def test_an_indent_says_which_item_a_paragraph_goes_on_with(left, depth):
    lead = [("Guests may bring:", None, 0), ("pets, namely", "List Number", None)]
    tail = [("dogs,", "List Bullet 2", None), ("if they are quiet.", None, left)]
    document = indented(lead + tail)
    numbering = document.paragraphs[2]._p.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val = 1
    document.paragraphs[2].paragraph_format.left_indent = Pt(36)
    document.paragraphs[2].paragraph_format.first_line_indent = Pt(-18)
    assert read(document).paragraphs[-1].depth == depth


@pytest.mark.parametrize("margin", [0, 20, 72])
@pytest.mark.parametrize("step", [12, 50])
@pytest.mark.parametrize("depth", [0, 1])
def test_other_indents_throughout_keep_the_depth(margin, step, depth):
    paragraphs = [("Guests may bring:", 0), ("(a) cats; and", 1), ("(b) dogs,", 1)]
    paragraphs.append(("if they are quiet.", depth))
    styled = [(text, None, margin + steps * step) for text, steps in paragraphs]
    assert depth_of_the_last(styled) == depth


def test_indented_prose_is_no_part_of_a_list_that_is_indented_less():
    prose = ("Be quiet.", None, 40)
    assert depth_of_the_last([prose, ("Pay.", "List Number", None), prose]) == 0
    assert depth_of_the_last([("Pay.", "List Number", None), prose]) == 0


def test_a_quotation_is_deeper():
    assert depth_of_the_last([("She wrote:", None, None), ("No.", "Quote", None)]) == 1


def test_an_empty_cells_shading_is_a_mark_unless_it_is_a_stripe():
    document = docx.Document()
    table = document.add_table(4, 3)
    rows = [["", "May", "June"], ["Dig", "", ""], ["Pour", "", "1"], ["", "", ""]]
    fills = [
        ["CCCCCC"] * 3,
        ["auto", "ff0000", "FFFFFF"],
        ["EEEEEE"] * 3,
        ["auto"] * 2 + ["00FF00"],
    ]
    for row, texts, of_row in zip(table.rows, rows, fills, strict=True):
        for cell, text, fill in zip(row.cells, texts, of_row, strict=True):
            cell.text = text
            shading = f'<w:shd {nsdecls("w")} w:val="clear" w:fill="{fill}"/>'
            cell._tc.get_or_add_tcPr().append(parse_xml(shading))
    assert read(document).text.split("\n") == [
        "(empty) | May | June",
        "Dig | (shaded:#FF0000) | (empty)",
        "Pour | (empty) | 1",
        "(empty) | (empty) | (shaded:#00FF00)",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Room     Heat   Light\n-------  ----   -----\nHall            x\nAttic\nCellar    12",
        "Room\tHeat\tLight\nHall\t\tx\nAttic\nCellar\t12",
        "Room\t\tHeat\tLight\nHall\t\t\tx\nAttic\nCellar\t\t12",
    ],
)
def test_a_plain_tables_values_keep_their_columns(table):
    assert read(f"We supply these:\n{table}\nAll other rooms are the tenant's.").text.split(
        "\n"
    ) == [
        "We supply these:",
        "Room | Heat | Light",
        "Hall | (empty) | x",
        "Attic | (empty) | (empty)",
        "Cellar | 12 | (empty)",
        "All other rooms are the tenant's.",
    ]


def test_a_plain_tables_corner_may_be_empty():
    assert (
        read("        Yes   No\nPets          x").text == "(empty) | Yes | No\nPets | (empty) | x"
    )


@pytest.mark.parametrize(
    "text",
    [
        "1.  Fees.  Pay now.  Keep it.\n2.  Term.  One day.  No more.",
        "1.1\tFees\tPay now.\n1.2\tTerm\tOne day.",
        "The  tenant shall keep  the rooms clean and\nshall  not let  them to any other person at",
    ],
)
def test_wide_spaces_in_prose_make_no_table(text):
    assert not any(paragraph.cells for paragraph in read(text).paragraphs)


PIECES = st.sampled_from(["Rent", "12", "x", " ", "   ", "\t", "\n"])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(PIECES, min_size=10, max_size=40).map("".join))
def test_columns_never_change_the_words(text):
    words = [word for word in read(f"Start\n{text}").words if word not in ("|", "(empty)")]
    assert words == ["Start", *text.split()]


def test_a_terminals_codes_are_not_text():
    link = "\x1b]8;;https://a.org\x1b\\here\x1b]8;;\x07"
    assert read(f"\x1b[1;32mPaid\x1b(B\x1b[m [32m] {link}\x1b[K").text == "Paid [32m] here"
