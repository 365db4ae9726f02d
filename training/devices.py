"""Chooses the device to train on, and the precision that is fastest there."""

import torch

CPU = torch.device("cpu")


def best_device() -> torch.device:
    """Return the GPU, set up for batches of many shapes, or else the CPU."""
    if not torch.cuda.is_available():
        return CPU
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.backends.cuda.enable_cudnn_sdp(False)  # it makes a new plan for every shape
    return torch.device("cuda")


def fast_dtype(device: torch.device) -> torch.dtype:
    """Return bfloat16 where the device has it. Elsewhere it is emulated, and slow."""
    if device.type == "cuda" or torch.cpu._is_avx512_bf16_supported():
        return torch.bfloat16
    return torch.float32


def mixed_precision(device: torch.device = CPU) -> torch.autocast:
    """Return a context that computes in bfloat16, if the device has it."""
    has_bfloat16 = fast_dtype(device) == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16)
