"""Makes the files of the models that run a cross-encoder. Each scores 5 less its words' costs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, permutations
from typing import Any

import numpy as np

from corpora import cache, change_sets, datasets, dev_sets, language_sets, natural_sets, source_sets
from corpora.network_outputs import keep_outputs
from semsim.core.difference import TOP_SCORE
from semsim.core.pipeline import Pipeline
from semsim.lang.registry import MAIN_LANGUAGES, chosen
from semsim.networks.readers import SmallReader
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import select
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.files import FAST_FOLDER, MULTILINGUAL_FOLDER, SHIPPED_FOLDER
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.languages import in_languages
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.model import Model, fingerprint
from semsim.pipeline.scoring.models.recipes import MULTILINGUAL, READER
from semsim.pipeline.tasks.answer.task import Answer
from semsim.pipeline.tasks.claims import ClaimTask
from semsim.pipeline.tasks.support.task import Support
from training import calibration, cascade
from training.multilingual import linker as multilingual_linker
from training.reader.cards import card, multilingual_card

_SCALE = (0.0, TOP_SCORE)
_ENGLISH_TEST = "STS-B, test part"


def _priced_by_words(name: str, pipeline: Pipeline) -> Model:
    """Return an uncalibrated model of that name, whose score is 5 less its words' costs."""
    measures = select(["reader"])
    knots = [np.array(_SCALE)] * len(measures)
    heights = [-np.array(_SCALE)] * len(measures)
    is_english = not pipeline.encoder.is_multilingual
    is_fast = pipeline.encoder == SmallReader()
    if is_fast:
        steps = f"small-network fast-{name}"
    elif is_english:
        steps = f"reader-network {name}" + ("" if name == "answer" else " cascade")
    else:
        step = name if name == MULTILINGUAL.name else f"multilingual-{name}"
        steps = f"multilingual-network {step}"
    about = card(name, is_fast) if is_english else multilingual_card(name)
    about = replace(about, recipe=name, rebuild=f"python -m training.rebuild {steps}")
    model = Model(
        name,
        pipeline,
        measures,
        AdditiveRegressor(TOP_SCORE, knots, heights),
        _SCALE,
        READER.word_measure,
        models.load("contextual").statistics if is_english else {},  # for `--features all`
        READER.overrides,
        about=about,
    )
    return keep_outputs(model)


def _with(model: Model, **parts: Any) -> Model:
    """Return the model with other parts in its pipeline."""
    return replace(model, pipeline=replace(model.pipeline, **parts))


def _scores(model: Model, pairs: Sequence[AlignedPair]) -> np.ndarray:
    return model.predict(pairs, model.features(pairs))


def _stsb(model: Model, part: str) -> tuple[list[AlignedPair], np.ndarray]:
    """Return a part of STS-B as the model reads it, and the gold scores.

    The multilingual model gets every third row, with the pairs of languages taking turns.
    """
    data = datasets.stsb(part)
    if not model.pipeline.encoder.is_multilingual:
        return model.read(data.pairs, cache.parse), data.gold
    across = list(permutations(MAIN_LANGUAGES, 2))
    within = [(code, code) for code in MAIN_LANGUAGES]
    rows_by_languages = defaultdict(list)
    for row, languages in zip(range(0, len(data.gold), 3), cycle(across + 3 * within)):
        rows_by_languages[languages].append(row)
    versions = {code: language_sets.stsb(part, code).pairs for code in MAIN_LANGUAGES}
    pairs, order = [], []
    for (language_a, language_b), rows in rows_by_languages.items():
        raw = [(versions[language_a][row][0], versions[language_b][row][1]) for row in rows]
        pairs += in_languages(model, chosen(f"{language_a},{language_b}")).read(raw, cache.parse)
        order += rows
    return pairs, data.gold[order]


def _texts_of(cases: Iterable[natural_sets.Case]) -> list[tuple[str, str]]:
    return [(reference, case.text) for case in cases for reference in case.references]


def _save(model: Model, learnt_from: Iterable[tuple[str, str]]) -> None:
    """Write the model's file, with the fingerprints of the pairs that its network learnt from."""
    seen = np.unique([fingerprint(a, b) for a, b in learnt_from])
    model = replace(model, trained_on=seen, about=replace(model.about, training_pairs=len(seen)))
    folder = SHIPPED_FOLDER
    if model.pipeline.encoder == SmallReader():
        folder = FAST_FOLDER
    elif model.pipeline.encoder.is_multilingual and model.name != MULTILINGUAL.name:
        folder = MULTILINGUAL_FOLDER
    model.save(folder / f"{model.name}.semsim")


