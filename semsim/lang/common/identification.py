"""Which language a text is in. That only ever leads to a warning."""

from collections.abc import Collection
from typing import Any

from semsim.core.text import Text
from semsim.runtime.caching import load_once

MARGIN = 10.0
"""Log-likelihood by which another language must beat the chosen one; names seldom add up to it."""


def likelihoods(text: Text) -> dict[str, float]:
    """By the languages' codes."""
    forms = [word.lower for word in text.words[:120] if any(map(str.isalpha, word.form))]
    return dict(identifier().rank(" ".join(forms)))


def likeliest(text: Text, favoured: Collection[str]) -> str:
    """A favoured language wins unless another beats it clearly, as Galician may Portuguese."""
    found = likelihoods(text)
    return max(found, key=lambda code: found[code] + MARGIN * (code in favoured))


@load_once
def identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
