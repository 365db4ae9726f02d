"""What each sentence stands under: its headings, and a question, a party's name or a lead-in.

The same words say something else under `Not covered` than under `Covered`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsim.pipeline.parsing import vocabulary
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    BODY,
    Document,
    DocumentSentence,
    Paragraph,
    ends_a_thought,
)
from semsim.workflows.documents.exact import substance
from semsim.workflows.documents.matching import Group, Matching
from semsim.workflows.documents.numbering import Number, Place

Context = tuple[int, ...]
"""The sentences that one stands under, by their numbers, from the outermost."""

_LONGEST_LABEL = 8
"""In words, for a line or a clause's title that acts as a heading. Chosen, not fitted."""
_POINTS_BACK = re.compile(rf"^{vocabulary.POINTING_BACK} (?![A-Z])|\b{vocabulary.THE_ABOVE}\b")
_LEADS_IN = (":", "：", "—", "–", "-")
_ASKS = ("?", "？", "؟")


class Shift(NamedTuple):
    """Neighbouring sentences that stand under something else than they did."""

    groups: list[Group]
    lost: Context
    """What they stood under in the old version, and no longer do."""
    gained: Context


class _Opener(NamedTuple):
    """A sentence that later paragraphs may stand under."""

    sentence: int
    rank: tuple[int, int]
    """It governs the paragraphs of a later rank, up to the first of another."""
    number: Number

    def governs(self, rank: tuple[int, int], number: Number) -> bool:
        is_a_later_clause = bool(self.number) and 0 < len(number) <= len(self.number)
        return self.rank < rank and not is_a_later_clause


# The first half of a rank. The second is a heading's level, or an item's depth.
_HEADING, _LABEL, _ITEM, _BULLET, _ROW = range(5)


def contexts(document: Document, places: Sequence[Place]) -> list[Context]:
    """Return the context of each sentence. Only those of the body have one."""
    by_paragraph: list[list[int]] = [[] for _ in document.paragraphs]
    for number, sentence in enumerate(document.sentences):
        by_paragraph[sentence.paragraph].append(number)

    found: list[Context] = []
    openers: list[_Opener] = []
    for number, sentences in enumerate(by_paragraph):
        paragraph = document.paragraphs[number]
        if paragraph.part != BODY:
            found += [()] * len(sentences)
            continue
        following = document.paragraphs[number + 1 : number + 2]
        rank = _rank(paragraph, places[number], following)
        clause = places[number].number if paragraph.marker else ()
        openers = [opener for opener in openers if opener.governs(rank, clause)]
        context = tuple(opener.sentence for opener in openers)
        first, *rest = sentences
        has_a_title = bool(rest) and _is_a_title(document, document.sentences[first])
        found += [context, *[(*context, first) if has_a_title else context] * len(rest)]
        if has_a_title and paragraph.marker:
            openers.append(_Opener(first, rank, clause))
        if rank[0] in (_HEADING, _LABEL) or _opens_a_list(paragraph) or paragraph.row == 1:
            openers.append(_Opener(sentences[-1], rank, clause))
    return [_with_antecedent(document, number, context) for number, context in enumerate(found)]


def _with_antecedent(document: Document, sentence: int, context: Context) -> Context:
    """Return a context with the sentence before, if this one refers to that as `That sum` does."""
    if sentence == 0 or sentence - 1 in context or document.paragraph_of(sentence).part != BODY:
        return context
    points_back = _POINTS_BACK.search(document.quote(document.sentences[sentence].body))
    return (*context, sentence - 1) if points_back else context


def _rank(paragraph: Paragraph, place: Place, following: Sequence[Paragraph]) -> tuple[int, int]:
    if paragraph.level:
        return _HEADING, paragraph.level
    if paragraph.cells:
        return _ROW, 0 if paragraph.row == 1 else 1
    if any(map(str.isalnum, paragraph.marker)):
        return _ITEM, len(place.number)
    is_a_continuation = paragraph.depth and not paragraph.text.endswith(_ASKS + _LEADS_IN)
    if paragraph.marker or is_a_continuation:
        return _BULLET, paragraph.depth
    opens_items = any(after.marker or after.cells for after in following)
    if paragraph.is_code or (paragraph.text.endswith(_LEADS_IN) and opens_items):
        return _ITEM, 0
    if paragraph.text.endswith(_ASKS + _LEADS_IN):
        return _LABEL, 0
    if _is_a_label(paragraph.text):
        return _LABEL, 1
    return _ITEM, 0


def _is_a_label(text: str) -> bool:
    is_short = len(text.split()) <= _LONGEST_LABEL
    has_words = any(map(str.isalpha, inline.without_unread(text)))
    return is_short and has_words and not ends_a_thought(text) and not text.endswith(",")


def _opens_a_list(paragraph: Paragraph) -> bool:
    """Return whether the items under a paragraph complete it, or answer it."""
    if paragraph.cells or paragraph.is_code:
        return False
    return paragraph.text.endswith(_ASKS + _LEADS_IN) or not ends_a_thought(paragraph.text)


def _is_a_title(document: Document, sentence: DocumentSentence) -> bool:
    """Return whether a paragraph's first sentence is its title or a question that it answers."""
    text = document.quote(sentence.body)
    long_words = [word for word in text.split() if len(word) > len("with")]
    is_short = len(sentence.body) <= _LONGEST_LABEL
    is_capitalised = bool(long_words) and not any(word[0].islower() for word in long_words)
    return text.endswith(_ASKS) or (is_short and is_capitalised)


def shifts(
    old: Document,
    new: Document,
    matching: Matching,
    old_contexts: Sequence[Context],
    new_contexts: Sequence[Context],
) -> Iterator[Shift]:
    """Yield the sentences that stand under something else, in the order of the new version.

    A heading that was only reworded is still the same one, since that edit is read by itself.
    """
    groups = [group for group in matching.groups if group.a and group.b]
    groups += [Group.of(origin, destination) for origin, destination in matching.moves.items()]
    partners = {sentence: group.b for group in groups for sentence in group.a}

    def are_the_same(before: int, after: int) -> bool:
        is_partner = after in partners.get(before, ())
        return is_partner or _words(old, before) == _words(new, after)

    shift = None
    for group in sorted(groups, key=lambda group: group.b.start):
        was, now = old_contexts[group.a.start], new_contexts[group.b.start]
        lost = tuple(a for a in was if not any(are_the_same(a, b) for b in now))
        gained = tuple(b for b in now if not any(are_the_same(a, b) for a in was))
        if shift and (shift.lost, shift.gained) == (lost, gained):
            shift.groups.append(group)
            continue
        if shift:
            yield shift
        shift = Shift([group], lost, gained) if lost or gained else None
    if shift:
        yield shift


def _words(document: Document, sentence: int) -> tuple[str, ...]:
    return substance(document.quote(document.sentences[sentence].body))
