# ruff: noqa: E402 (without PyTorch, the imports below would fail)
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")
pytestmark = pytest.mark.torch

import numpy as np

from corpora.datasets import ROOT
from training.devices import CPU
from training.lora import merge_lora
from training.reader import batches as batching
from training.reader import fitting
from training.reader.fitting import fit, run_key
from training.reader.forward import forward
from training.reader.losses import labelled_loss
from training.reader.recipes import NetworkRecipe, Schedule, Stage
from training.reader.self_links import chosen_links
from training.reader.train import train
from training.reader.trainer import Trainer, learning_rate

SCHEDULE = Schedule(peak_rate=0.01, subwords_per_batch=250, dropout=0.1, seed=0, warm_up_steps=2)


@pytest.fixture
def batches(examples, workspace):
    return batching.training_batches(examples * 8, workspace.backbone("tiny"), 250, 0)


@pytest.fixture
def steps_taken(monkeypatch):
    """The learning rate of each step that any trainer takes."""
    rates, step = [], Trainer.step

    def counted(trainer, batch, rate):
        rates.append(rate)
        return step(trainer, batch, rate)

    monkeypatch.setattr(Trainer, "step", counted)
    return rates


def have_equal_weights(first, second):
    return all(map(torch.equal, first.trained().values(), second.trained().values()))


def test_a_few_steps_lower_the_loss(new_network, examples, batches, batch_of, tmp_path):
    network, batch = new_network(), batch_of(examples)
    before = labelled_loss(forward(network, batch), batch).sum()
    fit(network, batches, SCHEDULE, tmp_path)
    assert labelled_loss(forward(network.cpu(), batch), batch).sum() < 0.9 * before


def test_the_rate_rises_holds_and_falls():
    schedule = replace(SCHEDULE, peak_rate=1, warm_up_steps=10)
    rates = [learning_rate(schedule, step, step / 100) for step in (0, 9, 30, 65, 99)]
    assert rates == pytest.approx([0.1, 1, 1, 0.5, 1 / 70])


def test_a_step_whose_gradient_is_not_finite_is_skipped(new_network, batches):
    network = new_network()
    ruined = batches[0]._replace(trust=batches[0].trust * np.nan)
    Trainer(network, None, CPU, 5).step(ruined, 0.01)
    assert have_equal_weights(network, new_network())


def test_a_finished_run_is_not_repeated(new_network, batches, steps_taken, tmp_path):
    first, second = new_network(), new_network()
    fit(first, batches, SCHEDULE, tmp_path)
    fit(second, batches, SCHEDULE, tmp_path)
    assert len(steps_taken) == len(batches) and have_equal_weights(first, second)


def test_a_changed_recipe_starts_anew(new_network, batches, steps_taken, tmp_path):
    fit(new_network(), batches, SCHEDULE, tmp_path)
    fit(new_network(), batches, replace(SCHEDULE, peak_rate=0.02), tmp_path)
    assert len(steps_taken) == 2 * len(batches)


def test_a_checkpoint_belongs_to_its_data_weights_and_teacher(new_network, batches):
    network, other = new_network(), new_network()
    assert run_key(network, batches, SCHEDULE) == run_key(other, batches, SCHEDULE)
    torch.nn.init.ones_(other.hints)
    relabelled = [*batches[:-1], batches[-1]._replace(differs=1 - batches[-1].differs)]
    keys = [
        run_key(network, batches, SCHEDULE),
        run_key(network, relabelled, SCHEDULE),
        run_key(other, batches, SCHEDULE),
        run_key(network, batches, SCHEDULE, teacher=network),
        run_key(network, batches, SCHEDULE, teacher=other),
    ]
    assert len(set(keys)) == len(keys)


@pytest.mark.usefixtures("in_float32")
def test_an_interrupted_run_ends_as_an_unbroken_one(
    new_network, batches, steps_taken, tmp_path, monkeypatch
):
    def interrupting(schedule, step, share_done):
        if step == 3:
            raise KeyboardInterrupt
        return learning_rate(schedule, step, share_done)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fitting, "_SECONDS_PER_CHECKPOINT", 0)
        patch.setattr(fitting, "learning_rate", interrupting)
        fit(new_network(), batches, SCHEDULE, tmp_path / "broken")
    resumed, unbroken = new_network(), new_network()
    fit(resumed, batches, SCHEDULE, tmp_path / "broken")
    assert len(steps_taken) == len(batches)
    fit(unbroken, batches, SCHEDULE, tmp_path / "unbroken")
    assert have_equal_weights(resumed, unbroken)


@pytest.mark.usefixtures("in_float32")
def test_a_merged_network_gives_what_the_adapted_one_gives(new_network, examples, batch_of):
    network, batch = new_network(), batch_of(examples)
    for name, weight in network.trained().items():
        if "lora_B" in name:
            torch.nn.init.normal_(weight, std=0.1)
    adapted = forward(network, batch)
    merge_lora(network)
    assert not any("lora" in name for name in network.trained())
    assert all(map(torch.allclose, adapted, forward(network, batch)))


def test_a_pool_of_processes_batches_every_example_once(examples, workspace, monkeypatch):
    monkeypatch.setattr(batching, "_EXAMPLES_PER_JOB", 8)
    batches = batching.reading_batches(examples * 4, workspace.backbone("tiny"), 100)
    assert sorted(number for batch in batches for number in batch.number) == list(range(20))
    assert all(batch.ids.shape[1] % 8 == 0 for batch in batches)


def test_words_that_prefer_each_other_are_linked_on_less_evidence():
    logits = np.array([[3, 1, -9, -9], [-9, -3, -2, -9], [-9, -9, -9, -6]])
    assert chosen_links(logits) == [(0, 0), (0, 1), (1, 2)]


def test_a_recipe_runs_through_its_stages_with_a_teacher(
    examples, workspace, new_network, steps_taken, tmp_path, monkeypatch
):
    from training.reader.recipes import RECIPES

    path = workspace.examples_file("few")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(pickle.dumps(examples))
    new_network().save_adapter(tmp_path / "teacher.npz")
    monkeypatch.setitem(RECIPES, "teacher", NetworkRecipe("tiny", 4, 1, ()))
    stages = (
        Stage({"few": 1}, SCHEDULE, variants={("few",): 5}),
        Stage({"few": 1}, SCHEDULE, self_linked=("few",)),
    )
    network = train(
        NetworkRecipe("tiny", 2, 0, stages, "teacher"), workspace, tmp_path / "teacher.npz"
    )
    assert len(steps_taken) == 3
    assert all(weight.any() and weight.isfinite().all() for weight in network.trained().values())


def test_fitting_imports_neither_the_parser_nor_the_downloads():
    unwanted = {"spacy", "semsim.resources", "corpora"}
    code = f"import sys, training.reader.train; print(sys.modules.keys() & {unwanted})"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
