import io
import zipfile

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

import semsim
from semsim.errors import InputError
from semsim.workflows.documents.reading import File, file_of, read_both

CLAUSE = (
    "The sub-contractor shall keep all non-public information about the well-known third-party "
    "warehouses confidential, notwithstanding any administrative misunderstandings, for {} days."
)


def text_of(name, content):
    file = File(name, content)
    return read_both(file, file)[0].text


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def test_markdown_and_html_read_alike():
    markdown = "# Terms\n\n1. **Pay** [us](https://a.org).\n1. Leave.\n\nA|B\n-|-\n1|"
    html = (
        "<h1>Terms</h1><ol><li><b>Pay</b> <a href='https://a.org'>us</a>.<li>Le<ins>a</ins>ve."
        "</ol><script>x</script><table><tr><th>A<th>B<tr><td>1<td></table>"
    )
    expected = "Terms\n1. Pay us [https://a.org].\n2. Leave.\nA | B\n1 | (empty)"
    assert text_of("a.md", markdown.encode()) == text_of("a.html", html.encode()) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_plain_text_as_people_save_it(encoding):
    assert (
        text_of("a.txt", "The café’s fee.\r\n\r\n2. Rent\r\n".encode(encoding))
        == "The café’s fee.\n2. Rent"
    )


def test_words_automatic_numbers():
    document = docx.Document()
    levels = [("decimal", "Article %1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)")]
    rules = "".join(
        f'<w:lvl w:ilvl="{k}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for k, (style, text) in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{rules}</w:abstractNum>')
    )
    list_id = numbering.add_num(90).numId
    for depth in (0, 1, 2, 2, 1, 0, 1):
        numbering = document.add_paragraph("Pay.")._p.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = depth, list_id
    document.add_paragraph("Pay.", "List Number")
    markers = [
        line.removesuffix(" Pay.") for line in text_of("a.docx", saved(document)).split("\n")
    ]
    assert markers == ["Article 1.", "1.1", "(i)", "(ii)", "1.2", "Article 2.", "2.1", "1."]


def test_libreoffices_footnotes_tables_and_links(converted, tmp_path):
    (tmp_path / "a.rtf").write_text(
        r"{\rtf1 Pay the fee{\footnote It is 5 euros.} to {\field{\*\fldinst HYPERLINK "
        r'"https://a.org/"}{\fldrslt us}}.\par'
        r"\trowd\cellx900\cellx1800\intbl Rent\cell 40\cell\row\pard End.\par}"
    )
    file = file_of(*converted("docx", tmp_path / "a.rtf"), "")
    assert (
        text_of(*file)
        == "Pay the fee [1] to us [https://a.org/].\nRent | 40\nEnd.\n[1] It is 5 euros."
    )


def test_a_pdfs_layout_is_no_edit(converted, tmp_path):
    for name, size, days in (("old", 11, 17), ("new", 14, 71)):
        document = docx.Document()
        document.styles["Normal"].font.size = docx.shared.Pt(size)
        document.sections[0].header.paragraphs[0].text = f"Draft of the {name} agreement"
        footer = document.sections[0].footer.paragraphs[0]
        footer.text = "Confidential - "
        footer._p.append(
            parse_xml(
                f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
            )
        )
        for number in range(40):
            text = CLAUSE.format(days if number == 17 else number).replace(
                "standing", "\xadstanding"
            )
            document.add_paragraph(text.replace("inistr", "in\xadis\xadtr"), "List Number")
        document.save(tmp_path / f"{name}.docx")
    old, new = converted("pdf", tmp_path / "old.docx", tmp_path / "new.docx")
    for earlier in (old, tmp_path / "old.docx"):
        diff = semsim.diff(earlier, new, fast=True)
        assert [diff.texts["b"][slice(*change["b"])] for change in diff.changes] == ["71", "new"]


def blank_pdf():
    file = pypdfium2.PdfDocument.new()
    file.new_page(600, 800)
    return saved(file)


def bomb():
    with zipfile.ZipFile(
        content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", bytes(101_000_000))
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("a.pdf", blank_pdf, "no text layer"),
        ("a.pdf", lambda: b"%PDF-1.7 and no more", "damaged PDF"),
        ("a.docx", lambda: saved(docx.Document())[:900], "damaged"),
        ("a.docx", lambda: saved(docx.Document()), "has no text"),
        ("a.docx", bomb, "unpacks to more"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0 old", "old Word file"),
        (
            "a.docx",
            lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
            "encrypted",
        ),
        ("a.txt", lambda: b"word " * 200_001, "200,000 words"),
        ("a.png", lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x81", "Run OCR"),
        ("a.html", lambda: b"<div>" * 5000 + b"x", "nested too deeply"),
    ],
)
def test_refusals(name, make, reason):
    with pytest.raises(InputError, match=reason):
        text_of(name, make())


def test_an_encrypted_pdf(converted, tmp_path):
    (tmp_path / "a.txt").write_text("Secret.")
    options = '{"EncryptFile":{"type":"boolean","value":"true"},'
    options += '"DocumentOpenPassword":{"type":"string","value":"x"}}'
    (locked,) = converted(f"pdf:writer_pdf_Export:{options}", tmp_path / "a.txt")
    with pytest.raises(InputError, match="encrypted"):
        semsim.diff(locked, locked)


def test_a_name_that_is_no_file_is_never_a_text():
    with pytest.raises(InputError, match=r"Cannot read missing\.docx"):
        semsim.diff("missing.docx", "Some text.")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "GIF", "BMP", "WEBP"])
def test_a_picture_is_refused_as_a_scan_whatever_its_name(kind):
    Image.new("RGB", (40, 40)).save(content := io.BytesIO(), kind)
    with pytest.raises(InputError, match="Run OCR"):
        text_of("contract.pdf", content.getvalue())


def test_amounts_that_are_explained_below_are_no_table_of_contents():
    text = text_of("a.txt", b"Basic   10\nPlus    20\n\nBasic\n\nOne user.\n\nPlus\n\nTen users.")
    assert text.startswith("Basic 10\nPlus 20\n")


def test_a_text_may_start_like_a_picture():
    assert text_of("a.txt", b"BMW shall pay.") == "BMW shall pay."


def test_a_table_of_contents_in_plain_text_but_not_a_price_list():
    file = File(
        "a.txt",
        "1. Rent ........ 2\n2. Repairs ..... 4\n\n1. Rent\n\nPay it.\n\n2. Repairs\n\n"
        "Window ........ 30\n\nDoor .......... 50",
    )
    paragraphs = read_both(file, file)[0].paragraphs
    assert [each.line for each in paragraphs if each.part == "contents"] == [
        "1. Rent",
        "2. Repairs",
    ]
    assert paragraphs[-1].text == "Door .......... 50"
