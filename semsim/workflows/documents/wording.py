"""Names every edit of a change, and puts the change into a sentence."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Postfix, Prefix

from semsim.workflows.documents import cells, inline
from semsim.workflows.documents.document import (
    BODY,
    COMMENT,
    EMPTY_CELL,
    FOOTER,
    HEADER,
    LINK_TARGET,
    Document,
    link_targets,
)
from semsim.workflows.documents.edits import (
    MEANING,
    ContextChange,
    DocumentChange,
    Edit,
    NamedEdit,
    body_of,
)
from semsim.workflows.documents.exact import substance
from semsim.workflows.documents.versions import Versions

# These limits keep a description readable.
_MOST_QUOTED_WORDS = 300
_MOST_QUOTED_CHARACTERS = 3000
_MOST_WORDS_IF_UNCHANGED = 30
"""Of a sentence that only moved, or a heading that something stands under."""
_MOST_SINGLE_EDITS = 6
"""A sentence with more is quoted whole, in both versions."""
_LONGEST_WORD = 40
"""In characters. Of a longer one, as in a script without spaces, only the edited part is named."""
_LEAST_CONTEXT = 6
"""How many words are shown on each side of an edit before the quote may stop at a clause's end."""
_MOST_CONTEXT = 12
_MOST_OF_A_CLAUSE = 0.7
"""An edit that is more than this share of its clause needs no clause around it."""

_CLAUSE_ENDS = (",", ";", ":")
_LINK = "link"


def describe(versions: Versions, change: DocumentChange) -> None:
    """Set a change's named edits and its text."""
    edits = list(_edits(versions, change))
    objects = _objects(versions, change)
    sentences = [_opening(versions, change, edits), *objects]
    change.named_edits = [named for named, _ in edits]
    change.named_edits += [NamedEdit("", "", told) for told in objects]
    if change.restructuring:
        sentences.append(change.restructuring)
        change.named_edits.append(NamedEdit("", "", change.restructuring))
    if change.class_ == MEANING:
        for context in change.contexts:
            sentences.append(_describe_context(change, context))
            change.named_edits.append(NamedEdit("", "", sentences[-1]))
    if not any(sentences):  # only the blanks of a link or of a note differ
        sentences = [f"The spacing changed in {_briefly(versions.new.quote(change.words.b))}"]
    if not change.named_edits or (change.is_moved and not edits):
        change.named_edits.insert(0, NamedEdit("", "", sentences[0]))
    *earlier, last = [sentence for sentence in sentences if sentence]
    change.text = " ".join([*map(_closed, earlier), last])


def _closed(sentence: str) -> str:
    return sentence if sentence.rstrip("”").endswith((".", "?", "!")) else f"{sentence}."


def _opening(
    versions: Versions, change: DocumentChange, edits: Sequence[tuple[NamedEdit, str]]
) -> str:
    """Return the sentence that tells of a change's words."""
    before = versions.old.quote(change.words.a)
    after = versions.new.quote(change.words.b)
    if change.is_renumbering and versions.paragraphs_of(change)[-1].part in (HEADER, FOOTER):
        line = _briefly(versions.paragraphs_of(change)[-1].text)
        return f"{line} is now on other pages: {after or '(all)'}, not {before or '(all)'}."
    if change.is_renumbering:
        return _describe_marker(before, after)
    if not all(change.sentences):
        return _describe_one_sided(versions, change, inline.without_unread(before or after))

    told = "; ".join(phrase for _, phrase in edits)
    if told:
        told = told[0].upper() + told[1:]
        clause = _clause(versions, change)
        told = f"{told}, in {clause}" if clause else f"{told}."
    if not change.is_moved:
        return f"This line is indented differently: {_quoted(after)}" if before == after else told
    if change.sentences.a.start not in versions.matching.moves:
        return f"This has another place in the outline: {_briefly(after)}"
    if versions.paragraphs_of(change)[-1].level and not told:
        return f"This heading moved here: {_briefly(after)}"
    origin = versions.old_place(change.sentences.a.start).section
    moved = "This moved here from elsewhere"
    if origin and versions.new_name_of(origin) == change.section:
        moved = "This moved within its section"
    elif origin:
        moved = f"This moved here from “{origin}”"
    return f"{moved}. {told}" if told else f"{moved}: {_briefly(after)}"


