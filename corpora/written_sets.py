"""Reads the model-written replies, answers, pairs and translations in corpora/written.

That folder's README describes the formats. A tenth of each file is its dev part.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpora.change_sets import TemplatePair, is_in
from corpora.datasets import ROOT
from corpora.natural_sets import Case, Span, with_and_without_edit

FOLDER = ROOT / "corpora" / "written"
_DEV_IS_ONE_IN = 10
"""The shipped networks learnt from the rest, so this must stay."""
_REPLY_SLOT = re.compile(r"\{\{([^|{}]*)\|(.*?)\}\}")
_MARKED_WORDS = re.compile(r"\[([^]|]*)\]")


class TemplateTranslation(NamedTuple):
    """An English text and its translation, both with slots as in [right|wrong].

    The English one is only ever filled rightly.
    """

    language: str
    kind: str
    english: str
    translation: str


def _lines(pattern: str) -> Iterator[tuple[str, str]]:
    """Yield each line of the files that match, after the name of its file."""
    for path in sorted(FOLDER.glob(pattern)):
        for line in path.read_text("utf-8").split("\n"):
            yield path.stem, line


def _content(line: str) -> str:
    """Return what follows a line's two-character tag."""
    return line[2:].strip().replace("\\n", "\n")


def _filled_reply(template: str, wrong_slot: int | None) -> tuple[str, list[Span]]:
    """Return the reply with at most one slot filled wrongly, and the span of the wrong words."""
    text = ""
    spans = []
    cursor = 0
    for number, slot in enumerate(_REPLY_SLOT.finditer(template)):
        text += template[cursor : slot.start()]
        right, wrong = slot.groups()
        if number != wrong_slot:
            text += right
        elif wrong:
            spans.append((len(text), len(text) + len(wrong)))
            text += wrong
        else:  # the fault is a gap, so the words on either side of it are marked
            spans.append((len(text) - 1, len(text) + 2))
        cursor = slot.end()
    return text + template[cursor:], spans


def replies(part: str, pattern: str = "replies-*.txt") -> Iterator[Case]:
    """Yield each reply as it is faithful to its source, and once with each of its faults."""
    source = question = ""
    for _, line in _lines(pattern):
        if line.startswith("S:"):
            source = _content(line)
            question = ""
        elif line.startswith("Q:"):
            question = _content(line)
        elif line.startswith("R:") and is_in(part, source, _DEV_IS_ONE_IN):
            template = _content(line)
            for wrong_slot in (None, *range(len(_REPLY_SLOT.findall(template)))):
                text, spans = _filled_reply(template, wrong_slot)
                if text.strip() and "{{" not in text:
                    yield Case([source], text, wrong_slot is None, question, spans, spans)


def answers(part: str) -> Iterator[Case]:
    """Yield each reply to a question of that part, with the reference answer."""
    cases = graded_answers(line for _, line in _lines("answers*.txt"))
    return (case for case in cases if is_in(part, case.question, _DEV_IS_ONE_IN))


def graded_answers(lines: Iterable[str]) -> Iterator[Case]:
    """Yield the replies in lines of the form `Q:`, `A:`, `+` and `-`."""
    question = reference = ""
    for line in lines:
        if line.startswith("Q:"):
            question = _content(line)
        elif line.startswith("A:"):
            reference = _content(line)
        elif line[:2] in ("+ ", "- ") and _content(line):
            yield Case([reference], _content(line), line[0] == "+", question)


def _rows(part: str, pattern: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the rows of four cells that are in the part, which the third cell decides."""
    for name, line in _lines(pattern):
        cells = line.split("\t")
        if len(cells) == 4 and is_in(part, cells[2], _DEV_IS_ONE_IN):
            yield name, cells


def pair_templates(part: str, pattern: str = "pairs-*.tsv") -> list[TemplatePair]:
    return [TemplatePair(name, *cells) for name, cells in _rows(part, pattern)]


def pairs(part: str, pattern: str = "pairs-*.tsv") -> Iterator[Case]:
    """Yield each text against its rewording, with and without the edit."""
    for row in pair_templates(part, pattern):
        yield from with_and_without_edit(row.text, row.rewording)


def translation_templates(part: str) -> list[TemplateTranslation]:
    return [
        TemplateTranslation(language, kind, _MARKED_WORDS.sub(r"[\1|]", english), translation)
        for _, (language, kind, english, translation) in _rows(part, "translations.tsv")
    ]


def translations(part: str, language: str) -> Iterator[Case]:
    """Yield each English text against its right and its wrong translation."""
    for row in translation_templates(part):
        if row.language == language:
            yield from with_and_without_edit(row.english, row.translation)
