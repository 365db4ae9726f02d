"""Where semsim keeps what ships with it, and what it stores."""

import os
from pathlib import Path

import platformdirs

PACKAGE_DATA = Path(__file__).parent.parent / "data"


def home() -> Path:
    """Return the folder for resources, cache and saved work."""
    if chosen := os.environ.get("SEMSIM_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("semsim")
