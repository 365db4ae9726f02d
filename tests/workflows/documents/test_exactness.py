"""No edit is ever missing, whatever the model makes of it."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from semsim.api.documents import Diff
from semsim.render.redline_view import rows
from semsim.workflows.documents.document import Document, Paragraph
from semsim.workflows.documents.edits import find_changes
from semsim.workflows.documents.matching import match_sentences
from semsim.workflows.documents.redline import Redline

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
