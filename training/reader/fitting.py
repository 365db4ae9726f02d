"""Trains a network on its batches. An interrupted run goes on from its checkpoint."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from semsim.runtime.files import replacing
from training.devices import best_device
from training.fingerprints import code_files, contents, digest
from training.reader.batches import Batch
from training.reader.network import ReaderNetwork
from training.reader.recipes import Schedule
from training.reader.trainer import Trainer, learning_rate

_SECONDS_PER_CHECKPOINT = 60
"""The most work that an interruption loses. The clock has no say in what is learnt."""


def run_key(
    network: ReaderNetwork,
    batches: Sequence[Batch[np.ndarray]],
    schedule: Schedule,
    teacher: ReaderNetwork | None = None,
) -> str:
    """Return a digest of all that decides a run: code, settings, first weights and batches."""

    def parts() -> Iterator[bytes]:
        yield from contents(code_files(__name__))
        yield repr(schedule).encode()
        weights = list(network.trained().values())
        if teacher is not None:
            weights += teacher.trained().values()
        yield from (tensor.numpy(force=True).tobytes() for tensor in weights)
        for batch in batches:
            yield from (array.tobytes() for array in batch)

    return digest(parts())


def fit(
    network: ReaderNetwork,
    batches: Sequence[Batch[np.ndarray]],
    schedule: Schedule,
    checkpoints: Path,
    teacher: ReaderNetwork | None = None,
) -> None:
    """Train the network, one step for each batch. Only the very same run resumes a checkpoint."""
    checkpoint = checkpoints / f"{run_key(network, batches, schedule, teacher)}.pt"
    typical_batch = float(np.mean([len(batch.number) for batch in batches]))
    trainer = Trainer(network, teacher, best_device(), typical_batch)
    first_step = _resume(trainer, checkpoint) if checkpoint.exists() else 0
    network.set_dropout(schedule.dropout)
    losses = []
    saved_at = time.monotonic()
    for step in range(first_step, len(batches)):
        torch.manual_seed(schedule.seed * len(batches) + step)  # a resumed run drops the same
        rate = learning_rate(schedule, step, step / len(batches))
        losses.append(trainer.step(batches[step], rate))
        seconds = time.monotonic() - saved_at
        if seconds >= _SECONDS_PER_CHECKPOINT or step + 1 == len(batches):
            _save(trainer, step + 1, checkpoint)
            loss = torch.stack(losses).mean()
            speed = len(losses) / seconds
            print(f"{step + 1}/{len(batches)}: loss {loss:.3f}, {speed:.1f} steps/s", flush=True)
            losses = []
            saved_at = time.monotonic()
    network.set_dropout(0)


def _resume(trainer: Trainer, checkpoint: Path) -> int:
    """Restore the trainer, and return how many steps it has taken."""
    state = torch.load(checkpoint, map_location="cpu")
    trainer.restore(state)
    print(f"Resuming {checkpoint} after step {state['steps']}.", flush=True)
    return state["steps"]


def _save(trainer: Trainer, steps: int, checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    with replacing(checkpoint) as scratch, scratch.open("wb") as file:
        torch.save(trainer.state() | {"steps": steps}, file)
