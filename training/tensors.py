"""Arrays of unequal sizes as one batch."""

from collections.abc import Sequence

import numpy as np
import torch


def padded(arrays: Sequence[np.ndarray]) -> torch.Tensor:
    batch = np.zeros((len(arrays), *np.max([a.shape for a in arrays], axis=0)), arrays[0].dtype)
    for slot, array in zip(batch, arrays, strict=True):
        slot[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def attention_padding(lengths: Sequence[int]) -> torch.Tensor:
    """Sequences × 1 × subwords. Added to attention scores, it hides the padding."""
    is_padding = torch.arange(max(lengths)) >= torch.tensor(lengths)[:, None]
    return torch.where(is_padding, -torch.inf, 0.0)[:, None]
