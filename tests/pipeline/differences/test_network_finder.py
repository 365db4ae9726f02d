"""What the default model finds in a pair."""

from dataclasses import replace

import pytest

import semsim
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, breakdown
from tests.samples import FIXTURES, graded_pairs, long_text


def rows(name):
    return [line.split("\t") for line in (FIXTURES / name).read_text("utf-8").splitlines()[1:]]


def serious(result):
    return [difference for difference in result.differences if difference.is_serious]


@pytest.mark.parametrize(("expected", "a", "b"), rows("hard-pairs.tsv"))
def test_hard_pairs(expected, a, b, request):
    if b.endswith("of the vote."):
        request.applymarker(pytest.mark.xfail(reason="the added words are called an addition"))
    result = semsim.compare(a, b)
    assert result.warnings == []
    assert (result.verdict == "same") == (not serious(result))
    if expected == "identical":
        assert result.score >= 4.9 and result.differences == []
    elif expected == "same":
        assert result.score >= 4 and serious(result) == []
    else:
        # Some processors call weekdays and weekends opposites, so no strict xfail fits that pair.
        accepted = {expected, "antonym"} if "on weekends" in b else {expected}
        assert serious(result)[0].kind in accepted
        assert serious(result)[0].cost >= 0.8 * (5 - result.score)


def test_minimal_pairs():
    named = alarms = 0
    listed = rows("minimal-pairs.tsv")
    for kind, text, rewording, edit in listed:
        same, changed = semsim.compare(text, rewording), semsim.compare(text, edit)
        assert same.score > changed.score
        named += kind in [difference.kind for difference in serious(changed)]
        alarms += bool(serious(same))
    assert named >= 0.85 * len(listed) and alarms <= 0.1 * len(listed)


@pytest.mark.parametrize(
    ("a", "b", "verdict", "said"),
    [
        ("The dose is 5 mg.", "The dose is 50 mg.", "contradiction", "“5 mg” became “50 mg”"),
        (
            "The lift is safe.",
            "The lift is unsafe.",
            "contradiction",
            "“safe” became its opposite, “unsafe”",
        ),
        (
            "We met in a hotel near the station.",
            "We met in a hotel.",
            "b-follows",
            "Only A says “near the station”",
        ),
        (
            "He owns a dog.",
            "He owns a poodle.",
            "a-follows",
            "“dog” became the more specific “poodle”",
        ),
        (
            "You come by six at the latest.",
            "You come by six at the earliest.",
            "contradiction",
            "“latest” became its opposite, “earliest”",
        ),
        (
            "Guests spend at least ten euros.",
            "Guests spend at most ten euros.",
            "contradiction",
            "“at least” became “at most”",
        ),
        (
            "She adds a teaspoon of salt.",
            "She adds a tablespoon of salt.",
            "contradiction",
            "“a teaspoon” became “a tablespoon”",
        ),
    ],
)
def test_the_verdict_goes_with_the_difference(a, b, verdict, said):
    result = semsim.compare(a, b)
    assert (result.verdict, [difference.text for difference in serious(result)]) == (
        verdict,
        [said],
    )
    mirrored = {"a-follows": "b-follows", "b-follows": "a-follows"}.get(verdict, verdict)
    assert semsim.compare(b, a).verdict == mirrored


def test_unrelated_texts_are_not_told_as_edits_of_each_other():
    result = semsim.compare(
        "Maria sold 3 lamps in Lisbon.", "The volcano erupted in 1902, said Okafor."
    )
    assert {difference.kind for difference in result.differences} == {"omission", "addition"}
    assert result.verdict == "neither"


def test_the_papers_models_have_no_verdict_and_their_differences_no_cost():
    result = semsim.compare("It runs.", "It doesn't run.", "ukp")
    assert (result.verdict, result.differences[0].cost) == (None, 0)


@pytest.mark.parametrize("model", ["reader", "contextual"])
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Anna signed the lease on both flats.", "Anne signed the lease on both flats."),
        ("The tenant must pay the rent to Smith.", "The tenant must pay the rent to Jones."),
        ("The tenant must pay the rent to Smith.", "The tenant may pay the rent to Smith."),
    ],
)
def test_the_only_edit_of_a_sentence_is_serious(a, b, model):
    assert len(serious(semsim.compare(a, b, model))) == 1


def test_phrases_are_linked_with_their_relation():
    result = semsim.compare("A black dog sleeps on the sofa.", "A dog is sleeping under the sofa.")
    a, b = result.words["a"], result.words["b"]
    found = {
        (" ".join(a[k] for k in p.a), " ".join(b[k] for k in p.b)): p.relation
        for p in result.phrases
    }
    assert found.pop(("on the sofa", "under the sofa")) != "equivalent"
    assert found == {
        ("A black dog", "A dog"): "a-more-specific",
        ("sleeps", "is sleeping"): "equivalent",
    }


def test_undoing_a_difference_gains_about_its_cost():
    a = "After long talks the council approved the new bridge on Friday."
    b = "The new bridge was {} by the council on Friday, following lengthy discussions."
    edited, undone = (semsim.compare(a, b.format(verb)) for verb in ("rejected", "approved"))
    assert edited.differences[0].cost == pytest.approx(undone.score - edited.score, abs=0.3)


def test_the_score_is_split_over_phrases_and_words():
    comparison = Comparison.of(
        "Maria bought 3 red lamps.", "Susan bought 4 red lamps.", models.load()
    )
    groups, effects = breakdown(comparison), comparison.word_effects
    assert [part.title for part in groups["A changed name or day"]] == ["“Maria” became “Susan”"]
    assert "A negation" not in groups
    lost = comparison.explanation.score - 5
    assert sum(part.contribution for parts in groups.values() for part in parts) == pytest.approx(
        round(lost, 2)
    )
    assert sum(effects["a"] + effects["b"]) == pytest.approx(lost)
    assert {k for k, effect in enumerate(effects["a"]) if effect < -0.1} == {0, 2}


def test_a_long_text_with_one_fault_is_not_said_to_mean_the_same():
    body = long_text(300)
    comparison = Comparison.of(f"{body} She takes 5 mg.", f"{body} She takes 50 mg.", models.load())
    assert comparison.explanation.score > 4.5
    assert comparison.meaning == "B contradicts A."


def test_a_forced_link_between_unlike_words_costs_points():
    free = Comparison.of("The dog ate bread.", "The dog ate some bread.", models.load())
    forced = Comparison(free.model, replace(free.pair, constraints={(1, 4): True}))
    assert forced.explanation.score < free.explanation.score - 0.3


def test_the_recipe_learns_what_each_kind_costs(tmp_path):
    semsim.train(graded_pairs(40), "reader").save(tmp_path / "own")
    result = semsim.compare("The pilot sells a boat.", "The pilot sells a lamp.", tmp_path / "own")
    assert result.score == pytest.approx(2, abs=0.5)
    assert result.differences[0].cost + result.other_cost == pytest.approx(3 - result.score)
    with pytest.raises(semsim.SemsimError, match="Use the recipe reader"):
        semsim.train(graded_pairs(40), "contextual", measures="reader")


@pytest.mark.parametrize(("a", "b"), [("👍", "👎"), ("Status: ✅", "Status: ❌")])
def test_another_picture_is_a_change(a, b):
    assert [d.text for d in serious(semsim.compare(a, b))] == [f"“{a}” became “{b}”"]
