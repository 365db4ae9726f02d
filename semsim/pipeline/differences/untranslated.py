"""Finds what a translation has left in the language of its source."""

import math
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from semsim.core.difference import CRITICAL, TOP_SCORE, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.text import Text, Word
from semsim.lang.common.identification import MARGIN, likelihoods
from semsim.pipeline.differences.verbatim import literals
from semsim.pipeline.parsing.sentences import sentences

_LEAST_COST = 1.5
"""The points that any untranslated stretch costs."""
_RARER = 0.15
"""By how much a word must be rarer in one language, to be a word of the other."""
_FEWEST_IN_A_SENTENCE = 3
"""The fewest words of an untranslated sentence. Fewer may be a loan."""
_FEWEST_IN_A_STRETCH = 5
"""The fewest words of an untranslated stretch within a sentence."""
_LONGEST_NAME = 8
"""A title or a motto seldom has more words."""
_IN_NAMES = ("ADP", "DET", "CCONJ", "PART", "PROPN", "X")
"""The parts of speech that a name may have in lower case."""
_QUOTED = re.compile(
    r"[\"«»„“”][^\"«»„“”]*[\"«»„“”]|[「『《][^」』》]*[」』》]|(?<!\w)'[^']*'(?!\w)"
)


class _Direction(NamedTuple):
    """The languages from which and into which a text is translated."""

    source: Language
    target: Language

    def is_foreign(self, word: Word) -> bool:
        """Return whether it is a word of the source's language."""
        return _rarity(word, self.target) - _rarity(word, self.source) > _RARER

    def is_native(self, word: Word) -> bool:
        """Return whether it is a word of the target's language."""
        return _rarity(word, self.source) - _rarity(word, self.target) > _RARER


def _rarity(word: Word, language: Language) -> float:
    return min(language.rarity(word.lower), language.rarity(word.form))


def untranslated(texts: ParsedPair) -> Iterator[Change]:
    """Yield the untranslated parts of the text that was given as B.

    The other text is not searched, since a source may well quote the language that B is in.
    """
    sides = texts.sides[::-1] if texts.is_turned else texts.sides
    (source, source_language), (target, target_language) = sides
    if source_language == target_language:
        return
    direction = _Direction(source_language, target_language)
    prose = _prose(target)
    parts = list(_copied(source, target, direction))
    copied = {position for _, in_target in parts for position in in_target}
    for sentence in sentences(target):
        if 2 * len(copied.intersection(sentence.words)) >= len(sentence.words):
            continue
        words = [prose[position] for position in sentence.words if position in prose]
        if _is_in_source_language(source, target, words, direction):
            parts = [
                (in_source, in_target)
                for in_source, in_target in parts
                if set(in_target).isdisjoint(sentence.words)
            ]
            parts.append(((), tuple(sentence.words)))
    for in_source, in_target in parts:
        share = sum(position in prose for position in in_target) / len(prose)
        cost = max(TOP_SCORE * math.sqrt(share), _LEAST_COST)
        change = Change("untranslated", in_source, in_target, severity=CRITICAL, least_cost=cost)
        yield change.mirrored() if texts.is_turned else change


def _prose(text: Text) -> dict[int, Word]:
    """Return the words that a translator may have to translate, by position."""
    exempt = set(text.trace)
    for literal in literals(text):
        if not literal.is_form:
            exempt.update(literal.words)
    return {
        word.position: word
        for word in text.words
        if word.form[0].isalpha() and word.position not in exempt
    }


def _copied(
    source: Text, target: Text, direction: _Direction
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Yield the positions in both texts of each copied stretch that needed translating."""
    source_words = list(_prose(source).values())
    target_words = list(_prose(target).values())
    matcher = SequenceMatcher(
        None, [word.lower for word in source_words], [word.lower for word in target_words]
    )
    for source_start, start, size in matcher.get_matching_blocks():
        if size < _FEWEST_IN_A_SENTENCE:
            continue
        original = source_words[source_start : source_start + size]
        copy = target_words[start : start + size]
        is_whole = _is_a_boundary(target_words, start) and _is_a_boundary(
            target_words, start + size
        )
        if _needed_translating(original, direction, is_whole, _is_quoted(target, copy)):
            yield _span(original), _span(copy)


def _is_a_boundary(words: list[Word], index: int) -> bool:
    """Return whether a sentence begins or ends just before that word."""
    return index in (0, len(words)) or words[index - 1].sentence != words[index].sentence


def _needed_translating(
    words: list[Word], direction: _Direction, is_whole_sentences: bool, is_quoted: bool
) -> bool:
    """Return whether copied words are ordinary text of the source, and no name or quotation."""
    foreign = list(filter(direction.is_foreign, words))
    if not is_whole_sentences and all(word.lower == word.form.upper() for word in words):
        foreign = [word for word in foreign if word.pos != "PROPN"]  # no capitals mark the names
    if len(foreign) <= sum(map(direction.is_native, words)):
        return False
    # A name has its content words in capitals.
    is_ordinary = any(_has_no_capital(word) and word.pos not in _IN_NAMES for word in foreign)
    if len(words) > _LONGEST_NAME:
        return is_ordinary or 3 * sum(word.pos != "PROPN" for word in foreign) >= len(words)
    if is_whole_sentences:
        return is_ordinary and len(foreign) > 1
    is_mostly_foreign = 2 * len(foreign) > len(words)
    return (
        is_ordinary and is_mostly_foreign and len(words) >= _FEWEST_IN_A_STRETCH and not is_quoted
    )


def _is_in_source_language(
    source: Text, target: Text, words: Sequence[Word], direction: _Direction
) -> bool:
    """Return whether words of the target are reworded, but not translated.

    They are not if the two languages were given the wrong way round.
    """
    lower_case = [word for word in words if _has_no_capital(word)]
    foreign = sum(map(direction.is_foreign, lower_case))
    if foreign < _FEWEST_IN_A_SENTENCE or foreign <= 3 * sum(map(direction.is_native, lower_case)):
        return False
    source_code, target_code = direction.source.code, direction.target.code
    of_words = likelihoods(target.part([word.position for word in words]))
    of_source = likelihoods(source)
    is_foreign = of_words.get(source_code, 0) > of_words.get(target_code, 0) + MARGIN
    return is_foreign and of_source.get(source_code, 0) > of_source.get(target_code, 0)


def _has_no_capital(word: Word) -> bool:
    """Return whether the word is in lower case, or in a script that has no case."""
    return word.form == word.lower


def _is_quoted(text: Text, words: list[Word]) -> bool:
    return any(
        quotation.start() <= words[0].start and words[-1].end <= quotation.end()
        for quotation in _QUOTED.finditer(text.string)
    )


def _span(words: list[Word]) -> tuple[int, ...]:
    return tuple(range(words[0].position, words[-1].position + 1))
