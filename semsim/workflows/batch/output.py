"""Which features a run can show, and what it reports at the end."""

from collections import Counter
from dataclasses import dataclass, field

from semsim.errors import InputError
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.measures.multilingual import usable_with
from semsim.pipeline.measures.statistics import STATISTICS, needs
from semsim.pipeline.scoring.models import Model
from semsim.workflows.batch.work import CLAIMS_NOTHING, DECLINES, Scored


def feature_names(model: Model, which: str | None) -> tuple[str, ...]:
    """Return the measures that `which` asks for: none, the model's, or all.

    `all` is every measure that works with the model's statistics, translators and pipeline.
    """
    if which not in (None, "model", "all"):
        raise InputError(f'Features are "model" or "all", not "{which}".')
    if which != "all":
        return model.measures if which else ()
    lacking = STATISTICS.keys() - model.statistics.keys()
    lacking |= {"translator", "reader"} - needs(model.measures)
    others = [
        name
        for name in usable_with(model.pipeline)
        if not needs([name]) & lacking and not MEASURES[name].is_non_commercial
    ]
    return tuple(dict.fromkeys([*model.measures, *others]))


@dataclass
class RunSummary:
    """What a run should tell the user when it ends."""

    rows: int = 0
    unscored: int = 0
    declined: int = 0
    foreign: int = 0
    out_of_range: int = 0
    suggested: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    """How many of the scored rows have each `Scored.language`."""
    failed_download: str = ""
    """The note of the first row that lacks a download."""

    def count(self, result: Scored) -> None:
        self.rows += 1
        self.unscored += result.score is None
        if result.score is not None:
            self.languages[result.language] += 1
        if result.lacks_a_download and not self.failed_download:
            self.failed_download = f"Row {self.rows:,}: {result.note}"
        self.declined += result.note in (DECLINES, CLAIMS_NOTHING)
        self.foreign += result.is_foreign
        if result.looks_like:
            self.suggested[result.looks_like] += 1
        self.out_of_range += result.is_out_of_range

    def warnings(self) -> list[str]:
        foreign = "seem to be in another language"
        if self.suggested:
            language, rows = self.suggested.most_common(1)[0]
            foreign += f'. For {rows:,} of them, use `language="{language}"`'
        counts = {
            "could not be scored; semsim_note says why": self.unscored,
            "only decline to answer; semsim_note marks them": self.declined,
            foreign: self.foreign,
            "are longer or odder than this model can judge; use contextual": self.out_of_range,
        }
        warnings = [f"{n:,} of {self.rows:,} rows {what}." for what, n in counts.items() if n]
        if self.failed_download:
            warnings.append(self.failed_download)
        return warnings
