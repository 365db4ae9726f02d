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


def _load() -> "Language":
    """spaCy's model, less its 700,000 strings, and with vectors that all processes share."""
    import spacy
    from spacy.tokenizer import Tokenizer
    from thinc.api import NumpyOps

    # English's default rules would be built, and then replaced by those in the folder.
    spacy.registry.tokenizers.register(
        "semsim.blank", func=lambda: lambda nlp: Tokenizer(nlp.vocab)
    )
    blank = {"nlp": {"tokenizer": {"@tokenizers": "semsim.blank"}}}
    with resources.opening(resources.PARSER) as folder:
        nlp = spacy.load(folder, exclude=["senter", "strings", "vectors"], config=blank)
    vectors, nlp.vocab.vectors.key2row = vector_table()
    nlp.vocab.vectors.data = np.asarray(vectors)
    ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is faster
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        for layer in model.walk() if model else ():
            layer.ops = ops
    return nlp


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
    return max(1, min(64, _BATCH_CHARACTERS * len(texts) // (sum(map(len, texts)) + 1)))


SETTINGS = ParserSettings(_load, _lemmatize, tidy, tidy_token, _CLITICS, collapse, _batch_size)
