"""What both audits work out from a scored table. Nothing here parses or scores."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from semsim.core.checks import is_blank
from semsim.pipeline.scoring.models import routing
from semsim.runtime.caching import cached_property
from semsim.workflows import batch
from semsim.workflows.batch.work import NOT_DOWNLOADED
from semsim.workflows.evaluation import agreement, candidates, overlap, significance
from semsim.workflows.evaluation.agreement import Agreement
from semsim.workflows.evaluation.findings import Finding, row_numbers, verdict
from semsim.workflows.evaluation.records import FATES, Record, as_frame, pair_frame
from semsim.workflows.evaluation.scoring import counted_reference
from semsim.workflows.evaluation.significance import PairedTest
from semsim.workflows.evaluation.slices import Slice, find_slices
from semsim.workflows.evaluation.systems import System
from semsim.workflows.metrics import Measurement
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.table import fault_of

Doubt = tuple[str, System, np.ndarray | pd.Series]
"""What is true of some rows, the system to show them with, and a flag for each row."""

# These keep a report short.
_WORDS_LISTED = 12
_SYSTEMS_SET_AGAINST_EACH_OTHER = 4
_VERDICTS_TOLD = 3


class Texts(NamedTuple):
    """The texts of one pair in one row."""

    reference: str
    """The name of the one that counted."""
    a: str
    b: str
    question: str


@dataclass(frozen=True, eq=False)
class Audit(ABC):
    """The analysis of a scored table. Each figure is worked out when it is first asked for.

    A parameter called `pair` is a place in `roles.compared`: the pair of that column with A.
    """

    FACTS: ClassVar[tuple[str, ...]] = ("cells", "pairs", "usable_in", "choices", "overlap_counts")
    """The properties that take a pass over all rows, and owe nothing to a correction."""
    RESULTS: ClassVar[tuple[str, ...]] = ("metrics", "slices", "paired_tests", "agreements")
    """The properties that take resampling."""

    table: Table
    rows: Sequence[Row]
    roles: Roles
    records: Sequence[Record]
    signature: str
    scale: Sequence[float] | None
    corrections: Mapping[int, str] = field(default_factory=dict)
    """Gold that the user has put right, by row."""
    _other_tests: dict[tuple[str, str], PairedTest] = field(default_factory=dict, init=False)

    @abstractmethod
    def _make_systems(self) -> Sequence[System]: ...

    @abstractmethod
    def _usable(self, pair: int) -> np.ndarray:
        """Return a flag on each row that this kind of audit has no reason to leave out."""

    @property
    @abstractmethod
    def ratings(self) -> dict[int, np.ndarray]:
        """Return people's judgements of each compared column that has any; NaN for none."""

    @property
    @abstractmethod
    def agreements(self) -> list[Agreement]: ...

    @abstractmethod
    def _text_candidates(self) -> candidates.Candidates: ...

    @abstractmethod
    def _system_findings(self) -> Iterator[Finding]: ...

    def corrected(self, corrections: Mapping[int, str]) -> Self:
        """Return the audit with other corrections, and keep what owes nothing to gold."""
        other = replace(self, corrections=corrections)
        vars(other).update({name: getattr(self, name) for name in (*self.FACTS, "_candidates")})
        return other

    def rebased(self, baseline: str) -> Self:
        """Return the audit against another baseline, and keep what owes nothing to that."""
        other = replace(self, roles=replace(self.roles, baseline=baseline))
        kept = (*self.FACTS, "_candidates", "metrics", "slices", "agreements")
        vars(other).update({name: getattr(self, name) for name in kept})
        return other

    def references(self, row: Row, pair: int) -> dict[str, str]:
        columns = self.roles.references_of(self.roles.compared[pair])
        return batch.named_references(self.table, row, columns)

    def texts(self, number: int, pair: int) -> Texts:
        row = self.rows[number]
        result = self.records[number].pairs[pair].result
        cells = dict(zip(self.table.columns, row.cells, strict=True))
        name, a = counted_reference(self.references(row, pair), result)
        column = self.roles.compared[pair]
        question = self.roles.question_of(column)
        return Texts(name, a, cells[column], cells[question] if question else "")

    def counted_references(self, pair: int) -> list[str]:
        """Return the name of each row's best reference; all empty if no row had a choice."""
        places = self.pairs[pair]["reference"].to_numpy()
        if np.isnan(places).all():
            return [""] * len(places)
        names = []
        for row, place, score in zip(self.rows, places, self.pairs[pair]["score"], strict=True):
            if np.isnan(score):
                names.append("")
            else:
                references = list(self.references(row, pair))
                names.append(references[0 if np.isnan(place) else int(place)])
        return names

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Return the table as a data frame of strings."""
        columns = zip(*(row.cells for row in self.rows), strict=True)
        # Format 1 may hold half an emoji, which is no UTF-8.
        encoded = [[cell.encode(errors="replace") for cell in column] for column in columns]
        arrays = [pa.array(column, pa.large_string()) for column in encoded]
        return as_frame(pa.table(arrays, names=self.table.columns))

    @cached_property
    def searchable(self) -> pd.Series:
        """Return each row's cells as one text in lower case."""
        first, *others = (self.cells[name] for name in self.cells)
        return first.str.cat(others, sep="\n").str.lower()

    @cached_property
    def usable_in(self) -> np.ndarray:
        """Return, for each compared column, a flag on each row that can count in its metrics.

        Where each run has its own references, a row may be usable in one and not in another.
        """
        has_reference: dict[tuple[str, ...], list[bool]] = {}
        flags = []
        for pair, column in enumerate(self.roles.compared):
            references = tuple(self.roles.references_of(column))
            if references not in has_reference:
                has_reference[references] = [self._has_reference(row, pair) for row in self.rows]
            flags.append(self._usable(pair) & has_reference[references])
        return np.array(flags)

    @cached_property
    def usable(self) -> np.ndarray:
        """Return a flag on each row that is usable in some compared column."""
        return np.any(self.usable_in, axis=0)

    @cached_property
    def is_padding(self) -> np.ndarray:
        """Return a flag on each row that holds nothing at all."""
        return np.all(
            [self.cells[name].str.strip().eq("").to_numpy(bool) for name in self.cells], 0
        )

    def unchecked(self, system: System) -> np.ndarray:
        """Return a flag on each row of which nothing is known for this system."""
        return ~system.known & ~self.is_padding

    @property
    def tallies(self) -> list[Finding]:
        """Return how many outputs of each system are wrong, where outputs are audited."""
        return []

    def _usable_cells(self, column: str, pair: int = 0) -> list[str]:
        """Return the column's cells, with an empty one for each row that is not usable."""
        place = self.table.columns.index(column)
        flagged = zip(self.rows, self.usable_in[pair], strict=True)
        return [row.cells[place] if is_usable else "" for row, is_usable in flagged]

    def _has_reference(self, row: Row, pair: int) -> bool:
        texts = self.references(row, pair).values()
        if row.fault or all(map(is_blank, texts)):
            return False
        return not any(fault_of(text, self.roles.takes_objects) for text in texts)

    @cached_property
    def choices(self) -> dict[str, list[str] | np.ndarray]:
        """Return the numbers or the distinct values of each column that has no role."""
        free = [name for name in self.table.columns if name not in self.roles.used]
        return {name: candidates.choices(self.cells[name].tolist()) for name in free}

    @cached_property
    def pairs(self) -> list[pd.DataFrame]:
        """Return what semsim found, as a frame for each compared column."""
        return [pair_frame(self.records, pair) for pair in range(len(self.roles.compared))]

    @cached_property
    def kinds(self) -> list[candidates.Candidates]:
        """Return, for each compared column, the rows with each kind of serious difference."""
        return [candidates.index(frame["kinds"]) for frame in self.pairs]

    @cached_property
    def words(self) -> list[dict[str, candidates.Candidates]]:
        """Return, for each compared column, the commonest words of each fate that is reported."""
        return [
            {
                fate: candidates.index(frame[fate], _WORDS_LISTED) if fate in self.fates else {}
                for fate in FATES
            }
            for frame in self.pairs
        ]

    @property
    def fates(self) -> list[str]:
        """Return the fates of words that are reported. To drop a word of a source is no fault."""
        return [fate for fate in FATES if not (fate == "dropped" and self.roles.takes_objects)]

    @cached_property
    def overlap_counts(self) -> dict[int, np.ndarray]:
        """Return the counts for chrF and word error rate of each column needing them."""

        def texts(pair: int, numbers: np.ndarray) -> Iterator[overlap.RowTexts]:
            place = self.table.columns.index(self.roles.compared[pair])
            for number in numbers.tolist():
                row = self.rows[number]
                references = [text for text in self.references(row, pair).values() if text.strip()]
                yield number, references, row.cells[place]

        if self.reports_overlap:
            wanted = dict(enumerate(map(np.flatnonzero, self.usable_in)))
        else:
            wanted = {pair: self._judged_rows(pair) for pair in self.ratings}
        return {pair: overlap.count(texts(pair, wanted[pair]), len(self.rows)) for pair in wanted}

    @property
    def reports_overlap(self) -> bool:
        """Whether each system gets chrF and the word error rate, which take a reference."""
        return not self.roles.gold and not self.roles.takes_objects

    def _judged_rows(self, pair: int) -> np.ndarray:
        is_judged = ~np.isnan(self.ratings[pair])
        return agreement.sampled(np.flatnonzero(is_judged & self.usable_in[pair]))

    def overlaps(self, pair: int) -> dict[str, np.ndarray]:
        """Return chrF and the word error rate of the rows that people judged; NaN for others."""
        judged = self._judged_rows(pair)
        counts = np.zeros_like(self.overlap_counts[pair])
        counts[judged] = self.overlap_counts[pair][judged]
        return {
            agreement.CHRF_NAME: overlap.chrf(counts),
            agreement.ERROR_RATE: overlap.error_rate(counts),
        }

    @cached_property
    def systems(self) -> dict[str, System]:
        return {system.name: system for system in self._make_systems()}

    @property
    def audited(self) -> list[System]:
        """Return the systems that findings are about."""
        return list(self.systems.values())

    def system_of(self, pair: int) -> System:
        """Return the first audited system that answers for a compared column."""
        return next(system for system in self.audited if system.pair == pair)

    def exported(self) -> dict[str, np.ndarray]:
        """Return the columns that an export has besides semsim's own."""
        return {}

    @cached_property
    def metrics(self) -> dict[str, Measurement]:
        groups = {}
        if self.roles.by:
            rows = candidates.groups(self.cells[self.roles.by])
            groups = {name: rows[name] for name in sorted(rows) if self.usable[rows[name]].any()}
        return {name: system.measure(groups) for name, system in self.systems.items()}

    @cached_property
    def _candidates(self) -> candidates.Candidates:
        return candidates.of_columns(self.cells, self.choices) | self._text_candidates()

    @cached_property
    def slices(self) -> dict[str, list[Slice]]:
        """Return, for each system, the groups of rows on which it does worst."""
        return {
            name: find_slices(system.loss, self._candidates)
            for name, system in self.systems.items()
        }

    @property
    def baseline(self) -> str | None:
        """Return the baseline that was named, or else the first of several systems."""
        if self.roles.baseline:
            return self.roles.baseline
        return next(iter(self.systems)) if len(self.systems) > 1 else None

    def rival_of(self, name: str) -> str | None:
        """Return the baseline, or for the baseline itself the next system."""
        return next(
            (rival for rival in (self.baseline, *self.systems) if rival and rival != name), None
        )

    @cached_property
    def paired_tests(self) -> list[PairedTest]:
        """Return tests of a named baseline against each system, or of each two of the first few.

        A lone system is tested against semsim.
        """
        systems = self.audited if len(self.audited) > 1 else self.systems.values()
        names = [system.name for system in systems]
        if baseline := self.roles.baseline:
            meetings = [(baseline, name) for name in names if name != baseline]
        else:
            meetings = list(combinations(names[:_SYSTEMS_SET_AGAINST_EACH_OTHER], 2))
        return [self._paired_test(first, second) for first, second in meetings]

    def paired_test(self, first: str, second: str) -> PairedTest:
        """Return the test of any two systems, which is worked out only once."""
        for test in self.paired_tests:
            if (test.first, test.second) == (first, second):
                return test
        if (first, second) not in self._other_tests:
            self._other_tests[first, second] = self._paired_test(first, second)
        return self._other_tests[first, second]

    def _paired_test(self, first: str, second: str) -> PairedTest:
        return significance.paired_test(self.systems[first], self.systems[second], self._candidates)

    def verdict(self, test: PairedTest) -> Finding:
        return verdict(test, self.systems[test.first], self.systems[test.second])

    @cached_property
    def findings(self) -> list[Finding]:
        findings = [*self.tallies, *self._system_findings()]
        tests = self.paired_tests[:_VERDICTS_TOLD]
        findings += [self.verdict(test) for test in tests if test.p is not None]
        findings += self._on_languages()
        if findings:
            return findings
        first = self.audited[0]
        return [Finding("Nothing stands out.", first.name, np.flatnonzero(first.known))]

    @cached_property
    def languages(self) -> Counter[str]:
        """Return how many scored pairs have each `Scored.language`."""
        counts: Counter[str] = Counter()
        for frame in self.pairs:
            counts.update(frame["language"][frame["score"].notna()].tolist())
        return counts

    def _on_languages(self) -> list[Finding]:
        """Return a finding on the pairs that were not read as English, if there are any."""
        text = routing.summary_of(self.languages, "row" if len(self.pairs) == 1 else "pair")
        if not text:
            return []
        flags = [(frame["language"] != "").to_numpy(bool) for frame in self.pairs]
        pair = int(np.argmax(np.sum(flags, axis=1)))
        return [Finding(text, self.system_of(pair).name, np.flatnonzero(flags[pair]))]

    @cached_property
    def warnings(self) -> list[Finding]:
        warnings = []
        for what, system, flags in self._doubts():
            if len(rows := np.flatnonzero(flags)):
                text = f"{len(rows):,} of {len(self.records):,} rows {what} ({row_numbers(rows)})."
                warnings.append(Finding(text, system.name, rows))
        return warnings + self._on_failed_downloads()

    def _on_failed_downloads(self) -> list[Finding]:
        """Return a warning with the reason and the remedy, if some rows' language lacks one."""
        for pair, frame in enumerate(self.pairs):
            rows = np.flatnonzero(frame["note"].str.startswith(NOT_DOWNLOADED).to_numpy(bool))
            if len(rows):
                text = f"Row {rows[0] + 1:,}: {frame['note'].iloc[rows[0]]}"
                return [Finding(text, self.system_of(pair).name, rows)]
        return []

    def _doubts(self) -> Iterator[Doubt]:
        """Yield each reason to doubt some rows. Those that flag any become warnings."""
        left_out = "lack a text or cannot be read, and are in no system's metrics"
        yield left_out, self.audited[0], ~self.usable
        for pair, (column, frame) in enumerate(zip(self.roles.compared, self.pairs, strict=True)):
            system = self.system_of(pair)
            where = f"of {column} " if len(self.pairs) > 1 else ""
            yield f"{where}seem to be in another language", system, frame["is_foreign"]
            seen = "were in the training data of semsim's model, which flatters it"
            yield where + seen, system, frame["trained_on"]
