"""UKP's Tables 2 and 3. Each cell has the paper's figure, then semsim's."""

from dataclasses import replace

import numpy as np

from benchmarks.figures import (
    beside_paper,
    pearson,
    predict,
    publish,
    short,
    weighted_mean,
    with_interval,
)
from corpora import cache, datasets
from corpora.datasets import Dataset
from semsim.pipeline.measures import select
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.recipes import RECIPES, UKP, Recipe

# The test sets of STS 2012 that came with training data, and those that did not.
KNOWN = ("MSRpar", "MSRvid", "SMTeuroparl")
SURPRISE = ("OnWN", "SMTnews")

_STRUCTURE = select(["structure"])
_TAG_NGRAMS = [name for name in _STRUCTURE if name.startswith("tag")]
_STOP_WORD_NGRAMS = [name for name in _STRUCTURE if name.startswith("stop")]
# Each group's measures, and the figures of its best single one in the paper's Table 2.
_BEST_SINGLE = {
    "word similarity": (select(["word-similarity"]), ".564 .835 .527"),
    "character n-grams": (select(["character-ngrams"]), ".658 .771 .554"),
    "ESA": (select(["esa"]), ".427 .781 .619"),
    "word n-grams": (select(["word-ngrams"]), ".474 .782 .619"),
    "string similarity": (select(["strings"]), ".593 .677 .744"),
    "thesaurus": (select(["thesaurus"]), ".494 .481 .365"),
    "lexical substitution": (["resnik_substituted"], ".228 .554 .483"),
    "back-translation": (["resnik_back_translated"], ".287 .652 .516"),
    "tag n-grams": (_TAG_NGRAMS, ".193 .265 .557"),
    "stop-word n-grams": (_STOP_WORD_NGRAMS, ".211 .118 .379"),
    "word-pair order": (["word_pair_order"], ".104 .077 .295"),
    "type–token ratios": (["type_token_ratio", "sequential_type_token_ratio"], ".168 .225 .325"),
    "function words": (["function_word_frequencies"], ".179 .142 .189"),
}
# Each run's figures in the paper's Table 2, and in its Table 3.
_RUNS = {
    "ukp": (".711 .868 .735", ".811 .855 .670 .682 .870 .511 .664 .467"),
    "ukp-run2": (".724 .868 .742", ".823 .857 .677 .683 .873 .528 .664 .493"),
}


def _ten_fold(recipe: Recipe, data: Dataset) -> np.ndarray:
    features = cache.features(recipe.measures, data, data)
    return training.cross_validate(recipe, cache.pairs(data), features, data.gold, (0, 5), 10)


def _best_cross_validated(candidates: list[Recipe], data: Dataset) -> str:
    """Return the highest Pearson's r that one of the recipes reaches, with its interval."""
    runs = [_ten_fold(recipe, data) for recipe in candidates]
    best = int(np.argmax([pearson(scores, data) for scores in runs]))
    return with_interval(pearson, runs[best], data)


def table_2() -> None:
    """Publish the cross-validation on the training sets, of both runs and of single measures."""
    sets = [datasets.sts("sts2012/train").only(name) for name in KNOWN]
    all_measures = [measure for measures, _ in _BEST_SINGLE.values() for measure in measures]
    for data in sets:
        cache.features(all_measures, data, data)  # fills the cache in one pass

    def row(name: str, candidates: list[Recipe], paper: str) -> list[str]:
        ours = [_best_cross_validated(candidates, data) for data in sets]
        return beside_paper(name, paper.split(), ours)

    rows = [row(f"`{name}`", [RECIPES[name]], paper) for name, (paper, _) in _RUNS.items()]
    for name, (measures, paper) in _BEST_SINGLE.items():
        rows.append(row(name, [replace(UKP, measures=(measure,)) for measure in measures], paper))
    publish("ukp-2", ["features", *KNOWN], rows)


def predict_2012(recipe: Recipe) -> tuple[np.ndarray, Dataset]:
    """Return the recipe's scores on the test data of STS 2012, and that data.

    Each known set has a model of its own. The surprise sets get one that is trained on all three.
    """
    all_training = datasets.sts("sts2012/train")
    test = datasets.sts("sts2012/test")
    scores = np.zeros(len(test.gold))
    for name in KNOWN + SURPRISE:
        train = all_training.only(name) if name in KNOWN else all_training
        scores[test.groups == name] = predict(recipe, train, test.only(name))
    return scores, test


def normalised(scores: np.ndarray, data: Dataset) -> float:
    """Return ALLnrm: Pearson's r after each set's scores are fitted to its gold by a line."""
    fitted = scores.copy()
    for group in set(data.groups):
        mask = data.groups == group
        line = np.polyfit(scores[mask], data.gold[mask], deg=1)
        fitted[mask] = np.polyval(line, scores[mask])
    return pearson(fitted, data)


def table_3() -> None:
    """Publish both runs' results on the test sets."""
    rows = []
    for name, (_, paper) in _RUNS.items():
        scores, test = predict_2012(RECIPES[name])
        ours = [
            with_interval(metric, scores, test) for metric in (pearson, normalised, weighted_mean)
        ]
        for group in KNOWN + SURPRISE:
            ours.append(short(pearson(scores[test.groups == group], test.only(group))))
        rows.append(beside_paper(f"`{name}`", paper.split(), ours))
    publish("ukp-3", ["run", "ALL", "ALLnrm", "Mean", *KNOWN, *SURPRISE], rows)
