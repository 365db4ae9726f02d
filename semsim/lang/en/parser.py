"""Runs spaCy and copies its analysis into plain objects."""

import mmap
import re
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import ThreadpoolController

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.text import Text, Word
from semsim.lang.en.collapse import collapse
from semsim.runtime.caching import load_once

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_ONE_AT_A_TIME = threading.Lock()  # a pipeline's vocabulary is shared, mutable state
_RUN = re.compile(r"\S{1,200}")  # the tokenizer's time grows with the square of a run's length
_CLITICS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_thread_pools = load_once(ThreadpoolController)
_BATCH_CHARACTERS = 10_000
_MOST_LEXEMES = 200_000


@load_once
def _vectors() -> np.memmap:
    return np.load(resources.require(resources.PARSER) / "vocab" / "vectors", mmap_mode="r")


def release_vectors() -> None:
    """Hand their pages back to the system's file cache, or a long job would come to hold all."""
    if isinstance(mapping := _vectors().base, mmap.mmap) and sys.platform != "win32":
        mapping.madvise(mmap.MADV_DONTNEED)


@load_once
def pipeline() -> "Language":
    """spaCy's model, less its 700,000 strings, and with vectors that all processes share."""
    folder = resources.require(resources.PARSER)
    import spacy
    import srsly
    from thinc.api import NumpyOps

    nlp = spacy.load(folder, exclude=["senter", "strings", "vectors"])
    nlp.vocab.vectors.data = np.asarray(_vectors())
    nlp.vocab.vectors.key2row = srsly.read_msgpack(folder / "vocab" / "key2row")
    ops = NumpyOps(use_blis=False)  # NumPy's own BLAS is faster
    for _, component in nlp.pipeline:
        model = getattr(component, "model", None)
        for layer in model.walk() if model else ():
            layer.ops = ops
    return nlp


def parse(text: RawText) -> Text:
    return parse_many([text])[0]


def parse_many(texts: Sequence[RawText], entities: bool = True) -> list[Text]:
    # On matrices this small, more BLAS threads only wait for each other.
    with _ONE_AT_A_TIME, _thread_pools().limit(limits=1, user_api="blas"):
        if len(pipeline().vocab) > _MOST_LEXEMES:  # spaCy never forgets a word that it has seen
            pipeline.cache_clear()  # type: ignore[attr-defined]
        nlp = pipeline()
        size = max(1, min(64, _BATCH_CHARACTERS * len(texts) // (sum(map(len, texts)) + 1)))
        tokenized = (_tokenize(nlp, text) for text in texts)
        docs = nlp.pipe(tokenized, batch_size=size, disable=[] if entities else ["ner"])
        return [_to_text(text, doc) for text, doc in zip(texts, docs, strict=True)]


def _tokenize(nlp: "Language", text: RawText) -> "Doc":
    from spacy.tokens import Doc

    if isinstance(text, str):
        # spaCy makes tokens of other white space, and these mislead the parser.
        doc = nlp.make_doc(" ".join(_RUN.findall(text)))
    else:
        doc = Doc(nlp.vocab, words=list(text))
    for token in doc:
        if norm := _CLITICS.get(token.lower_.replace("’", "'")):
            token.norm_ = norm
    return doc


def _to_text(raw: RawText, doc: "Doc") -> Text:
    string = raw if isinstance(raw, str) else " ".join(raw)
    words: list[Word] = []
    cursor, sentence = 0, -1
    for token in doc:
        start = string.index(token.text, cursor)
        cursor = start + len(token.text)
        sentence += bool(token.is_sent_start)
        lemma = "not" if token.norm_ == "not" else token.lemma_.lower() or token.lower_
        words.append(
            Word(
                position=token.i,
                form=token.text,
                lemma=lemma,
                pos=token.pos_,
                tag=token.tag_,
                head=token.head.i,
                relation=token.dep_,
                entity=token.ent_type_,
                sentence=sentence,
                start=start,
                is_stop=token.is_stop,
                is_punctuation=token.is_punct and token.pos_ not in ("NOUN", "SYM", "CCONJ"),
            )
        )
    dependencies, collapsed = collapse(words)
    return Text(string, tuple(words), dependencies, collapsed)
