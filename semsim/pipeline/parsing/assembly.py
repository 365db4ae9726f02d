"""Parses each block by itself, and joins them into one text that knows where all was typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from semsim.core.block import Block, Mark
from semsim.core.checks import RawText, is_blank
from semsim.core.parts import Language
from semsim.core.rewriting import Rewritten
from semsim.core.text import Dependency, Text, Word
from semsim.pipeline.parsing import fields, markdown
from semsim.pipeline.parsing.form import without_form
from semsim.pipeline.parsing.segment import Segment, excerpt

_TRACE_TAG = r"(?:think|thinking|thought|reasoning|scratchpad|reflection)"
_TRACE = re.compile(
    rf"[<\[◁]({_TRACE_TAG})[>\]▷](?P<closed>(?:(?![<\[◁]{_TRACE_TAG}[>\]▷]).)*?)"
    r"[<\[◁]/\1[>\]▷]"
    rf"|\A\s*<{_TRACE_TAG}>(?P<cut_off>.*)|\A(?P<unopened>.*?)</{_TRACE_TAG}>",
    re.IGNORECASE | re.DOTALL,
)
_BETWEEN_BLOCKS = "\n\n"


class _Layout(NamedTuple):
    segments: list[Segment]
    marks: list[Mark]


def parse(texts: Sequence[RawText], language: Language) -> list[Text]:
    """In one batch. A list of tokens, and one plain paragraph, go to the parser as they are."""
    layouts = [_layout(text, language) if isinstance(text, str) else None for text in texts]
    pieces = [
        [segment.text.string for segment in layout.segments] if layout else [text]
        for text, layout in zip(texts, layouts, strict=True)
    ]
    parsed = iter(language.parse([piece for own in pieces for piece in own]))
    return [
        _joined(layout, [next(parsed) for _ in own]) if layout else next(parsed)
        for layout, own in zip(layouts, pieces, strict=True)
    ]


def _layout(typed: str, language: Language) -> _Layout | None:
    segments, marks = list(_segments(typed)), []
    if language.has_dotted_ordinals:
        _restore_ordinals(segments, language)
    for segment in segments:
        if segment.kind != "code":
            segment.text, own = without_form(segment.text, language)
            marks += own
    segments = [segment for segment in segments if not is_blank(segment.text.string)]
    is_plain = len(segments) == 1 and segments[0].text.string.split() == typed.split()
    has_words = any(character.isalnum() for own in segments for character in own.text.string)
    return _Layout(segments, marks) if has_words and not is_plain else None


def _restore_ordinals(segments: list[Segment], language: Language) -> None:
    """The number stays in `3. Oktober`, and in a lone line that is no sentence."""
    numbered = [own for own in segments if re.fullmatch(r"\d+\.", own.marker) and own.text.string]
    for segment in numbered:
        typed, string, origins = segment.text
        is_lone = len(numbered) == 1 and segment.kind != "heading" and string[-1] not in ".!?:"
        if is_lone or re.match(rf"(?:{language.ordinal_nouns})(?<=\w)\b", string, re.IGNORECASE):
            start = typed.rfind(segment.marker, 0, origins[0])
            number = excerpt(typed, [(start, start + len(segment.marker))])
            joined = [*number.origins, *origins]
            segment.text = Rewritten(typed, f"{number.string} {string}", joined)
            segment.marker = ""


def json_in(typed: str) -> fields.Embedded | None:
    """Return the JSON that a text gives, bare or in a code fence, after any reasoning trace."""
    whole = fields.find_json(typed, 0, len(typed))
    if whole and whole.span == (0, len(typed)):  # a value may hold what looks like a trace
        return whole
    start = max((trace.end() for trace in _TRACE.finditer(typed)), default=0)
    return fields.find_json(typed, start, len(typed))


def _segments(typed: str) -> Iterator[Segment]:
    found = json_in(typed)
    if found and fields.has_keys(typed, found.root):
        yield from _prose_segments(typed, 0, found.span[0])
        yield from fields.segments(typed, found.root)
        yield from markdown.segments(typed, found.span[1], len(typed))
    else:
        yield from _prose_segments(typed, 0, len(typed))


def _prose_segments(typed: str, start: int, end: int) -> Iterator[Segment]:
    cursor = start
    for trace in _TRACE.finditer(typed, start, end):
        yield from markdown.segments(typed, cursor, trace.start())
        yield Segment("trace", excerpt(typed, [trace.span(trace.lastgroup or 0)]))
        cursor = trace.end()
    yield from markdown.segments(typed, cursor, end)


def _joined(layout: _Layout, parsed: Sequence[Text]) -> Text:
    typed, numbers = layout.segments[0].text.typed, {s: k for k, s in enumerate(layout.segments)}
    string, origins, blocks = "", [], []
    words: list[Word] = []
    spans: list[tuple[int, int]] = []
    dependencies: list[Dependency] = []
    collapsed: set[int] = set()
    for segment, text in zip(layout.segments, parsed, strict=True):
        first, sentence = len(words), words[-1].sentence + 1 if words else 0
        where = segment.text.origins
        for word, shown in zip(text.words, text.typed.words, strict=True):
            words.append(
                word._replace(
                    position=first + word.position,
                    head=first + word.head,
                    sentence=sentence + (0 if segment.is_one_sentence else word.sentence),
                    start=len(string) + word.start,
                )
            )
            spans.append((where[shown.start], where[shown.end - 1] + 1))
        dependencies += [
            Dependency(first + h, first + d, label) for h, d, label in text.dependencies
        ]
        collapsed.update(first + position for position in text.collapsed)
        string += text.string + _BETWEEN_BLOCKS
        own = [where[k] for k in text.origins or range(len(text.string) + 1)]
        origins += own + own[-1:] * (len(_BETWEEN_BLOCKS) - 1)
        context = tuple(numbers[above] for above in segment.context if above in numbers)
        own_words = range(first, len(words))
        blocks.append(
            Block(segment.kind, own_words, context, segment.depth, segment.marker, segment.label)
        )
    marks = _placed(layout.marks, spans)
    shown_words = tuple(
        word._replace(form=typed[start:end], start=start)
        for word, (start, end) in zip(words, spans, strict=True)
    )
    twin = Text(
        typed,
        shown_words,
        tuple(dependencies),
        frozenset(collapsed),
        own_blocks=tuple(blocks),
        marks=marks,
    )
    string = string.removesuffix(_BETWEEN_BLOCKS)
    return replace(
        twin, string=string, words=tuple(words), twin=twin, origins=origins[: len(string) + 1]
    )


def _placed(marks: Sequence[Mark], spans: list[tuple[int, int]]) -> tuple[Mark, ...]:
    """Each mark with its word. A tag or accelerator is shown as part of the word it touches."""
    starts, placed = [start for start, _ in spans], []
    for mark in sorted(marks, key=lambda mark: mark.start):
        position = max(bisect_right(starts, mark.end - 1) - 1, 0)
        if mark.kind in ("tag", "accelerator"):
            opens = not mark.value.startswith("</") or spans[position][1] != mark.start
            if opens and starts[position + 1 : position + 2] == [mark.end]:
                position += 1
            start, end = spans[position]
            if mark.start <= end and start <= mark.end:
                spans[position] = min(start, mark.start), max(end, mark.end)
        placed.append(mark._replace(position=position))
    return tuple(placed)
