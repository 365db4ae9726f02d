import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semsim.errors import InputError
from semsim.ui.share import Settings, from_query, to_query

texts = st.text() | st.text(min_size=1).map(lambda text: text * 300)


switches = st.fixed_dictionaries(dict.fromkeys(["arcs", "dashed", "present"], st.booleans()))


@given(texts, texts, switches, st.floats(0, 1), st.sampled_from(["model", "lin"]))
def test_round_trip(a, b, switches, weakest, measure):
    settings = Settings(a, b, weakest=weakest, measure=measure, **switches)
    assert from_query(to_query(settings)) == settings


def test_format_1_links_open():
    plain = {"v": "1", "a": "x", "b": "y", "model": "semantiklue", "dashed": "0", "weakest": "0.5"}
    assert from_query(plain) == Settings("x", "y", "semantiklue", dashed=False, weakest=0.5)
    packed = {"v": "1", "z": "eNqLVqpQ0lFQqlSKBQANtAJ-", "model": "semantiklue"}
    assert from_query(packed) == Settings("x", "y", "semantiklue")


@pytest.mark.parametrize("query", [{"z": "eNqLVq"}, {"z": "!"}, {"weakest": "x"}, {"v": "99"}])
def test_a_damaged_link_says_so(query):
    with pytest.raises(InputError):
        from_query(query)


def test_a_link_cannot_name_a_file():
    assert from_query({"model": "my.semsim"}).model == Settings.model


def test_texts_too_long_for_a_link_give_none():
    rng = random.Random(0)
    noise = "".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(40_000))
    assert to_query(Settings(noise[:20_000], noise[20_000:])) is None
