"""`support` against people's judgements: python -m benchmarks.sources"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from benchmarks.figures import publish, short
from corpora import cache, source_sets
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.overlap import overlap
from semsim.pipeline.scoring import models


class JudgedOutput(NamedTuple):
    references: list[str]
    text: str
    is_right: bool
    question: str = ""


def _sets() -> Iterator[tuple[str, str, list[JudgedOutput]]]:
    for title, name in (
        ("News summaries (QAGS CNN/DM)", "cnndm"),
        ("One-line summaries (QAGS XSum)", "xsum"),
    ):
        rows = source_sets.qags(name)
        yield (
            title,
            "support",
            [JudgedOutput([r.article], " ".join(r.sentences), all(r.is_backed)) for r in rows],
        )
    yield (
        "Claims against cited pages (WiCE)",
        "support",
        [
            JudgedOutput([row.page], row.claim, row.label == "supported")
            for row in source_sets.wice("dev")
        ],
    )


def _overlap(pair: AlignedPair) -> Sequence[float]:
    """The fractions of the claim's unigrams and bigrams that occur in the source."""
    read = pair.mirror if pair.is_mirrored else pair
    return overlap(read)


def _figures(name: str, rows: Sequence[JudgedOutput]) -> list[str]:
    model, found, passed = models.load(name), [], []
    for references, text, _, question in rows:
        raw = [(reference, text) for reference in references]
        pairs = model.read(raw, cache.parse, [question] * len(raw))
        scores = model.predict(pairs, model.features(pairs))
        passed.append(pairs[scores.argmax()].findings.passed)
        found.append([scores.max(), *np.max(list(map(_overlap, pairs)), axis=0)])
    (own, *overlaps), gold = np.array(found).T, [row.is_right for row in rows]
    best_overlap = max(roc_auc_score(gold, column) for column in overlaps)
    accuracy = balanced_accuracy_score(gold, passed)
    return [
        str(len(rows)),
        f"**{short(roc_auc_score(gold, own))}**",
        short(best_overlap),
        f"{accuracy:.0%}",
    ]


if __name__ == "__main__":
    head = ["", "model", "rows", "AUC", "AUC of the overlap baseline", "balanced accuracy"]
    table = [[title, f"`{name}`", *_figures(name, rows)] for title, name, rows in _sets()]
    publish("sources.md", "sources", head, table)
