"""Loads spaCy's pipelines, with a word segmenter for languages that are written without spaces."""

import re
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from semsim import resources
from semsim.core.scripts import COMBINING
from semsim.lang.common.parser import load_model
from semsim.resources.catalogue import JAPANESE_DICTIONARY

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Tokenizer = Callable[[str], "Doc"]

UNSPACED_RUN = re.compile(r"\S{1,2000}(?!\S)|\S{1,2000}[。、,;!?]|\S{1,2000}")
"""What a segmenter is given at once. A longer run is cut after a mark, if it has one."""

WITH_HAN = ("zh", "ja")
"""The languages that are written in Han characters."""

_FULL_WIDTH = str.maketrans(',;:!?()"', "，；：！？（）“")
"""Tidying makes these marks narrow, but the Chinese segmenter and parser know them wide."""

_BY_RULES = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
"""Replaces a tokenizer that needs a further package by spaCy's own, which cuts at spaces."""

_MARK = re.compile(r'[,;!?()"。、「」《》]')
_FINAL_MARK = rf"(?<=[^\W\d][^\W\d]|.[{COMBINING}])\.|[।॥۔؟،؛։።፣፤፧།]"
_FIGURES = r"\d+(?:[.,:/-]\d+)*%?"
_FIGURES_OR_WORD = re.compile(rf"{_FIGURES}|[A-Za-z]+")


def pipeline(code: str, parser: resources.Resource | None) -> "Language":
    """Return a language's parser, or a pipeline that only cuts a text into words."""
    nlp = _parsing(code, parser) if parser else _blank(code)
    if code == "ja":
        nlp.tokenizer = _run_by_run(nlp, _sudachi(nlp))
    elif code == "zh":
        nlp.tokenizer = _run_by_run(nlp, _pkuseg(nlp))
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

    nlp = spacy.blank(code, config=_BY_RULES)
    # The rules of some languages leave a stop on its word, or lack the script's own marks.
    suffixes = [*(nlp.Defaults.suffixes or ()), _FINAL_MARK]
    tokenizer: Any = nlp.tokenizer
    tokenizer.suffix_search = spacy.util.compile_suffix_regex(suffixes).search
    return nlp


def _run_by_run(nlp: "Language", segment: Tokenizer) -> Tokenizer:
    """Return a tokenizer that gives the segmenter each run between spaces by itself."""
    from spacy.tokens import Doc

    def tokenize(string: str) -> "Doc":
        docs = [segment(run) for run in string.split()]
        return Doc.from_docs(docs) if docs else Doc(nlp.vocab)

    return tokenize


def _cut(nlp: "Language", string: str, starts: Iterable[int]) -> "Doc":
    """Return the words that start there. Figures and Latin words stay whole, and marks apart."""
    from spacy.tokens import Doc

    cuts = {0, len(string), *starts}
    for mark in _MARK.finditer(string):
        cuts.update(mark.span())
    for whole in _FIGURES_OR_WORD.finditer(string):
        cuts.difference_update(range(whole.start() + 1, whole.end()))
    words = [string[start:end] for start, end in pairwise(sorted(cuts))]
    return Doc(nlp.vocab, words, [False] * len(words))


def _pkuseg(nlp: "Language") -> Tokenizer:
    """Return a tokenizer on the segmenter that comes with the Chinese parser."""
    segment = nlp.tokenizer

    def tokenize(string: str) -> "Doc":
        doc = _cut(nlp, string, (token.idx for token in segment(string.translate(_FULL_WIDTH))))
        for token in doc:
            if len(token) == 1:
                token.norm_ = token.norm_.translate(_FULL_WIDTH)
        return doc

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

    def tokenize(string: str) -> "Doc":
        return _cut(nlp, string, accumulate(map(len, WordBreaker(string, code))))

    return tokenize
