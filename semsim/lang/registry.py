"""Every language, by its code. A folder here with a `UniversalLanguage` is found by itself."""

import re
from collections.abc import Iterable

from semsim import lang
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.errors import InputError
from semsim.lang.common.identification import MARGIN, likeliest, likelihoods_of_forms
from semsim.lang.common.language import UniversalLanguage
from semsim.lang.en.language import English
from semsim.lang.others.table import ALIASES, OTHER_LANGUAGES
from semsim.runtime.discovery import import_all

import_all(lang)

DEFAULT: Language = English()
_WITH_FOLDERS = [DEFAULT, *(subclass() for subclass in UniversalLanguage.__subclasses__())]
MAIN_LANGUAGES: dict[str, Language] = {language.code: language for language in _WITH_FOLDERS}
"""The languages that have a folder. The multilingual model was calibrated on these."""

_OTHERS = sorted(OTHER_LANGUAGES, key=lambda language: language.title)
LANGUAGES = MAIN_LANGUAGES | {language.code: language for language in _OTHERS}
"""Every language by its code, in the order of the menus."""

AUTO = "auto"
"""Stands in a code's place for a language that is to be detected."""

EXAMPLE = "de,en"
"""A choice of two languages, for messages."""

_LANGUAGE_TAG = re.compile(r"(?P<language>[a-z]{2,3})([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?")
"""A language's code, with any script and region."""

_DOCUMENT_WORDS_READ = 2000
"""A document's language is told from its start, to save time."""


def find(code: str) -> Language | None:
    """Return the language of a code such as `zh`, `zh-CN`, `pt_BR` or `no`, if there is one."""
    tag = _LANGUAGE_TAG.fullmatch(code.lower())
    return LANGUAGES.get(ALIASES.get(tag["language"], tag["language"])) if tag else None


def chosen(choice: str) -> tuple[Language, Language]:
    """Return the languages of A and B, from one code or two with a comma between."""
    codes = _codes_in(choice)
    languages = [language for code in codes if (language := find(code))]
    if len(codes) not in (1, 2) or len(languages) < len(codes):
        known = ", ".join(f"{code} ({LANGUAGES[code].title})" for code in sorted(LANGUAGES))
        raise InputError(
            f"There is no language {choice!r}. Give one code for both texts, or A's and B's, "
            f"as in {EXAMPLE}. The codes are: {known}"
        )
    return languages[0], languages[-1]


def chosen_or_open(choice: str) -> tuple[Language | None, Language | None]:
    """Return the languages of A and B as `chosen` does, with None where the code is `auto`."""
    codes = _codes_in(choice)
    if AUTO not in codes:
        return chosen(choice)
    a, b = chosen(",".join(DEFAULT.code if code == AUTO else code for code in codes))
    return None if codes[0] == AUTO else a, None if codes[-1] == AUTO else b


def codes_of(choice: str) -> tuple[str, str]:
    """Return the codes of A and B in their usual spelling. Either may be `auto`."""
    a, b = chosen_or_open(choice)
    return a.code if a else AUTO, b.code if b else AUTO


def _codes_in(choice: str) -> list[str]:
    return choice.lower().replace(",", " ").split() if isinstance(choice, str) else []


def written(languages: Iterable[Language]) -> str:
    """Return the choice that stands for the languages of A and B, such as `fr` or `de,en`."""
    return ",".join(dict.fromkeys(language.code for language in languages))


def titles(languages: Iterable[Language]) -> str:
    """Return the languages in words, such as `French` or `German against English`."""
    return " against ".join(dict.fromkeys(language.title for language in languages))


def code_of(string: str) -> str:
    """Return the code of a document's language. English wins unless another beats it clearly."""
    scores = likelihoods_of_forms(string.lower().split()[:_DOCUMENT_WORDS_READ])
    margins = dict.fromkeys(MAIN_LANGUAGES, MARGIN) | {DEFAULT.code: 2 * MARGIN}
    return max(scores, key=lambda code: scores[code] + margins.get(code, 0))


def apparent(text: Text, language: Language) -> Language | None:
    """Return the chosen language, or the one that the text looks like instead.

    Return None if it looks like a language that semsim lacks.
    """
    if not language.looks_foreign(text):
        return language
    other = find(likeliest(text, MAIN_LANGUAGES))
    return None if other == language else other
