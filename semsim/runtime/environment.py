"""The environment variable that makes the small network the default."""

import os

FAST = "SEMSIM_FAST"


def is_fast(choice: bool | None = None) -> bool:
    """Return whether to use the small network. Without a choice, the environment decides."""
    if choice is not None:
        return choice
    return os.environ.get(FAST, "").lower() in ("1", "true", "yes")
