"""Trains the models that ship in the package, and writes their cards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from corpora import cache, datasets
from corpora.datasets import Dataset
from semsim.pipeline.measures.statistics import needs
from semsim.pipeline.scoring.models import Model, load, training
from semsim.pipeline.scoring.models.cards import Quality
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.loading import SHIPPED_FOLDER
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL, RECIPES, find_recipe
from training import calibration


@dataclass(frozen=True)
class Corpus:
    """A data set that a shipped model learns from, and what its card says of it."""

    name: str
    credit: str
    licence: str
    train: Callable[[], Dataset]
    test: Callable[[], Dataset]
    scale: tuple[float, float] | None


STSB = Corpus(
    "STS-B",
    "Cer, Diab, Agirre, Lopez-Gazpio and Specia (2017)",
    "Weights and scores CC BY-SA 4.0; the texts have mixed terms and are not part of the model.",
    partial(datasets.stsb, "train"),
    partial(datasets.stsb, "test"),
    (0.0, 5.0),
)
SICK = Corpus(
    "SICK",
    "Marelli et al. (2014)",
    "CC BY-NC-SA: for non-commercial use only. No similarity model depends on this one.",
    partial(datasets.sick_training, labels=True),
    partial(datasets.sick, "test", labels=True),
    None,
)


def _cross_level(level: str) -> Corpus:
    return Corpus(
        f"SemEval-2014 task 3, {level.replace('2', ' to ')}",
        "Jurgens, Pilehvar and Navigli (2014)",
        "Weights CC BY-SA 4.0; the texts have mixed terms and are not part of the model.",
        partial(datasets.cross_level, level, "train"),
        partial(datasets.cross_level, level, "test"),
        (0.0, 4.0),
    )


@dataclass(frozen=True)
class Shipped:
    """A model that ships: its recipe, its corpus and the words of its card."""

    recipe: str
    corpus: Corpus
    title: str
    summary: str
    limits: str
    calibrates_by_source: bool = False
    """Take the interval from errors on sources left out of training, as users' texts are."""

    def train(self, name: str) -> None:
        """Fit and test the model, and write its file."""
        recipe = RECIPES[self.recipe]
        data = self.corpus.train()
        features = cache.training_features(recipe.measures, data)
        model = training.fit_and_validate(
            recipe, cache.pairs(data), features, data.gold, self.corpus.scale
        )
        if self.calibrates_by_source:
            model = replace(model, interval=self._interval_by_source(data, features, model.scale))
        card = replace(
            model.about,
            title=self.title,
            summary=self.summary,
            training_data=f"{self.corpus.name}, labelled by people for {self.corpus.credit}",
            licence=self.corpus.licence,
            test=self._tested(model, data),
            limits=self.limits,
            rebuild=f"python -m training.rebuild {name}",
        )
        print(name, card.cross_validation, card.test, flush=True)
        model = replace(
            model,
            name=name,
            about=card,
            statistics=cache.statistics(recipe.measures, data),
            translators=cache.LEXICON.bridges if "translator" in needs(recipe.measures) else (),
        )
        model.save(SHIPPED_FOLDER / f"{name}.semsim")

    def _interval_by_source(
        self, data: Dataset, features: np.ndarray, scale: tuple[float, float] | None
    ) -> Interval:
        """Return the interval of the errors on each source, when it is left out of training."""
        recipe = RECIPES[self.recipe]
        scores = np.zeros(len(data.gold))
        for source in set(data.groups):
            held_out = data.groups == source
            model = training.fit(recipe, features[~held_out], data.gold[~held_out], scale)
            scores[held_out] = model.predict(cache.pairs(data.where(held_out)), features[held_out])
        return Interval.calibrate(scores, data.gold)

    def _tested(self, model: Model, train: Dataset) -> Quality:
        """Return the model's quality on the test part."""
        test = self.corpus.test()
        features = cache.features(RECIPES[self.recipe].measures, test, train)
        scores = training.predict(model, cache.pairs(test), features)
        quality = training.quality(scores, test.gold)
        quality = replace(quality, data=f"{self.corpus.name}, test part")
        if model.interval and model.scale:
            covered = calibration.coverage(model.interval, model.scale, scores, test.gold)
            quality = replace(quality, coverage=covered)
        return quality


_BLIND = "Barely notices swapped roles or opposite words, and A with B may score unlike B with A."
_LEVELS = {
    "paragraph-sentence": "a paragraph (A) and a sentence (B)",
    "sentence-phrase": "a sentence (A) and a phrase (B)",
    "phrase-word": "a phrase (A) and a word (B)",
    "word-sense": "a word (A) and a WordNet sense (B), through their glosses",
}

MODELS = {
    "contextual": Shipped(
        "contextual",
        replace(
            STSB,
            credit=f"{STSB.credit}, and 288 model-labelled minimal pairs. The links were learnt "
            "from MultiMWA, labelled by people for Lan, Jiang and Xu (2021)",
            licence=f"{STSB.licence} MultiMWA states no licence.",
            train=lambda: STSB.train() + datasets.minimal_pair_training(),
        ),
        "Contextual",
        "An encoder's view of both texts, learned word links and the differences that they show, "
        "added up through one monotone curve for each feature.",
        "Underrates free paraphrases and idioms. Misses changes of tense and quantifier, "
        "and those that take knowledge of the world.",
        calibrates_by_source=True,
    ),
    "semantiklue": Shipped(
        "semantiklue",
        STSB,
        "SemantiKLUE (2014)",
        "39 features of optimal word alignments, combined by support vector regression.",
        _BLIND,
    ),
    "ukp": Shipped(
        "ukp",
        STSB,
        "UKP (2012)",
        "19 measures of shared strings, words and concepts, combined by linear regression.",
        f"Does not notice negation. {_BLIND} Related measures can pull in opposite directions.",
    ),
    "ukp-run2": Shipped(
        "ukp-run2",
        STSB,
        "UKP, run 2 (2012)",
        "UKP with synonyms and back-translations added to both texts.",
        "As UKP. Needs Apertium (eng-spa). Its 5.0 rule takes 1.5 and 15 for the same.",
    ),
    **{
        name: Shipped(
            "word-sense" if name == "word-sense" else "semantiklue",
            _cross_level(level),
            f"{name.replace('-', ' to ').capitalize()} (0–4)",
            f"SemantiKLUE for {sides}.",
            "Learnt from 500 pairs. The larger unit belongs in A. Idioms and slang defeat it.",
        )
        for (name, sides), level in zip(_LEVELS.items(), datasets.LEVELS, strict=True)
    },
    "entailment": Shipped(
        "semantiklue",
        SICK,
        "Entailment",
        "Whether B follows from A, contradicts it, or neither, from SemantiKLUE's 39 features.",
        "Learnt from simple picture captions; far less reliable on other text.",
    ),
}


def calibrate_differences() -> None:
    """Calibrate the lexical finder, and give it to each of these models. Their weights stay."""
    contextual = load(CONTEXTUAL.name)
    pipeline = replace(contextual.pipeline, finder=calibration.lexical_finder(contextual))
    replace(contextual, pipeline=pipeline).save(SHIPPED_FOLDER / f"{contextual.name}.semsim")
    for name, shipped in MODELS.items():
        pipeline = find_recipe(shipped.recipe).pipeline
        replace(load(name), pipeline=pipeline).save(SHIPPED_FOLDER / f"{name}.semsim")
