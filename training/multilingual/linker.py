"""Fits the multilingual linker's weights: python -m training.multilingual.linker

As a command, it writes nothing, and prints each set's error rate for weights fitted without it.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from corpora import cache, datasets, language_sets
from corpora.language_sets import ORIGINAL, AlignedSentences
from corpora.network_outputs import keep_outputs
from semsim.pipeline.alignment.multilingual import MultilingualLinker, link_features
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.languages import MULTILINGUAL

_PARAPHRASES = 200
"""How many pairs of MultiMWA's dev part stand for texts in one language."""
_UNRELATED_PAIRS = 20
"""How many each set of translations gives. They teach that a best partner may be no partner."""
_LINKS_OF_A_SET = 2000
"""Each set weighs as much as one with this many sure links, so that no language prevails."""


class _Cells(NamedTuple):
    """A row for each two words of a set's pairs, but for those that only may be linked."""

    features: np.ndarray
    is_linked: np.ndarray


def _unrelated(rows: list[AlignedSentences]) -> list[AlignedSentences]:
    """Return pairs of sentences that lie far apart in a set. Equal tokens may be linked."""
    pairs = []
    for first, second in zip(rows[:_UNRELATED_PAIRS], reversed(rows), strict=False):
        equal = np.argwhere(np.equal.outer(first.a, second.b)).tolist()
        pairs.append(AlignedSentences(first.a, second.b, set(), {(i, j) for i, j in equal}))
    return pairs


def _cells(model: Model, languages: str, rows: list[AlignedSentences]) -> _Cells:
    pairs = models.load(model, languages).read([(row.a, row.b) for row in rows], cache.parse)
    features, is_linked = [], []
    for pair, row in zip(pairs, rows, strict=True):
        if pair.is_mirrored:
            planes = link_features(pair.mirror).transpose(1, 0, 2)
        else:
            planes = link_features(pair)
        for cell in np.ndindex(planes.shape[:2]):
            if cell in row.sure or cell not in row.possible:
                features.append(planes[cell])
                is_linked.append(cell in row.sure)
    return _Cells(np.array(features), np.array(is_linked))


def _cells_by_languages(model: Model) -> dict[str, _Cells]:
    """Return the cells of each set of translations, and those of English paraphrases."""
    sets = {}
    for languages in language_sets.ALIGNED_LANGUAGES:
        rows = language_sets.aligned_sentences(languages)
        sets[languages] = rows + _unrelated(rows)
    paraphrases = datasets.alignments("mtref-dev")[:_PARAPHRASES]
    sets[ORIGINAL] = [AlignedSentences(a, b, links, links) for a, b, links in paraphrases]
    return {languages: _cells(model, languages, rows) for languages, rows in sets.items()}


def _regression(sets: Iterable[_Cells]) -> MultilingualLinker:
    features, targets = zip(*sets, strict=True)
    weights = [np.full(len(linked), _LINKS_OF_A_SET / linked.sum()) for linked in targets]
    fitted = LogisticRegression(solver="newton-cholesky")
    fitted.fit(np.vstack(features), np.concatenate(targets), np.concatenate(weights))
    return MultilingualLinker(tuple(fitted.coef_[0].tolist()), float(fitted.intercept_[0]))


def fit(model: Model) -> MultilingualLinker:
    """Return a linker for the model's networks, with weights fitted on people's links."""
    return _regression(_cells_by_languages(model).values())


def held_out_error_rates(model: Model) -> dict[str, float]:
    """Return each set's alignment error rate, with weights that were fitted on the other sets."""
    cells = _cells_by_languages(model)
    rates = {}
    for languages in language_sets.ALIGNED_LANGUAGES:
        linker = _regression(cells[other] for other in cells if other != languages)
        refitted = replace(model, pipeline=replace(model.pipeline, linker=linker))
        refitted = models.load(refitted, languages)
        rows = language_sets.aligned_sentences(languages)
        found = refitted.align(refitted.read([(row.a, row.b) for row in rows], cache.parse))
        positions = [[(link.a, link.b) for link in links] for links in found]
        rates[languages] = language_sets.error_rate(positions, rows)
    return rates


if __name__ == "__main__":
    for languages, rate in held_out_error_rates(keep_outputs(models.load(MULTILINGUAL))).items():
        print(f"{languages}: AER {rate:.1f}")
