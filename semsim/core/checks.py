"""What a text must be to be compared, and when the result deserves a warning."""

import os
import unicodedata
from collections.abc import Sequence
from typing import Any

from semsim.core.text import Text
from semsim.errors import InputError
from semsim.runtime.caching import load_once

MAX_CHARACTERS = 20_000

RawText = str | Sequence[str]
"""A string, or its tokens."""

# Frequent in English, and not words of its neighbours (so not: a, in, is, no, was).
_ENGLISH_MARKERS = frozenset(
    {"the", "and", "with", "that", "this", "you", "they", "she", "were", "have", "from", "it"}
)


def check(text: object, side: str) -> RawText:
    """Return the text, or raise an error that names its side."""
    if isinstance(text, str):
        string = text
    elif isinstance(text, list | tuple) and all(isinstance(token, str) for token in text):
        if any(not token.strip() for token in text):
            raise InputError(f"Text {side} has an empty token. Remove it from the list.")
        string = " ".join(text)
    else:
        remedy = "Read the file first." if isinstance(text, os.PathLike) else "Convert it first."
        raise InputError(
            f"Text {side} must be a string or a list of tokens, not {type(text).__name__}. {remedy}"
        )
    if len(string) > MAX_CHARACTERS:
        raise InputError(
            f"Text {side} has {len(string):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Compare it in parts."
        )
    if all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in string):
        raise InputError(f"Text {side} is empty. Give it at least one word.")
    try:
        string.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"Text {side} has an invalid character at position {error.start + 1}. "
            "Save it as UTF-8, or remove that character."
        ) from None
    return text


def looks_foreign(text: Text) -> bool:
    """Whether the text is probably not English."""
    letters = [c for c in text.string if c.isalpha()]
    if sum(c > "\u024f" and not "\u1e00" <= c <= "\u1eff" for c in letters) > len(letters) / 3:
        return True  # another script
    forms = [word.lower for word in text.words if word.form.isalpha()]
    if len(forms) < 2 or sum(form in _ENGLISH_MARKERS for form in forms) >= len(forms) / 15:
        return False
    ranking = dict(_identifier().rank(" ".join(forms[:100])))
    return max(ranking.values()) - ranking["en"] > _FOREIGN_MARGIN


_FOREIGN_MARGIN = 10.0
"""Log-likelihood by which another language must beat English; names seldom add up to it."""


@load_once
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
