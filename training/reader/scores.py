"""What the words' outputs say of a whole pair. Each function gives one number for each example."""

import torch
from torch import Tensor
from torch.nn import functional

from semsim.networks import reader_outputs as columns

_TOP_SCORE = 5
_MARGIN = 0.25
"""A predicted score may pass an end of the scale by this much, so that it can reach that end."""
_MASS_SCALE = 3
"""Words with this much mass cost about two thirds of the points."""
_NEVER = -30
"""The logit of a word that is left out."""


def score_by_mass(words: Tensor, is_word: Tensor) -> Tensor:
    """Return the score that the words' masses leave: their chances of change times their sizes."""
    masses = words[..., columns.CHANGED].sigmoid() * functional.softplus(words[..., columns.SIZE])
    lost = 1 - torch.exp(-(masses * is_word).sum(1) / _MASS_SCALE)
    return _TOP_SCORE - (_TOP_SCORE + _MARGIN) * lost


def score_by_distance(words: Tensor, is_word: Tensor) -> Tensor:
    """Return the score that the mean of the words' distances gives."""
    distance = ((words[..., columns.DISTANCE] * is_word).sum(1) / is_word.sum(1)).sigmoid()
    return _TOP_SCORE + _MARGIN - (_TOP_SCORE + 2 * _MARGIN) * distance


def likeliest_change(words: Tensor, is_counted: Tensor) -> Tensor:
    """Return the highest logit of change among the words that are counted."""
    return words[..., columns.CHANGED].masked_fill(~is_counted, _NEVER).amax(1)
