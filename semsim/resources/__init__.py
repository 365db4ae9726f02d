"""Where language resources come from, and where they are kept."""

from semsim.resources.catalogue import CATALOGUE, ENCODER, FIRST_RUN, PARSER, Resource
from semsim.resources.files import (
    PACKAGE_DATA,
    cannot_write,
    check_writable,
    home,
    load_once,
    replacing,
)
from semsim.resources.store import fetch, install_from, locate, progress, require

__all__ = [
    "CATALOGUE",
    "ENCODER",
    "FIRST_RUN",
    "PACKAGE_DATA",
    "PARSER",
    "Resource",
    "cannot_write",
    "check_writable",
    "fetch",
    "home",
    "install_from",
    "load_once",
    "locate",
    "progress",
    "replacing",
    "require",
]
