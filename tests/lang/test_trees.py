import pytest

from semsim.lang.registry import LANGUAGES


def arcs(code, string):
    (text,) = LANGUAGES[code].parse([string])
    forms = [word.form for word in text.words]
    return {f"{forms[head]} {label} {forms[child]}" for head, child, label in text.dependencies}


@pytest.mark.parametrize(
    ("code", "string", "expected"),
    [
        (
            "de",
            "Der Hund und die Katze haben in dem Garten geschlafen.",
            "geschlafen nsubj Hund, geschlafen nsubj Katze, Hund conj_und Katze, Hund det Der, "
            "Katze det die, geschlafen aux haben, geschlafen obl_in Garten, Garten det dem",
        ),
        (
            "de",
            "Die Brücke wird gebaut.",
            "gebaut nsubj:pass Brücke, gebaut aux:pass wird, Brücke det Die",
        ),
        (
            "es",
            "El perro y el gato duermen en la casa.",
            "duermen nsubj perro, duermen nsubj gato, perro conj_y gato, perro det El, "
            "gato det el, duermen obl_en casa, casa det la",
        ),
    ],
)
def test_content_words_rule_and_small_words_become_labels(code, string, expected):
    assert arcs(code, string) == set(expected.split(", "))


def test_words_keep_their_place_in_what_was_typed():
    typed = "DER  **HUND** SCHLA\u0308FT."
    (text,) = LANGUAGES["de"].parse([typed])
    assert [word.form for word in text.words] == ["Der", "hund", "schläft", "."]
    assert [typed[w.start : w.end] for w in text.typed.words[1:3]] == ["**HUND**", "SCHLA\u0308FT"]
