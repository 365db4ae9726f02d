from types import SimpleNamespace

import pytest

from semsim.ui import state


@pytest.fixture
def read(monkeypatch):
    """The first text of each pair that had to be analysed."""
    texts = []

    def analyse(a, b, model, question):
        texts.append(a)
        pair = SimpleNamespace(a=SimpleNamespace(string=a), b=SimpleNamespace(string=b))
        return SimpleNamespace(pair=pair)

    monkeypatch.setattr(state.st, "session_state", {})
    monkeypatch.setattr(state.Comparison, "of", analyse)
    return texts


def test_the_24_pairs_used_last_are_remembered(read):
    for number in [*range(24), 0, 24, 0, 1]:
        state.compare(str(number), "b", "model")
    assert read == [*map(str, range(25)), "1"]


def test_a_very_long_pair_is_remembered_alone(read):
    long = "a" * 60_000
    for text in ("short", long, long, "short"):
        state.compare(text, "b", "model")
    assert read == ["short", long, "short"]
