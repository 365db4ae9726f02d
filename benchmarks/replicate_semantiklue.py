"""SemantiKLUE's Tables 1 to 3. Each cell has the paper's figure, then semsim's."""

import numpy as np
from scipy.stats import spearmanr

from benchmarks.figures import (
    accuracy,
    beside_paper,
    pearson,
    predict,
    publish,
    short,
    weighted_mean,
    with_interval,
)
from corpora import datasets
from corpora.datasets import Dataset
from semsim.pipeline.scoring.models.recipes import Recipe, find_recipe

# The rows of the paper's Tables 1 and 2, with the families of measures that each has.
_ABLATIONS = {
    "complete system": "simple document vector-alignment wordnet dependency",
    "no dependencies": "simple document vector-alignment wordnet",
    "no dependencies or WordNet": "simple document vector-alignment",
    "plus experimental": "simple document vector-alignment wordnet dependency experimental",
    "only vector alignment": "vector-alignment",
    "only WordNet": "wordnet",
    "only simple": "simple",
    "only document": "document",
    "only dependencies": "dependency",
}
# The paper's figures, with a bar between rows. Table 1 has r, ρ, MSE and accuracy.
_TABLE_1 = """
    .798 .754 .373 .820 | .793 .748 .383 .817 | .763 .713 .432 .793 | .801 .757 .367 .823 |
    .729 .670 .484 .746 | .708 .636 .515 .715 | .676 .667 .561 .754 | .660 .568 .585 .567 |
    .576 .565 .688 .614"""
# Table 2 has r and ρ at each level.
_TABLE_2 = """
    .817 .802 .754 .739 .284 .289 .316 .330 | .815 .802 .752 .739 .309 .313 .312 .329 |
    .813 .802 .736 .721 .335 .335 .234 .248 | .816 .800 .752 .738 .292 .298 .318 .330 |
    .799 .789 .724 .711 .302 .301 .216 .216 | .787 .769 .664 .641 .186 .171 .313 .311 |
    .807 .793 .686 .672 .128 .121 .089 .093 | .629 .624 .546 .558 .247 .240 .144 .148 |
    .655 .621 .449 .440 .036 .057 −.080 −.076"""
# Table 3 has r of each set in _BEST_FOR_SET, and the weighted mean.
_TABLE_3 = """
    .432 .638 .660 .736 .810 .659 .676 |
    .464 .672 .657 .771 .836 .690 .700 | .457 .675 .636 .764 .834 .690 .694 |
    .426 .653 .617 .719 .780 .636 .654 | .466 .674 .673 .772 .849 .687 .706 |
    .475 .706 .711 .788 .852 .715 .727 | .465 .700 .699 .781 .848 .722 .722 |
    .448 .722 .677 .752 .791 .706 .697 | .475 .711 .715 .795 .864 .721 .733"""
# The paper's training sets for STS 2014: those that were best overall, and best for each test set.
BEST_SUBSET = "FNWN headlines MSRpar MSRvid OnWN"
_BEST_FOR_SET = {
    "deft-forum": "FNWN headlines MSRvid",
    "deft-news": "FNWN MSRpar MSRvid",
    "headlines": "FNWN headlines MSRpar",
    "images": "FNWN MSRpar MSRvid",
    "OnWN": "FNWN MSRvid OnWN",
    "tweet-news": "FNWN headlines MSRpar MSRvid",
}


def _paper_rows(table: str) -> list[list[str]]:
    return [row.split() for row in table.split("|")]


def _recipe(ablation: str) -> Recipe:
    return find_recipe("semantiklue", _ABLATIONS[ablation].split())


def table_1() -> None:
    """Publish the results on SICK."""
    test = datasets.sick("test")
    labelled = datasets.sick("test", labels=True)
    rows = []
    for name, paper in zip(_ABLATIONS, _paper_rows(_TABLE_1), strict=True):
        scores = predict(_recipe(name), datasets.sick_training(), test)
        labels = predict(_recipe(name), datasets.sick_training(labels=True), labelled)
        ours = [
            with_interval(pearson, scores, test),
            short(spearmanr(scores, test.gold)[0]),
            short(np.mean((scores - test.gold) ** 2)),
            with_interval(accuracy, labels, labelled),
        ]
        rows.append(beside_paper(name, paper, ours))
    publish("semantiklue-1", ["features", "r", "ρ", "MSE", "accuracy"], rows)


def table_2() -> None:
    """Publish the results on cross-level similarity."""
    rows = []
    for name, paper in zip(_ABLATIONS, _paper_rows(_TABLE_2), strict=True):
        linear = [name, "r"]
        ranked = [name, "ρ"]
        for level, r, rho in zip(datasets.LEVELS, paper[::2], paper[1::2], strict=True):
            test = datasets.cross_level(level, "test")
            scores = predict(_recipe(name), datasets.cross_level(level, "train"), test)
            linear.append(f"{r} → {with_interval(pearson, scores, test)}")
            ranked.append(f"{rho} → {short(spearmanr(scores, test.gold)[0])}")
        rows += [linear, ranked]
    levels = [level.replace("2", " to ") for level in datasets.LEVELS]
    publish("semantiklue-2", ["features", "metric", *levels], rows)


def table_3() -> None:
    """Publish the results on STS 2014."""
    test = datasets.sts("sts2014")
    runs = _runs_on_2014(test)
    rows = []
    for (name, scores), paper in zip(runs.items(), _paper_rows(_TABLE_3), strict=True):
        ours = [
            short(pearson(scores[test.groups == group], test.only(group)))
            for group in _BEST_FOR_SET
        ]
        ours.append(with_interval(weighted_mean, scores, test))
        rows.append(beside_paper(name, paper, ours))
    publish("semantiklue-3", ["run", *_BEST_FOR_SET, "weighted mean"], rows)


def _runs_on_2014(test: Dataset) -> dict[str, np.ndarray]:
    """Return the scores of each run in Table 3, by its title."""
    earlier = datasets.sts_before_2014()
    best_subset = earlier.only(*BEST_SUBSET.split())
    ablations = list(_ABLATIONS)[:4]
    runs = {"all training data": predict(_recipe("complete system"), earlier, test)}
    for name in ablations:
        runs[f"best subset, {name}"] = predict(_recipe(name), best_subset, test)
    for name in ablations:
        runs[f"best for each set, {name}"] = _predict_each_set(_recipe(name), earlier, test)
    return runs


def _predict_each_set(recipe: Recipe, earlier: Dataset, test: Dataset) -> np.ndarray:
    """Return the scores of a model for each test set, trained on the sets that are best for it."""
    scores = np.zeros(len(test.gold))
    for group, subset in _BEST_FOR_SET.items():
        train = earlier.only(*subset.split())
        scores[test.groups == group] = predict(recipe, train, test.only(group))
    return scores
