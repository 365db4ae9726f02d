"""Makes the reader's model file: the top of the scale less each cost, an interval and a card."""

import pickle
from dataclasses import replace

import numpy as np

from benchmarks import cache, datasets
from semsim import models
from semsim.core.pipeline import Pipeline
from semsim.measures import select
from semsim.models import training
from semsim.models.cards import Card
from semsim.models.interval import Interval
from semsim.models.learners.additive import AdditiveRegressor
from semsim.models.loading import SHIPPED_FOLDER
from semsim.models.model import Model, fingerprint
from semsim.models.recipes import READER
from training.reader.calibration import calibrated

_SCALE = (0.0, 5.0)
_CARD = Card(
    title="Reader",
    recipe="reader",
    summary="A cross-encoder reads both texts together and gives each word a cost. Links, parses "
    "and rules gather the words into differences and name them. The score is 5 less the costs.",
    training_data="Labelled by people: STS-B (Cer et al. 2017), PAWS (Zhang et al. 2019), DEMETR "
    "(Karpinska et al. 2022), MQM (Freitag et al. 2021), counterfactual NLI (Kaushik et al. 2020), "
    "iSTS (Agirre et al. 2016) and MultiMWA (Lan et al. 2021). Also edits made by rule, and the "
    "project's own model-labelled pairs",
    licence="STS-B: scores CC BY-SA 4.0, texts mixed. PAWS: free for any use. DEMETR: MIT. MQM: "
    "Apache 2.0. Counterfactual NLI: Apache 2.0, texts CC BY-SA 4.0. iSTS: mixed. MultiMWA: none "
    "stated. The network is nli-deberta-v3-xsmall (Apache 2.0). No text is part of the model.",
    limits="Misses most of the errors that translators find in real translations, and takes "
    "some free rewordings and rare idioms for changes. Knows little of the world.",
    rebuild="python -m training.rebuild reader-network reader",
)


def priced_by_words(pipeline: Pipeline) -> Model:
    measures = select(["reader"])
    knots, heights = [np.array(_SCALE)] * len(measures), [-np.array(_SCALE)] * len(measures)
    return Model(
        READER.name,
        pipeline,
        measures,
        AdditiveRegressor(_SCALE[1], knots, heights),
        _SCALE,
        READER.word_measure,
        models.load("contextual").statistics,  # so that `--features all` has its measures too
        READER.overrides,
        about=_CARD,
    )


def _scores(model: Model, data: datasets.Dataset) -> np.ndarray:
    pairs = model.read(data.pairs, cache.parse)
    return model.predict(pairs, model.features(pairs))


def build() -> None:
    model, dev, test = priced_by_words(calibrated()), datasets.stsb("dev"), datasets.stsb("test")
    interval, scores = Interval.calibrate(_scores(model, dev), dev.gold), _scores(model, test)
    low, high = np.array([interval.around(score, _SCALE) for score in scores]).T
    coverage = float(np.mean((low <= test.gold) & (test.gold <= high)))
    tested = replace(
        training.quality(scores, test.gold), data="STS-B, test part", coverage=coverage
    )
    print(tested)
    seen = np.unique(
        [
            fingerprint(" ".join(example.a.forms), " ".join(example.b.forms))
            for path in sorted((cache.FOLDER / "reader").glob("*.pickle"))
            for example in pickle.loads(path.read_bytes())
        ]
    )
    card = replace(_CARD, test=tested, training_pairs=len(seen))
    model = replace(model, interval=interval, trained_on=seen, about=card)
    model.save(SHIPPED_FOLDER / "reader.semsim")
