"""A pipeline, and the base classes of its parts that see both texts: linker, finder and task."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar

from semsim import resources
from semsim.core.alignment import Alignment
from semsim.core.difference import KINDS, Change, Detection, Findings
from semsim.core.parsed_pair import LinkedPassage, ParsedPair, Preprocessor
from semsim.core.parts import Part
from semsim.core.passage import Passage
from semsim.core.phrase import PhraseLink
from semsim.runtime.background import Background
from semsim.runtime.caching import load_once


class Linker(Part):
    """Links the words and phrases of one passage."""

    @abstractmethod
    def link(self, texts: ParsedPair, /) -> Alignment:
        """Return the weights between the words, and the links chosen from them."""

    def phrases(self, texts: ParsedPair, /) -> list[PhraseLink]:
        """Return the links between phrases, if this linker knows phrases."""
        return []


class Finder(Part):
    """Finds the differences of one passage."""

    kinds: ClassVar[Collection[str]] = KINDS
    """The kinds of difference that it looks for."""
    prices_words: ClassVar[bool] = False
    """Whether its findings have a verdict, and a cost for each word."""

    @abstractmethod
    def detect(self, linked: LinkedPassage) -> Detection:
        """Return the candidate changes, before they have a severity or a cost."""

    def find(self, linked: LinkedPassage) -> Findings:
        """Return the passage's changes, graded and priced if this finder can do that."""
        return Findings(self.detect(linked).changes)


class Task(Part):
    """The question that is asked of two texts."""

    source: ClassVar[str] = ""
    """The side that is to back the other, if the task reads one way. Its methods see that as A."""
    joins_references: ClassVar[bool] = False
    """Whether several references are passages of one source, rather than rivals."""
    reads_question: ClassVar[bool] = False
    hint: ClassVar[int] = 0
    """The one of the cross-encoder's tasks that is nearest to it."""
    verdicts: ClassVar[Mapping[str, str]]
    """Each of its verdicts in words."""
    unseen_kinds: ClassVar[Collection[str]] = ()
    """The kinds of difference that it never reports."""

    @abstractmethod
    def pair_up(self, texts: ParsedPair, /) -> list[Passage]:
        """Return the passages. Every word is in exactly one, unless it is a word of a source."""

    @abstractmethod
    def judge(
        self,
        texts: ParsedPair,
        passages: Sequence[Passage],
        linked: Sequence[LinkedPassage],
        finder: Finder,
    ) -> Findings:
        """Return the findings of the whole pair. `linked` has the passages with both sides."""

    @abstractmethod
    def describe(self, texts: ParsedPair, change: Change, /) -> str:
        """Return a sentence that tells the change. Here A and B are as the user gave them."""


@dataclass(frozen=True)
class Pipeline(Preprocessor):
    """The parts that take two strings to their links, differences and verdict."""

    linker: Linker
    finder: Finder
    task: Task

    @property
    def task_hint(self) -> int:
        return self.task.hint

    @property
    def kinds(self) -> list[str]:
        """The kinds of difference that it looks for."""
        kinds = {*self.finder.kinds, "verbatim", "repetition", "untranslated"}
        if not self.language_b:
            kinds.remove("untranslated")
        return [kind for kind in KINDS if kind in kinds and kind not in self.task.unseen_kinds]

    @property
    def parts(self) -> dict[str, Part]:
        """Each part, by the name of its field."""
        return {role: part for role, part in vars(self).items() if part}

    @property
    def names(self) -> dict[str, str]:
        return {role: part.name for role, part in self.parts.items()}

    @property
    def downloads(self) -> list[str]:
        """The names of the resources that its parts need, each once."""
        return list(dict.fromkeys(name for part in self.parts.values() for name in part.downloads))

    def fetch(self) -> None:
        """Download the resources that are missing."""
        resources.require_all(resources.CATALOGUE[name] for name in self.downloads)

    @contextmanager
    def loading_networks(self) -> Iterator[None]:
        """Load the networks in a second thread, once, while the caller loads the parser."""
        loading = self._start_loading()
        try:
            yield
        finally:
            loading.wait()  # what failed there fails again where it is used

    @load_once
    def _start_loading(self) -> Background:
        self.fetch()
        return Background(lambda _: self.encoder.load())
