"""Labels translations with the network's own word links, since people linked only English."""

from collections.abc import Sequence

import numpy as np
import torch

from training.devices import best_device
from training.reader.batches import reading_batches
from training.reader.forward import forward, on_device
from training.reader.network import ReaderNetwork
from training.reader.plain import Links, PlainExample

_SUBWORDS_PER_BATCH = 16_000  # without gradients, there is room for more than in training
_LIKELY = -0.5
"""The logit above which any two words are linked. Across languages, the network is too shy."""
_POSSIBLE = -4.0
"""The logit above which two words are linked if each prefers the other."""


@torch.no_grad()
def _link_logits(network: ReaderNetwork, examples: Sequence[PlainExample]) -> list[np.ndarray]:
    """Return, for each example, a row for each word of A and a column for each word of B."""
    matrices = {}
    for batch in reading_batches(examples, network.folder, _SUBWORDS_PER_BATCH):
        logits = forward(network, on_device(batch, network.device)).word_links.cpu().numpy()
        for row, number in enumerate(batch.number):
            first_of_b = batch.words_in_a[row]
            matrices[number] = logits[row, :first_of_b, first_of_b : batch.words[row]].copy()
    return [matrices[number] for number in range(len(examples))]


def chosen_links(logits: np.ndarray) -> Links:
    """Return the likely links, and the possible ones between words that prefer each other."""
    is_mutual = (logits == logits.max(0)) & (logits == logits.max(1, keepdims=True))
    is_link = (logits > _LIKELY) | (is_mutual & (logits > _POSSIBLE))
    return [(in_a, in_b) for in_a, in_b in np.argwhere(is_link).tolist()]


def self_linked(network: ReaderNetwork, examples: Sequence[PlainExample]) -> list[PlainExample]:
    """Return the examples with the links that the mean of both reading orders gives."""
    network.move_to(best_device())
    forwards = _link_logits(network, examples)
    backwards = _link_logits(network, [example.mirrored() for example in examples])
    return [
        example._replace(word_links=chosen_links((forth + back.T) / 2))
        for example, forth, back in zip(examples, forwards, backwards, strict=True)
    ]
