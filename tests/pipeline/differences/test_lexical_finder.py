import pytest

import semsim
from semsim.core.difference import ALTERATIONS
from tests.samples import FIXTURES, long_text

LINES = (FIXTURES / "minimal-pairs.tsv").read_text().splitlines()
MINIMAL_PAIRS = [line.split("\t") for line in LINES[1:]]


def compare(a, b, model="contextual"):
    return semsim.compare(a, b, model)


def alterations(a, b, model="contextual"):
    return [d.text for d in compare(a, b, model).differences if d.kind in ALTERATIONS]


@pytest.mark.parametrize(("kind", "text", "rewording", "edit"), MINIMAL_PAIRS)
def test_the_edit_is_named_and_the_rewording_is_not(kind, text, rewording, edit):
    assert kind in [difference.kind for difference in compare(text, edit).differences]
    assert alterations(text, rewording) == []


def test_rewordings_outscore_edits():
    wins = [compare(t, same).score > compare(t, edit).score for _, t, same, edit in MINIMAL_PAIRS]
    assert sum(wins) >= 0.9 * len(wins)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("The ferry runs.", "The ferry doesn't run.", ["B negates “run”"]),
        ("Dogs never bite.", "Dogs bite.", ["A negates “bite” with “never”"]),
        ("It is 300 metres long.", "It is 900 metres long.", ["“300 metres” became “900 metres”"]),
        ("The trail is 5 km.", "The trail is 5 miles.", ["“5 km” became “5 miles”"]),
        (
            "He lives in South Korea.",
            "He lives in North Korea.",
            ["“South Korea” became “North Korea”"],
        ),
        (
            "The landlord sued the tenant.",
            "The tenant sued the landlord.",
            ["“landlord” and “tenant” have swapped roles"],
        ),
        ("Dogs chase cats.", "Cats chase dogs.", ["“Dogs” and “cats” have swapped roles"]),
        ("Costs went up.", "Costs went down.", ["“up” became its opposite, “down”"]),
        ("The team did not win.", "The team lost.", []),
        ("The water is not safe.", "The water is unsafe.", []),
        ("It is not only cheap but fast.", "It is cheap and fast.", []),
        ("Tom married Sue.", "Sue married Tom.", []),
        ("Leo is older than Mia.", "Mia is younger than Leo.", []),
        ("Cats and dogs live here.", "Dogs and cats live here.", []),
        ("Britain voted on Monday.", "The UK voted on Monday.", []),
        ("The UK PM spoke.", "The British prime minister spoke.", []),
        ("Yousef Haddad lives here.", "Yusef Hadad lives here.", []),
        ("She flew to Colombia.", "She flew to Columbia.", ["“Colombia” became “Columbia”"]),
        ("Allow ten (10) weeks.", "Allow 12 weeks.", ["“ten (10) weeks” became “12 weeks”"]),
        ("We sold 3 lamps.", "The volcano erupted in 1902.", []),
    ],
)
def test_what_is_said_about_a_pair(a, b, expected):
    assert alterations(a, b) == expected


def test_a_negation_that_moves_is_two_differences():
    a, b = "She likes jazz but she doesn't play it.", "She doesn't like jazz but she plays it."
    assert sorted(alterations(a, b)) == ["A negates “play”", "B negates “like”"]


@pytest.mark.parametrize(
    ("a", "b", "is_changed"),
    [
        ("must", "may", True),
        ("will", "might", True),
        ("shall", "must", False),
        ("can", "may", False),
    ],
)
def test_a_modal_of_another_force_is_a_replacement(a, b, is_changed):
    found = compare(f"Guests {a} wear a tie.", f"Guests {b} wear a tie.").differences
    assert [difference.text for difference in found] == [f"“{a}” became “{b}”"] * is_changed


def test_what_moved_to_another_sentence_is_not_missing():
    rest = long_text(60)
    a = f"{rest} The comet returned in a blizzard. Parliament raised the tariffs."
    b = f"{rest} The comet returned. Parliament raised the tariffs in a blizzard."
    assert compare(a, b).differences == []
    assert compare(a, b.replace("a blizzard", "a hurry")).differences


def test_differences_work_with_every_model():
    assert alterations("It runs.", "It doesn't run.", "ukp") == ["B negates “run”"]


def test_omission_and_addition_point_at_their_words():
    long, short = "Stir the sauce and grate some cheese.", "Stir the sauce."
    (omission,), (addition,) = (compare(*p).differences for p in ((long, short), (short, long)))
    assert (omission.kind, omission.a, omission.b) == ("omission", [4, 5, 6], [])
    assert (addition.kind, addition.b, addition.text) == (
        "addition",
        [4, 5, 6],
        "Only B says “grate some cheese”",
    )
