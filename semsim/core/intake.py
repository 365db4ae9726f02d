"""From raw texts to pairs: checked, parsed and respelt."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from semsim.core.checks import RawText, check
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


def fault_in(pair: RawPair, language: Language) -> str:
    """Why a pair cannot be compared; empty if it can."""
    try:
        admit(pair, language)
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
) -> list[Pair]:
    """Parse pairs in one batch, and each distinct text once."""
    language = pipeline.language
    admitted = [admit(pair, language, expand_words) for pair in pairs]
    distinct = list(dict.fromkeys(text for pair in admitted for text in pair))
    parsed = dict(zip(distinct, (parse or language.parse)(distinct), strict=True))
    return [
        Pair(language.respell(a, b), language.respell(b, a), pipeline, lexicon, statistics)
        for a, b in ((parsed[first], parsed[second]) for first, second in admitted)
    ]
