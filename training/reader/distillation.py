"""The losses against a teacher's outputs. Each is a divergence, and so 0 where the two agree."""

import torch
from torch import Tensor
from torch.nn import functional

from semsim.networks import reader_outputs as columns
from semsim.networks.reader_input import SIMILARITY
from training.reader.batches import Batch
from training.reader.forward import link_mask, word_mask
from training.reader.losses import binary_loss
from training.reader.network import Outputs
from training.reader.scores import likeliest_change, score_by_distance, score_by_mass

_WEIGHTS = {
    "verdict": 1.0,
    "softened verdict": 2.0,
    "inference forwards": 0.4,
    "inference backwards": 0.2,
    "score": 1.2,
    "distance": 0.8,
    "likeliest change": 0.5,
    "changed words": 0.3,
    "kinds": 0.3,
    "sizes": 0.05,
    "word links": 0.08,
    "phrase links": 0.015,
    "phrase starts": 0.03,
    "phrase relations": 0.03,
    "phrase scores": 0.005,
}
_TEMPERATURE = 2
"""Softened by this, a verdict also teaches how sure the teacher is of a clear case."""
_ALIGNMENT_OF_CLAIMS = 0.15
"""The weight of links and phrases in the one-way tasks, whose long sources would swamp the rest."""


def distillation_loss(student: Outputs, teacher: Outputs, batch: Batch[Tensor]) -> Tensor:
    """Return each example's weighted sum of divergences."""
    losses = {
        **_of_pairs(student, teacher, batch),
        **_of_words(student.words, teacher.words, word_mask(batch)),
        **_of_alignments(student, teacher, batch),
    }
    return torch.stack([_WEIGHTS[name] * loss for name, loss in losses.items()]).sum(0)


def _binary_divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """Return the Kullback-Leibler divergence for each two logits."""
    probabilities = teacher.sigmoid()
    return binary_loss(student, probabilities) - binary_loss(teacher, probabilities)


def _class_divergence(student: Tensor, teacher: Tensor) -> Tensor:
    """Return the Kullback-Leibler divergence over the last axis of the logits."""
    terms = functional.kl_div(
        student.log_softmax(-1), teacher.log_softmax(-1), log_target=True, reduction="none"
    )
    return terms.sum(-1)


def _of_pairs(student: Outputs, teacher: Outputs, batch: Batch[Tensor]) -> dict[str, Tensor]:
    """Return the losses of the outputs for a whole pair. Only similarity reads it both ways."""
    is_symmetric = batch.task == SIMILARITY
    is_word = word_mask(batch)
    verdict, taught = student.is_wrong[:, 0], teacher.is_wrong[:, 0]
    forwards, backwards = _class_divergence(student.inferences, teacher.inferences).unbind(1)
    of_scores = functional.huber_loss(
        score_by_mass(student.words, is_word),
        score_by_mass(teacher.words, is_word),
        reduction="none",
    )
    gap = score_by_distance(student.words, is_word) - score_by_distance(teacher.words, is_word)
    return {
        "verdict": _binary_divergence(verdict, taught),
        "softened verdict": _binary_divergence(verdict / _TEMPERATURE, taught / _TEMPERATURE),
        "inference forwards": forwards,
        "inference backwards": is_symmetric * backwards,
        "score": is_symmetric * of_scores,
        "distance": is_symmetric * gap**2,
    }


def _of_words(student: Tensor, teacher: Tensor, is_word: Tensor) -> dict[str, Tensor]:
    """Return the losses of the changes. Kind and size matter as far as the teacher sees one."""
    changed = teacher[..., columns.CHANGED].sigmoid() * is_word
    of_changes = _binary_divergence(student[..., columns.CHANGED], teacher[..., columns.CHANGED])
    of_kinds = _class_divergence(student[..., columns.KIND], teacher[..., columns.KIND])
    of_sizes = functional.huber_loss(
        functional.softplus(student[..., columns.SIZE]),
        functional.softplus(teacher[..., columns.SIZE]),
        reduction="none",
    )
    likeliest = likeliest_change(student, is_word), likeliest_change(teacher, is_word)
    return {
        "likeliest change": _binary_divergence(*likeliest),
        "changed words": (of_changes * is_word).sum(1),
        "kinds": (of_kinds * changed).sum(1) / changed.sum(1).clamp(min=1),
        "sizes": (of_sizes * changed).sum(1),
    }


def _of_alignments(student: Outputs, teacher: Outputs, batch: Batch[Tensor]) -> dict[str, Tensor]:
    """Return the losses of the links and the phrases."""

    def column(place: int | slice) -> tuple[Tensor, Tensor]:
        return student.words[..., place], teacher.words[..., place]

    of_cells = {
        "word links": _binary_divergence(student.word_links, teacher.word_links),
        "phrase links": _binary_divergence(student.phrase_links, teacher.phrase_links),
    }
    of_words = {
        "phrase starts": _binary_divergence(*column(columns.OPENS_PHRASE)),
        "phrase relations": _class_divergence(*column(columns.RELATION)),
        "phrase scores": torch.sub(*column(columns.PHRASE_SCORE)) ** 2,
    }
    is_word, is_cell = word_mask(batch), link_mask(batch)
    losses = {name: (loss * is_cell).sum((1, 2)) for name, loss in of_cells.items()}
    losses |= {name: (loss * is_word).sum(1) for name, loss in of_words.items()}
    weight = torch.where(batch.task == SIMILARITY, 1.0, _ALIGNMENT_OF_CLAIMS)
    return {name: weight * loss for name, loss in losses.items()}
