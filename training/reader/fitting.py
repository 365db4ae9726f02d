"""One pass of the network over some examples. An interrupted pass goes on from its checkpoint."""

import random
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from semsim.networks.sessions import open_tokenizer
from training.reader.example import Example
from training.reader.losses import inputs
from training.reader.network import Network, Outputs

_WORDS_PER_BATCH = 560

Losses = Callable[[Outputs, Sequence[Example]], dict[str, Tensor]]


def _batches(examples: list[Example], tokenizer: Tokenizer) -> list[list[Example]]:
    rng = random.Random(0)
    examples = rng.sample(examples, len(examples))
    examples.sort(key=lambda example: inputs(tokenizer, [example])[0].shape[1])
    batches: list[list[Example]] = [[]]
    for example in examples:
        if sum(own.size for own in batches[-1]) >= _WORDS_PER_BATCH or len(batches[-1]) == 32:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def fit(
    base: Path,
    start: Mapping[str, Tensor],
    examples: list[Example],
    losses: Losses,
    top_rate: float,
    checkpoint: Path,
) -> None:
    torch.manual_seed(0)
    network, tokenizer = Network(base), open_tokenizer(base / "tokenizer.json")
    batches = _batches(examples, tokenizer)
    optimizer = torch.optim.AdamW(network.trained().values(), betas=(0.9, 0.98), fused=True)
    done = 0
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        optimizer.load_state_dict(saved["optimizer"])
        start, done = saved["weights"], saved["done"]
    network.load_state_dict(start, strict=False)
    recent: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        share = step / len(batches)
        optimizer.param_groups[0]["lr"] = top_rate * min(share / 0.05, 1, (1.01 - share) / 0.6)
        found = losses(network(*inputs(tokenizer, batch)), batch)
        optimizer.zero_grad()
        (torch.stack(list(found.values())).sum() / 16).backward()
        torch.nn.utils.clip_grad_norm_(network.trained().values(), 2.0)
        optimizer.step()
        recent.update({name: loss.item() / 50 for name, loss in found.items()})
        if step % 50 == 0 or step == len(batches):
            state = {"weights": network.trained(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"done": step}, scratch := checkpoint.with_suffix(".partial"))
            scratch.replace(checkpoint)
            said = " ".join(f"{name} {loss:.1f}" for name, loss in sorted(recent.items()))
            print(f"{step}/{len(batches)}, {time.monotonic() - began:.0f} s: {said}", flush=True)
            recent.clear()
