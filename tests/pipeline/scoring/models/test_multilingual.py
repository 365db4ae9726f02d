"""German and Spanish, with their real parsers. `benchmarks.languages` measures all six."""

import json

import pytest

import semsim
from semsim.errors import ModelError, SemsimWarning
from semsim.pipeline.scoring import models
from tests.samples import write_tsv

SOURCE = "Das Museum in Dresden hat am Montag 1.250 alte Gemälde an eine Schule verkauft."
RIGHT = "The museum in Dresden sold 1,250 old paintings to a school on Monday."


def linked(result):
    return {(result.words["a"][k.a], result.words["b"][k.b]): k.kind for k in result.links}


def test_a_translation_scores_high_and_is_linked_word_by_word():
    result = semsim.compare(SOURCE, RIGHT, language="de,en")
    assert result.score > 4.2 and result.warnings == []
    assert not [difference for difference in result.differences if difference.is_serious]
    assert {("verkauft", "sold"), ("Gemälde", "paintings"), ("Montag", "Monday")} <= {
        *linked(result)
    }
    assert semsim.compare(SOURCE, "Lentils need salt.", language="de,en").score < 1


def test_a_compound_is_linked_to_its_parts():
    result = semsim.compare("Die Haustür ist offen.", "The front door is open.", language="de,en")
    assert {linked(result)["Haustür", part] for part in ("front", "door")} == {
        "one-to-one",
        "one-to-many",
    }


@pytest.mark.parametrize(
    ("old", "new", "kind", "words"),
    [
        ("sold", "did not sell", "negation", "sell"),
        ("1,250", "1.25", "number", "“1.250” became “1.25”"),
        ("Monday", "Tuesday", "number", "“Montag” became “Tuesday”"),
        ("Dresden", "Madrid", "entity", "“Dresden” became “Madrid”"),
        (" to a school", "", "omission", "Schule"),
        ("Monday", "Monday despite furious protests", "addition", "furious protests"),
    ],
)
def test_an_error_is_named_and_costs_points(old, new, kind, words):
    result = semsim.compare(SOURCE, RIGHT.replace(old, new), language="de,en")
    (found,) = [difference for difference in result.differences if difference.is_serious]
    assert found.kind == kind and words in found.text and found.cost > 0
    parts = sum(part.contribution for part in result.contributions)
    assert result.baseline + parts == pytest.approx(result.score)


@pytest.mark.parametrize(
    ("a", "b", "language"),
    [
        ("No ha venido nadie.", "Nobody has come.", "es,en"),
        ("Das ist nicht möglich.", "Eso es imposible.", "de,es"),
        ("La factura es de 2.500 millones.", "The bill is 2.5 billion.", "es,en"),
        ("Er kommt erst am Freitag.", "He is not coming until Friday.", "de,en"),
    ],
)
def test_another_way_to_say_it_is_no_difference(a, b, language):
    assert not [d for d in semsim.compare(a, b, language=language).differences if d.is_serious]


def test_swapping_texts_and_languages_mirrors_the_result():
    a, b = "El perro no duerme en el jardín.", "Der Hund schläft im Garten."
    there, back = semsim.compare(a, b, language="es,de"), semsim.compare(b, a, language="de,es")
    assert there.score == pytest.approx(back.score, abs=1e-5)
    assert {link[:2] for link in there.links} == {(link.b, link.a) for link in back.links}
    serious = [d.text[:9] for d in there.differences + back.differences if d.is_serious]
    assert serious == ["A negates", "B negates"]
    assert [(d.a, d.b) for d in there.differences] == [(d.b, d.a) for d in back.differences]


@pytest.mark.parametrize("text", ["😀", "…", "-", "\u200bx", "İ 1/0 9" + "9" * 400, "x" * 3000])
def test_odd_texts_get_a_score(text):
    result = semsim.compare(text, "Ein Hund.", language="es,de")
    assert 0 <= json.loads(json.dumps(result.to_dict(), allow_nan=False))["score"] <= 5


def test_the_warning_names_the_flag(run):
    _, out, err = run("compare", SOURCE, RIGHT)
    assert "Read as German against English" in out and "looks like" not in err
    status, _, err = run("compare", SOURCE, RIGHT, "--model", "reader")
    assert status == 0 and "Use the model multilingual, with --language de,en." in err
    _, _, err = run("compare", RIGHT, SOURCE, "--language", "de")
    assert "Text A looks like English, not German" in err and "Use --language en,de." in err
    with pytest.warns(SemsimWarning, match='For 1 of them, use `language="de,en"`'):
        semsim.score([(SOURCE, RIGHT), (RIGHT, RIGHT)], "contextual")


def test_an_english_model_names_the_one_to_use():
    with pytest.raises(ModelError, match=r"knows only English.*use the model multilingual"):
        semsim.compare(SOURCE, RIGHT, "reader", language="de,en")
    assert models.load(None, "en") is models.load("reader")


def test_the_commands_take_the_languages(run, tmp_path):
    rows = [(SOURCE, RIGHT), (SOURCE, RIGHT.replace("1,250", "250"))]
    table = write_tsv(tmp_path / "pairs.tsv", rows, ("text_a", "text_b"))
    _, out, _ = run("score", table, "--language", "de,en", "--features", "all")
    assert [",number," in line for line in out.splitlines()[1:]] == [False, True]
    _, out, _ = run("align", table, "--language", "de,en", "--pretokenized")
    assert {"1-1", "9-7", "13-4"} <= set(out.splitlines()[0].split())
    _, out, _ = run("evaluate", table, "--language", "de,en", "--json")
    assert json.loads(out)["systems"]["text_b"]["differences"] == {"number": 1}


def test_the_same_string_is_parsed_in_each_sides_language():
    (pair,) = models.load(None, "de,en").read([("Die Kinder", "Die Kinder")])
    assert (pair.a.words[0].lemma, pair.b.words[0].lemma) == ("der", "die")


@pytest.mark.parametrize("recipe", [None, "semantiklue"])
def test_a_trained_model_keeps_its_language(recipe, tmp_path):
    people, things = ["Bauer", "Pilot", "Lehrer"], ["Boot", "Fenster", "Fahrrad"]
    texts = {(x, y): f"Der {x} verkauft ein {y}." for x in people for y in things}
    rows = [(texts[a], texts[b], len({*a} & {*b})) for a in texts for b in texts if a <= b]
    semsim.train(rows, recipe, language="de").save(tmp_path / "own")
    near, far = (
        semsim.compare(texts["Bauer", "Boot"], other, tmp_path / "own")
        for other in (texts["Pilot", "Boot"], texts["Pilot", "Fenster"])
    )
    assert near.score > far.score + 0.5 and "language:de-1" in near.signature


@pytest.mark.parametrize("options", [{"recipe": "ukp"}, {"measures": "wordnet"}])
def test_what_needs_english_is_refused(options):
    with pytest.raises(ModelError, match="German"):
        semsim.train([("a", "b", 1)], language="de", **options)


def test_english_alone_needs_nothing_more():
    assert set(models.load().pipeline.downloads) == {"parser", "encoder", "small-reader", "reader"}
    assert set(models.load(None, "es").pipeline.downloads) == {
        "parser-es",
        "multilingual-encoder",
        "multilingual-reader",
    }
