import io
import re
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from semsim.workflows.documents.document import Paragraph, table_row
from semsim.workflows.documents.guiding import guided
from semsim.workflows.documents.inline import readable
from semsim.workflows.documents.reading import File, file_of, read_both

FIXTURES = Path(__file__).parents[2] / "fixtures" / "documents"
WORK = "Repair of the well-known office roof with its gutters and all of the flashing around it"


def outline(document):
    return [(each.part, each.level, each.marker, each.text) for each in document.paragraphs]


def add_logo(paragraph, colour):
    Image.new("RGB", (60, 20), colour).save(logo := io.BytesIO(), "PNG")
    paragraph.add_run().add_picture(logo)


def price_list(style, size=11, column=2, has_a_photo=False):
    document = docx.Document()
    document.styles["Normal"].font.size = docx.shared.Pt(size)
    header = document.sections[0].header.paragraphs[0]
    add_logo(header, "red")
    header.add_run("\tAcme Ltd\tVersion 2")
    page_field = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    document.sections[0].footer.paragraphs[0]._p.append(parse_xml(page_field))
    document.add_heading("Prices")
    document.add_paragraph("☒ Tax is included.", "List Bullet")
    if has_a_photo:
        add_logo(document.add_paragraph(), "blue")
    table = document.add_table(1, 4, style)
    for cell, name in zip(table.rows[0].cells, ["Item", "Work", "Net", "Gross"], strict=True):
        cell.text = name
    table.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))
    for number in range(14):
        cells = table.add_row().cells
        cells[0].text = f"Item {number}"
        cells[1].text = " ".join(WORK.split()[: 3 + number])
        cells[column if number == 5 else 2 + number % 2].text = f"£{number}5"
    return document


def two_columns(size=11):
    document = docx.Document()
    document.styles["Normal"].font.size = docx.shared.Pt(size)
    document.styles["Normal"].paragraph_format.alignment = 3  # justified
    document.sections[0]._sectPr.find(qn("w:cols")).set(qn("w:num"), "2")
    for number in range(25):
        sentence = (
            f"{WORK}, not\xadwith\xadstand\xading dif\xadfi\xadcul\xadties, takes {number} days."
        )
        document.add_paragraph(sentence, "List Number")
    return document


def letter(has_a_title_page=False, repeats=12):
    """Its title is also its running head, and its font lacks most of its signs."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Site Survey"
    document.sections[0].different_first_page_header_footer = has_a_title_page
    document.add_heading("Site Survey", 0)
    document.add_paragraph("☐ Owner attends ☒ Agent attends")
    for number in range(repeats):
        document.add_paragraph(f"{WORK} needs ∆T≥{number} K, a fall ≤ 3 mm → none, and a ✓ here.")
        document.add_paragraph().paragraph_format.space_after = docx.shared.Pt(80)
    return document


def note():
    """It has one page, and ends with the words of its header."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Acme Ltd"
    document.add_paragraph("Thank you for your order, which we will send on Monday.")
    document.add_paragraph("Acme Ltd")
    return document


def schedule(is_merged=False):
    document = docx.Document()
    table = document.add_table(4, 3, "Table Grid")
    rows = [["Job", "Crew", "May"], ["Dig", "Two", ""], ["Pour", "", ""], ["Roof", "Six", ""]]
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    shading = f'<w:shd {nsdecls("w")} w:val="clear" w:fill="4472C4"/>'
    table.cell(3, 2)._tc.get_or_add_tcPr().append(parse_xml(shading))
    if is_merged:
        table.cell(1, 1).merge(table.cell(2, 1))
    return document


def long_merge(size):
    document = docx.Document()
    document.styles["Normal"].font.size = docx.shared.Pt(size)
    table = document.add_table(60, 2, "Table Grid")
    for number, cell in enumerate(table.column_cells(0)):
        cell.text = f"Room {number}"
    table.cell(0, 1).merge(table.cell(59, 1)).text = "Paint"
    return document


@pytest.fixture(scope="module")
def files(converted, tmp_path_factory):
    """Return a function that gives a Word file, or LibreOffice's PDF of it, by its name."""
    folder = tmp_path_factory.mktemp("printed")
    documents = {
        "ruled": price_list("Table Grid"),
        "ruled-large": price_list("Table Grid", size=13),
        "ruled-edited": price_list("Table Grid", column=3, has_a_photo=True),
        "open": price_list(None),
        "open-large": price_list(None, size=13),
        "open-edited": price_list(None, column=3, has_a_photo=True),
        "columns": two_columns(),
        "columns-large": two_columns(13),
        "letter": letter(),
        "title-page": letter(has_a_title_page=True),
        "one-page": letter(repeats=1),
        "note": note(),
        "schedule": schedule(),
        "schedule-merged": schedule(is_merged=True),
        "long-merge": long_merge(11),
        "long-merge-large": long_merge(14),
    }
    for name, document in documents.items():
        document.save(folder / f"{name}.docx")
    converted("pdf", *folder.iterdir())
    return lambda name: file_of(folder / name, "")


