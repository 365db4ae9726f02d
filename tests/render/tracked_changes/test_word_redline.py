"""What the Word redline marks, keeps and leaves out."""

import io

import docx
import pytest

import semsim
from semsim.errors import SemsimWarning
from semsim.render.tracked_changes import word_file, word_redline
from semsim.workflows.documents.reading import File, file_of, read_both
from tests.render.tracked_changes import word_xml as xml
from tests.render.tracked_changes.samples import FIXTURES, redline_of
from tests.samples import AGREEMENTS


def fixture_pair(name):
    return [file_of(FIXTURES / f"{name}.{age}.docx", "") for age in ("old", "new")]


def tracked(old, new):
    """The redline of two Word files' bodies, or of other files."""
    files = [
        File("version.docx", xml.package(each)) if isinstance(each, str) else each
        for each in (old, new)
    ]
    content, warning = word_redline(redline_of(*files))
    assert not warning and not xml.faults(content)
    return content


def body(content):
    return xml.stories(content)["word/document.xml"]


def text_of(content):
    file = File("version.docx", content)
    return read_both(file, file)[0].text


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Pay in 30 days.", "Pay in 60 days.", ["-30", "+60"]),
        ("Pay the fee, then go.", "Pay the fee; then go.", ["-,", "+;"]),
        ("It is not due.", "It is due.", ["-not "]),
        ("A cap of £1,000.50 holds.", "A cap of £1,500.50 holds.", ["-1,000.50", "+1,500.50"]),
        (
            "We reply within ten days of receipt.",
            "We reply before the end of each month.",
            ["-within ten days of receipt", "+before the end of each month"],
        ),
        ("买方应在三十日内付款。", "买方应在六十日内付款。", ["-三", "+六"]),
    ],
)
def test_only_the_edited_words_are_marked(old, new, expected):
    assert xml.revisions(tracked(xml.paragraph(old), xml.paragraph(new))) == expected


def test_deleted_words_keep_their_formatting_and_new_formatting_is_tracked():
    old = xml.run("Pay ") + xml.run("thi", "<w:b/>") + xml.run("rty", "<w:i/>") + xml.run(" pounds")
    new = xml.run("Pay sixty ") + xml.run("pounds", "<w:u w:val='single'/>")
    root = body(tracked(xml.paragraph(old), xml.paragraph(new)))
    assert xml.find(root, "//w:del/w:r[w:rPr/w:b]/w:delText/text()") == ["thi"]
    assert xml.find(root, "//w:r[w:rPr/w:rPrChange]/w:t/text()") == ["pounds"]


def test_a_split_paragraph_is_one_new_mark():
    first, second = "We deliver the goods.", "You pay the price."
    content = tracked(
        xml.paragraph(f"{first} {second}"), xml.paragraph(first) + xml.paragraph(second)
    )
    assert xml.revisions(content) == ["- "]
    assert len(xml.find(body(content), "//w:pPr/w:rPr/w:ins")) == 1


def test_a_removed_column_is_tracked_as_cells():
    old = xml.table([["Item", "Unit", "Price"], ["Tea", "box", "4"]])
    new = xml.table([["Item", "Price"], ["Tea", "5"]])
    content = tracked(old + xml.paragraph(""), new + xml.paragraph(""))
    assert xml.revisions(content) == ["-Unit", "-box", "-4", "+5"]
    assert len(xml.find(body(content), "//w:cellDel")) == 2


def test_the_changes_in_an_input_count_as_accepted():
    first = tracked(xml.paragraph("Pay in 30 days."), xml.paragraph("Pay in 60 days."))
    second = tracked(xml.paragraph("Pay in 90 days."), File("redline.docx", first))
    assert xml.revisions(second) == ["-90", "+60"]


def test_the_redline_is_the_new_package():
    old, new = fixture_pair("contract")
    content = tracked(old, new)
    assert xml.members_of(content).keys() == xml.members_of(new.content).keys()
    assert {"-not ", "-annum", "+month", "+Binding on receipt"} <= set(xml.revisions(content))
    assert not xml.find(body(content), "//w:pPrChange | //w:rPrChange")
    comments = docx.Document(io.BytesIO(content)).comments
    assert [comment.text for comment in comments] == ["Can we live with this?"]


