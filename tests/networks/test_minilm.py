import pytest

from semsim.core.vectors import unit_rows
from semsim.networks.minilm import MiniLM
from tests.samples import parse


def test_words_sum_to_the_encoders_mean_vector():
    text = "Well, it doesn't cost $1,200!"
    (states,) = MiniLM().network().encode([MiniLM().network().tokenizer.encode(text)[0]])
    assert unit_rows(MiniLM().encode([parse(text)])[0].whole) == pytest.approx(
        unit_rows(states.mean(axis=0)), abs=1e-5
    )
