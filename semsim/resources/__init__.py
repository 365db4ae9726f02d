"""Where language resources come from, and where they are kept."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.resources.catalogue import (
    CATALOGUE,
    ENCODER,
    PARSER,
    READER,
    SMALL_READER,
    Resource,
    first_run,
)
from semsim.resources.folders import PACKAGE_DATA, home
from semsim.resources.store import (
    announce,
    fetch,
    install_from,
    locate,
    opening,
    progress,
    require,
    require_all,
    size_in_words,
)
