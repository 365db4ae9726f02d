"""`support` against people's judgements: python -m benchmarks.sources"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.figures import publish, short
from corpora import cache, source_sets
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.overlap import overlap
from semsim.pipeline.scoring import models

_MODEL = "support"


class JudgedOutput(NamedTuple):
    """A text, its source, and whether people found that the source backs it."""

    source: str
    text: str
    is_right: bool


def _summaries(name: str) -> list[JudgedOutput]:
    return [
        JudgedOutput(row.article, " ".join(row.sentences), all(row.is_backed))
        for row in source_sets.qags(name)
    ]


def _claims() -> list[JudgedOutput]:
    return [
        JudgedOutput(row.page, row.claim, row.label == "supported")
        for row in source_sets.wice("dev")
    ]


def _overlap(pair: AlignedPair) -> Sequence[float]:
    """Return the fractions of the claim's unigrams and bigrams that occur in the source."""
    return overlap(pair.mirror if pair.is_mirrored else pair)


def _figures(rows: Sequence[JudgedOutput]) -> list[str]:
    """Return the size of a set, the model's AUC, the better overlap's AUC, and the accuracy."""
    model = models.load(_MODEL)
    scores = []
    passed = []
    overlaps = []
    for row in rows:
        (pair,) = model.read([(row.source, row.text)], cache.parse)
        scores.append(model.predict([pair], model.features([pair]))[0])
        passed.append(pair.findings.passed)
        overlaps.append(_overlap(pair))
    gold = [row.is_right for row in rows]
    best_overlap = max(roc_auc_score(gold, column) for column in np.transpose(overlaps))
    return [
        str(len(rows)),
        f"**{short(roc_auc_score(gold, scores))}**",
        short(best_overlap),
        f"{balanced_accuracy_score(gold, passed):.0%}",
    ]


def main() -> None:
    sets = {
        "News summaries (QAGS CNN/DM)": _summaries("cnndm"),
        "One-line summaries (QAGS XSum)": _summaries("xsum"),
        "Claims against cited pages (WiCE)": _claims(),
    }
    head = ["", "model", "rows", "AUC", "AUC of the overlap baseline", "balanced accuracy"]
    table = [[title, f"`{_MODEL}`", *_figures(rows)] for title, rows in sets.items()]
    publish("sources", head, table)


if __name__ == "__main__":
    main()
