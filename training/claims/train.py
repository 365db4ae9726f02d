"""Fine-tunes the trained reader to read one way: does B follow from A?"""

import random
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from benchmarks import cache
from semsim.networks.reader_input import Token
from semsim.networks.reader_outputs import INFERENCES
from semsim.resources import Resource
from training.claims.sources import all_examples
from training.export import export
from training.reader import losses, train
from training.reader.example import Example, Side
from training.reader.fitting import fit
from training.reader.network import Outputs

_LEARNING_RATE = 6e-4
_A_LOWER_CASED, _B_LOWER_CASED = (0, 0.25), (0.05, 0.3)
"""Ranges of one random draw, so that mostly both texts are."""


def _varied(example: Example, rng: random.Random) -> Example:
    """Corpora and models often have no capitals."""

    def lowered(side: Side) -> Side:
        return replace(side, tokens=[Token(form.lower(), joins) for form, joins in side.tokens])

    draw = rng.random()
    a = lowered(example.a) if _A_LOWER_CASED[0] <= draw < _A_LOWER_CASED[1] else example.a
    b = lowered(example.b) if _B_LOWER_CASED[0] <= draw < _B_LOWER_CASED[1] else example.b
    return replace(example, a=a, b=b)


def _losses(outputs: Outputs, batch: Sequence[Example]) -> dict[str, Tensor]:
    """The reader's, and above all whether B follows, which is known where the reason is not."""
    chances = outputs.inferences[:, 0].softmax(-1)[:, INFERENCES.index("entailment")]
    is_backed = torch.tensor([float(example.differs is False) for example in batch])
    weights = torch.tensor([0.0 if own.differs is None else own.trust for own in batch])
    backed = functional.binary_cross_entropy(chances, is_backed, weights, reduction="sum")
    return losses.losses(outputs, batch) | {"backed": backed}


def build(backbone: Resource) -> None:
    rng = random.Random(0)
    examples = [_varied(example, rng) for example in all_examples()]
    start = train.mean_weights(backbone, range(train.LAST))
    checkpoint = cache.FOLDER / "claims" / backbone.version / "trained.pt"
    fit(backbone, start, examples, _losses, _LEARNING_RATE, checkpoint)
    export("claim_reader", backbone, torch.load(checkpoint)["weights"])
    export("nli", backbone)
