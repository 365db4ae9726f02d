"""Scores many pairs, a chunk at a time. A pair that cannot be scored keeps its place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from semsim.differences import KINDS, findings
from semsim.differences.correspondence import is_content
from semsim.differences.negation import negations_in
from semsim.errors import InputError
from semsim.lexicon import LEARNED
from semsim.measures import MEASURES, feature_matrix
from semsim.measures.formulas import jaccard
from semsim.measures.statistics import STATISTICS, needs, prepare
from semsim.models import Model
from semsim.pair import Pair, fault_in
from semsim.tables import Row, Table
from semsim.tables.table import unique_names
from semsim.text import looks_foreign

CHUNK = 200

T = TypeVar("T")

Task = tuple[str, str, str]
"""Two texts, and what is already known to be wrong with their row."""


@dataclass
class Scored:
    score: float | None = None
    note: str = ""
    label: str | None = None
    kinds: list[str] = field(default_factory=list)
    is_foreign: bool = False
    features: list[float] = field(default_factory=list)
    profile: dict[str, Any] = field(default_factory=dict)
    """What error analysis slices and counts by."""


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def tasks(table: Table, rows: Iterable[Row], a: str, b: str) -> list[Task]:
    first, second = table.columns.index(a), table.columns.index(b)
    return [(row.cells[first], row.cells[second], row.fault) for row in rows]


def score_chunk(
    model: Model, chunk: Sequence[Task], measures: Sequence[str] = (), profile: bool = False
) -> list[Scored]:
    results = [Scored(note=fault or fault_in((a, b))) for a, b, fault in chunk]
    usable = [k for k, result in enumerate(results) if not result.note]
    if not usable:
        return results
    pairs = model.read([chunk[k][:2] for k in usable])
    prepare({"encoder"}, pairs)
    features = model.features(pairs)
    scores, labels = model.predict(pairs, features), model.classify(features)
    extra = features if measures == model.measures else feature_matrix(measures, pairs)
    for n, (k, pair) in enumerate(zip(usable, pairs, strict=True)):
        kinds = {finding.kind for finding in findings(pair)}
        results[k] = Scored(
            score=float(scores[n]),
            label=None if labels is None else str(labels[n]),
            kinds=[kind for kind in KINDS if kind in kinds],
            is_foreign=looks_foreign(pair.a) or looks_foreign(pair.b),
            features=extra[n].tolist(),
            profile=_profile(pair) if profile else {},
        )
    return results


def _profile(pair: Pair) -> dict[str, Any]:
    a, b = pair.a, pair.b
    links = pair.alignment(LEARNED).links
    substituted = [(a.words[k.a], b.words[k.b]) for k in links if k.kind == "one-to-one"]
    substituted += [
        (a.words[f.a[0]], b.words[f.b[0]]) for f in findings(pair) if len(f.a) == len(f.b) == 1
    ]
    substituted = [(x, y) for x, y in substituted if x.lemma != y.lemma and is_content(x)]
    placed_a = {link.a for link in links} | {x.position for x, _ in substituted}
    placed_b = {link.b for link in links} | {y.position for _, y in substituted}
    telling_a, telling_b = (
        [word for word in text.words if is_content(word) or word.lemma in ("not", "no")]
        for text in (a, b)
    )
    traits = {
        "a negation": negations_in(a),
        "a number": any(word.pos == "NUM" for word in a.words),
        "a name": any(word.pos == "PROPN" for word in a.words),
        "a passive": any(word.relation == "auxpass" for word in a.words),
        "a question": "?" in a.string,
    }
    return {
        "lengths": [len(a.tokens), len(b.tokens)],
        "overlap": jaccard([w.lemma for w in a.tokens], [w.lemma for w in b.tokens]),
        "negated": sorted({f.side for f in findings(pair) if f.kind == "negation"}),
        "traits": [name for name, present in traits.items() if present],
        "words": [sorted({word.lemma for word in text.content}) for text in (a, b)],
        "dropped": sorted({w.lemma for w in telling_a if w.position not in placed_a}),
        "added": sorted({w.lemma for w in telling_b if w.position not in placed_b}),
        "substituted": sorted({f"{x.lemma} → {y.lemma}" for x, y in substituted}),
    }


def feature_names(model: Model, which: str | None) -> tuple[str, ...]:
    """`all` is every measure that works with the statistics and the translators in the model."""
    if which not in (None, "model", "all"):
        raise InputError(f'Features are "model" or "all", not "{which}".')
    if which != "all":
        return model.measures if which else ()
    lacking = (STATISTICS.keys() - model.statistics.keys()) | (
        {"translator"} - needs(model.measures)
    )
    return tuple(
        dict.fromkeys([*model.measures, *(n for n in MEASURES if not needs([n]) & lacking)])
    )


def output_columns(model: Model, inputs: Sequence[str], measures: Sequence[str]) -> list[str]:
    """The input's columns, then ours. An input column with one of our names is kept, renamed."""
    own = ["semsim_score", "semsim_differences", "semsim_note"]
    own += ["semsim_label"] * (model.scale is None) + list(measures)
    return unique_names([f"input_{name}" if name in own else name for name in inputs] + own)


def output_cells(model: Model, result: Scored, measures: Sequence[str]) -> list[Any]:
    features: list[Any] = result.features or [None] * len(measures)
    cells = [result.score, ";".join(result.kinds), result.note]
    return cells + [result.label or ""] * (model.scale is None) + features


@dataclass
class Tally:
    """What a run should tell the user when it ends."""

    rows: int = 0
    unscored: int = 0
    foreign: int = 0

    def count(self, result: Scored) -> None:
        self.rows += 1
        self.unscored += result.score is None
        self.foreign += result.is_foreign

    def warnings(self) -> list[str]:
        counted = {
            "could not be scored; semsim_note says why": self.unscored,
            "may not be English, which semsim alone knows": self.foreign,
        }
        return [f"{n:,} of {self.rows:,} rows {what}." for what, n in counted.items() if n]


def score_table(
    model: Model, table: Table, a: str, b: str, measures: Sequence[str] = ()
) -> Iterator[tuple[Row, Scored]]:
    for rows in chunks(table.rows()):
        yield from zip(rows, score_chunk(model, tasks(table, rows, a, b), measures), strict=True)
