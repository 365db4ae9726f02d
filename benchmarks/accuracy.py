"""semsim beside its peers, into docs/results.md: python -m benchmarks.accuracy [TABLE ...]"""

from functools import partial

import numpy as np

from benchmarks import links, peers
from benchmarks.command_line import chosen_tables
from benchmarks.figures import (
    accuracy,
    model_scores,
    pearson,
    predict,
    publish,
    weighted_mean,
    with_interval,
)
from benchmarks.replicate_semantiklue import BEST_SUBSET
from benchmarks.replicate_ukp import predict_2012
from corpora import cache, datasets
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL
from semsim.workflows.evaluation import neural

# Pearson's r of the winning system at each of `datasets.LEVELS`, in SemEval-2014's task 3.
_CROSS_LEVEL_WINNERS = (".837", ".777", ".415", ".381")


def _semsim(name: str, pairs: peers.Pairs) -> np.ndarray:
    return model_scores(models.load(name), pairs)


def _peer(name: str, pairs: peers.Pairs) -> np.ndarray:
    key = f"{name}-{cache.digest(pairs)}"
    return cache.kept(key, lambda: neural.load(peers.SCORERS[name])(pairs))


def rated_sets() -> dict[str, datasets.Dataset]:
    return {
        "STS-B test": datasets.stsb("test"),
        "forum answers": datasets.stsb("dev").only("answers-forums"),
        "SICK trial": datasets.sick("trial"),
    }


def scores() -> None:
    """Publish Pearson's r of semsim's models and of their peers."""
    titles, sets = zip(*rated_sets().items(), strict=True)
    all_pairs = [pair for data in sets for pair in data.pairs]
    boundaries = np.cumsum([len(data.gold) for data in sets])[:-1]
    systems = {
        f"semsim `{name}`": partial(_semsim, name)
        for name in ("reader", "contextual", "semantiklue", "ukp")
    }
    systems |= {name: partial(_peer, name) for name in peers.SCORERS}
    rows = []
    for name, score in systems.items():
        parts = np.split(score(all_pairs), boundaries)
        cells = [with_interval(pearson, part, data) for part, data in zip(parts, sets, strict=True)]
        rows.append([name, *cells])
    publish("scores", ["system", *titles], rows)


def word_links() -> None:
    """Publish the F1 of semsim's word links and of SimAlign's."""
    test = datasets.alignments("mtref-test")
    tokens = [(a, b) for a, b, _ in test]
    simalign = cache.kept(f"simalign-{cache.digest(tokens)}", lambda: peers.simalign(tokens))
    rows = [
        [f"semsim `{name}`", f"**{links.semsim_f1(models.load(name), test):.1f}**"]
        for name in ("reader", "contextual")
    ]
    rows.append(["SimAlign, `bert-base-uncased`, argmax", f"{links.f1(simalign, test):.1f}"])
    publish("links", ["system", "F1 on MTRef test"], rows)


def tasks() -> None:
    """Publish the `contextual` recipe's result in each shared task, beside the winner's."""
    rows = [*_sick_rows(), *_cross_level_rows(), *_sts_rows()]
    publish("tasks", ["task", "winning system", "`contextual` recipe"], rows)


def _sick_rows() -> list[list[str]]:
    rated = datasets.sick("test")
    labelled = datasets.sick("test", labels=True)
    relatedness = predict(CONTEXTUAL, datasets.sick_training(), rated)
    labels = predict(CONTEXTUAL.for_labels(), datasets.sick_training(labels=True), labelled)
    return [
        ["SICK, r", ".828", with_interval(pearson, relatedness, rated)],
        ["SICK entailment, accuracy", ".846", with_interval(accuracy, labels, labelled)],
    ]


def _cross_level_rows() -> list[list[str]]:
    rows = []
    for level, winner in zip(datasets.LEVELS, _CROSS_LEVEL_WINNERS, strict=True):
        test = datasets.cross_level(level, "test")
        predicted = predict(CONTEXTUAL, datasets.cross_level(level, "train"), test)
        title = f"{level.replace('2', ' to ')}, r"
        rows.append([title, winner, with_interval(pearson, predicted, test)])
    return rows


def _sts_rows() -> list[list[str]]:
    scores_2012, test_2012 = predict_2012(CONTEXTUAL)
    test_2014 = datasets.sts("sts2014")
    train_2014 = datasets.sts_before_2014().only(*BEST_SUBSET.split())
    scores_2014 = predict(CONTEXTUAL, train_2014, test_2014)
    return [
        ["STS 2012, ALL", ".823", with_interval(pearson, scores_2012, test_2012)],
        ["STS 2014, weighted mean", ".761", with_interval(weighted_mean, scores_2014, test_2014)],
    ]


TABLES = {"scores": scores, "links": word_links, "tasks": tasks}

if __name__ == "__main__":
    for table in chosen_tables(__doc__, TABLES):
        TABLES[table]()
