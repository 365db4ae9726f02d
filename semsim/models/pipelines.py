"""Every part that a model file can name. A released name stays here for good."""

from collections.abc import Mapping
from typing import Any

from semsim.core.pipeline import Pipeline
from semsim.encoders.minilm import MiniLM
from semsim.encoders.reader import Reader
from semsim.lang.en.language import English
from semsim.lang.en.reading.account import ReaderRules
from semsim.lang.en.rules.detection import LinkRules
from semsim.linking.linker import NetworkLinker, ReaderLinker

PARTS: dict[str, Any] = {
    part.name: part
    for part in (English, MiniLM, Reader, NetworkLinker, ReaderLinker, LinkRules, ReaderRules)
}

FIRST_PIPELINE = Pipeline(English(), MiniLM(), NetworkLinker(), LinkRules())
"""That of every model file of format 1, which names none."""
READER_PIPELINE = Pipeline(English(), Reader(), ReaderLinker(), ReaderRules())


def assemble(names: Mapping[str, str]) -> Pipeline:
    return Pipeline(**{role: PARTS[name]() for role, name in names.items()})
