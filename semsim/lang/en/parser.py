"""The parser's settings for English."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.text import Word
from semsim.lang.common.parser import ParserSettings
from semsim.lang.en.collapse import collapse
from semsim.lang.en.static import vector_table
from semsim.lang.en.ticks import ticks_in_words
from semsim.lang.en.tidying import tidy, tidy_token

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_CLITICS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}

_BATCH_CHARACTERS = 10_000
"""A batch has about this length, which bounds the memory that spaCy needs."""

_LARGEST_BATCH = 64
"""The most texts in a batch, however short they are."""


def _load() -> "Language":
    """Return spaCy's model, less its 700,000 strings, with vectors that all processes share."""
    import spacy
    from spacy.tokenizer import Tokenizer

    def blank_tokenizer(nlp: "Language") -> Tokenizer:
        return Tokenizer(nlp.vocab)

    # English's default rules would be built, and then replaced by those in the folder.
    spacy.registry.tokenizers.register("semsim.blank", func=lambda: blank_tokenizer)
    config = {"nlp": {"tokenizer": {"@tokenizers": "semsim.blank"}}}
    with resources.opening(resources.PARSER) as folder:
        nlp = spacy.load(folder, exclude=["senter", "strings", "vectors"], config=config)
    vectors, row_of = vector_table()
    nlp.vocab.vectors.key2row = row_of
    nlp.vocab.vectors.data = np.asarray(vectors)
    _use_numpy_blas(nlp)
    _keep_lemmas_in_sets(nlp)
    return nlp


def _use_numpy_blas(nlp: "Language") -> None:
    """Make every layer multiply with NumPy's BLAS, which is faster than spaCy's BLIS."""
    from thinc.api import NumpyOps

    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if model := getattr(component, "model", None):
            for layer in model.walk():
                layer.ops = ops


def _keep_lemmas_in_sets(nlp: "Language") -> None:
    """Spare the lemmatizer a search through lists of up to 57,000 lemmas for each new word."""
    index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    for pos, lemmas in list(index.items()):
        index[pos] = frozenset(lemmas)


def _lemmatize(words: list[Word], doc: "Doc") -> list[Word]:
    """Give n't the lemma not, and a tick or cross that answers a label the lemma yes or no."""
    ticks = ticks_in_words(doc.text) if any(word.form in "✓✗" for word in words) else {}
    lemmatized = []
    for word, token in zip(words, doc, strict=True):
        lemma = "not" if token.norm_ == "not" else word.lemma
        if word.form in ("✓", "✗"):
            lemma = ticks.get(token.idx, word.form)
        lemmatized.append(word._replace(lemma=lemma))
    return lemmatized


def _batch_size(texts: Sequence[RawText]) -> int:
    characters = sum(len(text) for text in texts) + 1
    fitting = _BATCH_CHARACTERS * len(texts) // characters
    return max(1, min(fitting, _LARGEST_BATCH))


SETTINGS = ParserSettings(
    load=_load,
    correct=_lemmatize,
    tidy=tidy,
    tidy_token=tidy_token,
    clitics=_CLITICS,
    collapse=collapse,
    batch_size=_batch_size,
)
