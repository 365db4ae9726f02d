"""Turns raw texts into pairs: it checks them, parses them and corrects their spelling."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from semsim.core.checks import MAX_CHARACTERS, MAX_SOURCE_CHARACTERS, RawText, check, is_blank
from semsim.core.difference import KINDS
from semsim.core.lexicon import Lexicon
from semsim.core.parts import Language
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.errors import InputError
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.parsing import assembly
from semsim.pipeline.parsing.markdown import LABEL

RawPair = tuple[RawText, RawText]
Parse = Callable[[Sequence[RawText], Language], list[Text]]


def admit(pair: RawPair, pipeline: Pipeline, expand_words: bool = False) -> RawPair:
    """Return both texts as the parser is to read them, or raise an `InputError`.

    A word sense is replaced by its gloss, and with `expand_words` so is a single word.
    """
    limit_of_a = MAX_SOURCE_CHARACTERS if pipeline.task.source == "a" else MAX_CHARACTERS
    a = check(pair[0], "A", limit_of_a)
    b = check(pair[1], "B")
    language_a, language_b = pipeline.languages
    return _expanded(a, language_a, expand_words), _expanded(b, language_b, expand_words)


def _expanded(text: RawText, language: Language, expand_words: bool) -> RawText:
    if isinstance(text, str):
        return language.expand(text, expand_words)
    # Unlike a list of tokens, a tuple can be a dictionary's key. It may carry an annotation.
    return text if isinstance(text, tuple) else tuple(text)


def admit_question(question: str) -> str:
    """Return the checked question, or the empty string for a blank one."""
    if not isinstance(question, str):
        raise InputError(f"The question must be a string, not {type(question).__name__}.")
    return "" if is_blank(question) else str(check(question, "of the question"))


def as_one_source(references: Sequence[RawText]) -> str:
    """Return the passages as one text. They are numbered from 1, unless they have numbers."""
    numbered = enumerate(map(str, references), 1)
    filled = {number: text for number, text in numbered if not is_blank(text)}
    if len(references) == 1 or any(LABEL.match(text.lstrip()) for text in filled.values()):
        return "\n\n".join(filled.values())
    return "\n\n".join(f"[{number}]\n{text}" for number, text in filled.items())


def fault_in(pair: RawPair, pipeline: Pipeline, question: str = "") -> str:
    """Return why a pair cannot be compared, or the empty string if it can."""
    try:
        admit(pair, pipeline)
        admit_question(question)
    except InputError as error:
        return str(error)
    return ""


def read_pairs(
    pairs: Sequence[RawPair],
    pipeline: Pipeline,
    lexicon: Lexicon,
    statistics: Mapping[str, Any],
    expand_words: bool = False,
    parse: Parse | None = None,
    questions: Sequence[str] = (),
    known_kinds: Collection[str] = KINDS,
) -> list[AlignedPair]:
    """Return the pairs, parsed in one batch. Nothing is aligned until it is asked for."""
    admitted = [admit(pair, pipeline, expand_words) for pair in pairs]
    if questions:
        questions = [admit_question(question) for question in questions]
    else:
        questions = [""] * len(pairs)

    parse = parse or assembly.parse
    language_a, language_b = pipeline.languages
    if language_a == language_b:
        parsed = _parse_distinct([text for pair in admitted for text in pair], language_a, parse)
        texts = [_respelt(parsed[a], parsed[b], pipeline) for a, b in admitted]
    else:
        parsed_a = _parse_distinct([a for a, _ in admitted], language_a, parse)
        parsed_b = _parse_distinct([b for _, b in admitted], language_b, parse)
        texts = [(parsed_a[a], parsed_b[b]) for a, b in admitted]

    return [
        AlignedPair(a, b, pipeline, lexicon, statistics, known_kinds, question=question)
        for (a, b), question in zip(texts, questions, strict=True)
    ]


def _parse_distinct(
    texts: Sequence[RawText], language: Language, parse: Parse
) -> dict[RawText, Text]:
    """Return the parse of each text. One that occurs several times is parsed once."""
    distinct = list(dict.fromkeys(texts))
    return dict(zip(distinct, parse(distinct, language), strict=True))


def _respelt(a: Text, b: Text, pipeline: Pipeline) -> tuple[Text, Text]:
    """Return both texts, each with its misspellings of the other's words corrected."""
    language = pipeline.language
    if pipeline.task.source == "a":  # many pairs may share a source, which is then encoded once
        return a, language.respell(b, a)
    return language.respell(a, b), language.respell(b, a)
