import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semsim
from semsim.lang import registry
from semsim.lang.detection import language_of, languages_of

GERMAN = "Ich möchte heute Abend leider keinen Kaffee mehr trinken."


def detected(a, b, question=""):
    return registry.written(languages_of(a, b, question))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Да", "ru"),
        ("Привіт, як твої справи сьогодні?", "uk"),
        ("猫", "zh"),
        ("我喜欢 Apple Watch Ultra", "zh"),
        ("猫が寝ている。", "ja"),
        ("안녕", "ko"),
        ("Καλημέρα", "el"),
        ("مرحبا", "ar"),
        ("שלום", "he"),
        ("สวัสดีครับ", "th"),
        ("გამარჯობა", "xx"),
        (GERMAN, "de"),
        ("„Ich komme morgen nicht“, sagte er.", "de"),
        ('{"antwort":"Der Zug fährt heute leider nicht nach Berlin."}', "de"),
        ("EL TREN SALE A LAS NUEVE DE LA MAÑANA", "es"),
        ("Câinele nu doarme acum, pentru că îi este foame.", "ro"),
        ("Habari za asubuhi, rafiki yangu mpendwa", "xx"),
    ],
)
def test_a_text_shows_its_language(text, code):
    assert language_of(text).code == code
    assert languages_of(text, "The dog is asleep.") == (registry.LANGUAGES[code], registry.DEFAULT)


@pytest.mark.parametrize(
    "text",
    [
        "Guten Morgen",
        "José María Álvarez del Castillo met François Hollande.",
        'He said "je ne sais pas ce que tu veux dire" and left.',
        "She wrote «я тебя очень сильно люблю, дорогой» on it.",
        "Meet Иван Петров",
        "Jyväskylä gale topples pylons",
        "Eyjafjallajökull erupts, spews cinders",
        "Sato (佐藤)",
        "The word λόγος means reason.",
        "α = 0.5, Δt ≤ 3 μs",
        "¯\\_(ツ)_/¯ 👍",
        '{"id":1,"naam":"Jan","leeftijd":30}',
        "for idx in range(len(arr)): arr[idx] += val",
        "https://example.de/über/die/straße/und/zurück",
        "<think>用户在问法国的首都是什么，我需要回答巴黎</think>Paris",
        "Homo sapiens neanderthalensis",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
        "Ha, ha, ha, ha, ha, ha!",
        "12,345.67",
    ],
)
def test_english_with_foreign_matter_stays_english(text):
    assert detected(text, text) == "en"


@pytest.mark.parametrize(
    ("a", "b", "choice"),
    [
        ("Nein danke", GERMAN, "de"),
        ("1.234,5", GERMAN, "de"),
        ("No thanks", GERMAN, "en,de"),
        ("The dog sleeps.", GERMAN, "en,de"),
        ("東京", "東京は日本の首都です。", "ja"),
        ("图书馆", "図書館はどこですか。", "zh,ja"),
        ("我是学生。", "私は学生です。", "zh,ja"),
        ("Paris", "Столица Франции — Париж.", "en,ru"),
        ("Hallo, dit is een kleine test voor jou.", GERMAN, "nl,de"),
    ],
)
def test_a_text_helps_the_other_only_where_its_language_fits(a, b, choice):
    assert detected(a, b) == choice
    assert languages_of(b, a) == languages_of(a, b)[::-1]


def test_a_question_helps_to_tell_short_answers():
    assert detected("Zwölf", "Dreizehn") == "en"
    assert detected("Zwölf", "Dreizehn", "Wie viele Monate hat eigentlich ein Jahr?") == "de"


def test_tokens_are_read_like_a_string():
    assert detected(GERMAN.split(), ["京都", "の", "寺院", "は", "有名"]) == "de,ja"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=30), st.text(max_size=30))
def test_any_two_strings_get_languages(a, b):
    assert set(languages_of(a, b)) <= set(registry.LANGUAGES.values())


def test_a_bare_number_looks_like_no_other_language():
    result = semsim.compare("1945", "Война закончилась в 1945 году.")
    assert result.languages == {"a": "ru", "b": "ru"} and not result.warnings


def test_without_a_parse_no_word_is_named_as_negated():
    (difference,) = semsim.compare("वह कल दिल्ली जाएगा।", "वह कल दिल्ली नहीं जाएगा।").differences
    assert difference.text == "Only B has the negation “नहीं”"
