"""Makes the model files of `support` and `answer`, on data that their network never saw."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from semsim.lang.en.reading.claims import SIGN_WEIGHTS, SupportRules
from sklearn.linear_model import LogisticRegression

from benchmarks import cache, change_sets, source_sets
from semsim.core.pair import Pair
from semsim.models.cards import Card
from semsim.models.interval import Interval
from semsim.models.loading import SHIPPED_FOLDER
from semsim.models.model import Model
from semsim.models.pipelines import ANSWER_PIPELINE, SUPPORT_PIPELINE
from semsim.networks.reader_input import write_out
from training.claims.replies import evasions
from training.claims.sources import all_examples, pages
from training.reader.model import uncalibrated

_DEMETR_ERRORS = [f"critical_{kind}" for kind in ("negation", "antonym", "ne_replaced", "addition")]
_CARD = Card(
    training_data="Labelled by people: half of WiCE dev (Kamoi et al. 2023), two thirds of NQ301's "
    "shared answers (Kamalloo et al. 2023), and the reader's data. Also claims made by rule from "
    "WiCE's pages, and the project's own model-labelled reports and questions",
    licence="WiCE: ODC-BY. NQ301: MIT. The rest as for the reader. No text is part of the model.",
)
_SUPPORT = replace(
    _CARD,
    title="Support",
    recipe="support",
    summary="Finds each sentence's evidence in the source, and reads the two together. The score "
    "is 5 times the chance that a sentence is wholly backed; the words in doubt pay the rest.",
    limits="Reads up to five sentences of evidence for a claim, so it cannot count or sum up "
    "across a source. Misses slight distortions, and doubts claims that need inference or "
    "knowledge of the world.",
    rebuild="python -m training.rebuild claim-network support",
)
_ANSWER = replace(
    _CARD,
    title="Answer",
    recipe="answer",
    summary="Reads the reply and the reference after the question. The score is 5 times the chance "
    "that the reply gives that answer; the reference's words in doubt pay the rest.",
    limits="Knows little of the world: a true answer that the reference does not name, or another "
    "name for the same thing, often counts as wrong. Made for short references.",
    rebuild="python -m training.rebuild claim-network answer",
)


class Case(NamedTuple):
    rivals: list[Pair]
    """A pair for each reference."""
    gold: float
    weight: float = 1.0


def _weights(cases: Sequence[Case]) -> dict[str, object]:
    """From the signs of each case's weakest claim, under its best reference."""

    def telling(pair: Pair) -> list[float]:
        read = pair.mirror if pair.is_mirrored else pair
        rules = pair.pipeline.rules
        assert isinstance(rules, SupportRules)
        return min(rules.signs(part) for _, part in read.parts)

    rows = [max(map(telling, case.rivals)) for case in cases]
    is_right, weights = [case.gold == 5 for case in cases], [case.weight for case in cases]
    fitted = LogisticRegression(class_weight="balanced").fit(rows, is_right, weights)
    return {"weights": fitted.coef_[0].tolist(), "bias": float(fitted.intercept_[0])}


def _save(model: Model, cases: Sequence[Case]) -> None:
    model.statistics[SIGN_WEIGHTS].update(_weights(cases))  # the pairs share this dictionary
    scores = [model.predict(case.rivals, model.features(case.rivals)).max() for case in cases]
    interval = Interval.calibrate(np.array(scores), np.array([case.gold for case in cases]))
    card = replace(model.about, training_pairs=len(set(map(id, all_examples()))))
    replace(model, interval=interval, about=card).save(SHIPPED_FOLDER / f"{model.name}.semsim")


def _unfitted(name: str, **own: object) -> Model:
    reader = uncalibrated()
    statistics = {**reader.statistics, SIGN_WEIGHTS: {}}
    return replace(reader, name=name, statistics=statistics, **own)  # type: ignore[arg-type]


def _close_claims() -> Iterator[tuple[str, str, bool]]:
    """WiCE has only free rewritings, so excerpts and paraphrases with one edit are added."""
    rng = random.Random(0)
    for example in rng.sample(list(pages(rng, "dev")), 300):
        a, b = (write_out(side.tokens, 32)[0] for side in (example.a, example.b))
        yield a, b, not example.differs
    for row in change_sets.demetr("dev")[:100]:
        edits = [row.edits[name] for name in _DEMETR_ERRORS if name in row.edits]
        yield from (
            (row.reference, row.translation, True),
            (row.reference, rng.choice(edits), False),
        )
    for own in [own for own in change_sets.written("dev") if own.logic == "contradiction"][::3]:
        for is_new in (False, True):
            yield (
                change_sets.fill(own.text, False)[0],
                change_sets.fill(own.rewording, is_new)[0],
                not is_new,
            )


def build_support() -> None:
    model = _unfitted("support", pipeline=SUPPORT_PIPELINE, about=_SUPPORT, joins_references=True)
    rows, gold = source_sets.wice("dev"), {"supported": 5.0, "partially_supported": 2.5}
    pairs = model.read([(row.page, row.claim) for row in rows], cache.parse)
    cases = [Case([p], gold.get(row.label, 0), 4) for p, row in zip(pairs, rows, strict=True)]
    for a, b, is_backed in _close_claims():
        cases.append(Case(model.read([(a, b)], cache.parse), 5.0 * is_backed))
    _save(model, cases)


def build_answer() -> None:
    model = _unfitted("answer", pipeline=ANSWER_PIPELINE, about=_ANSWER, reads_question=True)
    cases = []
    for question, references, reply, is_accepted in source_sets.nq301("dev"):
        raw = [(reference, reply) for reference in references]
        cases.append(Case(model.read(raw, cache.parse, [question] * len(raw)), 5.0 * is_accepted))
    for question, *texts, is_right in evasions(random.Random(0)):
        pairs = model.read([(texts[0], texts[1])], cache.parse, [question])
        cases.append(Case(pairs, 5.0 * is_right, 0.5))
    _save(model, cases)
