"""Finds which passages of a source a sentence cites, and for which of its words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from semsim.core.parsed_pair import ParsedPair
from semsim.core.reply_cues import ReplyCues
from semsim.core.text import Text
from semsim.pipeline.parsing.form import PLACE_IN_SOURCE
from semsim.pipeline.parsing.markdown import LABEL
from semsim.pipeline.parsing.sentences import sentences
from semsim.runtime.caching import remembered

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LONGEST_LEAD_IN = 3
"""So many words may stand before the source in a phrase such as "As stated in [2]"."""

Places = dict[int, list[str]]
"""The labels that are cited at each word."""


class Citation(NamedTuple):
    words: list[int]
    """Those of the claim that it is given for."""
    labels: list[str]
    cited: list[int]
    """The words of the passages with those labels."""
    missing: list[str]
    """The labels that no passage has."""


@remembered
def labelled_passages(source: Text) -> dict[str, list[int]]:
    """Return the words under each label. The next label may also stand within a line."""
    passages = defaultdict[str, list[int]](list)
    typed = source.typed
    label = label_of_block = ""
    offset = 0
    for sentence in sentences(source):
        if sentence.block.label != label_of_block:
            label = label_of_block = sentence.block.label
        if label:
            if typed.string.startswith(" ", offset):
                offset += 1
            inline = LABEL.match(typed.string, offset)
            if inline and int(inline[1] or inline[2]) == int(label) + 1:
                label = str(int(label) + 1)
            passages[str(int(label))] += sentence.words
        offset = typed.words[sentence.words[-1]].end
    return dict(passages)


def citations(texts: ParsedPair, sentence: list[int]) -> list[Citation]:
    """Return the citations in a sentence of B. There are none unless the passages have labels."""
    passages = labelled_passages(texts.a)
    if not passages:
        return []
    found = []
    for words, labels in _clauses(texts, sentence):
        cited = sorted({position for label in labels for position in passages.get(label, ())})
        missing = [label for label in labels if label not in passages]
        found.append(Citation(words, labels, cited, missing))
    return found


def _clauses(texts: ParsedPair, sentence: list[int]) -> list[tuple[list[int], list[str]]]:
    """Return the words that each citation is given for, with its labels."""
    places = _places(texts, sentence)
    if not places:
        return []
    words = texts.b.words
    content = [
        position
        for position in sentence
        if texts.language_of_b.is_content(words[position]) and position not in places
    ]
    if not content:
        return [(sentence, next(iter(places.values())))]
    clauses: list[tuple[list[int], list[str]]] = []
    cuts = _cuts(texts.b, sentence, sorted(places))
    for (start, end), place in zip(pairwise(cuts), sorted(places), strict=True):
        if any(start < position <= end for position in content):
            clause = [position for position in sentence if start < position <= end]
            while words[clause[0]].is_punctuation or words[clause[0]].pos == "CCONJ":
                del clause[0]
            clauses.append((clause, places[place]))
        elif clauses:  # a second mark for the same words
            _, labels = clauses[-1]
            labels += places[place]
    return clauses


def _cuts(text: Text, sentence: list[int], places: list[int]) -> list[int]:
    """Return the word after which each clause starts, and the word with which the last one ends.

    A citation is for the words before it. One that opens its clause, as in "According to passage
    2", is for the words after it.
    """
    first, *others = places
    before = [text.words[position] for position in sentence if position <= first]
    is_a_phrase = all(mark.position != first for mark in text.marks)
    follows_a_verb = any(word.pos in ("VERB", "AUX") for word in before)
    if not others and (is_a_phrase or not follows_a_verb):
        return [-1, len(text.words)]
    if is_a_phrase and all(word.pos not in ("NOUN", "PROPN", "PRON") for word in before[:-1]):
        return [-1, *(place - 1 for place in others), len(text.words)]
    return [-1, *places]


def _places(texts: ParsedPair, sentence: list[int]) -> Places:
    """Return the labels that a mark, or a phrase such as "passage 2", cites at each word."""
    places = defaultdict[int, list[str]](list)
    for position, labels in (*_marks(texts, sentence), *_phrases(texts, sentence)):
        places[position] += labels
    return dict(places)


def _marks(texts: ParsedPair, sentence: list[int]) -> Iterator[tuple[int, list[str]]]:
    cues = texts.language_of_b.cues.replies
    numbered_mark = (
        rf"[\[(【^ ]*(?:\w+ )??(?:{cues.passage_noun}:?[ _#\[]*)*"
        rf"({_numbers_pattern(cues)}){PLACE_IN_SOURCE}\s?[\])】†]"
    )
    for mark in texts.b.marks:
        if mark.kind == "citation" and mark.position in sentence:
            value = mark.value.translate(_SUPERSCRIPTS)
            if value.isdecimal():
                value = f"[{value}]"
            if match := re.match(numbered_mark, value, re.IGNORECASE):
                yield mark.position, _labels(match[1])


def _phrases(texts: ParsedPair, sentence: list[int]) -> Iterator[tuple[int, list[str]]]:
    text = texts.b
    cues = texts.language_of_b.cues.replies
    ordinals = texts.language_of_b.cues.ordinals
    phrase = re.compile(
        rf"(?:\b(?P<noun>{cues.passage_noun}) [#\[]?|(?<!\w)\[)"
        rf"(?P<numbers>{_numbers_pattern(cues)})"
        rf"|\b{cues.definite_article} (?P<ordinal>{'|'.join(ordinals)}) {cues.passage_noun}\b",
        re.IGNORECASE,
    )
    start, end = text.words[sentence[0]].start, text.words[sentence[-1]].end
    for match in phrase.finditer(text.string, start, end):
        position = max(place for place in sentence if text.words[place].start <= match.start())
        # "The range is [1, 5]" and "the second source of income" cite nothing.
        has_a_genitive = re.match(f" {cues.genitive} ", text.string[match.end() :])
        if match["noun"] or (_leads_in(text, sentence[0], position) and not has_a_genitive):
            numbers = match["numbers"] or str(ordinals.index(match["ordinal"].lower()) + 1)
            yield position, _labels(numbers)


def _numbers_pattern(cues: ReplyCues) -> str:
    """Return a regular expression for `2`, `1-3` and `1 and passage 4`."""
    joiner = rf"(?:\s*[-–,&]|,? {cues.number_joiner}|\],? ?\[)"
    return rf"\d{{1,3}}(?:{joiner}\s*(?:{cues.passage_noun} ?)?\d{{1,3}})*(?!\w|\.\d)"


def _leads_in(text: Text, first: int, position: int) -> bool:
    """Return whether the word opens its sentence, or follows only words such as "based on"."""
    has_a_subject = any(word.relation.startswith("nsubj") for word in text.words[first:position])
    return position - first <= _LONGEST_LEAD_IN and not has_a_subject


def _labels(numbers: str) -> list[str]:
    """Return each number, with ranges written out."""
    labels: list[str] = []
    for first, last in re.findall(r"(\d+)(?:\s*[-–]\s*(\d+))?", numbers):
        labels += map(str, range(int(first), max(int(first), int(last or 0)) + 1))
    return labels
