"""The public functions of one pair, which need no pandas."""

from semsim import models
from semsim.api.result import Result
from semsim.comparison import Comparison
from semsim.core.checks import RawText
from semsim.core.matching import Link
from semsim.models import Model, ModelChoice


def compare(
    a: RawText,
    b: RawText,
    model: ModelChoice = None,
    *,
    word_measure: str | None = None,
    question: str | None = None,
    language: str | None = None,
) -> Result:
    """Score two texts, and explain the score.

    `model` is a shipped model's name, a model file's path or a loaded model. `word_measure`
    chooses what the links are made from; it does not change the score. `question` is what both
    texts answer, for the model `answer`. `language` is the code of both texts' language, or A's and
    B's with a comma between; it makes `multilingual` the default model.

    >>> compare("A man is slicing a tomato.", "Someone cuts a tomato.").scale
    (0.0, 5.0)
    """
    return Result(
        Comparison.of(a, b, load_model(model, language=language), question or ""), word_measure
    )


def align(
    a: RawText,
    b: RawText,
    model: ModelChoice = None,
    *,
    word_measure: str | None = None,
    language: str | None = None,
) -> list[Link]:
    """The links between the words of two strings, or of two lists of tokens.

    >>> [(link.a, link.b) for link in align(["cats", "sleep"], ["sleeping", "kittens"])]
    [(0, 1), (1, 0)]
    """
    return Comparison.of(a, b, load_model(model, language=language)).alignment(word_measure).links


def load_model(model: ModelChoice = None, *, language: str | None = None) -> Model:
    """Load a shipped model by its name, or a model file by its path. No code in it is run."""
    return models.load(model, language)
