"""UKP's text expansion: more words for the same things, then Resnik again (§2.3)."""

from collections.abc import Sequence

from semsim.core.text import Text, Word
from semsim.lang.en.substitution import substitutes
from semsim.lang.en.translation import back_translate, installed_bridges
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import forms
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.statistics import preparation
from semsim.pipeline.measures.terms import Term
from semsim.pipeline.measures.ukp.word_similarity import FORMULA, NEEDS, best_matches

FAMILY = Family("expansion", "Related words after adding synonyms", UKP)

_MEMORY_KEY = "back-translations"
"""Where a pair keeps the words that its back-translations add."""


@FAMILY.measure(
    "Best matches after adding synonyms",
    FORMULA,
    needs=NEEDS,
    known_as="Resnik similarity with text expansion",
    stands_in_for="Biemann's supervised lexical substitution",
)
def resnik_substituted(pair: AlignedPair) -> Term:
    """How related the words are once each frequent noun has brought its synonyms along."""
    return _with_added(pair, substitutes(pair.a), substitutes(pair.b))


@FAMILY.measure(
    "Best matches after back-translation",
    FORMULA,
    needs=(*NEEDS, "translator"),
    known_as="Resnik similarity with text expansion",
    stands_in_for="Moses, trained on Europarl",
)
def resnik_back_translated(pair: AlignedPair) -> Term:
    """How related the words are once each text is joined by its translations there and back."""
    return _with_added(pair, *translated_words(pair))


def _with_added(pair: AlignedPair, to_a: Sequence[Word], to_b: Sequence[Word]) -> Term:
    similarity = best_matches(pair, [*pair.a.tokens, *to_a], [*pair.b.tokens, *to_b], "resnik")
    similarity = similarity.noting("Added to A", lambda: forms(to_a))
    return similarity.noting("Added to B", lambda: forms(to_b))


def translated_words(pair: AlignedPair) -> tuple[list[Word], list[Word]]:
    """Return, for A and for B, the words that only its back-translations have."""
    _translate([pair])
    return pair.memory[_MEMORY_KEY]


@preparation("translator")
def _translate(pairs: Sequence[AlignedPair]) -> None:
    """Translate the texts there and back in one batch, and store the new words with each pair."""
    pairs = [pair for pair in pairs if _MEMORY_KEY not in pair.memory]
    if not pairs:
        return
    strings = list(dict.fromkeys(text.string for pair in pairs for text in (pair.a, pair.b)))
    translated: dict[str, list[Word]] = {string: [] for string in strings}
    for bridge in pairs[0].lexicon.bridges or installed_bridges():
        translations = [translation or "." for translation in back_translate(strings, bridge)]
        parsed = pairs[0].language.parse(translations)
        for string, translation in zip(strings, parsed, strict=True):
            translated[string] += translation.content

    for pair in pairs:
        pair.memory[_MEMORY_KEY] = (
            _new_words(pair.a, translated[pair.a.string]),
            _new_words(pair.b, translated[pair.b.string]),
        )


def _new_words(text: Text, words: Sequence[Word]) -> list[Word]:
    """Return one of the words for each lemma that the text lacks."""
    present = {word.lemma for word in text.words}
    by_lemma = {word.lemma: word for word in words if word.lemma not in present}
    return list(by_lemma.values())
