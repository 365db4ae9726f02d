"""Which passages of a source a sentence cites, and for which of its words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.parsing.form import PLACE_IN_SOURCE
from semsim.pipeline.parsing.markdown import LABEL
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.tasks.replies import ReplyPart
from semsim.runtime.caching import remembered

_NOUN = r"(?:passage|document|doc|source|context|chunk|excerpt|ref|reference|cite)s?"
_NUMBERS = rf"\d{{1,3}}(?:(?:\s*[-–,&]|,? and|\],? ?\[)\s*(?:{_NOUN} ?)?\d{{1,3}})*(?!\w|\.\d)"
_NUMBERED_MARK = re.compile(
    rf"[\[(【^ ]*(?:\w+ )??(?:{_NOUN}:?[ _#\[]*)*({_NUMBERS}){PLACE_IN_SOURCE}\s?[\])】†]", re.I
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LONGEST_LEAD_IN = 3
"""So many words may stand before the source in a phrase such as "As stated in [2]"."""


class Citation(NamedTuple):
    words: list[int]
    """Those of the claim that it is given for."""
    labels: list[str]
    cited: list[int]
    """The words of those passages."""
    missing: list[str]
    """The labels that no passage has."""


@remembered
def labelled_passages(source: Text) -> dict[str, list[int]]:
    """The words under each label. The next label may also stand within a line."""
    passages, typed = defaultdict[str, list[int]](list), source.typed
    label, of_block, end = "", "", 0
    for sentence in sentences(source):
        if sentence.block.label != of_block:
            label = of_block = sentence.block.label
        start = end + typed.string.startswith(" ", end)
        inline = LABEL.match(typed.string, start) if label else None
        if inline and int(inline[1] or inline[2]) == int(label) + 1:
            label = str(int(label) + 1)
        if label:
            passages[str(int(label))] += sentence.words
        end = typed.words[sentence.words[-1]].end
    return dict(passages)


def citations(texts: ParsedPair, part: ReplyPart) -> list[Citation]:
    """None where the source has no labelled passages."""
    passages = labelled_passages(texts.a)
    if not passages:
        return []
    found = []
    for words, labels in _clauses(texts, part):
        cited = sorted({position for label in labels for position in passages.get(label, ())})
        found.append(Citation(words, labels, cited, [own for own in labels if own not in passages]))
    return found


def cited_words(texts: ParsedPair, part: ReplyPart) -> list[int] | None:
    """Of the passages that a sentence names, as in "Passage 2 does not say"; None for all."""
    passages = labelled_passages(texts.a)
    labels = [label for own in _places(texts, part).values() for label in own]
    return [position for label in labels for position in passages.get(label, ())] or None


def _clauses(texts: ParsedPair, part: ReplyPart) -> list[tuple[list[int], list[str]]]:
    """Return the words that each citation is given for, with its labels.

    A citation is for the words before it. One that opens its clause, as in "According to passage
    2", is for the words after it.
    """
    places, words, sentence = _places(texts, part), texts.b.words, part.sentence.words
    content = [k for k in sentence if texts.language.is_content(words[k]) and k not in places]
    if not places or not content:
        return [(sentence, labels) for labels in list(places.values())[:1]]
    first, *others = sorted(places)
    before = [k for k in sentence if k <= first]
    is_a_phrase = all(mark.position != first for mark in texts.b.marks)
    if not others and (is_a_phrase or not _has_a_verb(texts.b, before)):
        cuts = [-1, len(words)]
    elif all(words[k].pos not in ("NOUN", "PROPN", "PRON") for k in before[:-1]) and is_a_phrase:
        cuts = [-1, *(k - 1 for k in others), len(words)]
    else:
        cuts = [-1, first, *others]
    found: list[tuple[list[int], list[str]]] = []
    for (start, end), place in zip(pairwise(cuts), sorted(places), strict=True):
        if any(start < k <= end for k in content):
            clause = [k for k in sentence if start < k <= end]
            while words[clause[0]].is_punctuation or words[clause[0]].pos == "CCONJ":
                clause = clause[1:]
            found.append((clause, places[place]))
        elif found:
            found[-1][1].extend(places[place])
    return found


def _has_a_verb(text: Text, positions: list[int]) -> bool:
    return any(text.words[k].pos in ("VERB", "AUX") for k in positions)


def _places(texts: ParsedPair, part: ReplyPart) -> dict[int, list[str]]:
    """The labels that are cited at each word, by a mark or by a phrase such as "passage 2"."""
    text, own, places = texts.b, part.sentence.words, defaultdict[int, list[str]](list)
    for mark in text.marks:
        if mark.kind == "citation" and mark.position in own:
            value = mark.value.translate(_SUPERSCRIPTS)
            if numbered := _NUMBERED_MARK.match(f"[{value}]" if value.isdecimal() else value):
                places[mark.position] += _labels(numbered[1])
    ordinals = texts.language.cues.ordinals
    phrase = rf"(?:\b{_NOUN} [#\[]?|(?<!\w)\[)({_NUMBERS})|\bthe ({'|'.join(ordinals)}) {_NOUN}\b"
    start, end = text.words[own[0]].start, text.words[own[-1]].end
    for match in re.compile(phrase, re.I).finditer(text.string, start, end):
        position = max(k for k in own if text.words[k].start <= match.start())
        is_attribution = _is_attribution(text, own[0], position, match.end())
        is_claimed = match[0].lower().startswith(("[", "the")) and not is_attribution
        if not is_claimed:  # as in "the range is [1, 5]" and "the second source of income"
            places[position] += _labels(match[1] or str(ordinals.index(match[2].lower()) + 1))
    return dict(places)


def _is_attribution(text: Text, first: int, position: int, end: int) -> bool:
    """Return whether the word opens its sentence, or follows only words such as "based on"."""
    has_a_subject = any(word.relation.startswith("nsubj") for word in text.words[first:position])
    is_early = position - first <= _LONGEST_LEAD_IN
    return is_early and not has_a_subject and not text.string.startswith(" of ", end)


def _labels(numbers: str) -> Iterator[str]:
    for first, last in re.findall(r"(\d+)(?:\s*[-–]\s*(\d+))?", numbers):
        yield from map(str, range(int(first), max(int(first), int(last or 0)) + 1))
