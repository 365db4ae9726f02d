"""Where language resources come from, and where they are kept."""

from semsim.resources.catalogue import CATALOGUE, ENCODER, FIRST_RUN, PARSER, Resource
from semsim.resources.folders import PACKAGE_DATA, home
from semsim.resources.store import fetch, install_from, locate, progress, require

__all__ = [
    "CATALOGUE",
    "ENCODER",
    "FIRST_RUN",
    "PACKAGE_DATA",
    "PARSER",
    "Resource",
    "fetch",
    "home",
    "install_from",
    "locate",
    "progress",
    "require",
]
