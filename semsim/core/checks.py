"""Checks that a text can be compared, and says what to do if it cannot."""

import os
import unicodedata
from collections.abc import Sequence

from semsim.errors import InputError

MAX_CHARACTERS = 20_000
"""The longest text. The time to align two texts grows with the product of their lengths."""
MAX_SOURCE_CHARACTERS = 200_000
"""The longest source. It may be longer, since only the evidence for each claim is aligned."""

_INVISIBLE_CATEGORIES = ("Cc", "Cf")
"""Unicode's control and format characters."""

RawText = str | Sequence[str]
"""A string, or its tokens."""


def is_blank(string: str) -> bool:
    """Return whether the string has nothing but white space and invisible characters."""
    return all(
        character.isspace() or unicodedata.category(character) in _INVISIBLE_CATEGORIES
        for character in string
    )


def check(text: object, side: str, limit: int = MAX_CHARACTERS) -> RawText:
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
    if len(string) > limit:
        raise InputError(
            f"Text {side} has {len(string):,} characters, and the limit is {limit:,}. "
            "For two versions of a document, use the Documents page or `semsim diff`."
        )
    if is_blank(string):
        raise InputError(f"Text {side} is empty. Give it at least one word.")
    try:
        string.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"Text {side} has an invalid character at position {error.start + 1}. "
            "Save it as UTF-8, or remove that character."
        ) from None
    return text
