"""Drops the omissions and additions of words that have only moved to another passage."""

from collections.abc import Sequence

from semsim.core.difference import Change
from semsim.core.parsed_pair import LinkedPassage, ParsedPair
from semsim.core.parts import Language
from semsim.core.text import Text

_UNSHARED = ("replacement", "omission", "addition")
"""The kinds that say that a text lacks some words."""


def without_moved_words(
    changes: list[Change], texts: ParsedPair, linked: Sequence[LinkedPassage]
) -> list[Change]:
    """Return the changes without the words that another passage of the other text has to spare."""
    linked_a: set[int] = set()
    linked_b: set[int] = set()
    for passage, _, alignment in linked:
        linked_a.update(passage.a[link.a] for link in alignment.links)
        linked_b.update(passage.b[link.b] for link in alignment.links)
    spare_in_a = _spare_lemmas(texts.a, linked_a)
    spare_in_b = _spare_lemmas(texts.b, linked_b)
    language_a, language_b = texts.pipeline.languages

    kept = []
    for change in changes:
        if change.kind not in _UNSHARED:
            kept.append(change)
            continue
        in_a = () if _has_moved(texts.a, language_a, change.a, spare_in_b) else change.a
        in_b = () if _has_moved(texts.b, language_b, change.b, spare_in_a) else change.b
        if in_a and in_b:
            kept.append(change._replace(kind="replacement"))
        elif in_a or in_b:
            kept.append(change._replace(kind="omission" if in_a else "addition", a=in_a, b=in_b))
        elif change.a and change.b:  # two sentences have traded words
            kept.append(change)
    return kept


def _spare_lemmas(text: Text, linked: set[int]) -> set[str]:
    taken = linked | text.trace
    return {word.lemma for word in text.words if word.position not in taken}


def _has_moved(text: Text, language: Language, places: tuple[int, ...], spare: set[str]) -> bool:
    """Return whether the other text has at least half of those content words to spare."""
    words = [text.words[place] for place in places]
    content = list(filter(language.is_content, words))
    moved = [word for word in content if word.lemma in spare]
    return bool(moved) and 2 * len(moved) >= len(content)
