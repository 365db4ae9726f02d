"""What to say where a text does not look like the language that was chosen for it."""

from semsim.core.parts import Language
from semsim.lang import registry
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.runtime.caching import remembered


@remembered
def apparent(pair: AlignedPair) -> list[Language | None]:
    return [registry.apparent(text, language) for text, language in pair.sides]


def is_foreign(pair: AlignedPair) -> bool:
    return tuple(apparent(pair)) != pair.pipeline.languages


def suggestion(pair: AlignedPair) -> str:
    """The choice of languages that fits the texts; empty if the present one does, or none."""
    known = [language for language in apparent(pair) if language]
    return registry.written(known) if len(known) == 2 and is_foreign(pair) else ""


def warnings_on(pair: AlignedPair) -> list[str]:
    found = []
    for side, chosen, seen in zip("AB", pair.pipeline.languages, apparent(pair), strict=True):
        if seen is None:
            found.append(
                f"Text {side} does not look like {chosen.title}, or like another language that "
                "semsim knows, so the score and the links may mislead."
            )
        elif seen != chosen:
            found.append(
                f"Text {side} looks like {seen.title}, not {chosen.title}, so the score and the "
                "links may mislead."
            )
    if choice := suggestion(pair):
        is_ready = pair.pipeline.encoder.is_multilingual
        model = "" if is_ready else f"the model {MULTILINGUAL}, with "
        found[-1] += f' Use {model}`language="{choice}"`.'
    return found
