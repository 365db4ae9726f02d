"""The losses against labels. Each function gives one loss for each example of a batch.

A label that is not known is masked, so that its loss is 0. The weights were chosen on dev data.
"""

import torch
from torch import Tensor
from torch.nn import functional

from semsim.networks import reader_outputs as columns
from training.reader.batches import Batch
from training.reader.forward import link_mask, word_mask
from training.reader.network import Outputs
from training.reader.plain import UNKNOWN
from training.reader.scores import likeliest_change, score_by_distance, score_by_mass

_WEIGHTS = {
    "score": 2.4,
    "score's range": 0.15,
    "ranking": 0.3,
    "distance": 1.5,
    "distance's range": 0.04,
    "changed words": 0.25,
    "likeliest change": 0.3,
    "verdict": 0.5,
    "kinds": 0.3,
    "inference one way": 0.4,
    "inference both ways": 0.1,
    "word links": 0.08,
    "phrase links": 0.04,
    "phrase starts": 0.06,
    "phrase relations": 0.08,
    "phrase scores": 0.02,
}
_HUBER_DELTA = 1.5
"""Beyond this many points, the error of a score counts in proportion and not by its square."""
_DIFFERS_BELOW = 4.1
"""The score that should divide the pairs that differ from those that do not."""
_RANKING_SLOPE = 2.5
"""The log-odds of differing for each point below that score."""
_MOST_WEIGHT_OF_A_WORD = 1.5
"""Changed words are rare, so one may count for more than an unchanged word."""
_MOST_WEIGHT_OF_A_CHANGE = 4
"""But a change of many words counts for little more than a change of one."""


def labelled_loss(outputs: Outputs, batch: Batch[Tensor]) -> Tensor:
    """Return each example's weighted sum of losses."""
    losses = labelled_losses(outputs, batch)
    return torch.stack([_WEIGHTS[name] * loss for name, loss in losses.items()]).sum(0)


def labelled_losses(outputs: Outputs, batch: Batch[Tensor]) -> dict[str, Tensor]:
    """Return each kind of loss, unweighted."""
    return {
        **_of_scores(outputs.words, batch),
        **_of_changes(outputs.words, batch),
        **_of_verdicts(outputs, batch),
        **_of_inferences(outputs.inferences, batch),
        **_of_links(outputs, batch),
        **_of_phrases(outputs.words, batch),
    }


def binary_loss(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")


def _class_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Return the cross-entropy over the last axis, and 0 where the target is not known."""
    flat = functional.cross_entropy(
        logits.flatten(0, -2), targets.flatten(), ignore_index=UNKNOWN, reduction="none"
    )
    return flat.view(targets.shape)


def _of_scores(words: Tensor, batch: Batch[Tensor]) -> dict[str, Tensor]:
    """Return the losses against people's score, or against a range where they gave none."""
    low, high = batch.score.unbind(1)
    is_rated = (low != UNKNOWN) & (low == high)
    has_range = low < high
    is_word = word_mask(batch)
    score, distance = score_by_mass(words, is_word), score_by_distance(words, is_word)
    nearest_right = score.detach().clamp(low, high)
    huber = functional.huber_loss(score, nearest_right, delta=_HUBER_DELTA, reduction="none")
    distance_error = (distance - distance.detach().clamp(low, high)) ** 2
    ranking = binary_loss(_RANKING_SLOPE * (_DIFFERS_BELOW - score), batch.differs.clamp(min=0))
    range_weight = has_range * batch.trust
    return {
        "score": is_rated * huber,
        "distance": is_rated * distance_error,
        "score's range": range_weight * (score - nearest_right) ** 2,
        "distance's range": range_weight * distance_error,
        "ranking": range_weight * ranking,
    }


def _of_changes(words: Tensor, batch: Batch[Tensor]) -> dict[str, Tensor]:
    is_changed = batch.changed == 1
    shared_weight = _MOST_WEIGHT_OF_A_CHANGE / is_changed.sum(1, keepdim=True).clamp(min=1)
    weights = (batch.changed != UNKNOWN).float()
    weights = torch.where(is_changed, shared_weight.clamp(max=_MOST_WEIGHT_OF_A_WORD), weights)
    of_words = weights * binary_loss(words[..., columns.CHANGED], batch.changed.clamp(min=0))
    of_kinds = _class_loss(words[..., columns.KIND], batch.kinds)
    return {
        "changed words": batch.trust * of_words.sum(1),
        "kinds": of_kinds.sum(1) / (batch.kinds != UNKNOWN).sum(1).clamp(min=1),
    }


def _of_verdicts(outputs: Outputs, batch: Batch[Tensor]) -> dict[str, Tensor]:
    """Return the losses against `differs`. If a pair differs, some suspect word must be changed."""
    weight = torch.where(batch.differs == UNKNOWN, 0.0, batch.trust)
    differs = batch.differs.clamp(min=0)
    is_suspect = word_mask(batch) & ((batch.changed != 0) | (differs[:, None] == 0))
    of_likeliest = binary_loss(likeliest_change(outputs.words, is_suspect), differs)
    return {
        "likeliest change": weight * is_suspect.any(1) * of_likeliest,
        "verdict": weight * binary_loss(outputs.is_wrong[:, 0], differs),
    }


def _of_inferences(logits: Tensor, batch: Batch[Tensor]) -> dict[str, Tensor]:
    """Return the loss by its direction. Labels for both ways are derived, and so weigh less."""
    loss = _class_loss(logits, batch.inferences).sum(1)
    has_both = (batch.inferences != UNKNOWN).all(1)
    return {"inference both ways": has_both * loss, "inference one way": ~has_both * loss}


def _of_links(outputs: Outputs, batch: Batch[Tensor]) -> dict[str, Tensor]:
    is_cell = link_mask(batch)

    def loss(logits: Tensor, links: Tensor) -> Tensor:
        targets = torch.zeros_like(logits).index_put_(links.unbind(1), logits.new_ones(()))
        return (binary_loss(logits, targets) * is_cell).sum((1, 2))

    return {
        "word links": batch.has_word_links * loss(outputs.word_links, batch.word_links),
        "phrase links": batch.has_phrase_links * loss(outputs.phrase_links, batch.phrase_links),
    }


def _of_phrases(words: Tensor, batch: Batch[Tensor]) -> dict[str, Tensor]:
    opens, relations, scores = batch.phrases.unbind(-1)
    is_known = relations != UNKNOWN
    is_aligned = is_known & (relations != columns.RELATIONS.index("unaligned"))
    of_starts = binary_loss(words[..., columns.OPENS_PHRASE], opens.clamp(min=0))
    errors = words[..., columns.PHRASE_SCORE] + columns.PHRASE_SCORE_OFFSET - scores
    return {
        "phrase starts": (is_known * of_starts).sum(1),
        "phrase relations": _class_loss(words[..., columns.RELATION], relations.long()).sum(1),
        "phrase scores": (is_aligned * errors**2).sum(1),
    }
