"""Accepting all changes gives the new version, and rejecting them gives the old."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from semsim.render.tracked_changes import word_redline
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import COMMENT, Document, Paragraph
from semsim.workflows.documents.reading import File, file_of, read_both
from tests.render.tracked_changes import word_xml as xml
from tests.render.tracked_changes.samples import FIXTURES, redline_of, unsorted

OLD_FILES = [path for path in sorted(FIXTURES.glob("*.old.*")) if "embedded" not in path.name]


def lines(document):
    return [paragraph.line for paragraph in document.paragraphs if paragraph.part != COMMENT]


def outcomes(redline):
    """The redline as it is read with all changes rejected, and with all accepted."""
    content, warning = word_redline(redline)
    assert not warning and not xml.faults(content)
    files = (File("resolved.docx", xml.resolved(content, dropped)) for dropped in ("ins", "del"))
    return read_both(*files)[:2]


def assert_round_trip(redline):
    rejected, accepted = outcomes(redline)
    assert lines(accepted) == lines(redline.new)
    assert lines(rejected) == lines(redline.old)


@pytest.mark.parametrize("path", OLD_FILES, ids=lambda path: path.name)
def test_each_pair_of_files(path):
    partner = path.with_name(path.name.replace(".old.", ".new."))
    redline = redline_of(file_of(path, ""), file_of(partner, ""))
    if path.suffix == ".docx":
        assert_round_trip(redline)
        return
    for outcome, version in zip(outcomes(redline), (redline.old, redline.new), strict=True):
        read = re.sub(r"\[(?:old|new) ", "[", inline.readable("\n".join(lines(outcome))))
        assert read == inline.readable("\n".join(lines(version)))


WORDS = [
    "The",
    "the",
    "fee",
    "is",
    "not",
    "due,",
    "due.",
    "We",
    "shall",
    "pay",
    "within",
    "thirty",
    "days",
    "(a)",
    "2.",
    "R&D",
]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)
FORMATS = {"plain": "", "bold": "<w:b/>", "struck": "<w:strike/>", "hidden": "<w:vanish/>"}
KINDS = st.sampled_from(
    ["plain"] * 4 + [*FORMATS, "a", "b", "note", "field", "simple", "box", "control", "bookmark"]
)
SPANS = st.tuples(KINDS, TEXTS)
SHAPES = st.sampled_from(["plain", "plain", "heading", "item", "contents", "section"])
PARAGRAPHS = st.tuples(SHAPES, st.lists(SPANS, max_size=3))
ROWS = st.lists(TEXTS | st.just(""), min_size=2, max_size=2)
BLOCKS = (
    PARAGRAPHS | PARAGRAPHS | st.tuples(st.just("table"), st.lists(ROWS, min_size=1, max_size=3))
)


def reworded(draw, text):
    words = text.split()
    start = draw(st.integers(0, len(words)))
    words[start : start + draw(st.integers(0, 2))] = draw(TEXTS).split()[:2]
    return " ".join(words)


def edited_table(draw, rows):
    rows = [list(row) for row in rows]
    place = draw(st.integers(0, len(rows) - 1))
    match draw(st.sampled_from(["cell", "row", "column"])):
        case "cell":
            rows[place][0] = reworded(draw, rows[place][0])
        case "row":
            rows.insert(place, [draw(TEXTS) for _ in rows[0]])
        case "column":
            for row in rows:
                row.insert(place, draw(TEXTS))
    return rows


def edit(draw, blocks):
    place = draw(st.integers(0, len(blocks) - 1))
    shape, content = blocks[place]
    spot = draw(st.integers(0, max(len(content) - 1, 0)))
    action = draw(
        st.sampled_from(["add", "move", "shape", "split", "span", "kind", "word", "word"])
    )
    if action == "add":
        blocks.insert(place + draw(st.integers(0, 1)), draw(BLOCKS))
    elif action == "move":
        blocks.insert(draw(st.integers(0, len(blocks))), blocks.pop(place))
    elif shape == "table":
        blocks[place] = shape, edited_table(draw, content)
    elif action == "shape":
        blocks[place] = draw(SHAPES), content
    elif action == "split":
        blocks[place : place + 1] = [(shape, content[:spot]), (draw(SHAPES), content[spot:])]
    elif action == "span" or not content:
        blocks[place] = shape, [*content[:spot], draw(SPANS), *content[spot:]]
    else:
        kind, text = content[spot]
        span = (draw(KINDS), text) if action == "kind" else (kind, reworded(draw, text))
        blocks[place] = shape, [*content[:spot], span, *content[spot + 1 :]]


def span_xml(kind, text, notes):
    run = xml.run(text, FORMATS.get(kind, ""))
    if kind == "note":
        notes.append(text)
        return f'<w:r><w:footnoteReference w:id="{len(notes)}"/></w:r>'
    box = f"<v:textbox><w:txbxContent>{xml.paragraph(text)}</w:txbxContent></v:textbox>"
    return {
        "a": f'<w:hyperlink r:id="a">{run}</w:hyperlink>',
        "b": f'<w:hyperlink r:id="b">{run}</w:hyperlink>',
        "field": xml.field_start("REF x") + run + xml.field_character("end"),
        "simple": f'<w:fldSimple w:instr="REF y">{run}</w:fldSimple>',
        "box": f"<w:r><w:pict><v:shape>{box}</v:shape></w:pict></w:r>",
        "control": f"<w:sdt><w:sdtPr/><w:sdtContent>{run}</w:sdtContent></w:sdt>",
        "bookmark": f'<w:bookmarkStart w:id="1" w:name="x"/>{run}<w:bookmarkEnd w:id="1"/>',
    }.get(kind, run)


def word_file(blocks, header, list_id):
    """The paragraphs from the first to the last of shape `contents` are in one field."""
    settings = {
        "heading": '<w:pStyle w:val="H"/>',
        "item": f'<w:numPr><w:ilvl w:val="1"/><w:numId w:val="{list_id}"/></w:numPr>',
        "section": "<w:sectPr/>",
    }
    in_field = [place for place, (shape, _) in enumerate(blocks) if shape == "contents"]
    body, notes = "", []
    for place, (shape, content) in enumerate(blocks):
        if shape == "table":
            body += xml.table(content) + xml.paragraph("")
            continue
        spans = xml.run(" ").join(span_xml(kind, text, notes) for kind, text in content)
        if place in in_field[:1]:
            spans = xml.field_start("BIBLIOGRAPHY") + spans
        if place in in_field[-1:]:
            spans += xml.field_character("end")
        body += xml.paragraph(spans, settings.get(shape, ""))
    return File("version.docx", xml.package(xml.paragraph("Terms") + body, notes, header, list_id))


@st.composite
def word_files(draw):
    """Two versions. Either may be the edited one, so what can be added can also be removed."""
    blocks = draw(st.lists(BLOCKS, min_size=1, max_size=6))
    edited = list(blocks)
    for _ in range(draw(st.integers(1, 4))):
        edit(draw, edited)
    headers = st.sampled_from([None, "Draft one", "Draft two"])
    files = [word_file(each, draw(headers), draw(st.integers(1, 2))) for each in (blocks, edited)]
    return draw(st.permutations(files))


@given(word_files())
@settings(max_examples=40)
def test_random_edits_to_a_structured_document(files):
    assert_round_trip(redline_of(*files))


MARKERS = st.sampled_from(["", "", "•", "1.", "2.", "3.", "1.1", "1.2", "2.1", "(a)", "(b)", "(i)"])
LINES = st.tuples(TEXTS, MARKERS, st.integers(0, 2)).map(
    lambda drawn: Paragraph(f"So {drawn[0]}", marker=drawn[1], depth=drawn[2])
)


@st.composite
def plain_versions(draw):
    pool = st.sampled_from(draw(st.lists(LINES, min_size=1, max_size=6)))
    versions = st.lists(pool | LINES, min_size=1, max_size=6)
    return draw(versions), draw(versions)


@given(plain_versions())
@settings(max_examples=10)
@example(([Paragraph("We pay.")], [Paragraph("We pay."), Paragraph("The fee.")]))
def test_automatic_lists_show_the_markers_of_another_format(versions):
    assert_round_trip(unsorted(*(Document.of("", version) for version in versions)))
