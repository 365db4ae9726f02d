"""No edit is ever missing, whatever the model makes of it."""

import io
import re
import zipfile
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

import semsim
from semsim.api.documents import Diff
from semsim.render.redline_view import rows
from semsim.workflows.documents.document import Document, Paragraph
from semsim.workflows.documents.edits import find_changes
from semsim.workflows.documents.matching import match_sentences
from semsim.workflows.documents.redline import Redline
from tests.samples import ROOT

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
SAMPLES = [ROOT / "semsim" / "data" / "samples" / f"agreement-{age}.md" for age in ("old", "new")]
WORDS = st.sampled_from(
    re.split(" ", "The the fee Fee. is not due, due. 1. 2. (a) | [/x] We pay -")
)
PHRASES = st.lists(WORDS, min_size=1, max_size=9).map(" ".join)


@st.composite
def versions(draw):
    """Both are made from a few phrases, so that some repeat, move, split and merge."""
    pool = st.sampled_from(draw(st.lists(PHRASES, min_size=1, max_size=7)))
    paragraphs = st.lists(
        st.lists(pool | PHRASES, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=6
    )
    return draw(paragraphs), draw(paragraphs)


def unsorted(texts):
    old, new = (Document.of("", map(Paragraph, version)) for version in texts)
    matching = match_sentences(old, new)
    return Redline(old, new, matching, find_changes(old, new, matching), [], semsim.load_model())


def outside(diff, side):
    text, spans = diff.texts[side], sorted(change[side] for change in diff.changes if change[side])
    ends = [0, *(end for span in spans for end in span), len(text)]
    assert ends == sorted(ends)
    return " ".join(
        text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)
    ).split()


def resolved(content, dropped):
    """The text of a DOCX file without its `ins` or its `del`, read with no code of semsim's."""
    text = ""
    for paragraph in ElementTree.fromstring(
        zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
    ).iter(f"{W}p"):
        runs = (child for child in paragraph if child.tag != W + dropped)
        text += "".join(
            t.text for run in runs for t in run.iter() if t.tag in (f"{W}t", f"{W}delText")
        )
        text += "\n" * (paragraph.find(f"{W}pPr/{W}rPr/{W}{dropped}") is None)
    return text


@given(versions())
@settings(max_examples=300)
def test_outside_the_changes_the_texts_are_equal_and_the_view_shows_all(texts):
    redline = unsorted(texts)
    assert outside(Diff(redline), "a") == outside(Diff(redline), "b")
    shown = rows(redline)
    for side, document in enumerate((redline.old, redline.new)):
        lines = [
            " ".join(stretch.text for stretch in line.stretches)
            for row in shown
            for line in row[side]
        ]
        assert "\n".join(lines) == document.text
    assert sorted(k for row in shown for k in row.changes) == list(range(len(redline.changes)))


@given(versions())
@example((["We pay."], ["We pay.", "The fee."]))
def test_accepting_gives_the_new_text_and_rejecting_the_old(texts):
    diff = Diff(unsorted(texts))
    content = diff.to_docx()
    assert resolved(content, "del") == diff.texts["b"] + "\n"
    assert resolved(content, "ins") == diff.texts["a"] + "\n"


def test_the_redline_survives_libreoffice(converted, tmp_path):
    diff = semsim.diff(*SAMPLES)
    (tmp_path / "redline.docx").write_bytes(diff.to_docx())
    (again,) = converted("docx", *converted("odt", tmp_path / "redline.docx"))
    for dropped, side in (("del", "b"), ("ins", "a")):
        assert resolved(again.read_bytes(), dropped).strip() == diff.texts[side]
    comments = zipfile.ZipFile(again).read("word/comments.xml").decode()
    assert comments.count("Change of meaning") == sum(c["class"] == "meaning" for c in diff.changes)
    accepted = semsim.diff(again, SAMPLES[1])
    assert not accepted.changes and "taken as accepted" in accepted.warnings[0]
