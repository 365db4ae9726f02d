import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from semsim.ui.learn.eras import are_synonymous
from semsim.ui.learn.lesson import LESSONS
from tests.samples import FIXTURES, long_text, parse
from tests.ui.pages import labelled, open_page, run, shown


def lesson(key, texts=None, **query):
    if texts:
        query["texts"] = json.dumps(texts)
    return open_page("semsim.ui.learn.page", "learn", lesson=key, **query)


def boxes(app):
    return [box.value for box in app.text_area]


def link(app):
    return dict(parse_qsl(urlsplit(app.code[0].value).query))


def test_the_address_and_the_link_hold_only_the_sentences_on_screen():
    app = lesson("guess")
    run(app.text_area[0].set_value("In another lesson."))
    run(labelled(app.selectbox, "Lesson").set_value("fool"))
    run(app.text_area[0].set_value("In another trap."))
    run(app.radio[0].set_value("Roles"))
    run(app.text_area[2].set_value("Nobody came."))
    expected = {"fool.trap": "Roles", "fool.Roles.c": "Nobody came."}
    assert json.loads(link(app)["texts"]) == expected
    assert "Nobody" in str(app.query_params) and "another" not in str(app.query_params)


def test_one_link_carries_the_sentences_of_all_lessons_and_reset_forgets_those_of_one():
    app = lesson("guess")
    run(app.text_area[0].set_value("Ça va & “ok”?"))
    run(labelled(app.selectbox, "Lesson").set_value("fool"))
    run(app.radio[0].set_value("Roles"))
    run(app.text_area[2].set_value("Nobody came."))

    run(labelled(app.checkbox, "Include all").check())
    assert "for: 1. Guess the score; 7. Fool the model." in shown(app)
    pupil = open_page("semsim.ui.learn.page", "learn", **link(app))
    assert boxes(pupil) == [*LESSONS["fool"].traps["Roles"][:2], "Nobody came."]
    run(labelled(pupil.button, "↺").click())
    assert boxes(pupil) == LESSONS["fool"].traps["Negation"]
    run(labelled(pupil.selectbox, "Lesson").set_value("guess"))
    assert boxes(pupil) == ["Ça va & “ok”?", LESSONS["guess"].b]


@pytest.mark.parametrize("damaged", ['{"guess.a":"cut', "[1]", '{"guess.a":1}'])
def test_a_damaged_link_opens_the_example(damaged):
    app = open_page("semsim.ui.learn.page", "learn", texts=damaged)
    assert "incomplete or damaged" in shown(app) and boxes(app)[0] == LESSONS["guess"].a


@pytest.mark.parametrize("version", [1, 2])
def test_lesson_links_of_each_format_open(version):
    query = dict(parse_qsl((FIXTURES / f"lesson-link-{version}.txt").read_text().strip()))
    app = open_page("semsim.ui.learn.page", "learn", **query)
    assert boxes(app) == ["Ça va & “ok”?", LESSONS["guess"].b] and "link was cut" not in shown(app)
    run(labelled(app.button, "Next").click())
    assert boxes(app)[2] == "Nobody came."


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"v": "2"}, "incomplete or damaged"),
        ({"v": "2", "texts": "{}"}, "was cut short"),
        ({"v": "3", "texts": "{}", "end": "1"}, "newer semsim"),
    ],
)
def test_a_warning_about_the_link_lasts_until_an_edit(query, message):
    app = run(open_page("semsim.ui.learn.page", "learn", **query))
    assert message in shown(app)
    assert message not in shown(run(app.text_area[0].set_value("Snow fell.")))


def test_sentences_too_long_for_a_link_stay_on_the_page():
    app = lesson("guess")
    run(app.text_area[0].set_value(long_text(2000)))
    assert "too long for a link" in shown(app) and "texts" not in app.query_params
    assert boxes(app)[0] == long_text(2000)


def test_lessons_2_and_5_say_which_words_count():
    on, under = "The book is on the table.", "The book is under the table."
    left_out = "Not counted, since they have become labels of arcs: on, under."
    assert left_out in shown(lesson("overlap", {"overlap.a": on, "overlap.c": under}))
    app = lesson("graphs", {"graphs.a": on, "graphs.b": under})
    assert "67% of the lemmas are shared" in shown(app)
    said = shown(run(app.radio[0].set_value("Collapsed graph")))
    assert "100% of the lemmas" in said and left_out in said and "prep_on → prep_under 0.48" in said
    assert "prep_under attached by “under”" in said


def test_a_sense_is_chosen_by_its_gloss_and_belongs_to_its_word():
    app = lesson("words", {"words.sense.b": "cup#n#6"})
    assert "cup#n#6: a punch" in labelled(app.selectbox, "Sense of the second").options[5]
    assert "IC(beverage)" in shown(app)
    run(app.text_input[1].set_value("guitar"))
    assert labelled(app.selectbox, "Sense of the second").value == "guitar#n#1"
    for word, said in (("quickly", "WordNet has no path"), ("zorblat", "WordNet has only")):
        run(app.text_input[1].set_value(word))
        assert said in app.markdown[-1].value


def test_links_made_by_hand_outlast_the_other_methods_and_lessons():
    app = lesson("matching")
    run(labelled(app.selectbox, "Partner of word 1").set_value(0))
    run(app.radio[0].set_value("Greedy"))
    run(app.slider[0].set_value(2))
    run(labelled(app.button, "Next").click())
    run(labelled(app.button, "← Back").click())
    assert "Total: 0.52" in shown(run(app.radio[0].set_value("By hand")))
    assert "Total: 0.73 + 0.61 = 1.34" in shown(run(app.radio[0].set_value("Greedy")))


