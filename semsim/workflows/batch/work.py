"""What is asked of each pair, and what comes back."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from typing import Any, Literal, NamedTuple

from semsim import resources
from semsim.core.checks import RawText
from semsim.core.lexicon import LEARNED
from semsim.core.pipeline import Pipeline
from semsim.lang import registry
from semsim.pipeline.intake import as_one_source
from semsim.pipeline.measures.statistics import needs
from semsim.pipeline.scoring.models import Model, pipelines, routing
from semsim.pipeline.scoring.models.model import UNSAVED
from semsim.runtime.caching import cached_property
from semsim.workflows.tables.table import TextList

DECLINES = "The reply declines to answer."
CLAIMS_NOTHING = "The reply declines to answer, so there is no claim to check."
VOID = "The output states nothing, or nothing that answers to text A."
"""The notes of rows that have a score. Saved analyses know such rows by this wording."""

NOT_DOWNLOADED = "This pair's language needs a download, which failed."
"""How the note of such a row begins. No cache keeps it, so that a later run scores the row."""


class BatchItem(NamedTuple):
    """One pair to score."""

    a: RawText
    """Several references come as a `TextList`."""
    b: RawText
    fault: str = ""
    """What is already known to be wrong with the row."""
    question: str = ""
    language: str = ""
    """What `routing.detected` gives for it. The run fills this in."""

    @property
    def references(self) -> Sequence[RawText]:
        return self.a.texts if isinstance(self.a, TextList) else [self.a]

    def pretokenized(self) -> "BatchItem":
        """Return the item with its texts split into words at white space."""
        return self._replace(a=_split(self.a), b=_split(self.b))


def _split(text: RawText) -> RawText:
    if isinstance(text, str) and not isinstance(text, TextList):
        return text.split()
    return text


@dataclass(frozen=True)
class Profile:
    """What error analysis slices and counts by. `lengths` and `words` hold A's, then B's."""

    lengths: list[float]
    overlap: float | None
    negated: list[str]
    traits: list[str]
    words: list[list[str]]
    dropped: list[str]
    added: list[str]
    substituted: list[str]


@dataclass
class Scored:
    """The result for one pair."""

    score: float | None = None
    note: str = ""
    """Why there is no score, or that the reply declines or is beside the point."""
    label: str | None = None
    kinds: list[str] = field(default_factory=list)
    is_foreign: bool = False
    looks_like: str = ""
    """The choice of languages that would fit a foreign pair, if there is one."""
    is_out_of_range: bool = False
    features: list[float] = field(default_factory=list)
    links: list[list[int]] = field(default_factory=list)
    parses: list[dict[str, Any]] = field(default_factory=list)
    """With links and `details`, the words of A and of B, as `AnnotatedWords.to_dict` gives them."""
    profile: Profile | None = None
    reference: int | None = None
    """Which of several references counted, from 0. None if there was one, or they were joined."""
    details: list[dict[str, Any]] = field(default_factory=list)
    """The fields of each `Difference`, the costliest first."""
    confidence: float | None = None
    language: str = ""
    """The detected languages in which the pair was read, or "" for the model's own."""

    @property
    def lacks_a_download(self) -> bool:
        return self.note.startswith(NOT_DOWNLOADED)


@dataclass(frozen=True)
class Work:
    """What is asked of each pair of a run."""

    model: Model
    goal: Literal["score", "profile", "align"] = "score"
    measures: tuple[str, ...] = ()
    """The features to return."""
    differences: bool = True
    details: bool = False

    @property
    def is_repeatable(self) -> bool:
        """Whether the signature tells this model from all others."""
        return self.model.digest != UNSAVED

    def language_of(self, item: BatchItem) -> str:
        """Return the item's detected languages, or "" if the model's own are right."""
        if item.fault or not self.model.detection:
            return ""
        references = item.references
        a = references[0] if len(references) == 1 else as_one_source(references)
        return routing.detected(self.model, a, item.b, item.question)

    def pipeline_for(self, language: str) -> Pipeline:
        """Return the pipeline that reads items in these detected languages."""
        return routing.for_languages(self.model, language).pipeline

    def runs_the_large_network(self, language: str = "") -> bool:
        """Return whether it does so for items in these detected languages."""
        return pipelines.runs_the_large_network(self.pipeline_for(language), self._needs)

    @cached_property
    def _needs(self) -> set[str]:
        """The resources that the results need, named as a measure names its own."""
        if self.goal == "align":
            return {"encoder"} if self.model.word_measure == LEARNED else set()
        needed = needs([*self.model.measures, *self.measures])
        if self.differences or self.details:
            needed.add("encoder")
        return needed

    def key(self, item: BatchItem) -> bytes:
        """Return the item's key in a cache, which also depends on all that makes its result."""
        asked = ascii((item.references, *item[1:])).encode()
        return hashlib.blake2b(asked, digest_size=16, key=self._salt).digest()

    @property
    def _detection(self) -> tuple[str, ...]:
        """How languages are detected, and the model that reads those other than English."""
        if not self.model.detection:
            return ()
        other = routing.for_languages(self.model, registry.EXAMPLE)
        return self.model.detection, metadata.version("py3langid"), other.signature

    @cached_property
    def _salt(self) -> bytes:
        libraries = [
            metadata.version(name) for name in ("spacy", "onnxruntime", "ftfy", "text2num")
        ]
        maker = (self.model.signature, self._detection, code_digest(), libraries)
        request = (self.goal, self.measures, self.differences, self.details)
        return hashlib.sha256(ascii(maker + request).encode()).digest()


@cache
def code_digest() -> str:
    """Return a digest of the package, which tells apart two installs of one version."""
    package = resources.PACKAGE_DATA.parent
    digest = hashlib.sha256()
    for file in sorted([*package.rglob("*.py"), *package.glob("data/*.txt")], key=str):
        digest.update(file.read_bytes().replace(b"\r", b""))
    for file in sorted([*package.glob("data/*.np?"), *package.glob("data/*.onnx")], key=str):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
