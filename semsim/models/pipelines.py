"""Every part that a model file can name. A released name stays here for good."""

from collections.abc import Mapping
from typing import Any

from semsim.core.pipeline import Pipeline
from semsim.lang.common.rules.detection import MultilingualRules
from semsim.lang.en.language import English
from semsim.lang.en.reading.account import ReaderRules
from semsim.lang.en.reading.claims import AnswerRules, SupportRules
from semsim.lang.en.rules.detection import LinkRules
from semsim.lang.registry import LANGUAGES
from semsim.linking.linker import AnswerLinker, EvidenceLinker, NetworkLinker, ReaderLinker
from semsim.linking.multilingual import MultilingualLinker
from semsim.networks.cross_encoder import AnswerReader, ClaimReader, Reader
from semsim.networks.minilm import MiniLM
from semsim.networks.multilingual import MultilingualMiniLM

FIRST_PIPELINE = Pipeline(English(), MiniLM(), NetworkLinker(), LinkRules())
"""That of every model file of format 1, which names none."""
READER_PIPELINE = Pipeline(English(), Reader(), ReaderLinker(), ReaderRules())
SUPPORT_PIPELINE = Pipeline(English(), ClaimReader(), EvidenceLinker(), SupportRules())
ANSWER_PIPELINE = Pipeline(English(), AnswerReader(), AnswerLinker(), AnswerRules())
MULTILINGUAL_PIPELINE = Pipeline(
    English(), MultilingualMiniLM(), MultilingualLinker(), MultilingualRules()
)

_SHIPPED = FIRST_PIPELINE, READER_PIPELINE, SUPPORT_PIPELINE, ANSWER_PIPELINE, MULTILINGUAL_PIPELINE
PARTS: dict[str, Any] = {
    part.name: type(part) for pipeline in _SHIPPED for part in pipeline.parts.values()
} | {language.name: type(language) for language in LANGUAGES.values()}


def assemble(names: Mapping[str, str]) -> Pipeline:
    return Pipeline(**{role: PARTS[name]() for role, name in names.items()})
