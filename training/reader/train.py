"""Trains the reader network in rounds, on one core: python -m training.reader.train [ROUND ...]

Each round starts from the one before. The last starts from the mean of them all, and alone learns
the distance. An interrupted round goes on from its checkpoint.
"""

import argparse
import random
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from tokenizers import Tokenizer

from benchmarks import cache
from semsim import resources
from semsim.encoders.reader_input import Token
from semsim.encoders.sessions import open_tokenizer
from training.reader import losses
from training.reader.example import Example
from training.reader.network import Network
from training.reader.sources import SOURCES

_WORDS_PER_BATCH, _MOST_WORDS = 560, 130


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


def checkpoint(number: int) -> Path:
    return cache.FOLDER / "reader" / f"round-{number}.pt"


def mean_weights(numbers: range) -> dict[str, torch.Tensor]:
    rounds = [torch.load(checkpoint(number))["weights"] for number in numbers]
    return {name: torch.stack([own[name] for own in rounds]).mean(0).detach() for name in rounds[0]}


def _examples(number: int) -> list[Example]:
    chosen = []
    for name, passes in PASSES.items():
        listed = cache.kept(f"reader/{name}", partial(_made, name))
        random.Random(0).shuffle(listed)
        start, end = (int(sum(passes[:rounds]) * len(listed)) for rounds in (number, number + 1))
        chosen += [listed[place % len(listed)] for place in range(start, end)]
    return [example for example in chosen if _size(example) <= _MOST_WORDS]


def _made(name: str) -> list[Example]:
    return list(SOURCES[name](random.Random(0)))


def _size(example: Example) -> int:
    return len(example.a.tokens) + len(example.b.tokens)


def _varied(example: Example, rng: random.Random) -> Example:
    """In either order, and now and then with one side in lower case."""
    example = example.mirrored() if rng.random() < 0.5 else example
    if rng.random() < 0.06:
        lowered = [Token(form.lower(), is_attached) for form, is_attached in example.a.tokens]
        example = replace(example, a=replace(example.a, tokens=lowered))
    return example


def _batches(number: int, tokenizer: Tokenizer) -> list[list[Example]]:
    rng = random.Random(number)
    examples = [_varied(example, rng) for example in _examples(number)]
    rng.shuffle(examples)
    examples.sort(key=lambda example: losses.inputs(tokenizer, [example])[0].shape[1])
    batches: list[list[Example]] = [[]]
    for example in examples:
        if sum(map(_size, batches[-1])) >= _WORDS_PER_BATCH or len(batches[-1]) == 32:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def train(number: int, base: Path) -> None:
    torch.manual_seed(number)
    network, tokenizer = Network(base), open_tokenizer(base / "tokenizer.json")
    batches = _batches(number, tokenizer)
    optimizer = torch.optim.AdamW(network.trained().values(), betas=(0.9, 0.98), fused=True)
    done = 0
    is_begun = checkpoint(number).exists()
    if number == LAST and not is_begun:
        network.load_state_dict(mean_weights(range(LAST)), strict=False)
    elif is_begun or number:
        saved = torch.load(checkpoint(number if is_begun else number - 1))
        network.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"] if is_begun else 0
    recent: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        share = step / len(batches)
        rate = LEARNING_RATES[number] * min(share / 0.05, 1, (1.01 - share) / 0.6)
        optimizer.param_groups[0]["lr"] = rate
        found = losses.losses(network(*losses.inputs(tokenizer, batch)), batch)
        if number != LAST:
            found.pop("distance", None)
        optimizer.zero_grad()
        (torch.stack(list(found.values())).sum() / 16).backward()
        torch.nn.utils.clip_grad_norm_(network.trained().values(), 2.0)
        optimizer.step()
        recent.update({name: loss.item() / 50 for name, loss in found.items()})
        if step % 50 == 0 or step == len(batches):
            state = {
                "weights": network.trained(),
                "optimizer": optimizer.state_dict(),
                "done": step,
            }
            torch.save(state, scratch := checkpoint(number).with_suffix(".partial"))
            scratch.replace(checkpoint(number))
            said = " ".join(f"{name} {loss:.1f}" for name, loss in sorted(recent.items()))
            print(f"{step}/{len(batches)}, {time.monotonic() - began:.0f} s: {said}", flush=True)
            recent.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="*", type=int, metavar="ROUND")
    for chosen in parser.parse_args().rounds or range(len(LEARNING_RATES)):
        train(chosen, resources.require(resources.READER))
