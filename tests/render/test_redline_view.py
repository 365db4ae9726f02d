"""The redline's view, of versions that are built by hand and sorted by no model."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semsim.render.redline_text import drawn
from semsim.render.redline_view import view
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import FOOTER, FOOTNOTE, Document, Paragraph, table_row
from semsim.workflows.documents.edits import FORM, MEANING, WORDING, NamedEdit, find_changes
from semsim.workflows.documents.matching import match_sentences
from semsim.workflows.documents.redline import Redline

TOPICS = ["fees", "audits", "notices", "taxes", "disputes", "insurance", "privacy", "delivery"]


def redline_of(old_paragraphs, new_paragraphs, class_=MEANING):
    old, new = Document.of("old", old_paragraphs), Document.of("new", new_paragraphs)
    matching = match_sentences(old, new)
    changes = find_changes(old, new, matching)
    for change in changes:
        change.class_ = FORM if change.is_renumbering else class_
        change.section = "7.2 Fees"
        change.text = f"It was {old.quote(change.words.a)}."
        change.named_edits = [NamedEdit(old.quote(a), new.quote(b)) for a, b in change.edits]
    return Redline(old, new, matching, changes, [], None)


def shown(redline):
    return lxml.html.fromstring(str(view(redline, is_live=True)))


def texts(element, class_name):
    return [" ".join(found.text_content().split()) for found in element.find_class(class_name)]


def clauses(markers, part="body"):
    return [
        Paragraph(f"This one is about {topic}.", marker=marker, part=part)
        for marker, topic in zip(markers.split(), TOPICS, strict=False)
    ]


def test_the_list_has_the_section_and_every_edit_among_its_neighbours():
    old = Paragraph("The Buyer shall pay all fees within 30 days, and is not liable for tax.")
    new = Paragraph("The Buyer shall pay all fees within 14 days, and is liable for tax.")
    (listed,) = shown(redline_of([old], [new])).find_class("listed")
    assert texts(listed, "section") == ["7.2 Fees"]
    assert [words.text for words in listed.iter("del", "ins")] == ["30", "14", "not"]
    assert texts(listed, "quote") == [
        "…all fees within 30 days, and is…",
        "…all fees within 14 days, and is…",
        "…days, and is not liable for tax.",
        "…days, and is liable for tax.",
    ]


def test_an_edit_is_found_in_its_sentence_among_remarks_and_notes():
    hidden = inline.voided(inline.HIDDEN, "not")
    redline = redline_of([Paragraph("We are not liable.")], [Paragraph(f"We are {hidden} liable.")])
    redline.changes[0].named_edits = [
        NamedEdit("", "", "now under “7 Termination”"),
        NamedEdit("not", "not", "now hidden"),
    ]
    assert texts(shown(redline), "quote") == ["We are not liable.", "We are [hidden: not] liable."]


def test_a_long_clause_is_shortened_in_the_list_and_whole_in_its_place():
    kept, clause = Paragraph("It stays."), Paragraph("The Buyer pays " + "more and " * 200 + "all.")
    page = shown(redline_of([kept], [kept, clause]))
    old, new = texts(page, "quote")
    assert old == "nothing"
    assert new.startswith("The Buyer pays") and new.endswith("…") and len(new) <= 120
    assert clause.text in texts(page, "ins")


def test_a_remark_stands_alone_where_no_words_tell_the_edit():
    redline = redline_of([Paragraph("It is red.")], [Paragraph("It is blue.")])
    redline.changes[0].named_edits = [NamedEdit("", "", "now under “7 <b>Termination”")]
    page = shown(redline)
    assert texts(page, "remark") == ["now under “7 <b>Termination”"]
    assert not texts(page, "quote")


def test_without_a_change_of_meaning_the_outline_comes_first():
    page = shown(redline_of([Paragraph("We begin.")], [Paragraph("We start.")], WORDING))
    assert not page.find_class("listed")
    assert texts(page, "overview")[0].startswith("No edit is classed as a change of meaning.")
    assert texts(page, "counts") == ["1 wording"]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("1. 2. 2.1 3.", "1. 3. 3.1 4.", ["3 clauses were renumbered: 2 to 3 became 3 to 4."]),
        ("2. (a) (b) 3.", "3. (a) (b) 4.", ["2 clauses were renumbered: 2 to 3 became 3 to 4."]),
        (
            "1.1 1.2 2.1 3.1 3.2",
            "1.2 1.3 2.1 3.2 3.3",
            [
                "2 clauses were renumbered: 1.1 to 1.2 became 1.2 to 1.3.",
                "2 clauses were renumbered: 3.1 to 3.2 became 3.2 to 3.3.",
            ],
        ),
        ("1. 2.", "1. 3.", ["7.2 Fees"]),
        ("• •", "1. 2.", ["7.2 Fees"]),
    ],
)
def test_a_run_of_renumbered_clauses_is_one_line(old, new, lines):
    (outline,) = shown(redline_of(clauses(old), clauses(new))).find_class("outline")
    assert [button[0].text for button in outline] == lines


def test_renumbered_footnotes_are_not_called_clauses():
    page = shown(redline_of(clauses("[1] [2]", FOOTNOTE), clauses("[2] [3]", FOOTNOTE)))
    assert texts(page, "outline")[0].startswith("2 footnotes were renumbered")


def test_a_renumbered_clause_is_folded_away_unless_more_changed_in_it():
    old, new = clauses("1. 2. 3."), clauses("2. 3. 4.")
    new[2] = new[2]._replace(text="This one is not about notices.")
    (fold,) = shown(redline_of(old, new)).iter("details")
    assert fold[0].text == "1 paragraph, unchanged but for numbering"
    assert texts(fold, "ins") == ["3. This one is about audits."]


def test_notes_parts_and_cells_are_drawn():
    def version(words, picture, fee):
        return [
            Paragraph(f"The Buyer shall pay the whole fee {words} to the Seller."),
            Paragraph(f"The plan of the site is {inline.unread(inline.PICTURE, picture)}"),
            table_row(["Setup | training", "", fee], row=2),
            Paragraph(f"Page {inline.PAGE_NUMBER}", part=FOOTER),
        ]

    struck = inline.voided(inline.STRUCK, "at once")
    page = shown(redline_of(version("at once", b"1", "£5"), version(struck, b"2", "£6")))
    assert "⟦" not in page.text_content()
    assert texts(page, "struck") == ["struck out: at once"]
    assert texts(page, "chip") == ["picture", "picture", "page number", "page number"]
    assert texts(page, "part") == ["Footer", "Footer"]
    assert texts(page, "cell")[3:] == ["Setup | training", "(empty)", "£6"]


@given(
    st.text("ab <>&\"'/:", min_size=1).filter(str.strip),
    st.lists(st.sampled_from([inline.STRUCK, inline.HIDDEN]), unique=True),
)
def test_drawing_keeps_the_words_as_text_and_labels_each_note(text, voidings):
    noted = text
    for how in voidings:
        noted = inline.voided(how, noted)
    element = lxml.html.fragment_fromstring(f"<p>{drawn(noted)}</p>")
    assert all(element.find_class(how) for how in voidings)
    for label in list(element.iter("small")):
        label.drop_tree()
    assert element.text_content().split() == text.split()
