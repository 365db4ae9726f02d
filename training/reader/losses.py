"""A batch of examples as tensors, and how wrong the network is on it."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from semsim.networks import reader_outputs as columns
from semsim.networks.reader_input import reader_input, relative_positions
from training.reader.example import Example
from training.reader.network import Outputs
from training.tensors import padded

_binary = functional.binary_cross_entropy_with_logits


def inputs(tokenizer: Tokenizer, batch: Sequence[Example]) -> list[Tensor]:
    read = [reader_input(tokenizer, example.a.tokens, example.b.tokens) for example in batch]
    pieces, hints, pooling = (padded(arrays) for arrays in zip(*read, strict=True))
    return [pieces, hints, pooling, torch.from_numpy(relative_positions(pieces.shape[1]))]


def score_of(words: Tensor) -> Tensor:
    """Each word has a mass, its chance of being changed times its size. The masses cost points."""
    masses = words[:, columns.CHANGED].sigmoid() * functional.softplus(words[:, columns.SIZE])
    return 5 - 5.25 * (1 - torch.exp(-masses.sum() / 3))


def losses(outputs: Outputs, batch: Sequence[Example]) -> dict[str, Tensor]:
    """Each kind of loss, summed over the batch."""
    totals: dict[str, Tensor] = {}
    for example, words, word_links, phrase_links, inferences in zip(batch, *outputs, strict=True):
        first, both = len(example.a.tokens), len(example.a.tokens) + len(example.b.tokens)
        own = _of_score(words[:both], example) | _of_changes(words[:both], example)
        own |= _of_distance(words[:both], example)
        for logits, name in zip(inferences, example.inferences, strict=True):
            if name:
                wrong = -logits.log_softmax(0)[columns.INFERENCES.index(name)]
                own["inference"] = (
                    own.get("inference", 0) + (0.1 if all(example.inferences) else 0.4) * wrong
                )
        if example.word_links is not None:
            cells = word_links[:first, first:both]
            own["links"] = 0.08 * _binary(
                cells, _matrix(cells, example.word_links), reduction="sum"
            )
        if example.phrase_links is not None:
            own["phrases"] = _of_phrases(words[:both], phrase_links[:first, first:both], example)
        for name, loss in own.items():
            totals[name] = totals.get(name, 0) + loss
    return totals


def _of_score(words: Tensor, example: Example) -> dict[str, Tensor]:
    if example.score is None:
        return {}
    score, (low, high) = score_of(words), example.score
    error = score - score.detach().clamp(low, high)
    if low == high:
        return {"score": 1.2 * functional.huber_loss(error, 0 * error, delta=1.5) * 2}
    ranking = _binary(2.5 * (4.1 - score), torch.tensor(float(bool(example.differs))))
    return {"range": example.trust * (0.15 * error**2 + 0.3 * ranking)}


def _of_distance(words: Tensor, example: Example) -> dict[str, Tensor]:
    if example.score is None:
        return {}
    low, high = example.score
    score = 5.25 - 5.5 * words[:, columns.DISTANCE].mean().sigmoid()
    error = score - score.detach().clamp(low, high)
    return {"distance": (1.5 if low == high else 0.04 * example.trust) * error**2}


def _of_changes(words: Tensor, example: Example) -> dict[str, Tensor]:
    logits = words[:, columns.CHANGED]
    labels = torch.tensor(example.a.changed + example.b.changed)
    # A change of many words counts for little more than a change of one.
    weights = (labels == 0) + (labels == 1) * min(1.5, 4 / max(int((labels == 1).sum()), 1))
    found = {"words": 0.25 * _binary(logits, labels.clamp(0).float(), weights, reduction="sum")}
    suspects = logits[labels != 0] if example.differs else logits
    if example.differs is not None and len(suspects):
        found["differs"] = 0.4 * _binary(suspects.max(), torch.tensor(float(example.differs)))
    found = {name: example.trust * loss for name, loss in found.items()}
    kinds = example.a.kinds | {len(example.a.tokens) + k: v for k, v in example.b.kinds.items()}
    if kinds:
        targets = torch.tensor([columns.KINDS.index(kind) for kind in kinds.values()])
        found["kind"] = 0.3 * functional.cross_entropy(words[list(kinds), columns.KIND], targets)
    return found


def _matrix(like: Tensor, cells: set[tuple[int, int]]) -> Tensor:
    matrix = torch.zeros_like(like)
    matrix[[i for i, _ in cells], [j for _, j in cells]] = 1
    return matrix


def _of_phrases(words: Tensor, cells: Tensor, example: Example) -> Tensor:
    phrases = example.a.phrases | {
        len(example.a.tokens) + k: v for k, v in example.b.phrases.items()
    }
    opens, relations, scores = zip(*phrases.values(), strict=True)
    known = words[list(phrases)]
    targets = torch.tensor([columns.RELATIONS.index(relation) for relation in relations])
    is_aligned = targets != columns.RELATIONS.index("unaligned")
    errors = known[:, columns.PHRASE_SCORE] + 4 - torch.tensor(scores)
    return (
        0.04 * _binary(cells, _matrix(cells, example.phrase_links or set()), reduction="sum")
        + 0.06
        * _binary(known[:, columns.OPENS_PHRASE], torch.tensor(opens).float(), reduction="sum")
        + 0.08 * functional.cross_entropy(known[:, columns.RELATION], targets, reduction="sum")
        + 0.02 * (errors[is_aligned] ** 2).sum()
    )
