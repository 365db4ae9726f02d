"""From raw texts to pairs: checked, parsed and respelt."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from semsim.core.checks import MAX_CHARACTERS, MAX_SOURCE_CHARACTERS, RawText, check, is_blank
from semsim.core.lexicon import Lexicon
from semsim.core.pair import Pair
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.errors import InputError

RawPair = tuple[RawText, RawText]
Parse = Callable[[Sequence[RawText]], list[Text]]


def admit(pair: RawPair, pipeline: Pipeline, expand_words: bool = False) -> RawPair:
    """Check both texts, and put its gloss in the place of a word sense."""
    limit = MAX_SOURCE_CHARACTERS if pipeline.rules.source == "a" else MAX_CHARACTERS
    checked, language = (check(pair[0], "A", limit), check(pair[1], "B")), pipeline.language
    a, b = (language.expand(t, expand_words) if isinstance(t, str) else tuple(t) for t in checked)
    return a, b


def admit_question(question: str) -> str:
    """A blank question is none."""
    if not isinstance(question, str):
        raise InputError(f"The question must be a string, not {type(question).__name__}.")
    return "" if is_blank(question) else str(check(question, "of the question"))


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
) -> list[Pair]:
    """Parse pairs in one batch, and each distinct text once."""
    language = pipeline.language
    admitted = [admit(pair, pipeline, expand_words) for pair in pairs]
    asked = list(map(admit_question, questions)) or [""] * len(pairs)
    distinct = list(dict.fromkeys(text for pair in admitted for text in pair))
    parsed = dict(zip(distinct, (parse or language.parse)(distinct), strict=True))
    texts = ((parsed[first], parsed[second]) for first, second in admitted)
    is_shared = pipeline.rules.source == "a"  # a source that stays as it is is encoded only once
    respelt = (
        (a if is_shared else language.respell(a, b), language.respell(b, a)) for a, b in texts
    )
    return [
        Pair(a, b, pipeline, lexicon, statistics, question=question)
        for (a, b), question in zip(respelt, asked, strict=True)
    ]
