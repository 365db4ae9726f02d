"""What a translation has left in the language of its source."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from semsim.core.difference import CRITICAL, TOP_SCORE, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.text import Text, Word
from semsim.lang.common.identification import MARGIN, likelihoods
from semsim.pipeline.differences.verbatim import literals
from semsim.pipeline.parsing.sentences import sentences

_LEAST_COST = 1.5
_RARER = 0.15
"""By how much a word must be rarer in one language, to be a word of the other."""
_FEWEST_IN_A_SENTENCE, _FEWEST_IN_A_STRETCH, _LONGEST_NAME = 3, 5, 8
"""Words. Fewer may be a loan, and a title or a motto is seldom longer."""
_JOINING = ("ADP", "DET", "CCONJ", "PART", "PROPN", "X")
_QUOTED = re.compile(r"[\"«»„“”][^\"«»„“”]*[\"«»„“”]|(?<!\w)'[^']*'(?!\w)")


def untranslated(texts: ParsedPair) -> Iterator[Change]:
    """Of the text that was given as B. A source may well quote the language that B is in."""
    (source, of_source), (target, of_target) = texts.sides[:: -1 if texts.is_turned else 1]
    if of_source == of_target:
        return
    languages, words = (of_source, of_target), _prose(target)
    found = list(_copied(source, target, languages))
    taken = {position for _, run in found for position in run}
    for sentence in sentences(target):
        own = [words[k] for k in sentence.words if k in words]
        is_new = 2 * len(taken.intersection(sentence.words)) < len(sentence.words)
        if is_new and _is_in_source_language(source, target, own, languages):
            found = [pair for pair in found if set(pair[1]).isdisjoint(sentence.words)]
            found.append(((), tuple(sentence.words)))
    for a, b in found:
        share = sum(position in words for position in b) / len(words)
        cost = max(TOP_SCORE * share**0.5, _LEAST_COST)
        change = Change("untranslated", a, b, severity=CRITICAL, least_cost=cost)
        yield change.mirrored() if texts.is_turned else change


def _prose(text: Text) -> dict[int, Word]:
    """The words that a translator may have to translate, by position."""
    exact = {k for own in literals(text) if not own.is_form for k in own.words} | text.trace
    return {w.position: w for w in text.words if w.form[0].isalpha() and w.position not in exact}


def _copied(
    source: Text, target: Text, languages: Sequence[Language]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    a, b = (list(_prose(text).values()) for text in (source, target))
    matcher = SequenceMatcher(None, [w.lower for w in a], [w.lower for w in b])
    for in_a, in_b, size in matcher.get_matching_blocks():
        if size < _FEWEST_IN_A_SENTENCE:
            continue
        run, end = a[in_a : in_a + size], in_b + size
        opens = not in_b or b[in_b - 1].sentence != b[in_b].sentence
        closes = end == len(b) or b[end].sentence != b[end - 1].sentence
        foreign = [word for word in run if _leaning(word, languages) > _RARER]
        # A name has its content words in capitals.
        is_ordinary = any(w.form.islower() and w.pos not in _JOINING for w in foreign)
        if size > _LONGEST_NAME:
            is_left = 3 * sum(word.pos != "PROPN" for word in foreign) >= size or is_ordinary
        elif opens and closes:
            is_left = is_ordinary and len(foreign) > 1
        else:
            is_long = size >= _FEWEST_IN_A_STRETCH and not _is_quoted(target, b[in_b:end])
            is_left = is_long and is_ordinary and 2 * len(foreign) > size
        if is_left and len(foreign) > sum(_leaning(word, languages) < -_RARER for word in run):
            yield _span(run), _span(b[in_b:end])


def _is_in_source_language(
    source: Text, target: Text, words: list[Word], languages: Sequence[Language]
) -> bool:
    """Reworded, but not translated. Not where the two languages were given the wrong way round."""
    leanings = [_leaning(word, languages) for word in words if word.form.islower()]
    foreign, native = sum(own > _RARER for own in leanings), sum(own < -_RARER for own in leanings)
    if foreign < _FEWEST_IN_A_SENTENCE or foreign <= 3 * native:
        return False
    of_source, of_target = (language.code for language in languages)
    own, whole = likelihoods(target.part([word.position for word in words])), likelihoods(source)
    is_foreign = own.get(of_source, 0) > own.get(of_target, 0) + MARGIN
    return is_foreign and whole.get(of_source, 0) > whole.get(of_target, 0)


def _leaning(word: Word, languages: Sequence[Language]) -> float:
    """Above 0 for a word of the source's language, and below for one of the target's."""
    of_source, of_target = (min(map(own.rarity, (word.lower, word.form))) for own in languages)
    return of_target - of_source


def _is_quoted(text: Text, words: list[Word]) -> bool:
    spans = (match.span() for match in _QUOTED.finditer(text.string))
    return any(start <= words[0].start and words[-1].end <= end for start, end in spans)


def _span(words: list[Word]) -> tuple[int, ...]:
    return tuple(range(words[0].position, words[-1].position + 1))
