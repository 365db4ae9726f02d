"""What a session makes of the browser's store, in each of its formats."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from semsim.ui import storage, storage_migration
from semsim.ui.compare import own_examples
from semsim.ui.learn import versions
from semsim.ui.pair import ScoreInputs
from tests.samples import FIXTURES
from tests.ui.pages import _script, labelled, run

QUESTION = "What is the capital of Norway?"
EXAMPLES = [
    ("Capital", ScoreInputs("Oslo", " It is  Oslo.\n", "answer", (), (), QUESTION, "en")),
    ("007", ScoreInputs("It is raining.", "Rain is falling.", "semantiklue", language="en")),
]


def fixture(version):
    return json.loads((FIXTURES / f"browser-store-{version}.json").read_text())


def reporting(items):
    return {storage._COPY: storage._Copy("session", dict(items), reports=1)}


@pytest.fixture
def connect(monkeypatch):
    """Begins a session whose browser holds these items, and returns what it cannot migrate."""

    def connect(items):
        monkeypatch.setattr(storage.st, "session_state", reporting(items))
        return storage_migration.migrate()

    return connect


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_opens_whole(connect, version):
    assert connect(fixture(version)) == []
    assert list(own_examples.listed().items()) == EXAMPLES
    assert versions.of("guess") == {"mine": {"guess.a": "Snow fell in the café."}}
    assert versions.of("fool") == {"mine": {"fool.trap": "Roles", "fool.Roles.c": "Nobody came."}}
    assert not {"examples", "lessons"} & storage.items().keys()


def test_the_first_lists_had_only_texts(connect):
    connect({"examples": (FIXTURES / "examples-1.json").read_text("utf-8")})
    assert own_examples.listed()["Sums"].texts == ("=1+1", "Two, or “deux”.")


def test_an_old_tab_adds_its_news_and_undoes_nothing(connect):
    old = fixture(1)
    connect(old)
    capital, _ = storage.items(storage.EXAMPLE)
    storage.keep({storage.EXAMPLE + capital: None})
    versions.save("mine", "guess", {"guess.a": "From the new tab."})
    versions.save("mine", "fool", {})

    examples = json.loads(old["examples"])
    examples["examples"].append({"title": "007", "text_a": "Late", "text_b": "Tardy"})
    lessons = json.loads(old["lessons"]) | {"guess.a": "From the old tab."}
    connect(storage.items() | {"examples": json.dumps(examples), "lessons": json.dumps(lessons)})
    assert [(name, pair.a) for name, pair in own_examples.listed().items()] == [
        ("007", "It is raining."),
        ("007 (2)", "Late"),
    ]
    assert versions.of("fool") == {"mine": {}}
    texts = [edits["guess.a"] for edits in versions.of("guess").values()]
    assert texts == ["From the new tab.", "From the old tab."]


@pytest.mark.parametrize("content", ["{", "[1]", '{"format": 9, "examples": []}'])
def test_what_cannot_be_read_stays_and_spoils_nothing_else(connect, content):
    items = fixture(2) | {"examples": content, "lessons": content, "example/9": content}
    assert connect(items) == ["examples", "lessons"]
    assert storage.items() == items and list(own_examples.listed().items()) == EXAMPLES


def test_a_newer_store_asks_for_an_upgrade(connect):
    connect(fixture(2) | {"format": "3"})
    assert "Upgrade semsim" in storage.fault() and own_examples.listed() == {}


def test_a_list_is_loaded_beside_the_stored_one_and_only_once(connect):
    connect(fixture(2))
    loaded = [EXAMPLES[0], ("007", ScoreInputs("x", "y", language="en"))]
    for _ in range(2):
        assert own_examples._add_all(loaded) == ["Capital", "007 (2)"]
    assert list(own_examples.listed().items()) == [*EXAMPLES, ("007 (2)", loaded[1][1])]


def open_lesson(items, **query):
    app = AppTest.from_function(
        _script, args=("semsim.ui.learn.page", "learn"), default_timeout=300
    )
    app.session_state[storage._COPY] = reporting(items)[storage._COPY]
    app.query_params.update(query)
    return run(app)


def test_a_link_to_an_unchanged_lesson_shows_it_unchanged_and_reloading_stores_nothing():
    app = open_lesson(fixture(2), lesson="guess", texts="{}")
    assert "Snow" not in app.text_area[0].value
    run(labelled(app.selectbox, "Sentences").set_value("mine"))
    assert app.text_area[0].value == "Snow fell in the café."

    hidden = {"lesson/mine/fool.Negation.a": "In another trap."}
    app = open_lesson(fixture(2) | hidden, lesson="fool")
    texts = app.session_state["place"]["texts"]
    reloaded = open_lesson(fixture(2) | hidden, lesson="fool", texts=texts)
    assert reloaded.text_area[2].value == "Nobody came."
    assert reloaded.session_state[storage._COPY].changes == []
