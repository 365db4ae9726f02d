"""Runs spaCy and copies its analysis into plain objects."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import ThreadpoolController

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.rewriting import Rewritten
from semsim.core.text import Text
from semsim.lang.common.parser import tokenize, words_of
from semsim.lang.en.collapse import collapse
from semsim.lang.en.static import vector_table
from semsim.lang.en.tidying import tidy, tidy_token, tidy_tokens

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_CLITICS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_BATCH_CHARACTERS, _EXPRESS_CHARACTERS = 10_000, 1500
_MOST_LEXEMES = 200_000


class Parser:
    def __init__(self) -> None:
        self.nlp = _load()
        self._lock = threading.Lock()  # spaCy's vocabulary is shared, mutable state
        self._thread_pools = ThreadpoolController()
        self._express: Parser | None = None

    def open_express_lane(self) -> None:
        """For a server: a second pipeline, so that short texts do not wait for long ones."""
        self._express = self._express or Parser()

    def parse(self, texts: Sequence[RawText], entities: bool = True) -> list[Text]:
        if self._express and sum(map(len, texts)) <= _EXPRESS_CHARACTERS:
            return self._express.parse(texts, entities)
        # On matrices this small, more BLAS threads only wait for each other.
        with self._lock, self._thread_pools.limit(limits=1, user_api="blas"):
            if len(self.nlp.vocab) > _MOST_LEXEMES:  # spaCy never forgets a word that it has seen
                self.nlp = _load()
            size = max(1, min(64, _BATCH_CHARACTERS * len(texts) // (sum(map(len, texts)) + 1)))
            tidied = [tidy(text) if isinstance(text, str) else tidy_tokens(text) for text in texts]
            tokenized = (
                _tokenize(self.nlp, text, own.string)
                for text, own in zip(texts, tidied, strict=True)
            )
            docs = self.nlp.pipe(tokenized, batch_size=size, disable=[] if entities else ["ner"])
            return [_to_text(text, doc) for text, doc in zip(tidied, docs, strict=True)]


def _load() -> "Language":
    """spaCy's model, less its 700,000 strings, and with vectors that all processes share."""
    folder = resources.require(resources.PARSER)
    import spacy
    from spacy.tokenizer import Tokenizer
    from thinc.api import NumpyOps

    # English's default rules would be built, and then replaced by those in the folder.
    spacy.registry.tokenizers.register(
        "semsim.blank", func=lambda: lambda nlp: Tokenizer(nlp.vocab)
    )
    blank = {"nlp": {"tokenizer": {"@tokenizers": "semsim.blank"}}}
    nlp = spacy.load(folder, exclude=["senter", "strings", "vectors"], config=blank)
    vectors, nlp.vocab.vectors.key2row = vector_table()
    nlp.vocab.vectors.data = np.asarray(vectors)
    ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is faster
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        for layer in model.walk() if model else ():
            layer.ops = ops
    return nlp


def _tokenize(nlp: "Language", raw: RawText, string: str) -> "Doc":
    from spacy.tokens import Doc

    if isinstance(raw, str):
        doc = tokenize(nlp, string)
    else:
        doc = Doc(nlp.vocab, words=[tidy_token(token).string for token in raw])
    for token in doc:
        if norm := _CLITICS.get(token.lower_):
            token.norm_ = norm
    return doc


def _to_text(tidied: Rewritten, doc: "Doc") -> Text:
    string = tidied.string
    words = [
        word._replace(lemma="not") if token.norm_ == "not" else word
        for word, token in zip(words_of(doc, string), doc, strict=True)
    ]
    dependencies, collapsed = collapse(words)
    return tidied.with_typed_twin(Text(string, tuple(words), dependencies, collapsed))
