"""Sends a pair to the model for its languages, where the user has not named them."""

from collections import Counter
from collections.abc import Iterable

from semsim.core.checks import RawText
from semsim.lang import detection, registry
from semsim.pipeline.scoring.models.languages import MULTILINGUAL, in_languages, takes
from semsim.pipeline.scoring.models.loading import load
from semsim.pipeline.scoring.models.model import Model

_LANGUAGES_TOLD = 8
"""A summary names so many choices of languages, and counts the rest together."""


def detected(model: Model, a: RawText, b: RawText, question: str = "") -> str:
    """Return the pair's languages as `language=` takes them, or "" if the model's own are right."""
    if not model.detection:
        return ""
    named_a, named_b = registry.chosen_or_open(model.detection)
    found_a, found_b = detection.languages_of(a, b, question if model.task.reads_question else "")
    languages = (named_a or found_a, named_b or found_b)
    return "" if languages == model.pipeline.languages else registry.written(languages)


def for_languages(model: Model, choice: str) -> Model:
    """Return the model that reads the pairs for which `detected` has given this choice."""
    if not choice:
        return model
    languages = registry.chosen(choice)
    return in_languages(model if takes(model, languages) else load(MULTILINGUAL), languages)


def for_pair(model: Model, a: RawText, b: RawText, question: str = "") -> Model:
    """Return the model that reads this pair. That is the given one, unless it detects otherwise."""
    return for_languages(model, detected(model, a, b, question))


def signature_of(model: Model, choices: Iterable[str]) -> str:
    """Return one signature with the parts of every model that has read some of a file's rows."""
    signatures = [for_languages(model, choice).signature for choice in sorted(set(choices))]
    parts = "|".join(signatures or [model.signature]).split("|")
    return "|".join(dict.fromkeys(parts))


def by_language(model: Model, choices: Counter[str]) -> dict[str, int]:
    """Return the counts of the choices, the largest first, with the model's own written out."""
    usual = registry.written(model.pipeline.languages)
    return {choice or usual: count for choice, count in choices.most_common()}


def summary_of(choices: Counter[str], noun: str = "row") -> str:
    """Return a sentence on how many rows were read in which languages, if any were detected."""
    if not any(choices):
        return ""
    counts = []
    for choice, count in choices.most_common(_LANGUAGES_TOLD):
        title = registry.titles(registry.chosen(choice or registry.DEFAULT.code))
        counts.append(f"{count:,} {noun}{'' if count == 1 else 's'} in {title}")
    rest = sum(count for _, count in choices.most_common()[_LANGUAGES_TOLD:])
    if rest:
        counts.append(f"{rest:,} in other languages")
    return f"Languages were detected: {', '.join(counts)}."
