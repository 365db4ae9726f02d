"""From raw texts to pairs: checked, parsed and respelt."""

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
    """Check both texts, and put its gloss in the place of a word sense."""
    limit = MAX_SOURCE_CHARACTERS if pipeline.task.source == "a" else MAX_CHARACTERS
    checked = check(pair[0], "A", limit), check(pair[1], "B")
    a, b = (
        language.expand(text, expand_words) if isinstance(text, str) else tuple(text)
        for text, language in zip(checked, pipeline.languages, strict=True)
    )
    return a, b


def admit_question(question: str) -> str:
    """A blank question is none."""
    if not isinstance(question, str):
        raise InputError(f"The question must be a string, not {type(question).__name__}.")
    return "" if is_blank(question) else str(check(question, "of the question"))


def as_one_source(references: Sequence[RawText]) -> str:
    """Return the passages as one text. They are numbered from 1, unless they have numbers."""
    filled = {n: text for n, text in enumerate(map(str, references), 1) if not is_blank(text)}
    if len(references) == 1 or any(LABEL.match(text.lstrip()) for text in filled.values()):
        return "\n\n".join(filled.values())
    return "\n\n".join(f"[{number}]\n{text}" for number, text in filled.items())


def fault_in(pair: RawPair, pipeline: Pipeline, question: str = "") -> str:
    """Why a pair cannot be compared; empty if it can."""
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
    """Parse pairs in one batch, and each distinct text once."""
    admitted = [admit(pair, pipeline, expand_words) for pair in pairs]
    asked = list(map(admit_question, questions)) or [""] * len(pairs)
    of_a, of_b = pipeline.languages
    parsed: dict[Language, dict[RawText, Text]] = {}
    for language in dict.fromkeys(pipeline.languages):
        sides = [side for side, own in enumerate(pipeline.languages) if own == language]
        distinct = list(dict.fromkeys(pair[side] for pair in admitted for side in sides))
        found = (parse or assembly.parse)(distinct, language)
        parsed[language] = dict(zip(distinct, found, strict=True))
    respelt = [(parsed[of_a][first], parsed[of_b][second]) for first, second in admitted]
    if of_a == of_b:
        is_shared = pipeline.task.source == "a"  # a source that stays as it is is encoded once
        respelt = [(a if is_shared else of_a.respell(a, b), of_a.respell(b, a)) for a, b in respelt]
    return [
        AlignedPair(a, b, pipeline, lexicon, statistics, known_kinds, question=question)
        for (a, b), question in zip(respelt, asked, strict=True)
    ]
