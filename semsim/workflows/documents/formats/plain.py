"""Reads plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from semsim.pipeline.parsing.lines import paragraphs
from semsim.workflows.documents.document import CONTENTS, Paragraph
from semsim.workflows.documents.formats.columns import tables_among
from semsim.workflows.documents.formats.contents import contents_among


def read_plain(text: str) -> list[Paragraph]:
    """Return a text's paragraphs, whether or not their lines are wrapped."""
    lines = text.splitlines()
    titles = contents_among(lines)
    found = []
    for is_contents, places in groupby(range(len(lines)), key=titles.__contains__):
        if is_contents:
            found += [Paragraph(titles[place], part=CONTENTS) for place in places]
        else:
            found += _prose_and_tables([lines[place] for place in places])
    return found


def _prose_and_tables(lines: Sequence[str]) -> Iterator[Paragraph]:
    done = 0
    for places, rows in tables_among(lines):
        yield from map(Paragraph, paragraphs(lines[done : places.start]))
        yield from rows
        done = places.stop
    yield from map(Paragraph, paragraphs(lines[done:]))
