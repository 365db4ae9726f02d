"""Cuts a text into blocks, has each parsed by itself, and joins the parses into one text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsim.core.annotation import AnnotatedWords
from semsim.core.block import Mark
from semsim.core.checks import RawText, is_blank
from semsim.core.parts import Language
from semsim.core.rewriting import Rewritten
from semsim.core.text import Text
from semsim.pipeline.parsing import fields, markdown
from semsim.pipeline.parsing.form import without_form
from semsim.pipeline.parsing.given import with_annotation
from semsim.pipeline.parsing.joining import join_blocks
from semsim.pipeline.parsing.segment import Segment, excerpt

_TRACE_TAG = r"(?:think|thinking|thought|reasoning|scratchpad|reflection)"
_TRACE = re.compile(
    rf"[<\[◁]({_TRACE_TAG})[>\]▷](?P<closed>(?:(?![<\[◁]{_TRACE_TAG}[>\]▷]).)*?)[<\[◁]/\1[>\]▷]"
    rf"|\A\s*<{_TRACE_TAG}>(?P<cut_off>.*)"
    rf"|\A(?P<unopened>.*?)</{_TRACE_TAG}>",
    re.IGNORECASE | re.DOTALL,
)
"""A language model's reasoning trace. Its opening or its closing tag may be missing."""


class _Layout(NamedTuple):
    """A text's blocks, and the marks of form that were taken out of them."""

    segments: list[Segment]
    marks: list[Mark]


def parse(texts: Sequence[RawText], language: Language) -> list[Text]:
    """Return each text parsed. All their blocks go to the language's parser in one batch.

    A list of tokens, and a text that is one plain paragraph, go to the parser as they are.
    """
    layouts = [_layout(text, language) if isinstance(text, str) else None for text in texts]
    pieces: list[RawText] = []
    for text, layout in zip(texts, layouts, strict=True):
        if layout:
            pieces += [segment.text.string for segment in layout.segments]
        else:
            pieces.append(text)

    parsed_pieces = iter(language.parse(pieces))
    parsed_texts = []
    for text, layout in zip(texts, layouts, strict=True):
        if isinstance(text, AnnotatedWords):
            parsed_texts.append(with_annotation(next(parsed_pieces), text.annotation))
        elif layout:
            parsed_blocks = [next(parsed_pieces) for _ in layout.segments]
            parsed_texts.append(join_blocks(layout.segments, parsed_blocks, layout.marks))
        else:
            parsed_texts.append(next(parsed_pieces))
    return parsed_texts


def json_in(typed: str) -> fields.Embedded | None:
    """Return the JSON that a text gives, bare or in a code fence, after any reasoning trace."""
    whole = fields.find_json(typed, 0, len(typed))
    if whole and whole.span == (0, len(typed)):  # a value may hold what looks like a trace
        return whole
    start = max((trace.end() for trace in _TRACE.finditer(typed)), default=0)
    return fields.find_json(typed, start, len(typed))


def _layout(typed: str, language: Language) -> _Layout | None:
    """Return a text's blocks and marks, or None if it is one plain paragraph or has no words."""
    segments = list(_segments(typed))
    if language.has_dotted_ordinals:
        _restore_ordinals(segments, language)
    marks: list[Mark] = []
    for segment in segments:
        if segment.kind != "code":
            segment.text, segment_marks = without_form(segment.text, language)
            marks += segment_marks
    segments = [segment for segment in segments if not is_blank(segment.text.string)]

    strings = [segment.text.string for segment in segments]
    is_plain = len(strings) == 1 and strings[0].split() == typed.split()
    has_words = any(character.isalnum() for string in strings for character in string)
    if is_plain or not has_words:
        return None
    return _Layout(segments, marks)


def _restore_ordinals(segments: list[Segment], language: Language) -> None:
    """Put a number back into its text if it is an ordinal, not a list marker.

    It is one in `3. Oktober`, and in a lone numbered line that is no sentence.
    """
    numbered = [
        segment
        for segment in segments
        if re.fullmatch(r"\d+\.", segment.marker) and segment.text.string
    ]
    for segment in numbered:
        typed, string, origins = segment.text
        is_lone = len(numbered) == 1 and segment.kind != "heading" and string[-1] not in ".!?:"
        if is_lone or re.match(rf"(?:{language.ordinal_nouns})(?<=\w)\b", string, re.IGNORECASE):
            start = typed.rfind(segment.marker, 0, origins[0])
            number = excerpt(typed, [(start, start + len(segment.marker))])
            joined_origins = [*number.origins, *origins]
            segment.text = Rewritten(typed, f"{number.string} {string}", joined_origins)
            segment.marker = ""


def _segments(typed: str) -> Iterator[Segment]:
    embedded = json_in(typed)
    if embedded and fields.has_keys(typed, embedded.root):
        start, end = embedded.span
        yield from _prose_segments(typed, 0, start)
        yield from fields.segments(typed, embedded.root)
        yield from markdown.segments(typed, end, len(typed))
    else:
        yield from _prose_segments(typed, 0, len(typed))


def _prose_segments(typed: str, start: int, end: int) -> Iterator[Segment]:
    """Yield each reasoning trace as one segment, and the Markdown blocks between them."""
    cursor = start
    for trace in _TRACE.finditer(typed, start, end):
        yield from markdown.segments(typed, cursor, trace.start())
        yield Segment("trace", excerpt(typed, [trace.span(trace.lastgroup or 0)]))
        cursor = trace.end()
    yield from markdown.segments(typed, cursor, end)
