"""Claims cut and pasted from a page, rightly and wrongly, as a summarizer would."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from semsim.core.text import Text, Word
from training.claims.example import ABSENT, BACKED, UNBACKED, claim, joined, marked
from training.reader.edits import edits_of
from training.reader.example import UNKNOWN, Example, LabelledSide

_OPTIONAL = ("prep", "amod", "advcl", "relcl", "npadvmod", "appos", "acl", "advmod")
"""The relations of the phrases that a sentence can lose and still be true."""
_NEEDED = ("of", "if", "unless", "not", "never", "no", "than", "former", "nearly", "almost")
"""But not of a phrase that opens with one of these words."""
_SUBJECTS = ("nsubj", "nsubjpass")
_ENTITY_OF_PRONOUN = {"he": "PERSON", "she": "PERSON", "it": "ORG"}
_EMBELLISHED = 0.1
"""The share of the sources that also give a claim which says more than they do."""


class PastedClaim(NamedTuple):
    """A claim, its verdict, and how far the rule that made it can be trusted."""

    words: LabelledSide
    verdict: str
    trust: float = 1


def is_prose(text: Text) -> bool:
    """Return whether the text is a whole sentence of a usual length."""
    is_whole = text.words[-1].form in '.”"' and bool(_main_subjects(text))
    return is_whole and 9 <= len(text.words) <= 42


def _main_subjects(text: Text) -> list[Word]:
    return [
        word
        for word in text.words
        if word.relation in _SUBJECTS and text.words[word.head].relation == "ROOT"
    ]


def _phrase(text: Text, head: Word) -> list[int]:
    return sorted(word.position for word in text.subtree(head))


def _whole(text: Text) -> LabelledSide:
    return LabelledSide.of_words(text, range(len(text.words)))


def _optional_phrases(text: Text) -> list[list[int]]:
    """Return the positions of each phrase that the sentence can do without."""
    phrases = []
    for word in text.words:
        head = text.words[word.head]
        completes_its_head = word.relation == "prep" and head.position == word.position - 1
        if word.relation not in _OPTIONAL or head.lemma == "be" or completes_its_head:
            continue
        phrase = _phrase(text, word)
        if text.words[phrase[0]].lower not in _NEEDED and len(phrase) < 0.6 * len(text.words):
            phrases.append(phrase)
    return phrases


def _shortened(text: Text, rng: random.Random) -> list[int]:
    """Return the positions that are left when up to three optional phrases and their commas go."""
    phrases = _optional_phrases(text)
    dropped = rng.sample(phrases, min(len(phrases), rng.randint(0, 3)))
    gone = {position for phrase in dropped for position in phrase}
    gone |= {
        word.position
        for word in text.words
        if word.form == "," and (word.position - 1 in gone or word.position + 1 in gone)
    }
    return [position for position in range(len(text.words)) if position not in gone]


def _predicate(text: Text, rng: random.Random) -> LabelledSide:
    """Return what follows the subject, shortened."""
    end_of_subject = _phrase(text, _main_subjects(text)[0])[-1]
    kept = [position for position in _shortened(text, rng) if position > end_of_subject]
    return LabelledSide.of_words(text, kept)


def _shortening(first: Text, second: Text, rng: random.Random) -> PastedClaim:
    """Return one of the sentences, shortened."""
    text = rng.choice([first, second])
    return PastedClaim(LabelledSide.of_words(text, _shortened(text, rng)), BACKED)


def _conjunction(first: Text, second: Text, rng: random.Random) -> PastedClaim:
    """Return both sentences, shortened and joined by "and"."""
    full_stop = len(first.words) - 1
    opening = [position for position in _shortened(first, rng) if position != full_stop]
    ending = _shortened(second, rng)
    parts = [
        LabelledSide.of_words(first, opening),
        LabelledSide.of("and", 0),
        LabelledSide.of_words(second, ending),
    ]
    return PastedClaim(joined(parts), BACKED)


def _may_stand_for(pronoun: Word, noun: Word) -> bool:
    if pronoun.lower == "they":
        return noun.tag == "NNS"
    return _ENTITY_OF_PRONOUN.get(pronoun.lower) == noun.entity


def _borrowed_subject(first: Text, second: Text, rng: random.Random) -> PastedClaim | None:
    """Return the first sentence's subject with the second's predicate.

    That is right where the second says "he" or names the same thing, and otherwise wrong.
    """
    lender = _main_subjects(first)[0]
    borrower = _main_subjects(second)[0]
    if lender.pos == "PRON":
        return None
    subject = LabelledSide.of_words(first, _phrase(first, lender)[:10])
    is_pronoun = borrower.pos == "PRON"
    is_same = _may_stand_for(borrower, lender) if is_pronoun else lender.lemma == borrower.lemma
    if is_same:
        return PastedClaim(joined([subject, _predicate(second, rng)]), BACKED, trust=0.8)
    if is_pronoun or any(word.lemma == lender.lemma for word in second.words):
        return None
    words = joined([marked(subject, "entity"), _predicate(second, rng)])
    return PastedClaim(words, UNBACKED, trust=0.8)


def _splice(first: Text, second: Text, rng: random.Random) -> PastedClaim | None:
    """Return the start of one sentence and the end of the other, joined at a shared word."""
    first, second = rng.sample([first, second], 2)
    joints = [
        (in_first.position + 1, in_second.position + 1)
        for in_first in first.tokens[3:-2]
        for in_second in second.tokens[2:-3]
        if in_first.lower == in_second.lower != "and"
        and first.words[in_first.position + 1].lower != second.words[in_second.position + 1].lower
    ]
    if not joints:
        return None
    end, start = rng.choice(joints)
    parts = [
        LabelledSide.of_words(first, range(end)),
        LabelledSide.of_words(second, range(start, len(second.words))),
    ]
    shorter = min(parts, key=lambda part: len(part.tokens))
    marked(shorter, "replacement")
    return PastedClaim(joined(parts), UNBACKED, trust=0.8)


def _gap(first: Text, second: Text, rng: random.Random) -> PastedClaim | None:
    """Return the first sentence with a verb cut out, so that its object falls to another one."""
    verbs = [
        word.position
        for word in first.words[:-3]
        if word.pos in ("VERB", "AUX") and word.relation != "aux"
    ]
    far_apart = [(earlier, later) for earlier in verbs for later in verbs if later - earlier > 4]
    if not far_apart:
        return None
    earlier, later = rng.choice(far_apart)
    kept = [*range(earlier + 1), *range(later + 1, len(first.words))]
    return PastedClaim(LabelledSide.of_words(first, kept, UNKNOWN), UNBACKED, trust=0.6)


def _mentions(text: Text) -> Iterator[tuple[str, list[int]]]:
    """Yield each entity with its type, and each run of common nouns with their tag."""

    def type_of(word: Word) -> str:
        return word.entity or (word.tag if word.pos == "NOUN" else "")

    for mention_type, words in groupby(text.words, type_of):
        if mention_type:
            yield mention_type, [word.position for word in words]


def _mix_up(first: Text, second: Text, rng: random.Random) -> PastedClaim | None:
    """Return the first sentence with a name, number or thing of the second in the place of one."""
    in_first = {word.lower for word in first.words}
    of_entities, of_nouns = [], []
    for old_type, old in _mentions(first):
        for new_type, new in _mentions(second):
            words = [second.words[position] for position in new]
            if old_type != new_type or any(word.lower in in_first for word in words):
                continue
            if old_type.startswith("NN"):
                of_nouns.append((old, new, "replacement"))
            else:
                is_number = any(word.pos == "NUM" for word in words)
                of_entities.append((old, new, "number" if is_number else "entity"))
    if not of_entities and not of_nouns:
        return None
    old, new, kind = rng.choice(of_entities or of_nouns)
    kept = _shortened(first, rng)
    if old[0] not in kept:
        return None
    parts = [
        LabelledSide.of_words(first, [position for position in kept if position < old[0]]),
        marked(LabelledSide.of_words(second, new), kind),
        LabelledSide.of_words(first, [position for position in kept if position > old[-1]]),
    ]
    return PastedClaim(joined(parts), UNBACKED, trust=0.9)


def _edit(first: Text, second: Text, rng: random.Random) -> PastedClaim | None:
    """Return the first sentence, shortened, with words replaced so that it no longer follows."""
    edits = [
        edit for edit in edits_of(first, rng, 3) if edit.logic != "follows" and edit.kind != "tense"
    ]
    if not edits or "" in edits[0].words.values():
        return None
    edit = edits[0]
    parts = []
    for position in sorted({*_shortened(first, rng), *edit.words}):
        if position in edit.words:
            parts.append(marked(LabelledSide.of(edit.words[position]), edit.kind))
        else:
            parts.append(LabelledSide.of_words(first, [position]))
    return PastedClaim(joined(parts), edit.logic)


_WAYS: dict[Callable[[Text, Text, random.Random], PastedClaim | None], float] = {
    _shortening: 3.2,
    _conjunction: 0.8,
    _borrowed_subject: 2.2,
    _splice: 1.6,
    _gap: 0.8,
    _mix_up: 1.5,
    _edit: 0.7,
}
"""The ways to make a claim of two sentences, with the weights by which one is drawn."""


def _embellished(sentences: Sequence[Text], rng: random.Random) -> Example | None:
    """Return the first sentence as a claim against a source that has lost one of its phrases."""
    text = sentences[0]
    phrases = _optional_phrases(text)
    if not phrases:
        return None
    (phrase,) = rng.sample(phrases, 1)
    rest = [position for position in range(len(text.words)) if position not in phrase]
    others = [_whole(sentence) for sentence in sentences[1:]]
    still_said = {text.words[position].lower for position in rest}
    still_said.update(form for other in others for form in other.forms)
    if all(word.lower in still_said for word in text.content if word.position in phrase):
        return None
    claimed = joined(
        [
            LabelledSide.of_words(text, range(phrase[0])),
            marked(LabelledSide.of_words(text, phrase), "unshared"),
            LabelledSide.of_words(text, range(phrase[-1] + 1, len(text.words))),
        ]
    )
    return claim(joined([LabelledSide.of_words(text, rest), *others]), claimed, ABSENT, trust=0.9)


def claims_on(sentences: Sequence[Text], rng: random.Random) -> Iterator[Example]:
    """Yield up to two claims about some neighbouring sentences of prose."""
    if rng.random() < _EMBELLISHED and (example := _embellished(sentences, rng)):
        yield example
    (way,) = rng.choices(list(_WAYS), list(_WAYS.values()))
    if pasted := way(sentences[0], sentences[1], rng):
        source = joined([_whole(sentence) for sentence in sentences])
        yield claim(source, pasted.words, pasted.verdict, pasted.trust)
