"""Where the parsers and networks come from, and where they are kept.

A `Resource` of `catalogue.py` goes in, and the folder of a verified copy comes out, after a
download if there is none. Read `store.py` first. `archive.py` is the file format of models and of
the resources that users build.
"""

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
