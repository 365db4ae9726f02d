import base64
import json
import random
import zlib
from dataclasses import fields, replace
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsim.errors import InputError, SemsimError
from semsim.ui.pair import ScoreInputs
from semsim.ui.share import Settings, from_query, is_cut_short, to_query
from tests.samples import FIXTURES

texts = st.text() | st.text(min_size=1).map(lambda text: text * 300)
links = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 9999)), max_size=3).map(tuple)
names = st.sampled_from(["reader", "ukp"])
codes = st.sampled_from(["auto", "en", "de", "es"])
EVERY_SETTING = {
    **dict.fromkeys(["a", "b"], texts),
    **dict.fromkeys(["arcs", "dashed", "present", "edits", "grid", "autopin"], st.booleans()),
    **dict.fromkeys(["forced", "forbidden"], links),
    "model": names,
    "measure": st.sampled_from(["model", "lin"]),
    "weakest": st.floats(0, 1),
    "passage": st.integers(-1, 500),
    "phrase": st.sampled_from(["", "a0", "b12"]),
    "pinned": st.none() | st.builds(ScoreInputs, texts, texts, names, links, links, texts, codes),
    "sections": st.lists(st.sampled_from(["what-if", "json"]), unique=True).map(tuple),
    "family": st.text(),
    "question": st.text(max_size=50),
    **dict.fromkeys(["language_a", "language_b"], codes),
}


def through_an_address(query):
    return from_query(dict(parse_qsl(urlencode(query), keep_blank_values=True)))


def pack(content):
    return base64.urlsafe_b64encode(zlib.compress(content.encode())).decode()


@given(st.builds(Settings, **EVERY_SETTING))
def test_round_trip(chosen):
    assert EVERY_SETTING.keys() == {field.name for field in fields(Settings)}
    assert through_an_address(to_query(chosen)) == chosen


def stored(version):
    lines = (FIXTURES / f"links-{version}.txt").read_text().splitlines()
    return [from_query(dict(parse_qsl(line))) for line in lines]


IN_ENGLISH = {"language_a": "en", "language_b": "en"}


def test_only_a_visit_without_texts_leaves_the_language_to_detection():
    assert from_query({}).language == "auto"
    assert from_query({"v": "2", "a": "Да", "b": "Yes"}).language == "en"
    assert from_query({"a": "Да", "b": "Yes"}).language == "auto"


def test_format_1_links_open():
    assert stored(1) == [
        Settings("x", "y", "semantiklue", "lin", False, False, 0.5, True, **IN_ENGLISH),
        Settings("x", "y", "semantiklue", **IN_ENGLISH),
    ]


def test_format_2_links_open():
    assert stored(2) == [
        Settings(
            "A dog ate.",
            "A cat ate.",
            "contextual",
            passage=0,
            phrase="a1",
            forced=((1, 1), (0, 2)),
            forbidden=((2, 2),),
            pinned=ScoreInputs("A dog ate.", "A dog slept.", "ukp", ((2, 2),), language="en"),
            sections=("matrix", "what-if"),
            family="What changed",
            **IN_ENGLISH,
        )
    ]


def test_format_3_links_open():
    assert stored(3) == [
        Settings(
            "Oslo", "It is Oslo.", "answer", question="Where?", language_a="en", language_b="en"
        )
    ]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_link_that_ends_within_its_texts_is_cut_short(version):
    link = (FIXTURES / f"links-{version}.txt").read_text().splitlines()[0]
    assert not is_cut_short(dict(parse_qsl(link)))
    assert is_cut_short(dict(parse_qsl(link[: link.index("&model")])))


def test_a_link_that_is_cut_anywhere_is_known_to_be():
    link = urlencode(to_query(Settings("x", "y", question="z", pinned=ScoreInputs("x", "y"))))
    for length in range(len("v=3"), len(link)):
        assert is_cut_short(dict(parse_qsl(link[:length])))


json_values = st.recursive(
    st.none() | st.integers() | st.text(st.characters()) | st.sampled_from(["ukp", "1-2"]),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)
packed = json_values.map(json.dumps).map(pack)
values = (
    st.text()
    | packed
    | st.tuples(packed, st.integers(0, 40)).map(lambda cut: cut[0][: cut[1]])
    | st.text("0123456789-_ab.²")
    | st.sampled_from(["1", "2", "nan", "-inf", "9" * 5000, "9" * 5000 + "-1"])
)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(["v", "z", *EVERY_SETTING]), values, max_size=4))
def test_any_link_gives_settings_or_a_clear_error(query):
    try:
        found = from_query(query)
    except SemsimError:
        return
    assert 0 <= found.weakest <= 1 and found.passage >= -1
    assert through_an_address(to_query(found)) == found


@pytest.mark.parametrize(
    "content",
    [pytest.param("[" * 100_000, id="deep"), '"xy"', "[1, 2]", '["\\ud800", "y"]', "null"],
)
@pytest.mark.parametrize("name", ["z", "pinned"])
def test_packed_nonsense_is_a_damaged_link(name, content):
    with pytest.raises(InputError, match="damaged"):
        from_query({name: pack(content)})


@pytest.mark.parametrize("query", [{"z": "eNqLVq"}, {"z": "!"}, {"weakest": "x"}, {"v": "99"}])
def test_a_damaged_link_says_so(query):
    with pytest.raises(InputError):
        from_query(query)


def test_a_link_cannot_name_a_file():
    assert from_query({"model": "my.semsim"}).model == Settings.model
    assert from_query({"pinned": pack('["x", "y", "my.semsim", "", ""]')}).pinned is None


def test_texts_too_long_for_a_link_give_none():
    rng = random.Random(0)
    noise = "".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(40_000))
    assert to_query(Settings(noise[:20_000], noise[20_000:])) is None
    fitting = Settings(noise[:6_000], noise[6_000:12_000])
    assert from_query(to_query(replace(fitting, pinned=fitting.case))) == fitting
