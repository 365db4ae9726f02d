"""A pair's text and a document agree on what is a marker, and on where a paragraph ends."""

import textwrap

import pytest

from semsim.pipeline.parsing import lines, markdown
from semsim.workflows.documents.reading import File, read_both


@pytest.mark.parametrize(
    ("typed", "markers"),
    [
        ("2.5 Million dollars are due.", [""]),
        ("2.5 Million came.\n\n2.6 Million left.", ["", ""]),
        ("1.5 Cups of flour", [""]),
        ("2.5 GB are free.", [""]),
        ("4.1 Fees\n\n4.2 ALL SALES ARE FINAL.", ["4.1", "4.2"]),
        ("A. Smith signs.", [""]),
        ("A. Pay.\n\nB. Leave.", ["A.", "B."]),
        ("Article 5 GDPR applies.", [""]),
        ("Artikel 1 Miete\n\nArtikel 2 Kaution", ["Artikel 1", "Artikel 2"]),
        ("# 30 Days of Notice", [""]),
        ("# 1 Scope\n\n# 2 Fees", ["1", "2"]),
        ("99. Pay.\n100. Leave.", ["99.", "100."]),
        ("404. That is the code.", [""]),
        ("– 5 degrees is the least.", [""]),
        ("24.", [""]),
    ],
)
def test_what_is_a_marker(typed, markers):
    assert [segment.marker for segment in markdown.segments(typed, 0, len(typed))] == markers
    for name in ["a.md"] if "#" in typed else ["a.md", "a.txt"]:
        document, _, _ = read_both(File(name, typed), File(name, typed))
        assert [paragraph.marker for paragraph in document.paragraphs] == markers


def test_a_sign_is_no_quotation_mark_in_a_document():
    file = File("a.md", "> 5 mg is too much.")
    assert read_both(file, file)[0].text == "> 5 mg is too much."


@pytest.mark.parametrize("width", range(50, 100, 7))
def test_wrapping_makes_no_paragraphs(width):
    paragraph = "The tenant pays the rent on time. No pets may be kept in the flat at all. " * 6
    wrapped = textwrap.wrap(paragraph, width)
    assert list(lines.paragraphs(wrapped)) == [paragraph.strip()]
    typed = "\n".join(wrapped)
    assert len(markdown.segments(typed, 0, len(typed))) == 1


def test_lines_that_are_never_wrapped_stay_apart():
    typed = [
        "The tenant pays the rent on the first day.",
        "No pets may be kept in the flat at all.",
    ]
    assert list(lines.paragraphs(typed)) == typed
