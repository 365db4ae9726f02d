"""Makes the multilingual model's file: its additive score, its interval and its card.

The encoder has learnt STS-B train too well for a score to be fitted there, so the score learns from
STS-B dev, in and across the languages, and from edits that have a score for each kind.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import permutations

import numpy as np

from benchmarks import datasets, language_sets
from benchmarks.datasets import EDIT_GOLD, REWORDING_GOLD
from benchmarks.languages import OTHERS, against_sources, read
from semsim.core.pair import Pair
from semsim.core.pipeline import Pipeline
from semsim.lang.registry import LANGUAGES
from semsim.measures import feature_matrix
from semsim.models import training
from semsim.models.cards import Card
from semsim.models.interval import Interval
from semsim.models.loading import SHIPPED_FOLDER
from semsim.models.model import fingerprint
from semsim.models.recipes import MULTILINGUAL
from training.multilingual.calibration import calibrated_finder

_SCALE = (0.0, 5.0)
_EDIT_GOLD = {
    "critical_negation": EDIT_GOLD["negation"],
    "critical_numbers_replaced": EDIT_GOLD["number"],
    "critical_ne_replaced": EDIT_GOLD["entity"],
}
_CARD = Card(
    title="Multilingual",
    recipe=MULTILINGUAL.name,
    summary="For " + ", ".join(own.title for own in LANGUAGES.values()) + ", each with itself or "
    "with another. A tuned encoder's view of both texts, learned word links and the differences "
    "that they show, added up through one monotone curve for each feature.",
    training_data="Labelled by people: STS-B (Cer et al. 2017) with Philip May's machine "
    "translations of it, MultiMWA (Lan et al. 2021) and DEMETR (Karpinska et al. 2022). Also the "
    "project's own model-labelled minimal pairs",
    licence="STS-B: scores CC BY-SA 4.0, texts mixed. MultiMWA: none stated. DEMETR: MIT. The "
    "encoder is paraphrase-multilingual-MiniLM-L12-v2 (Apache 2.0), and the parsers have "
    "terms of their own. No text is part of the model.",
    limits="Does not look for swapped roles, or for a changed tense, quantifier, modality, pronoun "
    "or relation. Misses many opposites and single missing words. Learnt its scores from "
    "machine translations. For English alone, the reader is better.",
    rebuild="python -m training.rebuild multilingual-encoder multilingual-linker multilingual",
)


def mixed(part: str, pipeline: Pipeline) -> tuple[list[Pair], np.ndarray]:
    """Each row of STS-B within one language and across two, which take turns."""
    versions = {code: language_sets.stsb(part, code) for code in LANGUAGES}
    gold = next(iter(versions.values())).gold
    rows = defaultdict(list)
    for choices in ([(code, code) for code in OTHERS], list(permutations(LANGUAGES, 2))):
        for row in range(len(gold)):
            rows[choices[row % len(choices)]].append(row)
    pairs = []
    for (a, b), own in rows.items():
        pairs += read(
            f"{a},{b}", [(versions[a].pairs[k][0], versions[b].pairs[k][1]) for k in own], pipeline
        )
    return pairs, gold[np.concatenate(list(rows.values()))]


def edited(pipeline: Pipeline) -> tuple[list[Pair], np.ndarray]:
    rows = [row for row in datasets.minimal_pairs("train") if row[0] != "roles"]
    pairs = read(
        language_sets.ORIGINAL, [(row[1], other) for row in rows for other in row[2:]], pipeline
    )
    gold = [score for kind, *_ in rows for score in (REWORDING_GOLD, EDIT_GOLD[kind])]
    for correct, edits in against_sources("train", list(_EDIT_GOLD), pipeline):
        pairs += [correct, correct, *edits.values()]
        gold += [REWORDING_GOLD, REWORDING_GOLD, *map(_EDIT_GOLD.__getitem__, edits)]
    return pairs, np.array(gold)


def build() -> None:
    pipeline = replace(MULTILINGUAL.pipeline, finder=calibrated_finder())
    (rated, gold), (more, more_gold) = mixed("dev", pipeline), edited(pipeline)
    features = feature_matrix(MULTILINGUAL.measures, rated + more)
    model = training.fit(
        replace(MULTILINGUAL, pipeline=pipeline), features, np.r_[gold, more_gold], _SCALE
    )
    interval = Interval.calibrate(model.predict(rated, features[: len(rated)]), gold)
    pairs, test_gold = mixed("test", pipeline)
    scores = model.predict(pairs, model.features(pairs))
    low, high = np.array([interval.around(score, _SCALE) for score in scores]).T
    tested = replace(
        training.quality(scores, test_gold),
        data="Translated STS-B, test part, each pair within one language and across two",
        coverage=float(np.mean((low <= test_gold) & (test_gold <= high))),
    )
    print(tested)
    sets = [language_sets.stsb(part, code) for part in ("train", "dev") for code in LANGUAGES]
    seen = np.unique([fingerprint(*pair) for data in sets for pair in data.pairs])
    card = replace(_CARD, test=tested, training_pairs=len(seen))
    model = replace(model, interval=interval, trained_on=seen, about=card)
    model.save(SHIPPED_FOLDER / f"{MULTILINGUAL.name}.semsim")
