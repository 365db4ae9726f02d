"""All systems on one corpus, from the files that the user names to their scores."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from semsim.errors import InputError
from semsim.runtime.caching import cached_property
from semsim.workflows.alignments import checks
from semsim.workflows.alignments.aligning import LinkedCorpus
from semsim.workflows.alignments.comparing import LinkComparison, compare
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.link_files import LinkSource, read_links, system_names
from semsim.workflows.alignments.links import Links
from semsim.workflows.alignments.scoring import SEMSIM, ScoredSystem
from semsim.workflows.tables.reading import FilePath
from semsim.workflows.tables.table import counted

SystemSources: TypeAlias = "FilePath | Sequence[FilePath] | Mapping[str, LinkSource]"
"""One file, several files, or each system's links under its name."""


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """People's links and each system's, all known to fit the corpus. It needs no network."""

    corpus: Corpus
    gold: Links
    links: Mapping[str, Links]
    """Each system's, by its name."""
    doubts: Sequence[str] = ()
    """The warnings from reading the files, and from making semsim's links."""

    @classmethod
    def read(
        cls,
        corpus: Corpus,
        gold: "LinkSource | None",
        systems: SystemSources = (),
        one_based: bool | None = None,
        one_based_systems: SystemSources = (),
    ) -> "Scoreboard":
        """Return the scoreboard of these files, or raise an error if one does not fit.

        Without a gold, the scoreboard holds the systems' links but cannot score them.
        """
        if not isinstance(one_based, bool | None):
            raise InputError("Say whether the gold counts from 1 with `one_based=True`.")
        gold_links = Links.from_rows(len(corpus), [])
        doubts: list[str] = []
        if gold is not None:
            written = read_links(gold, corpus, "the gold")
            gold_links, doubts = checks.checked_gold(written, corpus, one_based)
        from_zero, from_one = _listed(systems), _listed(one_based_systems)
        sources = from_zero + from_one
        links = {}
        for place, name in enumerate(_names(sources)):
            written = read_links(sources[place][1], corpus, name)
            counts_from_one = place >= len(from_zero)
            checked = checks.checked_system(written, corpus, gold_links, counts_from_one)
            links[name] = checked.links
            doubts += checked.doubts
        return cls(corpus, gold_links, links, doubts)

    def with_semsim(self, linked: LinkedCorpus) -> "Scoreboard":
        """Return the scoreboard with semsim as its first system, and with the words' tags."""
        links = {SEMSIM: linked.links, **self.links}
        return Scoreboard(linked.corpus, self.gold, links, [*self.doubts, *linked.warnings])

    @cached_property
    def systems(self) -> dict[str, ScoredSystem]:
        return {
            name: ScoredSystem(name, links, self.gold, self.corpus)
            for name, links in self.links.items()
        }

    @cached_property
    def comparisons(self) -> list[LinkComparison]:
        """The paired test of every two systems."""
        return [compare(*two) for two in combinations(self.systems.values(), 2)]

    @property
    def is_resampled(self) -> bool:
        """Whether the paired tests, which take longest, have been worked out."""
        return "comparisons" in vars(self)

    @property
    def warnings(self) -> list[str]:
        """What the reader of the scores should know."""
        warnings = list(self.doubts)
        if len(self.gold):
            warnings += self._gaps_in_the_gold()
        warnings += [
            f"{name} has no links." for name, links in self.links.items() if not len(links)
        ]
        return warnings

    def _gaps_in_the_gold(self) -> list[str]:
        warnings = []
        has_words = self.corpus.lengths.min(axis=0) > 0
        is_unlinked = has_words & (self.gold.counts() == 0)
        if is_unlinked.any():
            warnings.append(
                f"The gold has no links in {counted(int(is_unlinked.sum()), 'pair')}, so all "
                f"links there count as extra. The first is pair {is_unlinked.argmax() + 1:,}."
            )
        if not self.gold.is_sure.any():
            warnings.append("The gold has only possible links, so there is no recall and no F1.")
        return warnings


def _listed(systems: SystemSources) -> list[tuple[str | None, LinkSource]]:
    """Return each system's links, with its name if the user gave it one."""
    if isinstance(systems, Mapping):
        return [(str(name), source) for name, source in systems.items()]
    paths = list(systems) if isinstance(systems, list | tuple) else [systems]
    listed: list[tuple[str | None, LinkSource]] = []
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise InputError(
                "Give the systems as paths, or as a dictionary of their names and links."
            )
        listed.append((None, path))
    return listed


def _names(sources: Sequence[tuple[str | None, LinkSource]]) -> list[str]:
    """Return a distinct name for each system. A file without one is named after itself."""
    taken = [SEMSIM]
    paths = []
    for name, source in sources:
        if name in taken:
            raise InputError(f'The name "{name}" is taken. Give that system another.')
        if name is not None:
            taken.append(name)
        elif isinstance(source, str | os.PathLike):
            paths.append(source)
    of_files = iter(system_names(paths, taken))
    return [next(of_files) if name is None else name for name, _ in sources]
