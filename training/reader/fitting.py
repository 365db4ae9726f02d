"""One pass of the network over some examples. An interrupted pass goes on from its checkpoint."""

import random
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from semsim import resources
from semsim.networks.reader_input import ReaderInput, reader_input
from semsim.networks.tokenizer import SubwordTokenizer, load_tokenizer
from training.backbones import mixed_precision
from training.reader.example import Example
from training.reader.losses import losses
from training.reader.network import Outputs, ReaderNetwork
from training.tensors import attention_padding, padded

_WORDS_PER_BATCH, _MOST_EXAMPLES, _TYPICAL_EXAMPLES = 800, 32, 18
_BETAS, _LARGEST_GRADIENT = (0.9, 0.98), 2.0
_WARM_UP_STEPS = 40
_STEPS_PER_CHECKPOINT = 25


def _input(tokenizer: SubwordTokenizer, example: Example) -> ReaderInput:
    return reader_input(
        tokenizer, example.a.tokens, example.b.tokens, example.task, example.contexts
    )


def forward(
    network: ReaderNetwork, tokenizer: SubwordTokenizer, batch: Sequence[Example]
) -> Outputs:
    read = [_input(tokenizer, example) for example in batch]
    ids, hints, pooling = (padded(list(map(np.asarray, own))) for own in zip(*read, strict=True))
    padding = attention_padding([len(own.ids) for own in read])
    with mixed_precision():
        return network(network.embed(ids), hints, pooling, padding)


def _batches(examples: list[Example], tokenizer: SubwordTokenizer) -> list[list[Example]]:
    rng = random.Random(0)
    examples = rng.sample(examples, len(examples))
    examples.sort(key=lambda own: len(_input(tokenizer, own).ids))
    batches: list[list[Example]] = [[]]
    for example in examples:
        words = sum(own.size for own in batches[-1])
        if words >= _WORDS_PER_BATCH or len(batches[-1]) == _MOST_EXAMPLES:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def fit(
    backbone: resources.Resource,
    start: Mapping[str, Tensor],
    examples: list[Example],
    rates: tuple[float, float],
    checkpoint: Path,
) -> None:
    """Train from the weights `start`, or anew if it is empty. The checkpoint has the result.

    The learning rate goes from the first of `rates` to the second.
    """
    torch.manual_seed(0)
    network, tokenizer = ReaderNetwork(backbone), load_tokenizer(resources.require(backbone))
    batches = _batches(examples, tokenizer)
    optimizer = torch.optim.AdamW(network.trained().values(), betas=_BETAS, fused=True)
    done = 0
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        optimizer.load_state_dict(saved["optimizer"])
        start, done = saved["weights"], saved["done"]
    if start:
        network.load_trained(start)
    recent: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        rate = float(np.interp(step, [0, len(batches)], rates))
        optimizer.param_groups[0]["lr"] = rate * min(step / _WARM_UP_STEPS, 1)
        found = losses(forward(network, tokenizer, batch), batch)
        optimizer.zero_grad()
        (torch.stack(list(found.values())).sum() / _TYPICAL_EXAMPLES).backward()
        torch.nn.utils.clip_grad_norm_(network.trained().values(), _LARGEST_GRADIENT)
        optimizer.step()
        recent.update({name: loss.item() / _STEPS_PER_CHECKPOINT for name, loss in found.items()})
        if step % _STEPS_PER_CHECKPOINT == 0 or step == len(batches):
            state = {"weights": network.trained(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"done": step}, scratch := checkpoint.with_suffix(".partial"))
            scratch.replace(checkpoint)
            said = " ".join(f"{name} {loss:.1f}" for name, loss in sorted(recent.items()))
            print(f"{step}/{len(batches)}, {time.monotonic() - began:.0f} s: {said}", flush=True)
            recent.clear()
