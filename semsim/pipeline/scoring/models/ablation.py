"""Retrains the default model without some families, on stored features of STS-B.

The file holds feature values and gold scores only, and none of the benchmark's text.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from semsim import resources
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.loading import load
from semsim.pipeline.scoring.models.model import Model
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL

FILE = resources.PACKAGE_DATA / "ablation.npz"


@lru_cache(maxsize=64)
def retrained(families: frozenset[str]) -> tuple[Model, float, int]:
    """The model on these families alone, its Pearson's r on held-out pairs, and their number."""
    with np.load(FILE) as stored:
        names = stored["measures"].tolist()
        columns = [k for k, name in enumerate(names) if MEASURES[name].family.name in families]
        recipe = replace(CONTEXTUAL, measures=tuple(names[k] for k in columns))
        train, dev = (stored[part][:, columns].astype(float) for part in ("train", "dev"))
        model = training.fit(recipe, train, stored["train_gold"], (0, 5))
        quality = training.quality(model.predictor.predict(dev).clip(0, 5), stored["dev_gold"])
    return (
        replace(model, statistics=load("contextual").statistics),
        quality.pearson or 0.0,
        len(dev),
    )
