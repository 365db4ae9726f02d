"""Reads plain text."""

from itertools import groupby

from semsim.pipeline.parsing.lines import paragraphs
from semsim.workflows.documents.document import CONTENTS, Paragraph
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
            found += map(Paragraph, paragraphs([lines[place] for place in places]))
    return found
