"""The languages without a folder. Those with a parser are read here without it."""

import pickle
import pkgutil

import pytest
import spacy.lang
from babel.numbers import format_compact_decimal, format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.messageformat import MessageFormat

import semsim
from semsim.core.text import Text, Word
from semsim.errors import InputError
from semsim.lang import registry
from semsim.lang.others import han_numerals
from semsim.pipeline.differences.verbatim import literals
from semsim.pipeline.scoring import models

QUICK = settings(max_examples=60, deadline=None, derandomize=True)


def parse(code, string):
    (text,) = registry.LANGUAGES[code].parse([string])
    return text


def segmented(string):
    """Return a text whose words are parted by bars, or by spaces."""
    words = []
    plain = string.replace("|", "")
    start = 0
    for place, form in enumerate(string.replace("|", " ").split()):
        start = plain.index(form, start)
        words.append(Word(place, form, form, "X", "", place, "", "", 0, start, False, False))
        start += len(form)
    return Text(plain, tuple(words), (), frozenset())


def firm_values(code, string):
    quantities = registry.LANGUAGES[code].quantities(segmented(string))
    firm = [quantity for quantity in quantities if not (quantity.is_loose or quantity.is_in_code)]
    return [quantity.value if quantity.values else tuple(quantity.dates[0]) for quantity in firm]


def test_every_language_of_spacy_is_known():
    codes = {module.name for module in pkgutil.iter_modules(spacy.lang.__path__) if module.ispkg}
    assert codes == set(registry.LANGUAGES)


@pytest.mark.parametrize(
    ("choice", "meant"),
    [("zh-CN", "zh"), ("pt_BR", "pt"), ("no", "nb"), ("zh-Hant-TW,en-US", "zh,en"), ("RU", "ru")],
)
def test_a_code_may_have_a_region_or_be_an_alias(choice, meant):
    assert registry.written(registry.chosen(choice)) == meant


@pytest.mark.parametrize("choice", ["qq", "ru,qq", "ru,en,de", "russian", "zh-"])
def test_an_unknown_code_is_refused_with_the_known_ones(choice):
    with pytest.raises(InputError, match=r"no language.*ru \(Russian\)"):
        registry.chosen(choice)


def test_a_language_can_be_sent_to_a_worker():
    russian = registry.LANGUAGES["ru"]
    assert pickle.loads(pickle.dumps(russian)) == russian != registry.LANGUAGES["uk"]


@pytest.mark.parametrize(
    ("code", "string", "expected"),
    [
        ("zh", "2023年|5月|3日|收入|3亿5000万|元", [(2023, 5, 3), 3.5e8]),
        ("zh", "下午|三点半|气温|为|-5|度", [3.5, -5]),
        ("zh", "一起|去|四川|吃|三明治|,|打|八|折", []),
        ("zh", "跑|了|5|千米|,|300多万|人", [5, 3e6]),
        ("ja", "1万2,000|人|が|3|時間|30|分", [12000, 3.5]),
        ("ko", "3억 5천만 원, 300만 명이 피자 3 조각", [3.5e8, 3e6, 3]),
        ("ru", "3 мая 2023 года с 3 миллионами", [(2023, 5, 3), 3e6]),
        ("ru", "двадцать пять книг, двадцать пятого, два с половиной", [25]),
        ("ar", "٣٫٥ مليون و١٢٬٠٠٠", [3.5e6, 12000]),
        ("hi", "१,५०,००० और 2 लाख 50 हजार और साढ़े तीन", [150000, 250000]),
        ("tr", "2 bin 500 kişi, 1.250,5 km", [2500, 1250.5]),
        ("ro", "mai mult de 20 de mii de oameni", [20000]),
    ],
)
def test_numbers(code, string, expected):
    assert firm_values(code, string) == expected


@QUICK
@given(st.integers(1, 10**12), st.sampled_from(["zh", "ja"]))
def test_han_numerals_are_read_as_icu_spells_them(number, code):
    spelt = MessageFormat("{n,spellout}", code).format({"n": number})
    assert han_numerals.value_of(han_numerals.NUMBER.fullmatch(spelt)) == number


@QUICK
@given(st.integers(3, 99), st.integers(0, 10), st.sampled_from(["ru", "hi", "tr", "ko", "vi"]))
def test_figures_are_read_as_babel_writes_them(digits, zeros, code):
    number = digits * 10**zeros
    compact = format_compact_decimal(number, format_type="long", fraction_digits=2, locale=code)
    for written in (format_decimal(number, locale=code), compact):
        assert firm_values(code, written) == [pytest.approx(number)]


@pytest.mark.parametrize(
    ("code", "string", "sentences"),
    [
        ("ru", "Это сказал А. С. Пушкин, т. е. поэт. Кто знал? Никто.", 3),
        ("hi", "वह आया। क्या तुम आओगे? नहीं।", 3),
        ("ar", "وصل القطار. هل جاء؟ نعم.", 3),
    ],
)
def test_sentences_end_at_the_marks_of_their_script(code, string, sentences):
    assert parse(code, string).words[-1].sentence + 1 == sentences


def test_thai_is_cut_into_words_without_a_parse():
    text = parse("th", "ฉันไม่ชอบกาแฟ")
    assert [word.form for word in text.words] == ["ฉัน", "ไม่", "ชอบ", "กาแฟ"]
    assert not (text.has_parse or text.dependencies or registry.LANGUAGES["th"].has_parser)


def test_a_literal_ends_where_another_script_begins():
    text = segmented("请|编辑|config.json|并|访问|https://a.org/b|。|你好|{name}|先生")
    assert [found.value for found in literals(text)] == ["config.json", "https://a.org/b", "{name}"]


@pytest.mark.parametrize(
    ("language", "source", "right", "wrong", "kind"),
    [
        ("tr,en", "Kira %5 arttı.", "The rent rose by 5%.", "The rent rose by 8%.", "number"),
        ("ru", "Врач пришёл.", "Доктор пришёл.", "Врач не пришёл.", "negation"),
    ],
)
def test_only_the_wrong_text_differs(language, source, right, wrong, kind):
    assert not semsim.compare(source, right, language=language).differences
    differences = semsim.compare(source, wrong, language=language).differences
    assert kind in {difference.kind for difference in differences}


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("name", ["support", "answer"])
def test_support_and_answer_move_to_the_multilingual_network(name, fast):
    model = models.load(name, "en,ru", fast)
    assert model.name == name and model.pipeline.encoder.is_multilingual
    assert not models.load(name, "en", fast).pipeline.encoder.is_multilingual


def test_support_and_answer_judge_across_languages():
    source = "The museum opened in 1998. Children get in free."
    backed, denied = (
        semsim.compare(source, f"Музей открылся в {year} году.", "support", language="en,ru")
        for year in (1998, 1989)
    )
    assert (backed.verdict, denied.verdict) == ("b-follows", "contradiction")
    question = "Какая планета самая большая?"
    right, wrong = (
        semsim.compare("Jupiter", reply, "answer", question=question, language="en,ru")
        for reply in ("Это Юпитер.", "Это Сатурн.")
    )
    assert right.verdict == "a-follows" != wrong.verdict
