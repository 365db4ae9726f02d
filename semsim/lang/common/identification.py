"""Asks the language identifier how likely words are in each language."""

from collections.abc import Collection, Iterable
from typing import Any

from semsim.core.text import Text
from semsim.runtime.caching import load_once

MARGIN = 10.0
"""Log-likelihood by which another language must beat the chosen one; names seldom add up to it."""

_WORDS_READ = 120
"""Only the start of a text is read, to save time."""


def likelihoods(text: Text) -> dict[str, float]:
    """Return the text's log-likelihood in each language, by the language's code."""
    words = text.words[:_WORDS_READ]
    return likelihoods_of_forms(word.lower for word in words if any(map(str.isalpha, word.form)))


def likelihoods_of_forms(forms: Iterable[str]) -> dict[str, float]:
    """Return the log-likelihood of lower-case words in each language, by the language's code."""
    return dict(_identifier().rank(" ".join(forms)))


def likeliest(text: Text, favoured: Collection[str]) -> str:
    """Return the code of the text's language.

    A favoured language wins unless another beats it clearly, since Portuguese, for one, is easily
    taken for Galician.
    """
    scores = likelihoods(text)
    for code in scores:
        if code in favoured:
            scores[code] += MARGIN
    return max(scores, key=lambda code: scores[code])


def known_codes() -> set[str]:
    """Return the codes of the languages that can be told."""
    return set(_identifier().nb_classes)


@load_once
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
