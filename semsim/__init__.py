"""semsim shows why two texts are as similar as they are.

The names below are its public interface, and `api` holds them. To see how a pair is compared, read
`pipeline/__init__.py` first.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from semsim.errors import SemsimError
from semsim.runtime.version import __version__

if TYPE_CHECKING:
    from semsim.api import (
        Diff,
        Evaluation,
        LinkEvaluation,
        Model,
        Result,
        align,
        compare,
        diff,
        evaluate,
        evaluate_links,
        load_model,
        score,
        train,
    )

__all__ = [
    "Diff",
    "Evaluation",
    "LinkEvaluation",
    "Model",
    "Result",
    "SemsimError",
    "__version__",
    "align",
    "compare",
    "diff",
    "evaluate",
    "evaluate_links",
    "load_model",
    "score",
    "train",
]


def __getattr__(name: str) -> object:
    # On first use, so that `semsim --help` does not wait for the numerical libraries.
    if name in __all__:
        return getattr(_import_module("semsim.api"), name)
    raise AttributeError(f"module 'semsim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
