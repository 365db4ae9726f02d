"""What each reader network is, what it learns from, and how fast.

The sources' names are those of `training.reader.catalogue`. The proportions and rates were chosen
on dev data, and each mixture is scaled to a few minutes of an H100's time.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Schedule:
    """The settings of the optimizer and the batches, for one stage."""

    peak_rate: float
    subwords_per_batch: int
    dropout: float
    seed: int
    warm_up_steps: int = 80


@dataclass(frozen=True)
class Stage:
    """One run of training on one mixture of sources."""

    passes: Mapping[str, float]
    """How often each source is read. For a fraction, a sample of it is read."""
    schedule: Schedule
    variants: Mapping[tuple[str, ...], int] = field(default_factory=dict)
    """How many unlabelled variants are made of each group of sources, for the teacher to judge."""
    self_linked: tuple[str, ...] = ()
    """The sources whose words the network links for itself before this stage."""

    @property
    def sources(self) -> list[str]:
        return sorted({*self.passes, *(name for names in self.variants for name in names)})


@dataclass(frozen=True)
class NetworkRecipe:
    """A network's backbone and adapters, and the stages in which it is trained."""

    backbone: str
    """The name of a resource in semsim's catalogue."""
    rank: int
    first_adapted_layer: int
    stages: tuple[Stage, ...]
    teacher: str | None = None
    """The network whose outputs this one learns, beside the labels."""


def scaled(passes: Mapping[str, float], factor: float) -> dict[str, float]:
    return {name: factor * times for name, times in passes.items()}


_ENGLISH = {
    # Pairs that people rated, linked or revised:
    "stsb": 4,
    "paws": 1.5,
    "demetr": 1.5,
    "counterfactuals": 0.7,
    "word-links": 4,
    "phrase-links": 4,
    "mqm": 0.5,
    "mqm-disputed": 1,
    "mqm-peers": 0.8,
    "mqm-peers-disputed": 1,
    "mqm-2023": 1,
    "mqm-2023-disputed": 1,
    "revisions": 2,
    "nli-pairs": 0.3,
    # Pairs made by rule or written by models:
    "edited-paraphrases": 1,
    "details": 2,
    "small-changes": 2,
    "semantoneg": 0.3,
    "rewordings": 1.2,
    "hard-rewordings": 1.5,
    "contracts": 2,
    "written-pairs": 2.5,
    # Claims that people checked:
    "ragtruth": 0.6,
    "ragtruth-balanced": 0.7,
    "ragtruth-sentences": 0.6,
    "defacto": 2,
    "begin": 0.5,
    "bump": 2,
    "expertqa": 1,
    "fever-symmetric": 1,
    "fool-me-twice": 1,
    "frank": 0.7,
    "nli-claims": 0.4,
    # Claims made by rule or written by models:
    "factcg": 1,
    "edited-summaries": 1.5,
    "excerpts": 2,
    "one-way-pairs": 1,
    "one-way-links": 1,
    "reports": 2,
    "subjects": 1.5,
    "quoted": 1.5,
    "arithmetic": 1.5,
    "right-sentences": 1.5,
    "wrong-sentences": 2.5,
    "right-sums": 2.5,
    "wrong-sums": 2,
    # Answers:
    "evouna": 2,
    "nq301": 2.5,
    "short-answers": 1.5,
    "graded-answers": 3,
}
_TRANSLATIONS = {
    "mqm-german": 1.2,
    "mqm-german-disputed": 1.2,
    "mqm-german-2023": 2,
    "mqm-chinese": 0.8,
    "stsb-translated": 3,
    "paws-translated": 1.2,
    "demetr-sources": 2,
    "edited-translations": 2,
    "interface": 3,
    "swissgov": 2.5,
    "false-friends": 4,
}
_CLAIMS_TO_VARY = (
    "ragtruth",
    "ragtruth-sentences",
    "defacto",
    "bump",
    "frank",
    "expertqa",
    "fool-me-twice",
    "reports",
    "right-sentences",
)
_PAIRS_TO_VARY = (
    "stsb",
    "demetr",
    "word-links",
    "mqm-peers",
    "mqm-2023",
    "revisions",
    "nli-pairs",
    "rewordings",
    "hard-rewordings",
    "contracts",
    "written-pairs",
    "unlabelled",
)

_LARGE = Stage(
    # A third more of everything made it worse on text that people labelled.
    _ENGLISH
    | {"stsb": 5, "word-links": 12, "written-pairs": 3.125}
    | {"right-sentences": 1.875, "wrong-sentences": 3.125, "right-sums": 4.7, "wrong-sums": 3.75},
    Schedule(peak_rate=3.5e-4, subwords_per_batch=8000, dropout=0.05, seed=5),
)
_SMALL = Stage(
    scaled(_ENGLISH, 1.2) | {"unlabelled": 1.6, "nli-pairs": 0.8, "nli-claims": 1, "frank": 1.6},
    Schedule(peak_rate=8e-4, subwords_per_batch=12_000, dropout=0, seed=2),
    variants={_CLAIMS_TO_VARY: 72_000, _PAIRS_TO_VARY: 88_000},
)
_MULTILINGUAL = Stage(
    scaled(_ENGLISH, 0.7) | _TRANSLATIONS,
    Schedule(peak_rate=4e-4, subwords_per_batch=8000, dropout=0.05, seed=1),
)
_MULTILINGUAL_LINKS = Stage(
    scaled(_ENGLISH, 0.25)
    | scaled(_TRANSLATIONS, 0.5)
    | {"word-links": 3, "parallel": 1, "parallel-edited": 0.8},
    Schedule(peak_rate=3e-4, subwords_per_batch=8000, dropout=0.1, seed=3),
    self_linked=("parallel",),
)

RECIPES = {
    "reader": NetworkRecipe("reader", rank=16, first_adapted_layer=8, stages=(_LARGE,)),
    "small_reader": NetworkRecipe(
        "small-reader", rank=64, first_adapted_layer=0, stages=(_SMALL,), teacher="reader"
    ),
    "multilingual_reader": NetworkRecipe(
        "multilingual-reader",
        rank=32,
        first_adapted_layer=4,
        stages=(_MULTILINGUAL, _MULTILINGUAL_LINKS),
    ),
}
"""By the names of the networks' files in semsim/data."""
