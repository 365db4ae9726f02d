"""Claims cut and pasted from a page, rightly and wrongly, as a summarizer would."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from semsim.core.text import Text, Word
from training.claims.example import ABSENT, BACKED, UNBACKED, claim, joined, marked
from training.reader.edits import edits_of
from training.reader.example import UNKNOWN, Example, Side

_OPTIONAL = ("prep", "amod", "advcl", "relcl", "npadvmod", "appos", "acl", "advmod")
_NEEDED = ("of", "if", "unless", "not", "never", "no", "than", "former", "nearly", "almost")
_SUBJECTS = ("nsubj", "nsubjpass")

Made = tuple[Side, str, float] | None
"""A claim, its verdict, and how far that can be trusted."""


def _subtree(text: Text, word: Word) -> list[int]:
    below = [word]
    for current in below:
        below += text.children[current.position]
    return sorted(found.position for found in below)


def _subject(text: Text) -> Word | None:
    subjects = (w for w in text.words if w.relation in _SUBJECTS)
    return next((w for w in subjects if text.words[w.head].relation == "ROOT"), None)


def is_prose(text: Text) -> bool:
    is_whole = text.words[-1].form in '.”"' and _subject(text) is not None
    return is_whole and 9 <= len(text.words) <= 42


def _optional_parts(text: Text) -> list[list[int]]:
    parts = [
        _subtree(text, word)
        for word in text.words
        if word.relation in _OPTIONAL
        and text.words[word.head].lemma != "be"
        and (word.relation != "prep" or text.words[word.head].position != word.position - 1)
    ]
    return [
        part
        for part in parts
        if text.words[part[0]].lower not in _NEEDED and len(part) < 0.6 * len(text.words)
    ]


def _shortened(text: Text, rng: random.Random, start: int = 0, end: int | None = None) -> list[int]:
    parts = _optional_parts(text)
    gone = {k for part in rng.sample(parts, min(len(parts), rng.randint(0, 3))) for k in part}
    gone |= {
        w.position for w in text.words if w.form == "," and {w.position + 1, w.position - 1} & gone
    }
    return [k for k in range(len(text.words))[start:end] if k not in gone]


def _predicate(text: Text, rng: random.Random) -> Side:
    subject = _subject(text)
    assert subject
    return Side.of_words(text, _shortened(text, rng, _subtree(text, subject)[-1] + 1))


def _shortening(first: Text, second: Text, rng: random.Random) -> Made:
    text = rng.choice([first, second])
    return Side.of_words(text, _shortened(text, rng)), BACKED, 1


def _conjunction(first: Text, second: Text, rng: random.Random) -> Made:
    parts = (
        Side.of_words(first, _shortened(first, rng, 0, -1)),
        Side.of_words(second, _shortened(second, rng)),
    )
    return joined([parts[0], Side.of("and", 0), parts[1]]), BACKED, 1


def _borrowed_subject(first: Text, second: Text, rng: random.Random) -> Made:
    """Right where the second sentence says "he" or names the same thing, and else wrong."""
    lender, borrower = _subject(first), _subject(second)
    assert lender and borrower
    if lender.pos == "PRON":
        return None
    subject = Side.of_words(first, _subtree(first, lender)[:10])
    if borrower.pos == "PRON":
        agrees = {"he": "PERSON", "she": "PERSON", "it": "ORG"}.get(borrower.lower) == lender.entity
        is_same = agrees or (borrower.lower == "they" and lender.tag == "NNS")
        return (joined([subject, _predicate(second, rng)]), BACKED, 0.8) if is_same else None
    if lender.lemma == borrower.lemma:
        return joined([subject, _predicate(second, rng)]), BACKED, 0.8
    if lender.lemma in {word.lemma for word in second.words}:
        return None
    return joined([marked(subject, "entity"), _predicate(second, rng)]), UNBACKED, 0.8


def _splice(first: Text, second: Text, rng: random.Random) -> Made:
    """The start of one sentence runs into the end of another, at a word that both have."""
    first, second = rng.sample([first, second], 2)
    pivots = [
        (x.position, y.position)
        for x in first.tokens[3:-2]
        for y in second.tokens[2:-3]
        if x.lower == y.lower != "and"
        and first.words[x.position + 1].lower != second.words[y.position + 1].lower
    ]
    if not pivots:
        return None
    end, start = rng.choice(pivots)
    parts = [
        Side.of_words(first, range(end + 1)),
        Side.of_words(second, range(start + 1, len(second.words))),
    ]
    marked(min(parts, key=lambda part: len(part.tokens)), "replacement")
    return joined(parts), UNBACKED, 0.8


def _gap(first: Text, second: Text, rng: random.Random) -> Made:
    """A cut that takes a verb away, so that its object falls to another one."""
    verbs = [
        w.position for w in first.words[:-3] if w.pos in ("VERB", "AUX") and w.relation != "aux"
    ]
    far_apart = [(x, y) for x in verbs for y in verbs if y - x > 4]
    if not far_apart:
        return None
    end, start = rng.choice(far_apart)
    kept = [*range(end + 1), *range(start + 1, len(first.words))]
    return Side.of_words(first, kept, UNKNOWN), UNBACKED, 0.6


def _mentions(text: Text) -> Iterator[tuple[str, list[int]]]:
    for kind, words in groupby(
        text.words, lambda w: w.entity or (w.tag if w.pos == "NOUN" else "")
    ):
        if kind:
            yield kind, [word.position for word in words]


def _mix_up(first: Text, second: Text, rng: random.Random) -> Made:
    """A name, number or thing from the other sentence takes the place of one."""
    in_first = {word.lower for word in first.words}
    options = [
        (kind, old, new)
        for kind, old in _mentions(first)
        for other, new in _mentions(second)
        if kind == other and in_first.isdisjoint(second.words[k].lower for k in new)
    ]
    if not options:
        return None
    kind, old, new = rng.choice([o for o in options if not o[0].startswith("NN")] or options)
    is_number = any(second.words[k].pos == "NUM" for k in new)
    named = "replacement" if kind.startswith("NN") else "number" if is_number else "entity"
    kept = _shortened(first, rng)
    if old[0] not in kept:
        return None
    before, after = [k for k in kept if k < old[0]], [k for k in kept if k > old[-1]]
    parts = (
        Side.of_words(first, before),
        marked(Side.of_words(second, new), named),
        Side.of_words(first, after),
    )
    return joined(parts), UNBACKED, 0.9


def _edit(first: Text, second: Text, rng: random.Random) -> Made:
    edits = [e for e in edits_of(first, rng, 3) if e.logic != "follows" and e.kind != "tense"]
    if not edits or not all(edits[0].words.values()):
        return None
    edit = edits[0]
    parts = [
        marked(Side.of(edit.words[k]), edit.kind) if k in edit.words else Side.of_words(first, [k])
        for k in sorted({*_shortened(first, rng), *edit.words})
    ]
    return joined(parts), edit.logic, 1


_WAYS: dict[Callable[[Text, Text, random.Random], Made], float] = {
    _shortening: 3.2,
    _conjunction: 0.8,
    _borrowed_subject: 2.2,
    _splice: 1.6,
    _gap: 0.8,
    _mix_up: 1.5,
    _edit: 0.7,
}


def _embellished(sentences: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """The source loses a part that the claim keeps."""
    text, others = sentences[0], [Side.of_words(t, range(len(t.words))) for t in sentences[1:]]
    elsewhere = {form for other in others for form in other.forms}
    for part in rng.sample(parts := _optional_parts(text), min(len(parts), 1)):
        content = {word.lower for word in text.content if word.position in part}
        if content - elsewhere - {w.lower for w in text.words if w.position not in part}:
            source = Side.of_words(text, [k for k in range(len(text.words)) if k not in part])
            pieces = [range(part[0]), part, range(part[-1] + 1, len(text.words))]
            before, added, after = (Side.of_words(text, piece) for piece in pieces)
            claimed = joined([before, marked(added, "unshared"), after])
            yield claim(joined([source, *others]), claimed, ABSENT, 0.9)


def claims_on(sentences: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """For two or three neighbouring sentences of prose, a claim or two."""
    if rng.random() < 0.1:
        yield from _embellished(sentences, rng)
    for way in rng.choices(list(_WAYS), list(_WAYS.values()), k=1):
        if made := way(sentences[0], sentences[1], rng):
            source = joined([Side.of_words(text, range(len(text.words))) for text in sentences])
            yield claim(source, *made)
