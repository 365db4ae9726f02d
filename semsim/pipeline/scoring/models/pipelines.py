"""The shipped pipelines before their calibration, and a pipeline from a model file's names."""

from collections.abc import Mapping, Set
from typing import Any

from semsim import networks
from semsim.core.parts import PARTS
from semsim.core.pipeline import Pipeline
from semsim.lang.registry import DEFAULT
from semsim.networks.minilm import MiniLM
from semsim.networks.readers import LargeReader, MultilingualReader
from semsim.pipeline import alignment, differences, tasks
from semsim.pipeline.alignment.linker import NetworkLinker, ReaderLinker
from semsim.pipeline.alignment.multilingual import MultilingualLinker
from semsim.pipeline.differences.finders import LexicalFinder, NetworkFinder
from semsim.pipeline.tasks.similarity import Similarity
from semsim.runtime.discovery import import_all

import_all(networks, alignment, differences, tasks)  # importing a part registers its name

LEXICAL_PIPELINE = Pipeline(DEFAULT, MiniLM(), NetworkLinker(), LexicalFinder(), Similarity())
READER_PIPELINE = Pipeline(
    DEFAULT, LargeReader(), ReaderLinker(), NetworkFinder(), Similarity(weight_of_words=0.2)
)
MULTILINGUAL_PIPELINE = Pipeline(
    DEFAULT, MultilingualReader(), MultilingualLinker(), NetworkFinder(), Similarity()
)


def runs_the_large_network(pipeline: Pipeline, needed: Set[str]) -> bool:
    """Return whether work with these needs runs the network that fast mode replaces.

    A model such as `ukp` has it in its pipeline only for the differences.
    """
    is_large = isinstance(pipeline.encoder, LargeReader)
    return is_large and not needed.isdisjoint({"encoder", "reader"})


def assemble(names: Mapping[str, str], calibration: Mapping[str, Mapping[str, Any]]) -> Pipeline:
    """Return the pipeline of the named parts, each with its fitted parameters, both by role."""
    parts: dict[str, Any] = {}
    for role, name in names.items():
        parameters = with_tuples(calibration.get(role, {}))
        parts[role] = PARTS[name](**parameters)
    return Pipeline(**parts)


def with_tuples(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields with tuples in place of the lists that a file makes of them."""
    return {
        name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()
    }
