# ruff: noqa: E402 (without PyTorch, the imports below would fail)
from math import exp, log

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")
pytestmark = [pytest.mark.torch, pytest.mark.usefixtures("in_float32")]

from semsim.networks import reader_outputs as columns
from training.reader.distillation import distillation_loss
from training.reader.forward import forward
from training.reader.losses import labelled_loss, labelled_losses
from training.reader.network import Outputs
from training.reader.plain import PlainExample, PlainSide

EVEN_ODDS = log(2)
"""The loss of a logit of 0, whatever the label. It is also the size of a change at that logit."""


def undecided(batch):
    """Return outputs that are all 0."""
    count, words = batch.changed.shape
    links = torch.zeros(count, words, words)
    of_words = torch.zeros(count, words, columns.WORD_COLUMNS)
    return Outputs(of_words, links, links, torch.zeros(count, 2, 3), torch.zeros(count, 1))


def score_of(words):
    return 5 - 5.25 * (1 - exp(-words * 0.5 * EVEN_ODDS / 3))


WORKED_BY_HAND = {
    0: {  # ten words, of which two are changed numbers; the score is in its range
        "changed words": (8 + 2 * 1.5) * EVEN_ODDS,
        "kinds": log(12),
        "likeliest change": EVEN_ODDS,
        "verdict": EVEN_ODDS,
        "inference both ways": 2 * log(3),
        "score's range": (1.8 - score_of(10)) ** 2,
        "ranking": log(1 + exp(-2.5 * (4.1 - score_of(10)))),
    },
    2: {"score": 0.5 * (score_of(9) - 1) ** 2, "distance": (2.5 - 1) ** 2},
    3: {  # two words against three, of which four are in phrases
        "word links": 6 * EVEN_ODDS,
        "phrase links": 6 * EVEN_ODDS,
        "phrase starts": 4 * EVEN_ODDS,
        "phrase relations": 4 * log(7),
        "phrase scores": 2 * (5 - 4) ** 2,
    },
}


@pytest.mark.parametrize("number", WORKED_BY_HAND)
def test_the_losses_are_those_worked_by_hand(number, examples, batch_of):
    batch = batch_of(examples)
    row = batch.number.tolist().index(number)
    losses = labelled_losses(undecided(batch), batch)
    nonzero = {name: loss[row].item() for name, loss in losses.items() if loss[row]}
    assert nonzero == pytest.approx(WORKED_BY_HAND[number], abs=1e-4)


def test_a_link_is_rewarded_between_its_own_two_words(examples, batch_of):
    batch = batch_of([examples[3]])
    logits = torch.full((1, 5, 5), -20.0)
    logits[0, 0, 2] = logits[0, 1, 3] = 20
    losses = labelled_losses(undecided(batch)._replace(word_links=logits), batch)
    assert losses["word links"].item() == pytest.approx(0, abs=1e-6)


def test_an_example_without_labels_has_no_loss(new_network, batch_of):
    batch = batch_of([PlainExample(PlainSide.unlabelled("It rains"), PlainSide.unlabelled("Hi"))])
    assert labelled_loss(forward(new_network(), batch), batch).item() == 0


def test_an_example_has_the_same_losses_alone_and_in_a_padded_batch(
    examples, new_network, batch_of
):
    student, teacher = new_network(), new_network()
    torch.nn.init.normal_(teacher.hints)

    def losses(batch):
        outputs, taught = forward(student, batch), forward(teacher, batch)
        both = labelled_loss(outputs, batch), distillation_loss(outputs, taught, batch)
        return torch.stack(both, 1)[batch.number.argsort()]

    alone = torch.cat([losses(batch_of([example])) for example in examples])
    assert alone.min() > 0
    assert torch.allclose(losses(batch_of(examples)), alone, rtol=1e-3, atol=1e-4)


def test_distillation_costs_nothing_where_teacher_and_student_agree(
    examples, new_network, batch_of
):
    batch = batch_of(examples)
    outputs = forward(new_network(), batch)
    assert distillation_loss(outputs, outputs, batch).abs().max() < 1e-6


@pytest.mark.parametrize("head", Outputs._fields)
def test_distillation_heeds_every_head(head, examples, batch_of):
    batch = batch_of(examples)
    student = undecided(batch)
    noise = torch.rand(getattr(student, head).shape, generator=torch.Generator().manual_seed(0))
    assert distillation_loss(student, student._replace(**{head: noise + 1}), batch).min() > 0
