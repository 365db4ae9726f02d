"""Teaches the trained reader to read one way, on one core: python -m training.claims.train"""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from benchmarks import cache
from semsim import resources
from semsim.networks.reader_input import Token
from semsim.networks.reader_outputs import INFERENCES
from training.claims.sources import all_examples
from training.reader import losses, train
from training.reader.example import Example, Side
from training.reader.fitting import fit
from training.reader.network import Outputs

CHECKPOINT = cache.FOLDER / "claims" / "trained.pt"
_LEARNING_RATE = 6e-4


def _varied(example: Example, rng: random.Random) -> Example:
    """Corpora and models often have no capitals."""

    def lowered(side: Side) -> Side:
        return replace(side, tokens=[Token(form.lower(), joins) for form, joins in side.tokens])

    chance = rng.random()
    a = lowered(example.a) if chance < 0.25 else example.a
    return replace(example, a=a, b=lowered(example.b) if 0.05 < chance < 0.3 else example.b)


def _losses(outputs: Outputs, batch: Sequence[Example]) -> dict[str, Tensor]:
    """The reader's, and above all whether B follows, which is known where the reason is not."""
    chances = outputs.inferences[:, 0].softmax(-1)[:, INFERENCES.index("entailment")]
    is_backed = torch.tensor([float(example.differs is False) for example in batch])
    weights = torch.tensor([0.0 if own.differs is None else own.trust for own in batch])
    backed = functional.binary_cross_entropy(chances, is_backed, weights, reduction="sum")
    return losses.losses(outputs, batch) | {"backed": backed}


def train_claims(base: Path) -> dict[str, Tensor]:
    rng = random.Random(0)
    examples = [_varied(example, rng) for example in all_examples()]
    start = train.mean_weights(range(train.LAST))
    fit(base, start, examples, _losses, _LEARNING_RATE, CHECKPOINT)
    weights: dict[str, Tensor] = torch.load(CHECKPOINT)["weights"]
    return weights


if __name__ == "__main__":
    train_claims(resources.require(resources.READER))
