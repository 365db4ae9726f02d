"""Text as people write it, made plain for the parser and the networks. Offsets are kept."""

import re

from semsim.core.rewriting import Rewritten
from semsim.lang.common.tidying import plain, plain_token
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet

_CLITIC_APART = re.compile(r"(?<=[a-z]n) (?=' ?t\b)|(?<=[a-z]n') (?=t\b)", re.IGNORECASE)
_CAPITALS = re.compile(r"(?<![\w.])[A-Z]{2,}(?:'[A-Z]{1,2})?(?!\w)")
_STRESSED = frozenset(
    {"not", "no", "never", "do", "must", "all", "only", "and", "any", "none", "very"}
)


def tidy(typed: str) -> Rewritten:
    text = plain(typed).replace(_CLITIC_APART, lambda match: "")
    is_shouted = text.string.isupper()
    text = text.replace(_CAPITALS, lambda match: _calmed(match[0], is_shouted, match.start() == 0))
    if is_shouted:
        text = text.replace(re.compile(r"(?<=[a-z] )A(?= [a-z])"), lambda match: "a")
    return text


def tidy_token(token: str) -> Rewritten:
    """As a word in the middle of a text, which must stay one word."""
    return plain_token(token).replace(re.compile(r"^N'T$"), lambda match: "n't")


def _calmed(word: str, is_shouted: bool, is_first: bool) -> str:
    """A word in capitals as it is usually written. What may be an acronym stays."""
    lower = word.lower()
    if "'" in lower:
        is_ordinary = is_shouted or lower.endswith("n't")
    elif is_shouted:
        is_ordinary = lower != "us" and (
            frequency.share(lower) > 1e-4 or wordnet().is_common(lower)
        )
    else:
        is_ordinary = lower in _STRESSED or (
            len(word) > 4 and frequency.share(lower) > 1e-5 and wordnet().is_common(lower)
        )
    if is_ordinary:
        return lower.capitalize() if is_first or lower.startswith("i'") else lower
    return lower.capitalize() if is_shouted and len(word) > 4 else word
