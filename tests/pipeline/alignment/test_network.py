import numpy as np
import pytest

from semsim.pipeline.alignment.evidence import gather
from semsim.pipeline.alignment.network import LinkNetwork
from tests.samples import pair_of


@pytest.mark.torch
def test_numpy_gives_what_the_training_code_gives(tmp_path):
    torch = pytest.importorskip("torch")
    from training import linker

    torch.manual_seed(0)
    twin = linker.TorchLinkNetwork().eval()
    for weights in twin.parameters():  # larger than at the start, so that every message matters
        weights.data *= 1.5
    linker.save(twin, tmp_path / "linker.npz")
    pairs = [
        pair_of("The old king, who was ill, passed away.", "Sadly the king died."),
        pair_of("Dogs bark.", "At night two large hounds were howling at the moon."),
    ]
    evidence = [gather(pair) for pair in pairs]
    batch = linker.collate([(inputs, np.zeros(inputs.cells.shape[:2])) for inputs in evidence])
    for inputs, padded in zip(evidence, twin(batch).sigmoid().detach().numpy(), strict=True):
        found = LinkNetwork(tmp_path / "linker.npz").probabilities(inputs)
        assert found == pytest.approx(padded[: len(found), : found.shape[1]], abs=1e-5)
        assert np.ptp(found) > 0.05
