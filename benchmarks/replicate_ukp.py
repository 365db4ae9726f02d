"""UKP's Tables 2 and 3. Each cell has the paper's figure, then semsim's."""

from dataclasses import replace

import numpy as np

from benchmarks.figures import pearson, predict, publish, short, weighted_mean, with_interval
from corpora import cache, datasets
from corpora.datasets import Dataset
from semsim.pipeline.measures import select
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.recipes import RECIPES, UKP, Recipe

PAGE = "replication.md"
KNOWN, SURPRISE = ("MSRpar", "MSRvid", "SMTeuroparl"), ("OnWN", "SMTnews")

_STRUCTURE = select(["structure"])
_BEST_SINGLE = {
    "word similarity": (select(["word-similarity"]), ".564 .835 .527"),
    "character n-grams": (select(["character-ngrams"]), ".658 .771 .554"),
    "ESA": (select(["esa"]), ".427 .781 .619"),
    "word n-grams": (select(["word-ngrams"]), ".474 .782 .619"),
    "string similarity": (select(["strings"]), ".593 .677 .744"),
    "thesaurus": (select(["thesaurus"]), ".494 .481 .365"),
    "lexical substitution": (["resnik_substituted"], ".228 .554 .483"),
    "back-translation": (["resnik_back_translated"], ".287 .652 .516"),
    "tag n-grams": ([n for n in _STRUCTURE if n.startswith("tag")], ".193 .265 .557"),
    "stop-word n-grams": ([n for n in _STRUCTURE if n.startswith("stop")], ".211 .118 .379"),
    "word-pair order": (["word_pair_order"], ".104 .077 .295"),
    "type–token ratios": (["type_token_ratio", "sequential_type_token_ratio"], ".168 .225 .325"),
    "function words": (["function_word_frequencies"], ".179 .142 .189"),
}
_RUNS = {
    "ukp": (".711 .868 .735", ".811 .855 .670 .682 .870 .511 .664 .467"),
    "ukp-run2": (".724 .868 .742", ".823 .857 .677 .683 .873 .528 .664 .493"),
}


def _ten_fold(recipe: Recipe, data: Dataset) -> np.ndarray:
    features = cache.features(recipe.measures, data, data)
    return training.cross_validate(recipe, cache.pairs(data), features, data.gold, (0, 5), 10)


def table_2() -> None:
    sets = [datasets.sts("sts2012/train").only(name) for name in KNOWN]
    for data in sets:
        cache.features([n for names, _ in _BEST_SINGLE.values() for n in names], data, data)

    def row(name: str, candidates: list[Recipe], paper: str) -> list[str]:
        cells = [name]
        for data, figure in zip(sets, paper.split(), strict=True):
            runs = [_ten_fold(recipe, data) for recipe in candidates]
            best = runs[int(np.argmax([pearson(scores, data) for scores in runs]))]
            cells.append(f"{figure} → {with_interval(pearson, best, data)}")
        return cells

    rows = [row(f"`{name}`", [RECIPES[name]], paper) for name, (paper, _) in _RUNS.items()]
    for name, (measures, paper) in _BEST_SINGLE.items():
        rows.append(row(name, [replace(UKP, measures=(measure,)) for measure in measures], paper))
    publish(PAGE, "ukp-2", ["features", *KNOWN], rows)


def predict_2012(recipe: Recipe) -> tuple[np.ndarray, Dataset]:
    """A model for each known set, and one on all three for the surprise sets."""
    train, test = datasets.sts("sts2012/train"), datasets.sts("sts2012/test")
    scores = np.zeros(len(test.gold))
    for name in KNOWN + SURPRISE:
        own = train.only(name) if name in KNOWN else train
        scores[test.groups == name] = predict(recipe, own, test.only(name))
    return scores, test


def normalised(scores: np.ndarray, data: Dataset) -> float:
    """ALLnrm: each set's scores are first fitted to its gold by least squares."""
    fitted = scores.copy()
    for mask in (data.groups == group for group in set(data.groups)):
        fitted[mask] = np.polyval(np.polyfit(scores[mask], data.gold[mask], 1), scores[mask])
    return pearson(fitted, data)


def table_3() -> None:
    rows = []
    for name, (_, paper) in _RUNS.items():
        scores, test = predict_2012(RECIPES[name])
        ours = [with_interval(m, scores, test) for m in (pearson, normalised, weighted_mean)]
        ours += [short(pearson(scores[test.groups == g], test.only(g))) for g in KNOWN + SURPRISE]
        rows.append([f"`{name}`", *map(" → ".join, zip(paper.split(), ours, strict=True))])
    publish(PAGE, "ukp-3", ["run", "ALL", "ALLnrm", "Mean", *KNOWN, *SURPRISE], rows)
