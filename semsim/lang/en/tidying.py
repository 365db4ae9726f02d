"""Text as people write it, made plain for the parser and the networks. Offsets are kept."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from semsim.core.rewriting import Rewritten
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet

_ODD_RUN = re.compile(r"(?<!\S)\S*?(?:[^\x20-\x7e\s]|&#?\w+;)\S*")
_APOSTROPHE = re.compile(r"(?<=[^\W\d_])[´`ʼʹ′‛＇](?=[^\W\d_])")
_CLITIC_APART = re.compile(r"(?<=[a-z]n) (?=' ?t\b)|(?<=[a-z]n') (?=t\b)", re.IGNORECASE)
_EMPHASIS = re.compile(
    r"(?<![\w*`])(\*{1,3}|__(?!\w+__)|_|`)(?=[^\s*_`])([^*`\n]{1,300}?)(?<=\S)\1(?![\w*`])"
)
_BOXED = re.compile(r"(\$?)\\boxed\{([^{}]{1,300})\}\1")
_CAPITALS = re.compile(r"(?<![\w.])[A-Z]{2,}(?:'[A-Z]{1,2})?(?!\w)")
_STRESSED = frozenset(
    {"not", "no", "never", "do", "must", "all", "only", "and", "any", "none", "very"}
)
_JOINERS = "\u200c\u200d"


def tidy(typed: str) -> Rewritten:
    text = Rewritten.of(typed)
    text = text.replace(_APOSTROPHE, lambda match: "'")
    text = text.replace(_ODD_RUN, lambda match: _repaired(match[0]))
    text = text.replace(_CLITIC_APART, lambda match: "")
    for wrapping in (_BOXED, _EMPHASIS):
        text = text.replace(wrapping, lambda match: match[2])
    is_shouted = text.string.isupper()
    text = text.replace(_CAPITALS, lambda match: _calmed(match[0], is_shouted, match.start() == 0))
    if is_shouted:
        text = text.replace(re.compile(r"(?<=[a-z] )A(?= [a-z])"), lambda match: "a")
    return text if text.string.strip() else Rewritten.of(typed)


def tidy_token(token: str) -> Rewritten:
    """As a word in the middle of a text, which must stay one word."""
    text = Rewritten.of(token).replace(_ODD_RUN, lambda match: _repaired(match[0]) or match[0])
    return text.replace(re.compile(r"^N'T$"), lambda match: "n't")


def tidy_tokens(tokens: Sequence[str]) -> Rewritten:
    return Rewritten.joined([tidy_token(token) for token in tokens])


@lru_cache(maxsize=10_000)
def _repaired(run: str) -> str:
    """Without entities, ligatures, curly quotes, garbled or decomposed accents and invisibles."""
    import ftfy

    run = ftfy.fix_text(run, unescape_html=True).replace("\u2011", "-").replace("\u2010", "-")
    joins = any(
        character > "\u0590" and character not in _JOINERS and character.isprintable()
        for character in run
    )
    return "".join(
        character
        for character in run
        if unicodedata.category(character) != "Cf" or (joins and character in _JOINERS)
    )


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
