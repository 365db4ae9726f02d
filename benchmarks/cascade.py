"""What the cascade costs in accuracy, into docs/results.md: python -m benchmarks.cascade

Each cell is the figure of the shipped model less that of its large network alone, in points.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from benchmarks import accuracy, links, natural
from benchmarks.figures import model_scores, pearson, publish, without_cascade
from benchmarks.natural import Outcome
from corpora import cache, datasets, dev_sets
from corpora.network_outputs import keep_outputs
from semsim.networks.cross_encoder import is_settled
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring import models

_METRICS: dict[str, Callable[[Sequence[Outcome]], float | None]] = {
    "balanced accuracy": natural.balanced_accuracy,
    "AUC of the score": natural.auc,
    "character F1": natural.character_f1,
}


def _points(figure: float | None, figure_alone: float | None) -> str:
    if figure is None or figure_alone is None:
        return ""
    points = round(100 * (figure - figure_alone), 1)
    return f"{points:+.1f}".replace("-", "−") if points else "0.0"


def _share_settled(pairs: Iterable[AlignedPair]) -> str:
    """Return the share of the passages that the large network does not read."""
    as_read = map(dev_sets.as_read, pairs)
    settled = [is_settled(linked.texts) for pair in as_read for linked in pair.linked_passages]
    return f"{np.mean(settled):.0%}"


def verdicts() -> None:
    """Publish the change in each figure on the kept-back cases, by set and over all sets."""
    rows_by_set = []
    pooled_rows = []
    for name in ("reader", "support"):
        model = models.load(name, "en", fast=False)
        cascaded = natural.outcomes_of(model)
        alone = natural.outcomes_of(without_cascade(model))
        for title, judged in dev_sets.of(name, dev_sets.KEPT_BACK).items():
            pairs = (pair for pairs in dev_sets.read(model, judged) for pair in pairs)
            cells = [_points(of(cascaded[title]), of(alone[title])) for of in _METRICS.values()]
            rows_by_set.append([title, f"`{name}`", _share_settled(pairs), *cells])
        pooled = map(_points, *map(natural.confidence_figures, (cascaded, alone)))
        pooled_rows.append([f"`{name}`", *pooled])
    publish("cascade-verdicts", ["data", "model", "passages settled", *_METRICS], rows_by_set)
    publish("cascade-confidence", ["model", *natural.CONFIDENCE_COLUMNS], pooled_rows)


def scores() -> None:
    """Publish the change in `reader`'s scores and links."""
    model = keep_outputs(models.load("reader", "en", fast=False))
    both = (model, without_cascade(model))
    rows = []
    for title, rated in accuracy.rated_sets().items():
        correlations = [pearson(model_scores(each, rated.pairs), rated) for each in both]
        settled = _share_settled(model.read(rated.pairs, cache.parse))
        rows.append([f"Pearson's r, {title}", settled, _points(*correlations)])
    linked = datasets.alignments("mtref-test")
    f1 = [links.semsim_f1(each, linked) / 100 for each in both]
    linked_pairs = model.read([(a, b) for a, b, _ in linked], cache.parse)
    rows.append(["Word alignment F1, MTRef test", _share_settled(linked_pairs), _points(*f1)])
    publish("cascade-scores", ["figure of `reader`", "passages settled", "change"], rows)


if __name__ == "__main__":
    verdicts()
    scores()
