"""Arrays of unequal sizes as one batch."""

from collections.abc import Sequence

import numpy as np
import torch


def padded(arrays: Sequence[np.ndarray]) -> torch.Tensor:
    """Return the arrays stacked, each filled up with zeros to the largest size on every axis."""
    largest = np.max([array.shape for array in arrays], axis=0)
    batch = np.zeros((len(arrays), *largest), arrays[0].dtype)
    for slot, array in zip(batch, arrays, strict=True):
        slot[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def attention_padding(lengths: Sequence[int]) -> torch.Tensor:
    """Return what hides the padding when added to attention scores: sequences × 1 × subwords."""
    is_padding = torch.arange(max(lengths)) >= torch.tensor(lengths)[:, None]
    return torch.where(is_padding, -torch.inf, 0.0)[:, None]
