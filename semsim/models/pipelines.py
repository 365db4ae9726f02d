"""Every part that a model file can name. A released name stays here for good."""

from collections.abc import Mapping
from typing import Any

from semsim.core.pipeline import Pipeline
from semsim.encoders.minilm import MiniLM
from semsim.encoders.reader import AnswerReader, ClaimReader, Reader
from semsim.lang.en.language import English
from semsim.lang.en.reading.account import ReaderRules
from semsim.lang.en.reading.claims import AnswerRules, SupportRules
from semsim.lang.en.rules.detection import LinkRules
from semsim.linking.linker import AnswerLinker, EvidenceLinker, NetworkLinker, ReaderLinker

FIRST_PIPELINE = Pipeline(English(), MiniLM(), NetworkLinker(), LinkRules())
"""That of every model file of format 1, which names none."""
READER_PIPELINE = Pipeline(English(), Reader(), ReaderLinker(), ReaderRules())
SUPPORT_PIPELINE = Pipeline(English(), ClaimReader(), EvidenceLinker(), SupportRules())
ANSWER_PIPELINE = Pipeline(English(), AnswerReader(), AnswerLinker(), AnswerRules())

PARTS: dict[str, Any] = {
    part.name: type(part)
    for pipeline in (FIRST_PIPELINE, READER_PIPELINE, SUPPORT_PIPELINE, ANSWER_PIPELINE)
    for part in vars(pipeline).values()
}


def assemble(names: Mapping[str, str]) -> Pipeline:
    return Pipeline(**{role: PARTS[name]() for role, name in names.items()})
