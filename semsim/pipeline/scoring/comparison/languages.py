"""What to say where a text does not look like the language that was chosen for it."""

from semsim.core.parts import Language
from semsim.lang import registry
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.runtime.caching import remembered


@remembered
def apparent(pair: AlignedPair) -> list[Language | None]:
    """Return the language that each text looks like, or None where it is like no known one."""
    return [registry.apparent(text, language) for text, language in pair.sides]


def is_foreign(pair: AlignedPair) -> bool:
    """Return whether a text does not look like the language that was chosen for it."""
    return tuple(apparent(pair)) != pair.pipeline.languages


def suggestion(pair: AlignedPair) -> str:
    """Return the choice of languages that fits the texts, or "" if none or the present one does."""
    a, b = apparent(pair)
    if a and b and is_foreign(pair):
        return registry.written([a, b])
    return ""


def warnings_on(pair: AlignedPair) -> list[str]:
    warnings = []
    for side, chosen, seen in zip("AB", pair.pipeline.languages, apparent(pair), strict=True):
        if seen is None:
            warnings.append(
                f"Text {side} does not look like {chosen.title}, or like another language that "
                "semsim knows, so the score and the links may mislead."
            )
        elif seen != chosen:
            warnings.append(
                f"Text {side} looks like {seen.title}, not {chosen.title}, so the score and the "
                "links may mislead."
            )
    if choice := suggestion(pair):
        is_ready = pair.pipeline.encoder.is_multilingual
        model = "" if is_ready else f"the model {MULTILINGUAL}, with "
        warnings[-1] += f' Use {model}`language="{choice}"`.'
    return warnings
