"""The reader's losses on a batch of examples."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from semsim.networks import reader_outputs as columns
from training.reader.example import UNKNOWN, Example
from training.reader.network import Outputs

_binary = functional.binary_cross_entropy_with_logits

_WEIGHTS = {
    "score": 2.4,
    "range": 0.15,
    "ranking": 0.3,
    "distance": 1.5,
    "distance_range": 0.04,
    "words": 0.25,
    "differs": 0.3,
    "verdict": 0.5,
    "kind": 0.3,
    "inference": 0.4,
    "inference_both_ways": 0.1,
    "links": 0.08,
    "phrase_links": 0.04,
    "phrase_starts": 0.06,
    "phrase_relations": 0.08,
    "phrase_scores": 0.02,
}
_TOP_SCORE, _MARGIN = 5, 0.25
"""A predicted score may pass an end of the scale by the margin, so that it can reach that end."""
_MASS_SCALE, _HUBER_DELTA = 3, 1.5
_DIFFERS_BELOW, _RANKING_SLOPE = 4.1, 2.5
_WEIGHT_OF_WORD, _WEIGHT_OF_CHANGE = 1.5, 4
"""At most. A change of many words counts for little more than a change of one."""


def score_of(words: Tensor) -> Tensor:
    """Each word has a mass, its chance of being changed times its size. The masses cost points."""
    masses = words[:, columns.CHANGED].sigmoid() * functional.softplus(words[:, columns.SIZE])
    return _TOP_SCORE - (_TOP_SCORE + _MARGIN) * (1 - torch.exp(-masses.sum() / _MASS_SCALE))


def losses(outputs: Outputs, batch: Sequence[Example]) -> dict[str, Tensor]:
    """Each kind of loss, weighted and summed over the batch."""
    totals: dict[str, Tensor] = {}
    for example, words, word_links, phrase_links, inferences, is_wrong in zip(
        batch, *outputs, strict=True
    ):
        first, both = len(example.a.tokens), len(example.a.tokens) + len(example.b.tokens)
        own = _of_score(words[:both], example) | _of_changes(words[:both], example)
        own |= _of_distance(words[:both], example)
        own |= _of_inferences(inferences, example)
        if example.differs is not None:
            own["verdict"] = example.trust * _binary(
                is_wrong[0], torch.tensor(float(example.differs))
            )
        if example.word_links is not None:
            own["links"] = _of_links(word_links[:first, first:both], example.word_links)
        if example.phrase_links is not None:
            own["phrase_links"] = _of_links(phrase_links[:first, first:both], example.phrase_links)
            own |= _of_phrases(words[:both], example)
        for name, loss in own.items():
            totals[name] = totals.get(name, 0) + _WEIGHTS[name] * loss
    return totals


def _of_inferences(inferences: Tensor, example: Example) -> dict[str, Tensor]:
    known = [row for row, label in enumerate(example.inferences) if label]
    if not known:
        return {}
    targets = torch.tensor([columns.INFERENCES.index(example.inferences[row]) for row in known])
    name = "inference_both_ways" if all(example.inferences) else "inference"
    return {name: functional.cross_entropy(inferences[known], targets, reduction="sum")}


def _of_score(words: Tensor, example: Example) -> dict[str, Tensor]:
    if example.score is None:
        return {}
    score, (low, high) = score_of(words), example.score
    error = score - score.detach().clamp(low, high)
    if low == high:
        return {"score": functional.huber_loss(error, 0 * error, delta=_HUBER_DELTA)}
    differs = torch.tensor(float(bool(example.differs)))
    ranking = _binary(_RANKING_SLOPE * (_DIFFERS_BELOW - score), differs)
    return {"range": example.trust * error**2, "ranking": example.trust * ranking}


def _of_distance(words: Tensor, example: Example) -> dict[str, Tensor]:
    if example.score is None:
        return {}
    low, high = example.score
    distance = words[:, columns.DISTANCE].mean().sigmoid()
    score = _TOP_SCORE + _MARGIN - (_TOP_SCORE + 2 * _MARGIN) * distance
    error = score - score.detach().clamp(low, high)
    return {"distance": error**2} if low == high else {"distance_range": example.trust * error**2}


def _of_changes(words: Tensor, example: Example) -> dict[str, Tensor]:
    logits = words[:, columns.CHANGED]
    labels = torch.tensor(example.a.changed + example.b.changed)
    of_changed = min(_WEIGHT_OF_WORD, _WEIGHT_OF_CHANGE / max(int((labels == 1).sum()), 1))
    weights = (labels != UNKNOWN) * torch.where(labels == 1, of_changed, 1.0)
    found = {"words": _binary(logits, labels.clamp(0).float(), weights, reduction="sum")}
    suspects = logits[labels != 0] if example.differs else logits
    if example.differs is not None and len(suspects):
        found["differs"] = _binary(suspects.max(), torch.tensor(float(example.differs)))
    found = {name: example.trust * loss for name, loss in found.items()}
    kinds = example.a.kinds | {len(example.a.tokens) + k: v for k, v in example.b.kinds.items()}
    if kinds:
        targets = torch.tensor([columns.KINDS.index(kind) for kind in kinds.values()])
        found["kind"] = functional.cross_entropy(words[list(kinds), columns.KIND], targets)
    return found


def _of_links(logits: Tensor, cells: set[tuple[int, int]]) -> Tensor:
    matrix = torch.zeros_like(logits)
    matrix[[i for i, _ in cells], [j for _, j in cells]] = 1
    return _binary(logits, matrix, reduction="sum")


def _of_phrases(words: Tensor, example: Example) -> dict[str, Tensor]:
    phrases = example.a.phrases | {
        len(example.a.tokens) + k: v for k, v in example.b.phrases.items()
    }
    opens, relations, scores = zip(*phrases.values(), strict=True)
    known = words[list(phrases)]
    targets = torch.tensor([columns.RELATIONS.index(relation) for relation in relations])
    is_aligned = targets != columns.RELATIONS.index("unaligned")
    errors = known[:, columns.PHRASE_SCORE] + columns.PHRASE_SCORE_OFFSET - torch.tensor(scores)
    starts = torch.tensor(opens).float()
    return {
        "phrase_starts": _binary(known[:, columns.OPENS_PHRASE], starts, reduction="sum"),
        "phrase_relations": functional.cross_entropy(
            known[:, columns.RELATION], targets, reduction="sum"
        ),
        "phrase_scores": (errors[is_aligned] ** 2).sum(),
    }
