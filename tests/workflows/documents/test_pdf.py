from pathlib import Path

import pytest

from semsim.errors import InputError
from semsim.workflows.documents.inline import readable
from semsim.workflows.documents.reading import File, file_of, read_both

FIXTURES = Path(__file__).parents[2] / "fixtures" / "documents"
BOX = "/Rect[130 697 142 709]"


def text(words, y=700, x=72, size=10):
    """Courier's letters are 0.6 em wide."""
    return f"BT /F1 {size} Tf {x} {y} Td ({words}) Tj ET "


def picture(pixels, x=72, y=600, size=40):
    return f"q {size} 0 0 {size} {x} {y} cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID {pixels}> EI Q "


def pdf(*pages, annotation="", page_entries=""):
    """Return a PDF whose pages draw these contents. PDFium rebuilds the table of objects."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    form = "/AcroForm<</Fields[3 0 R]>>" if "/Widget" in annotation else ""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{form}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        f"<</Type/Annot{annotation}>>",
    ]
    for content in pages:
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects)} 0 R"
            f"/Resources<</Font<</F1 {font}>>>>/Annots[{'3 0 R' if annotation else ''}]"
            f"{page_entries}>>"
        )
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return File("a.pdf", f"%PDF-1.7\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("cp1252"))


def shown(file):
    return readable(read_both(file, file)[0].text)


def differences(old, new):
    """Return the part and the text of each paragraph that only one version has."""
    a, b = (
        [(each.part, readable(each.line), each.line) for each in document.paragraphs]
        for document in read_both(old, new)[:2]
    )
    return [each[:2] for each in a + b if a.count(each) != b.count(each)]


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        (f"/Subtype/Widget/FT/Tx/T(a)/V(40){BOX}", "Rent due: 40 a week"),
        (f"/Subtype/Widget/FT/Btn/T(a)/V/Yes/AS/Yes{BOX}", "Rent due: ☒ a week"),
        (f"/Subtype/Widget/FT/Btn/Ff 32768/T(a)/V/B/AS/Off{BOX}", "Rent due: ☐ a week"),
        (
            f"/Subtype/Widget/FT/Ch/Ff 131072/T(a)/Opt[[(1)(once)][(2)(twice)]]/V(2){BOX}",
            "Rent due: twice a week",
        ),
        (f"/Subtype/FreeText/Contents(45){BOX}", "Rent due: 45 a week"),
        (f"/Subtype/FreeText/F 2/Contents(45){BOX}", "Rent due: | a week"),
        (f"/Subtype/Stamp/Name/Approved{BOX}", "Rent due: [object] a week"),
        (f"/Subtype/Ink/InkList[[130 697 140 709]]{BOX}", "Rent due: [object] a week"),
        (f"/Subtype/Text/Contents(Too much.){BOX}", "Rent due: | a week\nToo much."),
        ("/Subtype/StrikeOut/Rect[71 697 97 709]", "[struck out: Rent] due: | a week"),
        (
            "/Subtype/Link/A<</S/URI/URI(https://a.org)>>/Rect[71 697 97 709]",
            "Rent [https://a.org] due: | a week",
        ),
    ],
)
def test_what_lies_on_top_of_a_page_is_read_at_its_place(annotation, expected):
    page = text("Rent due:") + text("a week", x=146)
    assert shown(pdf(page, annotation=annotation)) == expected


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [
        ("", "", "not"),
        ("", "90 698 m 108 698 l S", "not"),
        ("1 1 0 rg 89 696 20 14 re f 0 g", "", "not"),
        ("", "90 703 m 108 703 l S", "[struck out: not]"),
        ("", "89 696 20 14 re f", "[hidden: not]"),
        ("", "1 g 89 696 20 14 re f", "[hidden: not]"),
        ("", "1 g 102 696 7 14 re f", "no[hidden: t]"),
        ("1 g", "", "[hidden: not]"),
        ("3 Tr", "", "[hidden: not]"),
        ("0 0 5 5 re W n", "", "[hidden: not]"),
    ],
)
def test_struck_and_hidden_words(before, after, word):
    page = f"{text('Do')} q {before} {text('not', x=90)} Q {text('pay.', x=114)} {after}"
    assert shown(pdf(page)) == f"Do {word} pay."


def test_a_field_without_a_size():
    form = pdf(text("Rent:"), annotation="/Subtype/Widget/FT/Tx/T(a)/V(40)/Rect[0 0 0 0]")
    assert shown(form) == "Rent:\n40"


def test_a_superscript():
    page = text("Pay 10") + text("6", y=704, x=108, size=7) + text("euros.", x=118)
    assert shown(pdf(page)) == "Pay 10⁶ euros."


def test_a_page_that_is_turned():
    page = f"0 1 -1 0 595 0 cm {text('Pay the', y=500)} {text('rent.', y=488)}"
    assert shown(pdf(page, page_entries="/Rotate 90")) == shown(pdf(page)) == "Pay the rent."


def test_a_cross_that_is_drawn_last_stands_in_its_box():
    form = text("Pets: [ ] yes [ ] no") + text("Sign below.", y=670)
    assert shown(pdf(form + text("X", x=114))) == "Pets: [ X ] yes [ ] no\nSign below."
    assert shown(pdf(form + text("X", x=162))) == "Pets: [ ] yes [ X ] no\nSign below."


def test_an_object_is_known_by_what_it_shows_and_not_by_its_place():
    def plan(pixels="00ff", peak=30, y=600.0):
        drawing = f"72 {y - 99} m 90 {y - 99 + peak} l 120 {y - 99} l S"
        return pdf(text("This is the plan of the house.") + picture(pixels, y=y) + drawing)

    assert shown(plan()) == "This is the plan of the house.\n[picture]\n[diagram]"
    assert differences(plan(), plan(y=433.37)) == []
    assert differences(plan(), plan(pixels="ff00")) == [("body", "[picture]")] * 2
    assert differences(plan(), plan(peak=34)) == [("body", "[diagram]")] * 2


def report(*heads):
    pages = [
        text(head, y=800)
        + text(f"The {topic} is in order.")
        + text(f"Sheet {number} / {len(heads)}", y=40)
        for number, (head, topic) in enumerate(
            zip(heads, ["roof", "door", "wall"], strict=False), 1
        )
    ]
    return pdf(*pages)


def test_a_running_head_is_read_once():
    assert shown(report("Draft", "Draft")).split("\n")[2:] == [
        "Draft",
        "Sheet [page number] / [page number]",
    ]
    assert differences(report(*["Draft"] * 3), report(*["Final"] * 3)) == [
        ("header", "Draft"),
        ("header", "Final"),
    ]


def test_a_head_that_changes_on_one_page():
    assert differences(report("Draft", "Draft"), report("Draft", "Final")) == [("header", "Final")]
    assert differences(report("Paid", "Paid", "Due"), report("Paid", "Due", "Due"))


def test_a_number_that_rises_with_the_page_need_not_be_the_pages():
    assert differences(report("Invoice 101", "Invoice 102"), report("Invoice 201", "Invoice 202"))


def test_a_footnote_does_not_cut_a_sentence():
    first = (
        text("The tenant pays the rent")
        + text("1", y=704, x=216, size=7)
        + text("and all of the bills for the", y=688)
        + text("1 It is 40 euros.", y=200, size=8)
    )
    assert shown(pdf(first, text("water."))) == (
        "The tenant pays the rent [1] and all of the bills for the water.\n[1] It is 40 euros."
    )


def test_a_hyphen_at_a_lines_end():
    lines = [
        "Any third-party or third-",
        "party user has the li-",
        "cence for use in non-",
        "EU lands.",
    ]
    page = "".join(text(line, y=700 - 12 * place) for place, line in enumerate(lines))
    assert shown(pdf(page)) == (
        "Any third-party or third-party user has the licence for use in non-EU lands."
    )


def test_a_value_keeps_its_column_without_rules():
    head = text("Item") + text("Debit", x=200) + text("Credit", x=300) + text("Rent", y=680)
    assert shown(pdf(head + text("40", y=680, x=300))).endswith("Rent | (empty) | 40")
    assert shown(pdf(head + text("40", y=680, x=200))).endswith("Rent | 40 | (empty)")


@pytest.mark.parametrize(
    ("name", "part", "new"),
    [
        ("pdf-form-field", "body", "4500 euros"),
        ("pdf-typed-on-text", "body", "1 August"),
        ("pdf-running-head", "header", "Quotation, valid until 31 December"),
        ("pdf-repeated-body-line", "body", "Total due: 190 pounds"),
        ("scanned-page", "body", "[scanned page]"),
    ],
)
def test_edits_that_were_once_missed(name, part, new):
    files = (file_of(FIXTURES / f"{name}.{side}.pdf", "") for side in ("old", "new"))
    assert differences(*files)[-1] == (part, new)


def test_the_text_of_a_scan_after_ocr_is_not_hidden():
    lines = "".join(
        text("The tenant pays the rent each week.", y=700 - 30 * row) for row in range(4)
    )
    scan = pdf(picture("f0f0", x=0, y=0, size=842) + "3 Tr " + lines)
    assert shown(scan).split("\n")[:2] == ["[scanned page]", "The tenant pays the rent each week."]


def test_a_check_box_that_is_only_drawn():
    form = "72 700 9 9 re S " + text("I agree.", x=86)
    assert shown(pdf(form)) == "☐ I agree."
    assert shown(pdf(form + "72 700 m 81 709 l 72 709 m 81 700 l S")) == "☒ I agree."


def test_a_scan_with_a_line_of_text_is_refused():
    with pytest.raises(InputError, match="Run OCR"):
        shown(file_of(FIXTURES / "scan-stamped-1page.pdf", ""))
