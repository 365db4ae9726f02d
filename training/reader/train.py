"""Trains and exports the reader network: python -m training.reader.train [--backbone NAME]

Each round starts from the one before. The last starts from the mean of them all, and alone learns
the distance. An interrupted round goes on from its checkpoint.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from benchmarks import cache
from semsim import resources
from semsim.networks.manifest import Manifest
from semsim.networks.reader_input import Token
from semsim.networks.reader_outputs import DISTANCE
from semsim.resources import Resource
from training.export import export
from training.reader import losses
from training.reader.example import Example
from training.reader.fitting import fit
from training.reader.network import Outputs
from training.reader.sources import examples_of

_MOST_WORDS = 130
_SHARE_OF_LAST_ROUND = 0.4
_MIRRORED, _LOWER_CASED = 0.5, 0.06
"""Shares of the examples."""
LEARNING_RATES = (1e-3, 8e-4, 6e-4, 5e-4)
LAST = len(LEARNING_RATES) - 1
PASSES = {
    "stsb": (1.0, 1.0, 0.8, 2.2),
    "paws": (0.35, 0.4, 0.25, 0.15),
    "demetr": (0.5, 0.5, 0.35, 0.35),
    "mqm": (0.4, 0.4, 0.7, 0.5),
    "counterfactuals": (0.2, 0.25, 0.15, 0.2),
    "word_links": (0.5, 0.5, 0.45, 0.2),
    "phrase_links": (1.0, 1.0, 1.0, 0.5),
    "generated": (0.35, 0.4, 0.2, 0.15),
    "written": (0.5, 0.5, 0.15, 0.15),
    "details": (0, 0, 1.0, 0.6),
    "written_hard": (0, 0, 0.9, 0.3),
}
"""How much of each source each round reads. It goes on where the round before it stopped."""


def checkpoint(backbone: Resource, number: int) -> Path:
    return cache.FOLDER / "reader" / backbone.version / f"round-{number}.pt"


def mean_weights(backbone: Resource, numbers: range) -> dict[str, torch.Tensor]:
    rounds = [torch.load(checkpoint(backbone, number))["weights"] for number in numbers]
    return {name: torch.stack([own[name] for own in rounds]).mean(0).detach() for name in rounds[0]}


def final_weights(backbone: Resource) -> dict[str, torch.Tensor]:
    """A blend of the rounds raises fewer false alarms than the last one does alone."""
    earlier = mean_weights(backbone, range(LAST))
    last = mean_weights(backbone, range(LAST, LAST + 1))
    blend = {name: earlier[name].lerp(last[name], _SHARE_OF_LAST_ROUND) for name in last}
    for name in ("word_out.weight", "word_out.bias"):
        blend[name][DISTANCE] = last[name][DISTANCE]
    return blend


def _examples(number: int) -> list[Example]:
    chosen = []
    for name, passes in PASSES.items():
        listed = examples_of(name)
        random.Random(0).shuffle(listed)
        start, end = (int(sum(passes[:rounds]) * len(listed)) for rounds in (number, number + 1))
        chosen += [listed[place % len(listed)] for place in range(start, end)]
    rng = random.Random(number)
    return [_varied(example, rng) for example in chosen if example.size <= _MOST_WORDS]


def _varied(example: Example, rng: random.Random) -> Example:
    """In either order, and now and then with one side in lower case."""
    example = example.mirrored() if rng.random() < _MIRRORED else example
    if rng.random() < _LOWER_CASED:
        lowered = [Token(form.lower(), is_attached) for form, is_attached in example.a.tokens]
        example = replace(example, a=replace(example.a, tokens=lowered))
    return example


def train_round(backbone: Resource, number: int) -> None:
    def of_round(outputs: Outputs, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        found = losses.losses(outputs, batch)
        if number == LAST:
            return found
        return {name: loss for name, loss in found.items() if not name.startswith("distance")}

    earlier = range(0 if number == LAST else number - 1, number)
    start = mean_weights(backbone, earlier) if number else {}
    rate = LEARNING_RATES[number]
    fit(backbone, start, _examples(number), of_round, rate, checkpoint(backbone, number))


def build(backbone: Resource) -> None:
    for number in range(LAST + 1):
        train_round(backbone, number)
    export("reader", backbone, final_weights(backbone))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    shipped = Manifest.read("reader").backbone
    parser.add_argument("--backbone", choices=resources.CATALOGUE, default=shipped)
    build(resources.CATALOGUE[parser.parse_args().backbone])
