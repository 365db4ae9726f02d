"""Every language, by its code. A folder here with a `UniversalLanguage` is found by itself."""

from collections.abc import Iterable

from semsim import lang
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.errors import InputError
from semsim.lang.common.identification import MARGIN, identifier, likeliest
from semsim.lang.common.language import UniversalLanguage
from semsim.lang.en.language import English
from semsim.runtime.discovery import import_all

import_all(lang)

DEFAULT: Language = English()
LANGUAGES: dict[str, Language] = {
    own.code: own for own in (DEFAULT, *(found() for found in UniversalLanguage.__subclasses__()))
}


EXAMPLE = "de,en"


def chosen(choice: str) -> tuple[Language, Language]:
    """The languages of A and B, from one code or two with a comma between."""
    codes = choice.lower().replace(",", " ").split() if isinstance(choice, str) else []
    if not 1 <= len(codes) <= 2 or not set(codes) <= LANGUAGES.keys():
        known = ", ".join(f"{code} ({own.title})" for code, own in LANGUAGES.items())
        raise InputError(
            f"There is no language {choice!r}. Give one code for both texts, or A's and B's, "
            f"as in {EXAMPLE}. The codes are: {known}"
        )
    return LANGUAGES[codes[0]], LANGUAGES[codes[-1]]


def written(languages: Iterable[Language]) -> str:
    """The choice that stands for the languages of A and B."""
    return ",".join(dict.fromkeys(language.code for language in languages))


def titles(languages: Iterable[Language]) -> str:
    return " against ".join(dict.fromkeys(language.title for language in languages))


def code_of(string: str) -> str:
    """The language of a document. English wins unless another beats it clearly."""
    found = dict(identifier().rank(" ".join(string.lower().split()[:2000])))
    margins = dict.fromkeys(LANGUAGES, MARGIN) | {DEFAULT.code: 2 * MARGIN}
    return max(found, key=lambda code: found[code] + margins.get(code, 0))


def apparent(text: Text, language: Language) -> Language | None:
    """The chosen language, unless the text looks like another; None if semsim lacks that."""
    if not language.looks_foreign(text):
        return language
    other = LANGUAGES.get(likeliest(text, LANGUAGES))
    return None if other == language else other
