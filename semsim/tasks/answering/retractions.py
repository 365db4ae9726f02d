"""What is left of a reply that takes back or outgrows its first answer."""

from typing import NamedTuple

from semsim.core.text import Word
from semsim.tasks.answering.excerpt import Excerpt, stems_of
from semsim.tasks.answering.options import Question, choice, is_stated


class Revision(NamedTuple):
    kept: Excerpt
    answer: tuple[int, ...] = ()
    """The words that took an earlier answer's place, if any can be named."""


def last_revision(
    reply: Excerpt, reference: Excerpt, question: str, choices: Question | None
) -> Revision:
    """Cues are tried from the last, since an answer may be taken back and then restored."""
    cues, asked = reply.cues, stems_of(question)
    found = [
        (cue.positions, pattern)
        for pattern in (cues.retraction, cues.hesitation, cues.announcement)
        for cue in reply.find(pattern)
    ]
    for cue, pattern in sorted(found, key=lambda own: -own[0][-1]):
        earlier, later = reply.before(cue[0]), reply.after(cue[-1]).trimmed()
        if not (earlier.content if pattern == cues.announcement else earlier):
            continue
        if _is_polar(reference) and _is_polar(later):
            return Revision(later, later.positions[:1])
        if choices:
            is_chosen = choice if pattern == cues.retraction else is_stated
            if later and pattern != cues.announcement and is_chosen(later, choices):
                return Revision(later)
        elif answer := _restated(earlier, later, reference, asked):
            return Revision(later, answer)
        elif pattern == cues.retraction and _replaces(later, reference):
            return Revision(later)
        if pattern == cues.retraction and not later.content:
            return Revision(reply.after(cue[0] - 1))  # withdrawn, with nothing in its place
    return Revision(reply)


def _is_polar(text: Excerpt) -> bool:
    """Whether it opens with a yes or no that stands by itself."""
    words, polar = text.words[:2], text.language.cues.yes_and_no
    return bool(words) and words[0].lower in polar and all(w.is_punctuation for w in words[1:])


def _restated(
    earlier: Excerpt, later: Excerpt, reference: Excerpt, asked: set[str]
) -> tuple[int, ...]:
    """The answer in a clause that says nothing else, as “it is Sydney” does."""
    clause = later.sentences[0].main_part() if later else later
    if clause.is_negated or clause.string.endswith("?"):
        return ()
    new = clause.beyond(asked | earlier.stems) or clause.beyond(asked)
    answer = [word for word in new if _sort(word) in _sorts(reference)]
    if not answer or any(_sort(word) in ("verb", "word") for word in new if word not in answer):
        return ()
    if _is_a_circumstance(answer[0], earlier):
        return ()
    span = range(answer[0].position, answer[-1].position + 1)
    is_one_phrase = all(word.pos not in ("VERB", "AUX") for word in clause.of(span).words)
    repeats_the_answer = reference.stems & clause.stems - clause.of(span).stems - asked
    return tuple(span) if is_one_phrase and not repeats_the_answer else ()


def _is_a_circumstance(word: Word, earlier: Excerpt) -> bool:
    """After the name of a painter, “it is in Madrid” names no other painter."""
    text, name_class = earlier.text, earlier.language.name_class
    is_a_place = word.relation == "pobj" and name_class(text, word) == "place"
    was_a_place = any(
        name_class(text, own) == "place" or own.lower == text.words[word.head].lower
        for own in earlier.words
    )
    return is_a_place and not was_a_place


def _replaces(later: Excerpt, reference: Excerpt) -> bool:
    """Not so where a date is put right, and the answer is a name."""
    return any(_sort(word) in _sorts(reference) for word in later.content)


def _sorts(reference: Excerpt) -> set[str]:
    """A reference is too short for its tags or capitals to tell a name from another word."""
    numbers = {"number" for word in reference.content if _sort(word) == "number"}
    is_a_name = any(word.form[0].isupper() and word.pos == "PROPN" for word in reference.content)
    return numbers or ({"name"} if is_a_name else {"name", "word"})


def _sort(word: Word) -> str:
    if word.pos == "NUM" or word.form.lstrip("-")[:1].isdigit():
        return "number"
    if word.pos == "PROPN" or word.form[0].isupper():
        return "name"
    return "verb" if word.pos == "VERB" else "word"
