"""UKP's Explicit Semantic Analysis (§2.2)."""

from functools import partial

from semsim.core.lexicon import Concepts
from semsim.core.text import Text, Word
from semsim.lang.en import esa
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import noting_words
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Fact, Shortcut, Term, undefined

FAMILY = Family("esa", "Shared concepts", UKP)

_FORMULA = "cosine of the summed tf-idf vectors of the words over all documents"
_STOP_WORDS = "Stop words, counted since their text has no others"
_UNKNOWN = "In no document, so they add nothing"
_measure = partial(FAMILY.measure, known_as="Explicit Semantic Analysis (ESA)")


def _words(text: Text) -> tuple[Word, ...]:
    """Return the content words or, if there are none, all words."""
    return text.content or text.tokens


def _cosine(space: Concepts, pair: AlignedPair) -> Term:
    a, b = _words(pair.a), _words(pair.b)

    def long_way() -> Term:
        product, length_a, length_b = space.products(a, b)
        lengths = Fact(length_a, "Length of A's vector") * Fact(length_b, "Length of B's vector")
        return Fact(product, "Dot product, over the documents that both texts call up") / lengths

    value = space.cosine(a, b)
    if value is None:
        cosine = undefined("No document has any word of one of the texts")
    else:
        cosine = Shortcut(value, long_way)
    return (
        noting_words(cosine, pair, _words)
        .noting(_STOP_WORDS, lambda: [word.form for word in a + b if word.is_stop])
        .noting(_UNKNOWN, lambda: [word.form for word in a + b if not space.knows(word)])
    )


@_measure(
    "Shared encyclopedia topics", _FORMULA, needs=("esa-wikipedia",), stands_in_for="Wikipedia"
)
def esa_wikipedia(pair: AlignedPair) -> Term:
    """How far the words of the two texts turn up in the same encyclopedia articles."""
    return _cosine(pair.lexicon.concepts["esa-wikipedia"](), pair)


@_measure(
    "Shared dictionary entries", _FORMULA, needs=("esa-wiktionary",), stands_in_for="Wiktionary"
)
def esa_wiktionary(pair: AlignedPair) -> Term:
    """How far the words of the two texts turn up in the same dictionary entries."""
    return _cosine(pair.lexicon.concepts["esa-wiktionary"](), pair)


@_measure("Shared WordNet glosses", _FORMULA, needs=("wordnet",))
def esa_wordnet(pair: AlignedPair) -> Term:
    """How far the words of the two texts turn up in the same WordNet definitions."""
    return _cosine(esa.gloss_space(), pair)
