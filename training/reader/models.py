"""Makes the files of the models that run a cross-encoder. Each scores 5 less its words' costs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, permutations
from typing import Any

import numpy as np

from corpora import cache, change_sets, datasets, dev_sets, language_sets, natural_sets, source_sets
from corpora.network_outputs import keep_outputs
from semsim.core.difference import TOP_SCORE
from semsim.core.pipeline import Pipeline
from semsim.lang.registry import LANGUAGES, chosen
from semsim.networks.cross_encoder import SmallReader
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import select
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.files import FAST_FOLDER, SHIPPED_FOLDER
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.languages import in_languages
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.model import Model, fingerprint
from semsim.pipeline.scoring.models.recipes import MULTILINGUAL, READER
from semsim.pipeline.tasks.answer.task import Answer
from semsim.pipeline.tasks.claims import ClaimTask
from semsim.pipeline.tasks.support.task import Support
from training import calibration
from training.reader.cards import card

_SCALE = (0.0, TOP_SCORE)
_EVERY_THIRD = slice(None, None, 3)


def _priced_by_words(name: str, pipeline: Pipeline) -> Model:
    """Return an uncalibrated model of that name, whose score is 5 less its words' costs."""
    measures = select(["reader"])
    knots, heights = [np.array(_SCALE)] * len(measures), [-np.array(_SCALE)] * len(measures)
    is_english = not pipeline.encoder.is_multilingual
    is_fast = pipeline.encoder == SmallReader()
    if is_fast:
        steps = f"small-network fast-{name}"
    else:
        steps = f"{'reader' if is_english else 'multilingual'}-network {name}"
    model = Model(
        name,
        pipeline,
        measures,
        AdditiveRegressor(TOP_SCORE, knots, heights),
        _SCALE,
        READER.word_measure,
        models.load("contextual").statistics if is_english else {},  # for `--features all`
        READER.overrides,
        about=replace(
            card(name, is_fast), recipe=name, rebuild=f"python -m training.rebuild {steps}"
        ),
    )
    return keep_outputs(model)


def _with(model: Model, **parts: Any) -> Model:
    return replace(model, pipeline=replace(model.pipeline, **parts))


def _scores(model: Model, pairs: Sequence[AlignedPair]) -> np.ndarray:
    return model.predict(pairs, model.features(pairs))


def _stsb(model: Model, part: str) -> tuple[list[AlignedPair], np.ndarray]:
    """For the multilingual model, every third row, with the pairs of languages taking turns."""
    data = datasets.stsb(part)
    if not model.pipeline.encoder.is_multilingual:
        return model.read(data.pairs, cache.parse), data.gold
    versions = {code: language_sets.stsb(part, code).pairs for code in LANGUAGES}
    turns = [*permutations(LANGUAGES, 2), *((code, code) for code in 3 * [*LANGUAGES])]
    rows, pairs = defaultdict(list), []
    for turn, row in enumerate(range(len(data.gold))[_EVERY_THIRD]):
        rows[turns[turn % len(turns)]].append(row)
    for (a, b), own in rows.items():
        raw = [(versions[a][row][0], versions[b][row][1]) for row in own]
        pairs += in_languages(model, chosen(f"{a},{b}")).read(raw, cache.parse)
    return pairs, data.gold[list(chain(*rows.values()))]


def _save(
    model: Model, pairs: Iterable[Sequence[str]], *cases: Iterable[natural_sets.Case]
) -> None:
    """With the fingerprints of the rows that its network learnt from."""
    pairs = chain(pairs, ((own, case.text) for case in chain(*cases) for own in case.references))
    seen = np.unique([fingerprint(a, b) for a, b, *_ in pairs])
    model = replace(model, trained_on=seen, about=replace(model.about, training_pairs=len(seen)))
    folder = FAST_FOLDER if model.pipeline.encoder == SmallReader() else SHIPPED_FOLDER
    model.save(folder / f"{model.name}.semsim")


def _calibrated_on_scores(model: Model, data: str) -> Model:
    finder = calibration.network_finder(model, calibration.cost_curve(*_stsb(model, "dev")))
    model = _with(model, finder=finder)
    (dev, dev_gold), (test, gold) = _stsb(model, "dev"), _stsb(model, "test")
    interval, scores = Interval.calibrate(_scores(model, dev), dev_gold), _scores(model, test)
    low, high = np.array([interval.around(score, _SCALE) for score in scores]).T
    coverage = float(np.mean((low <= gold) & (gold <= high)))
    tested = replace(training.quality(scores, gold), data=data, coverage=coverage)
    print(model.name, tested, flush=True)
    return replace(model, interval=interval, about=replace(model.about, test=tested))


def build_reader(is_fast: bool = False) -> None:
    pipeline = replace(READER.pipeline, encoder=SmallReader()) if is_fast else READER.pipeline
    model = _priced_by_words(READER.name, pipeline)
    model = _calibrated_on_scores(
        _with(model, linker=calibration.linker(model)), "STS-B, test part"
    )
    pairs = [*datasets.stsb("train").pairs, *(row[:2] for row in change_sets.paws("train"))]
    pairs += [(a, b) for a, b, _ in change_sets.counterfactuals("train")]
    pairs += [(" ".join(a), " ".join(b)) for a, b, _ in datasets.alignments("mtref-train")]
    sets = natural_sets.against_references, natural_sets.edits, natural_sets.demetr
    _save(model, pairs, *(own("train") for own in sets))


def build_multilingual() -> None:
    model = _priced_by_words(MULTILINGUAL.name, MULTILINGUAL.pipeline)
    data = "Translated STS-B, every third pair of the test part, within and across languages"
    pairs = [pair for code in LANGUAGES for pair in language_sets.stsb("train", code).pairs]
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        pairs += [(a, b) for a, b, _ in language_sets.paws_part("train", code)]
    sources = (natural_sets.demetr("train", own.title) for own in LANGUAGES.values())
    _save(
        _calibrated_on_scores(model, data), pairs, natural_sets.against_sources("train"), *sources
    )


def _one_way(name: str, task: ClaimTask, is_fast: bool) -> Model:
    reader = models.load(READER.name, fast=is_fast)
    task = replace(task, reads_widely=not is_fast)
    model = _priced_by_words(name, replace(reader.pipeline, task=task))
    model = _with(model, task=calibration.claim_task(model, task))
    scores, gold = [], []
    for listed in dev_sets.of(name, dev_sets.CALIBRATION).values():
        scores += [_scores(model, pairs).max() for pairs in dev_sets.read(model, listed)]
        gold += [TOP_SCORE * case.is_right for case, _ in listed]
    return replace(model, interval=Interval.calibrate(np.array(scores), np.array(gold)))


def build_support(is_fast: bool = False) -> None:
    replies = (natural_sets.ragtruth("train", task) for task in ("qa", "summary", "data2txt"))
    _save(_one_way("support", Support(), is_fast), (), natural_sets.defacto("train"), *replies)


def build_answer(is_fast: bool = False) -> None:
    pairs = [(own, row.answer) for row in source_sets.nq301("train") for own in row.references]
    _save(_one_way("answer", Answer(), is_fast), pairs, natural_sets.evouna("train"))
