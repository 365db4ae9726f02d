"""Structure and framing in the reading view. The findings are made by hand, so no network runs."""

import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from semsim.cli import readable
from semsim.core.difference import Claim, Findings
from semsim.core.passage import Passage
from semsim.lang import registry
from semsim.lang.en.language import English
from semsim.pipeline import parsing
from semsim.pipeline.differences.wording import quote
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import prose
from semsim.render.picture import fitted, whole_picture
from semsim.render.scene import Scene

TABLE = "| Item | Price | Note |\n|---|---|---|\n| Coat | $90 | warm |\n| Boots | | worn |"
TRACE = f"<think>{'Let me see what it costs. ' * 8}</think>"


def read(*typed):
    return [text.typed for text in parsing.parse(typed, English())]


def by_sentence(typed):
    (text,) = read(typed)
    passages = [Passage(sentence.words, sentence.words, 1) for sentence in sentences(text)]
    return Scene(text, text, [], passages=passages)


def judged(source, reply, checked):
    """A comparison in which only the reply's sentences with those numbers are claims."""
    a, b = read(source, reply)
    claims = [
        Claim(
            sentence.words,
            4.5,
            [sentences(a)[0].words] if number in checked else [],
            number in checked,
        )
        for number, sentence in enumerate(sentences(b))
    ]
    return SimpleNamespace(
        texts=(a, b),
        pair=SimpleNamespace(
            findings=Findings([], claims=claims),
            phrases=[],
            passages=[],
            pipeline=SimpleNamespace(languages=[registry.DEFAULT] * 2),
        ),
        model=SimpleNamespace(word_measure="learned"),
        alignment=lambda _: SimpleNamespace(links=[]),
        differences=[],
        ranked=[],
        word_effects=None,
        verdict="b-follows",
    )


def view(scene, chosen=None):
    return ElementTree.fromstring(prose.reading_view(scene, chosen))


def text_of(element):
    return "".join(element.itertext())


def lines(element):
    return [text_of(paragraph) for paragraph in element.iterfind(".//*[@data-side='A']//p")]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            "# Kit #\n\n1. A coat. It is warm.\n   - Wool",
            ["Kit", "1. A coat.", "It is warm.", "• Wool"],
        ),
        (
            "Lockers take a coin.[1] They are blue [2]",
            ["Lockers take a coin.[1]", "They are blue [2]"],
        ),
        ("[00:01:02] Hello there [laughs]", ["[00:01:02] Hello there [laughs]"]),
        ("[The list](https://example.org/a) is long.", ["The list is long."]),
        ("It is long [1](https://example.org/a)", ["It is long [1]"]),
        ("- <b>x</b> and [a](b) and *a* & c", ["• <b>x</b> and [a](b) and *a* & c"]),
        ("> Never travel without\n> a guide.", ["Never travel without\na guide."]),
        ("```sh\nif a < b\n  run\n```", ["sh", "if a < b\n  run"]),
        ("Passage 2: It is shut.", ["Passage 2:", "It is shut."]),
        (
            "| Item | Price |\n|-|-|\n| Coat | $90 |",
            ["Column", "Item", "Column", "Price", "Item", "Coat", "Coat · Price", "$90"],
        ),
        (
            '{"name": "Caf\\u00e9 \\"Uno\\"", "tags": [], "open": {"Mon": "9", "Tue": 8}}',
            ['name: Café "Uno"', "tags: []", "open: Mon: 9, Tue: 8"],
        ),
        ('{\n  "open": {\n    "Mon": 9,\n    "Tue": 8\n  }\n}', ["open: Mon: 9, Tue: 8"]),
    ],
)
def test_syntax_becomes_layout_and_all_else_stays(typed, shown):
    assert lines(view(by_sentence(typed), 0)) == shown


def test_blocks_have_their_kind_and_depth():
    blocks = view(by_sentence("# Kit\n\n- Coat\n  - Wool"), 0).iterfind(".//*[@data-side='B']/p")
    assert [(block.get("class"), block.get("style")) for block in blocks] == [
        ("block heading", None),
        ("block item", "--depth: 1"),
        ("block item", "--depth: 2"),
    ]


def test_a_link_is_never_live_and_its_target_is_a_tooltip():
    shown = view(by_sentence('See [this](javascript:alert("x")) now.'))
    assert not list(shown.iter("a"))
    link = shown.find(".//*[@class='link-text']")
    assert (link.text, link.get("title")) == ("this", 'javascript:alert("x")')


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [("Ask at [the desk](a.html) today", "“Ask at the desk today”"), ('{"a": "b"}', "“a: b”")],
)
def test_a_difference_is_quoted_as_it_is_shown(typed, quoted):
    (text,) = parsing.parse([typed], English())
    assert quote(text, tuple(range(len(text.words)))) == quoted


def test_a_source_keeps_its_tables_with_their_empty_cells():
    shown = view(Scene.of(judged(f"It is cold.\n\n{TABLE}\n\n{TABLE}", "It is cold.", [0])), 0)
    first, second = ([list(map(text_of, row)) for row in table] for table in shown.iter("table"))
    assert (
        first
        == second
        == [["Item", "Price", "Note"], ["Coat", "$90", "warm"], ["Boots", "", "worn"]]
    )
    assert text_of(shown.find(".//*[@class='evidence']")) == "It is cold."


def test_framing_is_greyed_explained_and_not_scored_and_a_long_trace_folds():
    made = judged("It costs a pound.", f"{TRACE}\nGreat question! It costs a pound.", [9])
    scene = Scene.of(made)
    shown = view(scene, scene.worst_passage)
    trace, greeting, claim = shown.find(".//*[@class='passages']").findall("div")
    assert trace.find(".//summary").text == "Reasoning trace, 48 words"
    assert text_of(greeting.find(".//*[@class='framing']")) == "Great question!"
    assert [text_of(row[-1]) for row in (trace, greeting, claim)] == ["not checked"] * 2 + ["4.5"]
    assert "chosen" in claim.get("class")
    assert "not checked" in text_of(shown.find("p[@class='legend']"))
    assert list(readable._passages(scene, False)) == [
        "B, not checked: (a reasoning trace of 48 words)",
        "B, not checked: Great question!",
        "A: It costs a pound.\nB: It costs a pound.",
    ]
    records = Comparison.claims.fget(made)[-2:]
    assert [(record["checked"], record["score"]) for record in records] == [
        (False, None),
        (True, 4.5),
    ]


def test_a_reply_without_a_claim_is_shown_and_drawn():
    scene = Scene.of(judged("It costs a pound.", "Sorry, I cannot say.", []))
    assert "There is no claim to check." in text_of(view(scene, scene.worst_passage))
    assert "Not checked" in text_of(view(scene))
    assert "Sorry" in fitted(scene, 800)
    assert whole_picture(scene)


def test_words_that_no_passage_has_are_still_shown():
    a, b = read("Canberra", f"{TRACE}Well, it is Canberra. Enjoy!")
    (answer,) = (word.position for word in b.words if word.form == "Canberra")
    shown = view(Scene(a, b, [], passages=[Passage([0], [answer], 1)]))
    assert re.search(r"costs\.\s+Well, it is Canberra\. Enjoy!", text_of(shown))