def _describe_marker(before: str, after: str) -> str:
    noun = "number" if any(map(str.isdigit, before + after)) else "mark"
    if before and after:
        return f"The {noun} “{before}” became “{after}”."
    if after:
        return f"The {noun} “{after}” was added."
    return f"The {noun} “{before}” was removed."


def _describe_one_sided(versions: Versions, change: DocumentChange, text: str) -> str:
    if not text:
        return ""
    paragraph = versions.paragraphs_of(change)[0]
    subject = "This"
    if paragraph.part == COMMENT:
        subject = "This comment"
    elif len(versions.paragraphs_of(change)) == 1 and (paragraph.cells or paragraph.level):
        subject = "This row" if paragraph.cells else "This heading"
    return f"{subject} {'is new' if change.sentences.b else 'was removed'}: {_quoted(text)}"


def _edits(versions: Versions, change: DocumentChange) -> Iterator[tuple[NamedEdit, str]]:
    """Yield each edit of words, both for a list and as a phrase."""
    edits = change.edits
    is_a_row = any(paragraph.cells for paragraph in versions.paragraphs_of(change))
    if len(edits) > _MOST_SINGLE_EDITS and not is_a_row:
        a, b = change.sentences
        edits = [Edit(body_of(versions.old, a), body_of(versions.new, b))]
    for edit in edits:
        old = inline.without_unread(versions.old.quote(edit.a))
        new = inline.without_unread(versions.new.quote(edit.b))
        cell = _cell_of(versions, change, edit)
        if cell:
            old, new = ("" if text == EMPTY_CELL else text for text in (old, new))
        for named, phrase in _named(old, new, all(change.sentences)):
            if cell:
                remark = ", ".join(filter(None, [named.remark, str(cell)]))
                yield named._replace(remark=remark), f"{phrase} ({cell})"
            else:
                yield named, phrase


def _cell_of(versions: Versions, change: DocumentChange, edit: Edit) -> cells.Cell | None:
    if not all(change.sentences) or change.is_renumbering:
        return None
    a, b = change.sentences
    document, sentences, words = (versions.new, b, edit.b) if edit.b else (versions.old, a, edit.a)
    sentence = next(k for k in sentences if words.start < document.sentences[k].words.stop)
    return cells.cell_at(document, sentence, words.start)


def _named(old: str, new: str, names_links: bool) -> Iterator[tuple[NamedEdit, str]]:
    before, after = (LINK_TARGET.sub("", text).strip() for text in (old, new))
    old_targets, new_targets = (" ".join(link_targets(text)) for text in (old, new))
    is_of_a_link = names_links and old_targets != new_targets
    if is_of_a_link:  # the full stop after a link's target is no edit to speak of
        before = before if substance(before) else ""
        after = after if substance(after) else ""
    if before != after and not (is_of_a_link and substance(before) == substance(after)):
        yield _of_words(*_narrowed(before, after))
    if is_of_a_link:
        yield NamedEdit(old_targets, new_targets, _LINK), _describe_link(old_targets, new_targets)


def _narrowed(old: str, new: str) -> tuple[str, str]:
    """Return two texts without the mark that closes both, and a long word without its ends."""
    if min(len(old), len(new)) > _LONGEST_WORD and " " not in old + new and "/" not in old:
        start = max(Prefix.similarity(old, new) - _LEAST_CONTEXT, 0)
        end = Postfix.similarity(old[start:], new[start:]) - _LEAST_CONTEXT
        return old[start : -end if end > 0 else None], new[start : -end if end > 0 else None]
    has_one_closing_mark = old[-1:] == new[-1:] and old.endswith((".", *_CLAUSE_ENDS))
    if has_one_closing_mark and not any(re.fullmatch(r"[A-Z]?.", text) for text in (old, new)):
        return old[:-1], new[:-1]
    return old, new


def _of_words(old: str, new: str) -> tuple[NamedEdit, str]:
    plain = inline.unvoided(new)
    was, now = inline.voidings_in(old), inline.voidings_in(new)
    is_all_or_nothing = {inline.in_force(old), inline.in_force(new)} == {"", plain}
    if inline.unvoided(old) == plain and is_all_or_nothing:
        remark = (
            f"now {inline.VOIDING_LABELS[min(now)]}"
            if now
            else f"no longer {inline.VOIDING_LABELS[min(was)]}"
        )
        named = NamedEdit(plain, "", remark) if now else NamedEdit("", plain, remark)
        return named, f"{_quoted(plain)} is {remark}"

    named = NamedEdit(inline.readable(old), inline.readable(new))
    if (old, new) == (inline.UNTICKED, inline.TICKED):
        return named, "a box is now ticked"
    if (old, new) == (inline.TICKED, inline.UNTICKED):
        return named, "a box is no longer ticked"
    if old and new:
        return named, f"{_quoted(old)} became {_quoted(new)}"
    return named, f"{_quoted(new)} was added" if new else f"{_quoted(old)} was removed"


