"""Lets a new module declare its parts, with no table to edit."""

import importlib
import pkgutil
from types import ModuleType


def import_all(*packages: ModuleType) -> None:
    """Import every module and package that lies directly in these packages."""
    for package in packages:
        for module in pkgutil.iter_modules(package.__path__):
            importlib.import_module(f"{package.__name__}.{module.name}")
