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
    found = best_matches(pair, [*pair.a.tokens, *to_a], [*pair.b.tokens, *to_b], "resnik")
    return found.noting("Added to A", lambda: forms(to_a)).noting("Added to B", lambda: forms(to_b))


def translated_words(pair: AlignedPair) -> tuple[list[Word], list[Word]]:
    """For A and for B, the words that only its back-translations have."""
    _translate([pair])
    return pair.memory["back-translations"]


@preparation("translator")
def _translate(pairs: Sequence[AlignedPair]) -> None:
    pairs = [pair for pair in pairs if "back-translations" not in pair.memory]
    if not pairs:
        return
    strings = list(dict.fromkeys(text.string for pair in pairs for text in (pair.a, pair.b)))
    versions: dict[str, list[Word]] = {string: [] for string in strings}
    for bridge in pairs[0].lexicon.bridges or installed_bridges():
        translations = [version or "." for version in back_translate(strings, bridge)]
        parsed = pairs[0].language.parse(translations)
        for string, version in zip(strings, parsed, strict=True):
            versions[string] += version.content

    def added(text: Text) -> list[Word]:
        present = {word.lemma for word in text.words}
        return list({w.lemma: w for w in versions[text.string] if w.lemma not in present}.values())

    for pair in pairs:
        pair.memory["back-translations"] = (added(pair.a), added(pair.b))
