"""One step of training, and the schedule of its learning rate."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from training.lora import merge_lora
from training.reader.batches import Batch
from training.reader.distillation import distillation_loss
from training.reader.forward import forward, on_device
from training.reader.losses import labelled_loss
from training.reader.network import ReaderNetwork
from training.reader.recipes import Schedule

_BETAS = (0.9, 0.98)
"""Adam forgets the gradients' sizes sooner than by default, since the tasks' batches differ."""
_LARGEST_GRADIENT = 2.0
"""A gradient with a larger norm is scaled down, so that no odd batch undoes the others."""
_PRETRAINED_HEADS = ("pooler.", "inference.", "verdict.")
_RATE_OF_PRETRAINED_HEADS = 0.15
"""As a share of the adapters' rate: these heads start near their goal."""
_RATE_OF_NEW_PARTS = 1.5
"""And the hints and the other heads start from nothing."""
_WEIGHT_OF_LABELS = 0.4
"""Beside a teacher, whose outputs say more and are less noisy."""
_DECAYING_PART = 0.7
"""Over this last share of the steps, the learning rate falls in a line to 0."""


def learning_rate(schedule: Schedule, step: int, share_done: float) -> float:
    """Return the adapters' rate at a step, counted from 0. It rises, holds and then falls."""
    rising = (step + 1) / schedule.warm_up_steps
    falling = (1 - share_done) / _DECAYING_PART
    return schedule.peak_rate * min(rising, 1, falling)


def _relative_rate(name: str) -> float:
    if ".lora_" in name:
        return 1.0
    return _RATE_OF_PRETRAINED_HEADS if name.startswith(_PRETRAINED_HEADS) else _RATE_OF_NEW_PARTS


class Trainer:
    """Moves a network and its teacher, if it has one, to the device, and trains it there."""

    def __init__(
        self,
        network: ReaderNetwork,
        teacher: ReaderNetwork | None,
        device: torch.device,
        typical_batch: float,
    ) -> None:
        """Losses are divided by `typical_batch`, so that an example weighs the same in any."""
        self.network = network
        self.teacher = teacher
        self.typical_batch = typical_batch
        network.move_to(device)
        if teacher is not None:
            merge_lora(teacher)
            teacher.move_to(device)
        self.parameters = list(network.trained().values())
        by_rate: dict[float, list[Tensor]] = {}
        for name, parameter in network.trained().items():
            by_rate.setdefault(_relative_rate(name), []).append(parameter)
        groups = [{"params": group, "relative_rate": rate} for rate, group in by_rate.items()]
        self.optimizer: Any = torch.optim.AdamW(groups, betas=_BETAS, fused=True)

    def loss(self, batch: Batch[Tensor]) -> Tensor:
        outputs = forward(self.network, batch)
        losses = labelled_loss(outputs, batch)
        if self.teacher is not None:
            with torch.no_grad():
                taught = forward(self.teacher, batch)
            losses = _WEIGHT_OF_LABELS * losses + distillation_loss(outputs, taught, batch)
        return losses.sum() / self.typical_batch

    def step(self, batch: Batch[np.ndarray], rate: float) -> Tensor:
        """Learn from the batch, and return its loss. Reading that number waits for the GPU."""
        loss = self.loss(on_device(batch, self.network.device))
        self.optimizer.zero_grad()
        loss.backward()
        size = torch.nn.utils.clip_grad_norm_(self.parameters, _LARGEST_GRADIENT)
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["relative_rate"]
        # A fused optimizer skips the step if this is 1, as it does for PyTorch's GradScaler.
        self.optimizer.found_inf = (~size.isfinite()).float()
        self.optimizer.step()
        return loss.detach()

    def state(self) -> dict[str, Any]:
        """Return all that is needed to go on later."""
        return {"weights": self.network.trained(), "optimizer": self.optimizer.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_trained(state["weights"])
        self.optimizer.load_state_dict(state["optimizer"])
