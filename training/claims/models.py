"""Makes the model files of `support` and `answer`, on data that their network never saw."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import cache, change_sets, source_sets
from semsim.core.pair import Pair
from semsim.core.parts import Encoder
from semsim.differences.finders import NetworkFinder
from semsim.models.cards import Card
from semsim.models.interval import Interval
from semsim.models.loading import SHIPPED_FOLDER, load
from semsim.models.model import Model
from semsim.networks.cross_encoder import AnswerReader, ClaimReader
from semsim.networks.reader_input import write_out
from semsim.tasks.answer import Answer
from semsim.tasks.claims import ClaimTask
from semsim.tasks.support import Support
from training.claims.replies import evasions
from training.claims.sources import all_examples, pages
from training.reader.model import priced_by_words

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


def _fitted(task: ClaimTask, cases: Sequence[Case]) -> ClaimTask:
    """On the features of each case's weakest claim, under its best reference."""

    def weakest(pair: Pair) -> list[float]:
        read = pair.mirror if pair.is_mirrored else pair
        return min(task.features(linked.texts) for linked in read.linked_passages)

    rows = [max(map(weakest, case.rivals)) for case in cases]
    is_right, weights = [case.gold == 5 for case in cases], [case.weight for case in cases]
    fitted = LogisticRegression(class_weight="balanced").fit(rows, is_right, weights)
    return replace(task, weights=tuple(fitted.coef_[0].tolist()), bias=float(fitted.intercept_[0]))


def _save(model: Model, task: ClaimTask, cases: Sequence[Case]) -> None:
    model = replace(model, pipeline=replace(model.pipeline, task=_fitted(task, cases)))
    scores = []
    for case in cases:
        rivals = [replace(pair, pipeline=model.pipeline) for pair in case.rivals]
        scores.append(model.predict(rivals, model.features(rivals)).max())
    interval = Interval.calibrate(np.array(scores), np.array([case.gold for case in cases]))
    card = replace(model.about, training_pairs=len(set(map(id, all_examples()))))
    replace(model, interval=interval, about=card).save(SHIPPED_FOLDER / f"{model.name}.semsim")


def _unfitted(card: Card, encoder: Encoder, task: ClaimTask) -> Model:
    pipeline = replace(load("reader").pipeline, encoder=encoder, finder=NetworkFinder(), task=task)
    return replace(priced_by_words(pipeline), name=str(card.recipe), about=card)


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
    model = _unfitted(_SUPPORT, ClaimReader(), Support())
    rows, gold = source_sets.wice("dev"), {"supported": 5.0, "partially_supported": 2.5}
    pairs = model.read([(row.page, row.claim) for row in rows], cache.parse)
    cases = [Case([p], gold.get(row.label, 0), 4) for p, row in zip(pairs, rows, strict=True)]
    for a, b, is_backed in _close_claims():
        cases.append(Case(model.read([(a, b)], cache.parse), 5.0 * is_backed))
    _save(model, Support(), cases)


def build_answer() -> None:
    model = _unfitted(_ANSWER, AnswerReader(), Answer())
    cases = []
    for question, references, reply, is_accepted in source_sets.nq301("dev"):
        raw = [(reference, reply) for reference in references]
        cases.append(Case(model.read(raw, cache.parse, [question] * len(raw)), 5.0 * is_accepted))
    for question, *texts, is_right in evasions(random.Random(0)):
        pairs = model.read([(texts[0], texts[1])], cache.parse, [question])
        cases.append(Case(pairs, 5.0 * is_right, 0.5))
    _save(model, Answer(), cases)