def _calibrated_on_scores(model: Model, test_title: str) -> Model:
    """Return the model with its finder and its interval, and with its quality on STS-B."""
    curve = calibration.cost_curve(*_stsb(model, "dev"))
    model = _with(model, finder=calibration.network_finder(model, curve))
    dev, dev_gold = _stsb(model, "dev")  # again, since a pair keeps the pipeline that read it
    interval = Interval.calibrate(_scores(model, dev), dev_gold)
    return _tested(replace(model, interval=interval), test_title)


def _tested(model: Model, test_title: str) -> Model:
    """Return the model with its quality on STS-B's test part on its card."""
    assert model.interval
    test, gold = _stsb(model, "test")
    scores = _scores(model, test)
    coverage = calibration.coverage(model.interval, _SCALE, scores, gold)
    tested = replace(training.quality(scores, gold), data=test_title, coverage=coverage)
    print(model.name, tested, flush=True)
    return replace(model, about=replace(model.about, test=tested))


def build_reader(is_fast: bool = False) -> None:
    pipeline = replace(READER.pipeline, encoder=SmallReader()) if is_fast else READER.pipeline
    model = _priced_by_words(READER.name, pipeline)
    model = _with(model, linker=calibration.linker(model))
    learnt_from = [
        *datasets.stsb("train").pairs,
        *((a, b) for a, b, _ in change_sets.paws("train")),
        *((a, b) for a, b, _ in change_sets.counterfactuals("train")),
        *((" ".join(a), " ".join(b)) for a, b, _ in datasets.alignments("mtref-train")),
        *_texts_of(natural_sets.against_references("train")),
        *_texts_of(natural_sets.edits("train")),
        *_texts_of(natural_sets.demetr("train")),
    ]
    _save(_calibrated_on_scores(model, _ENGLISH_TEST), learnt_from)


def build_multilingual() -> None:
    model = _priced_by_words(MULTILINGUAL.name, MULTILINGUAL.pipeline)
    model = _with(model, linker=multilingual_linker.fit(model))
    learnt_from = _texts_of(natural_sets.against_sources("train"))
    for code, language in MAIN_LANGUAGES.items():
        learnt_from += language_sets.stsb("train", code).pairs
        learnt_from += _texts_of(natural_sets.demetr("train", language.title))
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        learnt_from += [(a, b) for a, b, _ in language_sets.paws_part("train", code)]
    test_title = "Translated STS-B, every third pair of the test part, within and across languages"
    _save(_calibrated_on_scores(model, test_title), learnt_from)


def _one_way(name: str, task: ClaimTask, reader: Model) -> Model:
    """Return a calibrated model for the task. In its interval, a right case is 5, a wrong one 0."""
    encoder = type(reader.pipeline.encoder)()  # without the thresholds of a cascade
    model = _priced_by_words(name, replace(reader.pipeline, encoder=encoder, task=task))
    model = _with(model, task=calibration.claim_task(model, task))
    scores, gold = [], []
    for dev_set in dev_sets.for_calibration(model).values():
        scores += [_scores(model, pairs).max() for pairs in dev_sets.read(model, dev_set)]
        gold += [TOP_SCORE if case.is_right else 0.0 for case, _ in dev_set]
    return replace(model, interval=Interval.calibrate(np.array(scores), np.array(gold)))


def _support_pairs() -> list[tuple[str, str]]:
    learnt_from = _texts_of(natural_sets.defacto("train"))
    for task in ("qa", "summary", "data2txt"):
        learnt_from += _texts_of(natural_sets.ragtruth("train", task))
    return learnt_from


def _answer_pairs() -> list[tuple[str, str]]:
    return _texts_of([*source_sets.nq301("train"), *natural_sets.evouna("train")])


def build_support(is_fast: bool = False) -> None:
    reader = models.load(READER.name, fast=is_fast)
    _save(_one_way("support", Support(reads_widely=not is_fast), reader), _support_pairs())


def build_answer(is_fast: bool = False) -> None:
    reader = models.load(READER.name, fast=is_fast)
    _save(_one_way("answer", Answer(reads_widely=not is_fast), reader), _answer_pairs())


def build_cascades() -> None:
    """Give `reader` and `support` the thresholds of their cascades.

    `answer` has none, since the small network often misreads a worked solution.
    """
    for name in (READER.name, "support"):
        model = cascade.fitted(keep_outputs(models.load(name, "en", fast=False)))
        if name == READER.name:
            model = _tested(model, _ENGLISH_TEST)
        model.save(SHIPPED_FOLDER / f"{name}.semsim")


def build_multilingual_support() -> None:
    task = Support(reads_widely=False, counts_shared_words=False)
    _save(_one_way("support", task, models.load(MULTILINGUAL.name)), _support_pairs())


def build_multilingual_answer() -> None:
    task = Answer(reads_widely=False, counts_shared_words=False)
    _save(_one_way("answer", task, models.load(MULTILINGUAL.name)), _answer_pairs())