def test_lesson_2_names_text_c_and_calls_a_tie_a_tie():
    said = shown(lesson("overlap", {"overlap.b": "Doctors buy expensive rats."}))
    assert "Only in C: cat" in said and "Only in B: cat" not in said and "cannot tell" in said


@pytest.mark.parametrize(
    ("a", "b", "senses"),
    [
        ("glad", "happy", ["glad#a#1", "happy#a#1"]),
        ("was", "run", ["be#v#1", "run#v#1"]),
        ("glad", "coffee", ["glad#a#1", "coffee#n#1"]),
        ("king", "queen", ["king#n#1", "queen#n#2"]),
        ("drink", "eat", ["drink#v#1", "eat#v#1"]),
    ],
)
def test_lesson_3_opens_the_likeliest_senses(a, b, senses):
    app = lesson("words", {"words.a": a, "words.b": b})
    assert [box.value for box in app.selectbox[1:]] == senses
    assert "Coffee and a cup" not in app.markdown[0].value


def test_lesson_3_explains_0_over_0():
    assert "by definition = 1.00" in shown(
        lesson("words", {"words.a": "entity", "words.b": "entity"})
    )


def test_lesson_4_tells_equal_words_apart():
    app = lesson("matching", {"matching.a": "Big dogs chase small dogs."})
    menu = labelled(app.selectbox, "Partner of word 1")
    assert len(set(menu.options)) == 5 and run(menu.set_value(1)).selectbox[1].value == 1


def test_lesson_5_opens_with_the_cheapest_edit():
    said = shown(lesson("graphs"))
    assert "Edit distance3.28 Replace words: fox → dog 1.64, dog → fox 1.64 3.28 No edit" in said
    assert "nsubjpass subject of a passive" in said


def test_the_edits_of_lesson_5_add_up_to_the_distance():
    texts = {"graphs.a": "An old cat sleeps on the sofa.", "graphs.b": "Dogs have been fed by Tom."}
    (table,) = [
        part.proto.body
        for part in lesson("graphs", texts).get("html")
        if "<th>Edit" in part.proto.body
    ]
    total, *costs = map(float, re.findall(r"<t[hd]>([\d.]+)</t[hd]>", table))
    assert len(costs) > 2 and sum(costs) == pytest.approx(total)


def test_lesson_5_calls_a_bound_a_bound():
    assert "Edit distance: at most" in shown(lesson("graphs", {"graphs.a": long_text(45)}))


def test_lesson_7_calls_each_text_by_its_name_and_quotes_it_as_typed():
    assert "From A to C, Reader finds: C negates “accept”" in shown(lesson("fool"))
    texts = {
        "fool.Negation.a": "The pills contain iron.",
        "fool.Negation.b": "The pills contain iron and zinc.",
        "fool.Negation.c": "The pills contain iron and vitamin B.",
    }
    of_b, of_c = shown(lesson("fool", texts)).split("From A to C")
    assert "Only B says" in of_b
    assert "Only C says" in of_c and "vitamin B" in of_c


def test_lessons_2_and_8_tell_a_counted_word_from_its_collapsed_twin():
    said = shown(lesson("overlap", {"overlap.a": "We went to Rome to relax."}))
    assert "labels of arcs: the “to” of “went to Rome”." in said
    texts = {"eras.a": "We went to Rome to relax.", "eras.b": "We will relax in Rome."}
    assert "Never linked: the “to” of “went to Rome”, in." in shown(lesson("eras", texts))


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("al dente", "Dante", False),
        ("he kicked", "he died", False),
        ("in the collapse", "after the collapse", False),
        ("used the mattress", "the mattress", False),
        ("the kids", "the children", True),
        ("a car", "an automobile", True),
    ],
)
def test_lesson_8_needs_evidence_to_call_phrases_the_same(a, b, expected):
    assert are_synonymous(parse(a).tokens, parse(b).tokens) is expected


def test_lesson_6_adds_up_and_its_switches_are_in_the_address():
    def score(app):
        return re.search(r"This pair: (\S+?)(?: \((.*?)\))?\. ", shown(app)).groups()

    before = float(score(app := lesson("features"))[0])
    run(labelled(app.toggle, "What changed").set_value(False))
    now, move = score(open_page("semsim.ui.learn.page", "learn", **app.query_params))
    assert float(now) - before == pytest.approx(float(move.replace("−", "-")))


@pytest.mark.parametrize(
    ("a", "b", "untrue"),
    [
        ("Grandpa kicked the bucket last year.", "Grandpa died a year ago.", "kicked – died;"),
        ("Tom loves Mary.", "Mary loves Tom.", "Tom – Mary"),
        ("The doctor bought a car.", "The physician sold an automobile.", "bought – The physician"),
        ("A man is playing a guitar.", "Someone plays a guitar.", "“man is”"),
    ],
)
def test_lesson_8_says_nothing_false(a, b, untrue):
    said = shown(lesson("eras", {"eras.a": a, "eras.b": b}))
    assert "of 5" in said and untrue not in said


def test_german_is_not_read_as_english():
    said = shown(lesson("eras", {"eras.a": "Der Arzt hat vor der Hochzeit ein Auto gekauft."}))
    assert "This looks like German" in said and "of 5" not in said


def test_a_reset_can_be_undone():
    app = lesson("guess")
    run(app.text_area[0].set_value("A sentence that took long to find."))
    run(labelled(app.button, "↺ Reset").click())
    assert "A sentence that took long to find." not in boxes(app)
    run(labelled(app.button, "↶ Undo").click())
    assert boxes(app)[0] == "A sentence that took long to find."