@pytest.mark.parametrize("name", ["ruled", "open", "columns"])
def test_a_word_file_and_its_pdfs_read_alike(files, name):
    for pair in [(f"{name}.docx", f"{name}-large.pdf"), (f"{name}.pdf", f"{name}.docx")]:
        old, new, _ = read_both(*map(files, pair))
        assert outline(old) == outline(new)
    old, new, _ = read_both(files(f"{name}.pdf"), files(f"{name}-large.pdf"))
    assert old.text == new.text


@pytest.mark.parametrize("name", ["ruled", "open"])
def test_a_new_picture_and_a_value_in_another_column_are_found(files, name):
    old, new, notes = read_both(files(f"{name}.docx"), files(f"{name}-edited.pdf"))
    added = [readable(line) for line in new.text.split("\n") if line not in old.text.split("\n")]
    assert added == [
        "[picture]",
        "Item 5 | Repair of the well-known office roof with its | (empty) | £55",
    ]
    assert len(notes) == 1
    assert "pictures" in notes[0]


@pytest.mark.parametrize("name", ["letter", "title-page", "one-page", "note", "schedule-merged"])
def test_signs_titles_and_marked_cells_are_no_change_in_print(files, name):
    old, new, _ = read_both(files(f"{name}.docx"), files(f"{name}.pdf"))
    assert outline(old) == outline(new)


@pytest.mark.parametrize("name", ["letter", "title-page"])
def test_a_pdf_alone_keeps_its_title_and_the_places_of_its_signs(files, name):
    text = read_both(files(f"{name}.pdf"), files(f"{name}.pdf"))[0].text
    assert text.startswith("Site Survey\n☐ Owner attends ☒ Agent attends\n")
    assert "needs ∆T≥7 K, a fall ≤ 3 mm → none, and a ✓ here." in text


def test_a_pdfs_merged_cell_is_found_and_a_page_break_in_it_is_not(files):
    old, new, _ = read_both(files("schedule.pdf"), files("schedule-merged.pdf"))
    assert "Pour | (empty) |" in old.text
    assert "Pour | (merged) |" in new.text
    old, new, _ = read_both(files("long-merge.pdf"), files("long-merge-large.pdf"))
    assert old.text == new.text


def contract(name):
    return file_of(FIXTURES / f"contract.{name}", "")


@pytest.mark.parametrize("side", ["old", "new"])
def test_the_contract_and_its_pdf_read_alike(side):
    old, new, _ = read_both(contract(f"{side}.docx"), contract(f"{side}.pdf"))
    assert outline(old) == outline(new)


def test_the_contracts_pdf_has_the_words_of_its_word_file_beside_any_version():
    def lines(document):
        kept = (each for each in document.paragraphs if each.part != "comment")
        return [each.line for each in kept if not each.text.startswith("Page ⟦page⟧")]

    expected = lines(read_both(contract("new.docx"), contract("new.docx"))[1])
    for old in ("old.docx", "old.pdf"):
        assert lines(read_both(contract(old), contract("new.pdf"))[1]) == expected


def test_what_only_one_format_says_gets_one_warning():
    page = File(
        "a.html", "<title>Rent</title><p>Pay <a href='https://a.org'>us</a><i hidden>x</i>."
    )
    old, new, notes = read_both(page, File("a.txt", "Pay us."))
    assert old.text == new.text == "Pay us."
    assert notes == [
        "Between HTML and plain text, these are not compared: hidden text; where links lead; "
        "headers and footers. To check them, compare two files of one format."
    ]


TEXTS = st.lists(
    st.sampled_from(["pay", "not", "the", "30", "60", "[30]", "[60]", "fee."]), max_size=9
)
TEXTS = TEXTS.map(" ".join)
PARAGRAPHS = st.lists(TEXTS.map(Paragraph) | st.lists(TEXTS, min_size=2, max_size=3).map(table_row))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(PARAGRAPHS, PARAGRAPHS)
def test_a_guide_never_changes_a_pdfs_words(printed, guide):
    def words(paragraphs):
        texts = (text for each in paragraphs for text in each.cells or [each.line])
        return re.findall(r"\w+", " ".join(texts))

    assert words(guided(printed, guide)) == words(printed)
