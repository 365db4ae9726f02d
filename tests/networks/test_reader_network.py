import numpy as np
import pytest

from semsim import resources
from semsim.networks.cross_encoder import Reader
from semsim.networks.reader_input import Token, reader_input, relative_positions
from semsim.networks.reader_network import WEIGHTS_FILE
from semsim.networks.sessions import open_tokenizer

A = [Token("It"), Token("does"), Token("n't", True), Token("glorp"), Token(".")]
B = [Token(form) for form in ("Zorblat", "does", "it")]


@pytest.fixture(scope="module")
def tokenizer():
    return open_tokenizer(resources.require(resources.READER) / "tokenizer.json")


def test_each_word_pools_the_pieces_that_overlap_it(tokenizer):
    pieces, hints, pooling = reader_input(tokenizer, A, B)
    spelt = ["".join(tokenizer.id_to_token(k) for k in pieces[row > 0]) for row in pooling]
    assert spelt == ["▁It", "▁doesn", "▁doesn't", "▁glorp", ".", "▁Zorblat", "▁does", "▁it"]
    assert pooling.sum(axis=1) == pytest.approx(1)
    assert set(hints[pooling[5] > 0]) == {4} and hints[0] == hints[-1] == 0


def test_distances_are_exact_nearby_and_logarithmic_beyond():
    rows = relative_positions(600)[:, 0] - 256
    assert rows[[0, 1, 128, 256, 511, 599]].tolist() == [0, 1, 128, 192, 255, 255]


@pytest.mark.torch
def test_onnx_gives_what_the_training_code_gives(tokenizer):
    torch = pytest.importorskip("torch")
    from training.reader.network import Network

    twin = Network(resources.require(resources.READER))
    with np.load(WEIGHTS_FILE) as own:
        twin.load_state_dict({name: torch.tensor(own[name]).float() for name in own}, strict=False)
    given = [torch.tensor(array)[None] for array in reader_input(tokenizer, A, B)]
    expected = twin(*given, torch.tensor(relative_positions(given[0].shape[1])))
    found = Reader().network().read(A, B)
    assert abs(np.vstack([found.a, found.b]) - expected.words[0].detach().numpy()).mean() < 0.2
    assert found.inferences == pytest.approx(expected.inferences[0].detach().numpy(), abs=0.6)