def _describe_link(old_target: str, new_target: str) -> str:
    if old_target and new_target:
        return f"a link to {_quoted(old_target)} now leads to {_quoted(new_target)}"
    if new_target:
        return f"a link to {_quoted(new_target)} was added"
    return f"a link to {_quoted(old_target)} was removed"


def _objects(versions: Versions, change: DocumentChange) -> list[str]:
    """Return a sentence for each picture or other object that differs."""
    old = inline.unread_in(" ".join(versions.old.quote(edit.a) for edit in change.edits))
    new = inline.unread_in(" ".join(versions.new.quote(edit.b) for edit in change.edits))
    gone = [found.noun for found in old]
    events = []
    for noun in (found.noun for found in new):
        events.append((noun, "changed" if noun in gone else "was added"))
        if noun in gone:
            gone.remove(noun)
    events += [(noun, "was removed") for noun in gone]
    where = _where(versions, change)
    return [
        f"{'An' if noun[0] in 'aeiou' else 'A'} {noun} {event}{where}. semsim cannot read it."
        for noun, event in events
    ]


def _where(versions: Versions, change: DocumentChange) -> str:
    place = versions.place_of(change)
    if versions.paragraphs_of(change)[-1].part != BODY:
        is_numbered = place.section[-1].isdigit()
        return f" in {'' if is_numbered else 'the '}{place.section.lower()}"
    if place.clause:
        return f" in section {place.clause}"
    return f" under “{place.section}”" if place.section else ""


def _describe_context(change: DocumentChange, context: ContextChange) -> str:
    lost, gained = (" › ".join(texts) for texts in (context.lost, context.gained))
    first, *others = context.sentences
    subject, verb = _briefly(first), "stands"
    if others:
        count = "1 more sentence" if len(others) == 1 else f"{len(others):,} more sentences"
        subject, verb = f"{subject} and {count}", "stand"
    elif context.is_of_the_change and len(change.sentences.b) == 1:
        subject = "It"
    was, now = (
        f"{'after' if text.endswith('.') else 'under'} {_briefly(text)}" for text in (lost, gained)
    )
    if lost and gained:
        return f"{subject} now {verb} {now}, not {was}."
    if gained:
        return f"{subject} now {verb} {now}."
    return f"{subject} no longer {verb} {was}."


def _clause(versions: Versions, change: DocumentChange) -> str:
    """Return the quoted clause around the edits, or nothing if they are most of it."""
    document: Document = versions.new
    if versions.paragraphs_of(change)[-1].cells or len(change.edits) > _MOST_SINGLE_EDITS:
        return ""
    words = range(change.edits[0].b.start, change.edits[-1].b.stop)
    sentence = body_of(document, change.sentences.b)

    def is_far_enough(border: int, distance: int) -> bool:
        is_at_a_clause_end = document.words[border - 1].endswith(_CLAUSE_ENDS)
        return distance >= _MOST_CONTEXT or (distance >= _LEAST_CONTEXT and is_at_a_clause_end)

    start = words.start
    while start > sentence.start and not is_far_enough(start, words.start - start):
        start -= 1
    stop = words.stop
    while stop < sentence.stop and not is_far_enough(stop, stop - words.stop):
        stop += 1
    if sum(len(edit.b) for edit in change.edits) > (stop - start) * _MOST_OF_A_CLAUSE:
        return ""

    clause = inline.readable(LINK_TARGET.sub("", document.quote(range(start, stop))))
    if start > sentence.start:
        clause = f"…{clause}"
    if stop < sentence.stop:
        clause = f"{clause}…"
    return f"“{clause}”"


def _briefly(text: str) -> str:
    return _quoted(text, _MOST_WORDS_IF_UNCHANGED)


def _quoted(text: str, most_words: int = _MOST_QUOTED_WORDS) -> str:
    whole = " ".join(inline.readable(LINK_TARGET.sub("", text) or text).split())
    shown = " ".join(whole.split()[:most_words])[:_MOST_QUOTED_CHARACTERS]
    return f"“{shown}”" if shown == whole else f"“{shown}…”"
