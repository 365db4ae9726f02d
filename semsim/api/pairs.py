"""The public functions of one pair, which need no pandas."""

from semsim.api.result import Result
from semsim.core.checks import RawText
from semsim.core.link import Link
from semsim.pipeline.intake import as_one_source
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import Model, ModelChoice


def compare(
    a: RawText,
    b: RawText,
    model: ModelChoice = None,
    *,
    word_measure: str | None = None,
    question: str | None = None,
    language: str | None = None,
    fast: bool | None = None,
) -> Result:
    """Score the similarity of two texts, and explain the score.

    Args:
        a, b: The texts, as strings or lists of tokens. For "support", `a` may list passages.
        model, language, fast (default None): As for `load_model`.
        word_measure (default None): The word similarity behind the returned links, such as "lin";
            by default the model's own. It does not change the score.
        question (default None): The question that both texts answer, for the model "answer".

    >>> compare("The ferry runs.", "The ferry does not run.").verdict
    'contradiction'
    """
    loaded = load_model(model, language=language, fast=fast)
    if loaded.task.joins_references and _is_a_list_of_passages(a):
        a = as_one_source(a)
    return Result(Comparison.of(a, b, loaded, question or ""), word_measure)


def _is_a_list_of_passages(text: RawText) -> bool:
    """Return whether it is a list of passages rather than of tokens, which have no spaces."""
    if not isinstance(text, list | tuple) or not all(isinstance(part, str) for part in text):
        return False
    return any(len(part.split()) > 1 for part in text)


def align(
    a: RawText,
    b: RawText,
    model: ModelChoice = None,
    *,
    word_measure: str | None = None,
    language: str | None = None,
    fast: bool | None = None,
) -> list[Link]:
    """Align the words of two texts. A link has the positions `a` and `b`, `weight` and `kind`.

    Args:
        a, b: The texts, as strings or lists of tokens.
        model, word_measure, language, fast (default None): As for `compare`.

    >>> [(link.a, link.b) for link in align(["cats", "sleep"], ["sleeping", "kittens"])]
    [(0, 1), (1, 0)]
    """
    loaded = load_model(model, language=language, fast=fast)
    return Comparison.of(a, b, loaded).alignment(word_measure).links


def load_model(
    model: ModelChoice = None, *, language: str | None = None, fast: bool | None = None
) -> Model:
    """Load a model. Loading runs no code from its file.

    Args:
        model (default None): A shipped model's name, a model file's path or a loaded model.
            By default it is "reader" for English, and "multilingual" for other languages.
        language (default None): The language code of both texts, or of A and B, as in "de,en".
            By default, or for the code "auto", each text's language is detected. A model that
            reads only English, or a model file, keeps its own languages.
        fast (default None): Use the small network in place of the large one. It is faster, and
            wrong more often. By default it is used only if SEMSIM_FAST is set to 1.

    >>> load_model("ukp").name
    'ukp'
    """
    return models.load(model, language, fast)
