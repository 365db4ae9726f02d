"""semsim beside its peers, into docs/models.md: python -m benchmarks.accuracy [TABLE ...]"""

import argparse
from functools import partial

import numpy as np

from benchmarks import links, peers
from benchmarks.figures import accuracy, pearson, predict, publish, weighted_mean, with_interval
from benchmarks.replicate_semantiklue import BEST_SUBSET
from benchmarks.replicate_ukp import predict_2012
from corpora import cache, datasets
from corpora.datasets import Dataset
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL
from semsim.workflows.evaluation import neural

PAGE = "models.md"


def _semsim(name: str, pairs: peers.Pairs) -> np.ndarray:
    model = models.load(name)
    parsed = model.read(pairs, cache.parse)
    return model.predict(parsed, model.features(parsed))


def _peer(name: str, pairs: peers.Pairs) -> np.ndarray:
    return cache.kept(
        f"{name}-{cache.digest(pairs)}", lambda: neural.load(peers.SCORERS[name])(pairs)
    )


def _unlabelled(pairs: peers.Pairs) -> Dataset:
    return Dataset(list(pairs), np.zeros(len(pairs)), np.array([""] * len(pairs)))


def scores() -> None:
    test, sick = datasets.stsb("test"), datasets.sick("trial")
    forums = datasets.stsb("dev").only("answers-forums")
    systems = {
        f"semsim `{n}`": partial(_semsim, n) for n in ("reader", "contextual", "semantiklue", "ukp")
    }
    systems |= {name: partial(_peer, name) for name in peers.SCORERS}
    rows = []
    for name, score in systems.items():
        sets = (test, forums, sick)
        everything = score([pair for data in sets for pair in data.pairs])
        *parts, _ = np.split(everything, np.cumsum([len(data.gold) for data in sets]))
        cells = [with_interval(pearson, part, data) for part, data in zip(parts, sets, strict=True)]
        rows.append([name, *cells])
    head = ["system", "STS-B test", "forum answers", "SICK trial"]
    publish(PAGE, "scores", head, rows)


def word_links() -> None:
    test = datasets.alignments("mtref-test")
    tokens = [(a, b) for a, b, _ in test]
    theirs = cache.kept(f"simalign-{cache.digest(tokens)}", lambda: peers.simalign(tokens))
    rows = [
        [f"semsim `{name}`", f"**{links.semsim_f1(models.load(name), test):.1f}**"]
        for name in ("reader", "contextual")
    ]
    rows.append(["SimAlign, `bert-base-uncased`, argmax", f"{links.f1(theirs, test):.1f}"])
    publish(PAGE, "links", ["system", "F1 on MTRef test"], rows)


def tasks() -> None:
    test, labelled = datasets.sick("test"), datasets.sick("test", labels=True)
    related = predict(CONTEXTUAL, datasets.sick_training(), test)
    labels = predict(CONTEXTUAL.for_labels(), datasets.sick_training(labels=True), labelled)
    rows = [
        ["SICK, r", ".828", with_interval(pearson, related, test)],
        ["SICK entailment, accuracy", ".846", with_interval(accuracy, labels, labelled)],
    ]
    for level, winner in zip(datasets.LEVELS, (".837", ".777", ".415", ".381"), strict=True):
        test = datasets.cross_level(level, "test")
        found = predict(CONTEXTUAL, datasets.cross_level(level, "train"), test)
        rows.append(
            [f"{level.replace('2', ' to ')}, r", winner, with_interval(pearson, found, test)]
        )
    rows.append(["STS 2012, ALL", ".823", with_interval(pearson, *predict_2012(CONTEXTUAL))])
    test = datasets.sts("sts2014")
    found = predict(CONTEXTUAL, datasets.sts_before_2014().only(*BEST_SUBSET.split()), test)
    rows.append(["STS 2014, weighted mean", ".761", with_interval(weighted_mean, found, test)])
    publish(PAGE, "tasks", ["task", "winning system", "`contextual` recipe"], rows)


TABLES = {"scores": scores, "links": word_links, "tasks": tasks}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    for table in parser.parse_args().tables or TABLES:
        TABLES[table]()