def test_nothing_of_the_old_files_comments_and_properties_gets_in():
    document = docx.Document()
    document.core_properties.author = "Secret"
    document.add_comment(document.add_paragraph("We pay all costs.").runs, "Secret", "Secret")
    old = io.BytesIO()
    document.save(old)
    for new in (xml.paragraph("You go."), File("new.txt", "You go.")):
        members = xml.members_of(tracked(File("old.docx", old.getvalue()), new))
        assert not any(b"Secret" in data or b"commentRe" in data for data in members.values())


def test_a_deleted_picture_is_copied():
    old, new = fixture_pair("picture")

    def pictures(content):
        return {data for name, data in xml.members_of(content).items() if "media/" in name}

    assert pictures(tracked(old, new)) == pictures(old.content) | pictures(new.content)


def test_what_cannot_be_tracked_is_named():
    with pytest.warns(SemsimWarning, match="could not track 1 difference.*“18” became “26”"):
        word_file(redline_of(*fixture_pair("embedded-chunk")))


MARKDOWN = """# Fees

1. Pay in {} days.
2. Keep it.{}

| Item | Price |
|---|---|
| Tea | {} |
{}
The end.
"""
OLD_MARKDOWN = File(
    "old.md", MARKDOWN.format(30, " Do not lose it.\n3. Sign here.", 4, "| Jam | 9 |\n")
)
NEW_MARKDOWN = File("new.md", MARKDOWN.format(60, "", 5, ""))
EDITS = ["-30", "+60", "- Do not lose it.", "-Sign here.", "-4", "+5", "-Jam", "-9"]


def test_markdown_gets_real_headings_lists_and_tables():
    content = tracked(OLD_MARKDOWN, NEW_MARKDOWN)
    document = docx.Document(io.BytesIO(content))
    assert document.paragraphs[0].style.name == "Heading 1"
    assert len(set(xml.find(body(content), "//w:numId/@w:val"))) == 1
    assert [cell.text for cell in document.tables[0].rows[0].cells] == ["Item", "Price"]
    assert xml.revisions(content) == EDITS


def test_the_edits_from_another_format_go_into_the_word_file():
    new = File("new.docx", tracked(NEW_MARKDOWN, NEW_MARKDOWN))
    content = tracked(OLD_MARKDOWN, new)
    assert xml.revisions(content) == EDITS
    assert text_of(xml.resolved(content, "ins")) == read_both(OLD_MARKDOWN, new)[0].text
    assert text_of(xml.resolved(content, "del")) == text_of(new.content)


def test_words_struck_out_since_a_version_in_another_format_are_tracked():
    new = xml.run("The fee is ") + xml.run("not", "<w:strike/>") + xml.run(" due.")
    content = tracked(File("old.txt", "The fee is not due."), xml.paragraph(new))
    assert xml.revisions(content) == ["-not", "+not"]


def test_the_redline_and_its_comments_survive_libreoffice(converted, tmp_path):
    diff = semsim.diff(*AGREEMENTS)
    assert "word/comments.xml" not in xml.members_of(diff.to_docx())
    content = diff.to_docx(comments=True)
    assert not xml.faults(content)
    (tmp_path / "redline.docx").write_bytes(content)
    (again,) = converted("docx", *converted("odt", tmp_path / "redline.docx"))
    for dropped, side in (("del", "b"), ("ins", "a")):
        lines = text_of(xml.resolved(again.read_bytes(), dropped)).splitlines()
        assert [line for line in lines if "Change of meaning" not in line] == (
            diff.texts[side].splitlines()
        )
    comments = xml.members_of(again.read_bytes())["word/comments.xml"].decode()
    assert comments.count("Change of meaning") == sum(c["class"] == "meaning" for c in diff.changes)


def test_comments_need_a_word_file(run, tmp_path):
    status, _, error = run("diff", *AGREEMENTS, "--comments", "-o", tmp_path / "redline.html")
    assert status == 2 and "-o redline.docx" in error
