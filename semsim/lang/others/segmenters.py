"""Loads spaCy's pipelines, with a word segmenter for languages that are written without spaces."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from semsim import resources
from semsim.lang.common.parser import load_model
from semsim.resources.catalogue import JAPANESE_DICTIONARY

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Tokenizer = Callable[[str], "Doc"]

UNSPACED_RUN = re.compile(r"\S{1,2000}(?!\S)|\S{1,2000}[。、,;!?]|\S{1,2000}")
"""What a segmenter is given at once. A longer run is cut after a mark, if it has one."""

_BY_RULES = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
"""Replaces a tokenizer that needs a further package by spaCy's own, which cuts at spaces."""

_FIGURES = r"\d+(?:[.,:/-]\d+)*%?"
_FIGURES_OR_WORD = re.compile(rf"{_FIGURES}|[A-Za-z]+")


def pipeline(code: str, parser: resources.Resource | None) -> "Language":
    """Return a language's parser, or a pipeline that only cuts a text into words."""
    nlp = _parsing(code, parser) if parser else _blank(code)
    if code == "ja":
        nlp.tokenizer = _run_by_run(nlp, _sudachi(nlp))
    elif code == "zh":
        nlp.tokenizer = _run_by_run(nlp, _with_whole_figures(nlp.tokenizer))
    elif code == "th":
        nlp.tokenizer = _run_by_run(nlp, _icu(nlp, code))
    return nlp


def _parsing(code: str, parser: resources.Resource) -> "Language":
    if code != "ja":
        return load_model(parser)
    import spacy

    # spaCy's Japanese tokenizer finds its dictionary only in an installed package.
    with resources.opening(parser) as folder:
        config = spacy.util.load_config(folder / "config.cfg")
        config["nlp"]["tokenizer"] = _BY_RULES["nlp"]["tokenizer"]
        excluded = ["senter", "ner", "tokenizer"]
        nlp = spacy.util.load_model_from_config(config, exclude=excluded)
        return nlp.from_disk(folder, exclude=excluded)


def _blank(code: str) -> "Language":
    import spacy

    return spacy.blank(code, config=_BY_RULES)


def _run_by_run(nlp: "Language", segment: Tokenizer) -> Tokenizer:
    """Return a tokenizer that gives the segmenter each run between spaces by itself."""
    from spacy.tokens import Doc

    def tokenize(string: str) -> "Doc":
        docs = [segment(run) for run in string.split()]
        return Doc.from_docs(docs, exclude=["user_data"]) if docs else Doc(nlp.vocab)

    return tokenize


def _with_whole_figures(segment: Tokenizer) -> Tokenizer:
    """Return a tokenizer that never cuts within figures or a Latin word, as pkuseg may."""

    def tokenize(string: str) -> "Doc":
        doc = segment(string)
        inside = {
            offset
            for match in _FIGURES_OR_WORD.finditer(string)
            for offset in range(match.start() + 1, match.end())
        }
        words: list[str] = []
        for token in doc:
            if token.idx in inside:
                words[-1] += token.text
            else:
                words.append(token.text)
        return type(doc)(doc.vocab, words, [False] * len(words))

    return tokenize


def _sudachi(nlp: "Language") -> Tokenizer:
    """Return spaCy's Japanese tokenizer on the downloaded dictionary, opened at its first use."""
    from spacy.lang.ja import JapaneseTokenizer

    tokenizer: Any = JapaneseTokenizer.__new__(JapaneseTokenizer)
    tokenizer.vocab = nlp.vocab
    tokenizer.need_subtokens = False
    tokenizer.tokenizer = None

    def tokenize(string: str) -> "Doc":
        if tokenizer.tokenizer is None:
            import sudachipy

            with resources.opening(JAPANESE_DICTIONARY) as folder:
                dictionary = sudachipy.Dictionary(dict=str(folder / "system.dic"))
            tokenizer.tokenizer = dictionary.create(sudachipy.SplitMode.A)
        return tokenizer(string)

    return tokenize


def _icu(nlp: "Language", code: str) -> Tokenizer:
    """Return a tokenizer that cuts at the word boundaries of ICU's dictionary."""
    from icu4py.breakers import WordBreaker
    from spacy.tokens import Doc

    def tokenize(string: str) -> "Doc":
        words = list(WordBreaker(string, code))
        return Doc(nlp.vocab, words, [False] * len(words))

    return _with_whole_figures(tokenize)
