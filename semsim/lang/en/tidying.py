"""Text as people write it, made plain for the parser and the networks. Offsets are kept."""

import re

from semsim.core.rewriting import Rewritten
from semsim.lang.common.tidying import plain, plain_token
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet

_CLITIC_APART = re.compile(r"(?<=[a-z]n) (?=' ?t\b)|(?<=[a-z]n') (?=t\b)", re.IGNORECASE)
"""The space in `don 't` and `don' t`."""
_CAPITALS = re.compile(r"(?<![\w.])[A-Z]{2,}(?:'[A-Z]{1,2})?(?!\w)")
_CAPITAL_ARTICLE = re.compile(r"(?<=[a-z] )A(?= [a-z])")
_CAPITAL_CLITIC = re.compile(r"^N'T$")

_STRESSED = frozenset(
    {"not", "no", "never", "do", "must", "all", "only", "and", "any", "none", "very"}
)
"""Short words that people write in capitals for stress."""

_LONGEST_ACRONYM = 4
"""A longer word in capitals is more likely a word or a name."""

_VERY_COMMON_SHARE = 1e-4
"""A word with a greater share of all text is ordinary even if WordNet lacks it, as `the` is."""

_COMMON_SHARE = 1e-5
"""Among lower-case words, one in capitals needs a greater share to be taken for ordinary."""


def tidy(typed: str) -> Rewritten:
    """Return the plain text, with contractions joined and ordinary words in their usual case."""
    text = plain(typed).replace(_CLITIC_APART, lambda match: "")
    is_shouted = text.string.isupper()
    text = text.replace(
        _CAPITALS, lambda match: _in_usual_case(match[0], is_shouted, is_first=match.start() == 0)
    )
    if is_shouted:
        text = text.replace(_CAPITAL_ARTICLE, lambda match: "a")
    return text


def tidy_token(token: str) -> Rewritten:
    """Return one token with plain characters. It stays one word."""
    return plain_token(token).replace(_CAPITAL_CLITIC, lambda match: "n't")


def _in_usual_case(word: str, is_shouted: bool, is_first: bool) -> str:
    """Return a word in capitals as it is usually written. What may be an acronym stays.

    `is_shouted` says that the whole text is in capitals.
    """
    lower = word.lower()
    if _is_ordinary(lower, is_shouted):
        return lower.capitalize() if is_first or lower.startswith("i'") else lower
    is_name = is_shouted and len(word) > _LONGEST_ACRONYM
    return lower.capitalize() if is_name else word


def _is_ordinary(lower: str, is_shouted: bool) -> bool:
    """Return whether a word that was typed in capitals is neither a name nor an acronym."""
    if "'" in lower:
        return is_shouted or lower.endswith("n't")
    if is_shouted:
        if lower == "us":  # it may be the United States
            return False
        return frequency.share(lower) > _VERY_COMMON_SHARE or wordnet().is_common(lower)
    if lower in _STRESSED:
        return True
    if len(lower) <= _LONGEST_ACRONYM:
        return False
    return frequency.share(lower) > _COMMON_SHARE and wordnet().is_common(lower)
