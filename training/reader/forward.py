"""Runs the network on a batch. Nothing here waits for the GPU."""

import numpy as np
import torch
from torch import Tensor

from training.devices import mixed_precision
from training.reader.batches import Batch
from training.reader.network import Outputs, ReaderNetwork

_DTYPES = {"i": torch.long, "f": torch.float32, "b": torch.bool}
"""By NumPy's letter for a kind of number."""
_HIDDEN = -1e4
"""Added to the attention scores of padding."""


def on_device(batch: Batch[np.ndarray], device: torch.device) -> Batch[Tensor]:
    """Return the batch as tensors of the types that the losses compute with."""
    tensors = []
    for array in batch:
        tensor = torch.from_numpy(array)
        if device.type == "cuda":
            tensor = tensor.pin_memory().to(device, non_blocking=True)
        tensors.append(tensor.to(_DTYPES[array.dtype.kind]))
    return Batch(*tensors)


def forward(network: ReaderNetwork, batch: Batch[Tensor]) -> Outputs:
    """Return the network's outputs. A word's state is the mean of its subwords' states."""
    places = torch.arange(batch.ids.shape[1], device=network.device)
    padding = torch.where(places >= batch.length[:, None, None], _HIDDEN, 0.0)
    first, subwords = batch.first_subword[..., None], batch.subwords[..., None]
    pooling = ((first <= places) & (places < first + subwords)) / subwords.clamp(min=1)
    with mixed_precision(network.device):
        return network(network.embed(batch.ids), batch.hints, pooling, padding)


def word_mask(batch: Batch[Tensor]) -> Tensor:
    """Return, for each example and place, whether a word stands there."""
    return torch.arange(batch.changed.shape[1], device=batch.words.device) < batch.words[:, None]


def link_mask(batch: Batch[Tensor]) -> Tensor:
    """Return, for each example and two places, whether they hold a word of A and a word of B."""
    places = torch.arange(batch.changed.shape[1], device=batch.words.device)
    is_in_a = places < batch.words_in_a[:, None]
    is_in_b = word_mask(batch) & ~is_in_a
    return is_in_a[:, :, None] & is_in_b[:, None]
