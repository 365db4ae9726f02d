import pytest
from hypothesis import given
from hypothesis import strategies as st

import semsim
from semsim.lang.en.identification import looks_foreign
from semsim.lang.en.tidying import tidy
from tests.samples import parse


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("THE LIFT ISN'T SAFE IN THE US.", "The lift isn't safe in the US."),
        ("It DOESN'T start, and WHO says so.", "It doesn't start, and WHO says so."),
        ("We won`t, they can´t, I don’t.", "We won't, they can't, I don't."),
        ("it isn &apos;t R&amp;D", "it isn't R&D"),
        ("voilÃ\xa0 tout, Ã\xa0 100Â\xa0km, LÃ\xa0", "voilà tout, à 100\xa0km, Là"),
        ("a “IRMÃ” e a «LÃ» de AMANHÃ—sim", 'a "IRMÃ" e a «LÃ» de AMANHÃ—sim'),
        ("a IRMÃ\xa0e a MAÇÃ… SÃ»r", "a IRMÃ\xa0e a MAÇÃ… Sûr"),
        ("ﬂoor cafe\u0301 cafÃ© ＡＢ", "floor café café AB"),
        ("hy\u00adphen ze\u200bro \ufeffmark", "hyphen zero mark"),
        ("Do **not** run _this_ `script`.", "Do not run this script."),
        (
            "2 * 3 * 4, a*b*c, snake_case_name, __init__",
            "2 * 3 * 4, a*b*c, snake_case_name, __init__",
        ),
        ("x² 👩\u200d🚀 <b>x</b>", "x² 👩\u200d🚀 <b>x</b>"),
    ],
)
def test_what_is_made_plain_and_what_is_kept(typed, plain):
    assert tidy(typed).string == plain


PIECES = [
    "a",
    "NOT",
    "DOESN",
    "ﬃ",
    "e\u0301",
    "&amp;",
    "&apos;",
    "’",
    "t",
    "**",
    "`",
    "\u200b",
    "\xa0",
    "&nbsp;",
    " ",
    "\n",
    ".",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(lambda pieces: "".join(["x ", *pieces])))
def test_typed_words_point_into_what_was_typed_in_order(string):
    text = parse(string).typed
    assert text.string == string
    assert all(string[word.start : word.end] == word.form != "" for word in text.words)
    assert [word.start for word in text.words] == sorted(word.start for word in text.words)


@pytest.mark.parametrize("model", ["reader", "contextual", "semantiklue", "ukp"])
def test_every_model_reads_the_tidied_text(model):
    plain = semsim.compare("The office opens.", "The office doesn't open.", model)
    odd = semsim.compare("The oﬃce **opens**.", "THE OFFICE DOESN&#39;T OPEN.", model)
    assert odd.score == pytest.approx(plain.score)
    assert [difference.text for difference in odd.differences] == ["B negates “OPEN”"]


@pytest.mark.parametrize(
    "text",
    [
        "Pedro de la Rosa",
        "Giuseppe Verdi composed Aida",
        "Men dance salsa",
        "Jürgen Müller",
        "No, I feel fine",
    ],
)
def test_names_and_short_sentences_are_not_called_foreign(text):
    assert not looks_foreign(parse(text))
