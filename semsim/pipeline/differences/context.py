"""Finds sentences that are the same in themselves, but stand under another heading or subject."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.passage import Passage, by_position
from semsim.core.text import Text, Word
from semsim.pipeline.differences.sides import positions
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.runtime.caching import remembered

_LEAST_COST = 3.0
"""The points that a passage loses for standing in another context."""


def _wording(text: Text, places: list[int]) -> list[Word]:
    """Return the words at those places without punctuation, unless that is all there is."""
    words = [text.words[place] for place in places]
    return [word for word in words if not word.is_punctuation] or words


def _subject(text: Text, places: list[int]) -> list[Word]:
    """Return a sentence's subject with its modifiers, as in `the red pill`, or else all of it."""
    words = _wording(text, places)
    subjects = [word for word in words if word.relation.startswith("nsubj") and word.pos != "PRON"]
    if not subjects:
        return words
    of_main_verbs = [word for word in subjects if text.words[word.head].head == word.head]
    subject = (of_main_verbs or subjects)[0]
    return sorted(text.subtree(subject, stop_at=("relcl", "acl:relcl", "appos", "punct")))


class _Dependence(NamedTuple):
    """One way in which a sentence's meaning depends on words outside it."""

    kind: str
    """The kind of difference that a change of those words makes."""
    outer_words: Callable[[Sentence], list[int]]
    name: Callable[[Text, list[int]], list[Word]]
    """Gives the words by which their passage is known."""


_DEPENDENCES = (
    _Dependence("relation", attrgetter("context"), _wording),
    _Dependence("entity", attrgetter("antecedent"), _subject),
)


def changed_contexts(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Yield each passage that moved between two contexts that both texts have.

    A context that only one text has is reported by itself.
    """
    paired = [passage for passage in passages if passage.a and passage.b]
    if len(paired) < 2:
        return
    passages_a, passages_b = by_position(paired)
    for passage in paired:
        for dependence in _DEPENDENCES:
            above_a = _passages_above(texts.a, passage.a, dependence, passages_a)
            above_b = _passages_above(texts.b, passage.b, dependence, passages_b)
            if change := _move(texts, passage, dependence, above_a, above_b):
                yield change
                break


def _passages_above(
    text: Text, places: list[int], dependence: _Dependence, passages: dict[int, Passage]
) -> list[Passage]:
    """Return the passages that hold the context or the antecedent of the sentences there."""
    above = {}
    for place in places:
        sentence = _sentence_at(text)[place]
        if place == sentence.words[0]:
            for position in dependence.outer_words(sentence):
                if passage := passages.get(position):
                    above[passage.a[0]] = passage
    return list(above.values())


def _move(
    texts: ParsedPair,
    passage: Passage,
    dependence: _Dependence,
    above_a: list[Passage],
    above_b: list[Passage],
) -> Change | None:
    """Return the passage's change if it has left one context and entered another."""

    def by_name(contexts: list[Passage]) -> dict[frozenset[str], Passage]:
        # Both are named by their words in A, so that the languages need not be the same.
        return {
            _lemmas(dependence.name(texts.a, context.a), texts.language): context
            for context in contexts
            if context is not passage
        }

    in_a, in_b = by_name(above_a), by_name(above_b)
    left = [context for name, context in in_a.items() if name not in in_b]
    entered = [context for name, context in in_b.items() if name not in in_a]
    if not (left and entered):
        return None
    old = positions(dependence.name(texts.a, left[-1].a))
    new = positions(dependence.name(texts.b, entered[-1].b))
    return Change(
        dependence.kind,
        tuple(passage.a),
        tuple(passage.b),
        focus=(old, new),
        least_cost=_LEAST_COST,
        quoted=(texts.a.quote(old[0], old[-1]), texts.b.quote(new[0], new[-1])),
    )


@remembered
def _sentence_at(text: Text) -> dict[int, Sentence]:
    return {position: sentence for sentence in sentences(text) for position in sentence.words}


def _lemmas(words: list[Word], language: Language) -> frozenset[str]:
    return frozenset(word.lemma for word in words) - language.cues.articles
