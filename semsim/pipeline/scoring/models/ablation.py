"""Retrains the default model without some families, on stored features of STS-B.

The file holds feature values and gold scores only, and none of the benchmark's text.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import compress

import numpy as np

from semsim import resources
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.loading import load
from semsim.pipeline.scoring.models.model import Model
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL

FILE = resources.PACKAGE_DATA / "ablation.npz"

_SCALE = (0, 5)
"""The lowest and the highest score of STS-B."""


@lru_cache(maxsize=64)
def retrained(families: frozenset[str]) -> tuple[Model, float, int]:
    """Return the model on these families, its Pearson's r on held-out pairs, and their number."""
    with np.load(FILE) as stored:
        names = stored["measures"].tolist()
        is_kept = [MEASURES[name].family.name in families for name in names]
        train = stored["train"][:, is_kept].astype(float)
        dev = stored["dev"][:, is_kept].astype(float)
        train_gold, dev_gold = stored["train_gold"], stored["dev_gold"]

    recipe = replace(CONTEXTUAL, measures=tuple(compress(names, is_kept)))
    model = training.fit(recipe, train, train_gold, _SCALE)
    model = replace(model, statistics=load("contextual").statistics)
    quality = training.quality(model.predictor.predict(dev).clip(*_SCALE), dev_gold)
    return model, quality.pearson or 0.0, len(dev)
