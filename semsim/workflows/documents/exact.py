"""What the exact comparison counts as the same words, and how it finds them in two sequences."""

import re
import unicodedata
from collections.abc import Hashable, Sequence

from rapidfuzz.distance import LCSseq

from semsim.core.scripts import UNSPACED
from semsim.workflows.documents.document import CELL_WALL

_TOKEN = re.compile(rf"\d+(?:[.,:/]\d+)*|[{UNSPACED}]|[^\W\d_{UNSPACED}]+|[^\w\s]")
"""In a script without spaces, each letter counts as a word."""
_MEANINGFUL_PUNCTUATION = "%‰&@?"
_OPENS_A_NUMBER = re.compile(r"(?<![^\W_])[-−–.]\d")
"""A minus sign or a decimal point, as in `-5` and `.5`, but not the hyphen of `A-5`."""


def substance(text: str) -> tuple[str, ...]:
    """Return a text's words, numbers and signs, without case, spacing and punctuation.

    A sign such as $ or % stays, and so does a number's minus sign.
    """
    tokens = _TOKEN.finditer(text.casefold())
    return tuple(token[0] for token in tokens if _has_substance(token))


def _has_substance(token: re.Match[str]) -> bool:
    if token[0] == CELL_WALL:
        return False
    is_punctuation = unicodedata.category(token[0][0]).startswith("P")
    if not is_punctuation or token[0] in _MEANINGFUL_PUNCTUATION:
        return True
    return bool(_OPENS_A_NUMBER.match(token.string, token.start()))


def common_runs(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[tuple[int, int, int]]:
    """Return each run of a longest common subsequence: its start in both, and its length.

    The last run is an empty one at the ends of the sequences.
    """
    numbers: dict[Hashable, int] = {}  # RapidFuzz would compare mere hashes
    numbers_a = [numbers.setdefault(element, len(numbers)) for element in a]
    numbers_b = [numbers.setdefault(element, len(numbers)) for element in b]
    runs = LCSseq.editops(numbers_a, numbers_b).as_matching_blocks()
    return [(run.a, run.b, run.size) for run in runs]
