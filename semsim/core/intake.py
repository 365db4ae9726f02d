"""From raw texts to pairs: checked, parsed and respelt."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from semsim.core.checks import RawText, check, is_blank
from semsim.core.lexicon import Lexicon
from semsim.core.pair import Pair
from semsim.core.pipeline import Language, Pipeline
from semsim.core.text import Text
from semsim.errors import InputError

RawPair = tuple[RawText, RawText]
Parse = Callable[[Sequence[RawText]], list[Text]]


def admit(pair: RawPair, language: Language, expand_words: bool = False) -> RawPair:
    """Check both texts, and put its gloss in the place of a word sense."""
    checked = check(pair[0], "A"), check(pair[1], "B")
    a, b = (language.expand(t, expand_words) if isinstance(t, str) else tuple(t) for t in checked)
    return a, b


def admit_question(question: str) -> str:
    """A blank question is none."""
    if not isinstance(question, str):
        raise InputError(f"The question must be a string, not {type(question).__name__}.")
    return "" if is_blank(question) else str(check(question, "of the question"))


def fault_in(pair: RawPair, language: Language, question: str = "") -> str:
    """Why a pair cannot be compared; empty if it can."""
    try:
        admit(pair, language)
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
) -> list[Pair]:
    """Parse pairs in one batch, and each distinct text once."""
    language = pipeline.language
    admitted = [admit(pair, language, expand_words) for pair in pairs]
    asked = list(map(admit_question, questions)) or [""] * len(pairs)
    distinct = list(dict.fromkeys(text for pair in admitted for text in pair))
    parsed = dict(zip(distinct, (parse or language.parse)(distinct), strict=True))
    texts = ((parsed[first], parsed[second]) for first, second in admitted)
    respelt = ((language.respell(a, b), language.respell(b, a)) for a, b in texts)
    return [
        Pair(a, b, pipeline, lexicon, statistics, question=question)
        for (a, b), question in zip(respelt, asked, strict=True)
    ]
