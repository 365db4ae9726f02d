"""Joins separately parsed blocks into one text that knows where each word was typed."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from semsim.core.block import Block, Mark
from semsim.core.text import Dependency, Text, Word
from semsim.pipeline.parsing.segment import Offsets, Segment

_BETWEEN_BLOCKS = "\n\n"


def join_blocks(segments: Sequence[Segment], parses: Sequence[Text], marks: Sequence[Mark]) -> Text:
    """Return the parses of a text's segments as one text, with the typed text as its twin."""
    string = ""
    words: list[Word] = []
    typed_spans: list[Offsets] = []
    origins: list[int] = []
    dependencies: list[Dependency] = []
    collapsed: set[int] = set()
    for segment, parse in zip(segments, parses, strict=True):
        first = len(words)
        first_sentence = words[-1].sentence + 1 if words else 0
        for word in parse.words:
            words.append(
                word._replace(
                    position=first + word.position,
                    head=first + word.head,
                    sentence=first_sentence + (0 if segment.is_one_sentence else word.sentence),
                    start=len(string) + word.start,
                )
            )
        for head, dependent, label in parse.dependencies:
            dependencies.append(Dependency(first + head, first + dependent, label))
        collapsed.update(first + position for position in parse.collapsed)
        string += parse.string + _BETWEEN_BLOCKS
        typed_spans += _typed_spans(segment, parse)
        origins += _origins(segment, parse)

    placed_marks = _attach_marks(marks, typed_spans)
    typed = segments[0].text.typed
    typed_words = tuple(
        word._replace(form=typed[start:end], start=start)
        for word, (start, end) in zip(words, typed_spans, strict=True)
    )
    twin = Text(
        typed,
        typed_words,
        tuple(dependencies),
        frozenset(collapsed),
        found_blocks=tuple(_blocks(segments, parses)),
        marks=placed_marks,
    )
    string = string.removesuffix(_BETWEEN_BLOCKS)
    return replace(
        twin, string=string, words=tuple(words), twin=twin, origins=origins[: len(string) + 1]
    )


def _typed_spans(segment: Segment, parse: Text) -> list[Offsets]:
    """Return where each word of a segment stands in the whole typed text."""
    origins = segment.text.origins
    return [(origins[word.start], origins[word.end - 1] + 1) for word in parse.typed.words]


def _origins(segment: Segment, parse: Text) -> list[int]:
    """Return where each character of a parsed segment, and of the gap after it, was typed."""
    offsets_in_segment = parse.origins or range(len(parse.string) + 1)
    origins = [segment.text.origins[offset] for offset in offsets_in_segment]
    return origins + origins[-1:] * (len(_BETWEEN_BLOCKS) - 1)


def _blocks(segments: Sequence[Segment], parses: Sequence[Text]) -> Iterator[Block]:
    numbers = {segment: number for number, segment in enumerate(segments)}
    first = 0
    for segment, parse in zip(segments, parses, strict=True):
        positions = range(first, first + len(parse.words))
        context = tuple(numbers[above] for above in segment.context if above in numbers)
        yield Block(segment.kind, positions, context, segment.depth, segment.marker, segment.label)
        first = positions.stop


def _attach_marks(marks: Sequence[Mark], spans: list[Offsets]) -> tuple[Mark, ...]:
    """Return the marks, each with the position of its word.

    A tag or an accelerator is shown as part of the word that it touches, so that word's entry in
    `spans` is widened.
    """
    starts = [start for start, _ in spans]
    attached = []
    for mark in sorted(marks, key=lambda mark: mark.start):
        position = max(bisect_right(starts, mark.end - 1) - 1, 0)
        if mark.kind in ("tag", "accelerator"):
            closes_this_word = mark.value.startswith("</") and spans[position][1] == mark.start
            touches_next_word = position + 1 < len(starts) and starts[position + 1] == mark.end
            if touches_next_word and not closes_this_word:
                position += 1
            start, end = spans[position]
            if mark.start <= end and start <= mark.end:
                spans[position] = min(start, mark.start), max(end, mark.end)
        attached.append(mark._replace(position=position))
    return tuple(attached)
