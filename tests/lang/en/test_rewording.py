import pytest

from semsim.lang.en.language import English
from semsim.lang.en.rewording import replace_word
from semsim.pipeline import parsing
from tests.samples import parse

DROPS = [
    ("I can't come.", "n't", "I can come."),
    ("I can’t come.", "n't", "I can come."),
    ("I can't come.", "ca", "I not come."),
    ("I cant come.", "nt", "I can come."),
    ("I cannot come.", "not", "I can come."),
    ("I CAN'T COME.", "n't", "I CAN COME."),
    ("Won't you stay?", "n't", "Will you stay?"),
    ("We shan't stay.", "n't", "We shall stay."),
    ("I ain't tired.", "n't", "I am tired."),
    ("They ain't here.", "n't", "They are here."),
    ("He ain't got time.", "n't", "He has got time."),
    ("You shouldn't've gone.", "n't", "You should have gone."),
    ("I'm late.", "i", "Am late."),
    ("I'm late.", "'m", "I late."),
    ("Let's go home.", "let", "Us go home."),
    ("Now she's sleeping.", "she", "Now is sleeping."),
    ("Now she's been told.", "she", "Now has been told."),
    ("Then he'd left early.", "he", "Then had left early."),
    ("Then he'd leave early.", "he", "Then would leave early."),
    ("We're gonna win.", "na", "We're going win."),
    ("We're gonna win.", "gon", "We're to win."),
    ("John’s dog barks.", "john", "Dog barks."),
    ("John's dog barks.", "'s", "John dog barks."),
    ("I washed the dogs' bowls.", "dogs", "I washed the bowls."),
    ("It rained. The iPhone broke.", "the", "It rained. iPhone broke."),
    ("It rained.\n\nThen we left.", "then", "It rained.\n\nWe left."),
    ("She ate a red apple.", "red", "She ate an apple."),
    ("It is an old university.", "old", "It is a university."),
    ("We waited a whole hour.", "whole", "We waited an hour."),
    ("He is a former FBI agent.", "former", "He is an FBI agent."),
    ("He is an old US ally.", "old", "He is a US ally."),
    ("It was a long 18-hour day.", "long", "It was an 18-hour day."),
    ("She is a well-known author.", "well", "She is a known author."),
    ("She is a well-known author.", "known", "She is a well author."),
    ("However, he left.", "however", "He left."),
    ("He, however, left.", "however", "He left."),
    ("He left, too.", "too", "He left."),
    ("We sell apples, pears, and plums.", "pears", "We sell apples, and plums."),
    ("It sold apples, and prices rose.", "apples", "It sold, and prices rose."),
    ("She has a big, red ball.", "big", "She has a red ball."),
    ("She has a big, red ball.", "red", "She has a big ball."),
    ("He left (again) today.", "again", "He left today."),
    ("He left (once again).", "once", "He left (again)."),
    ("It is a “great” idea.", "great", "It is an idea."),
    ("Yes. He left.", "yes", "He left."),
    ("It costs $5 today.", "5", "It costs today."),
    ("It costs $5 today.", "$", "It costs 5 today."),
    ("It is **very big** now.", "very", "It is **big** now."),
    ("So x>y here.", ">", "So x y here."),
    ("Hello!", "hello", ""),
]
REPLACEMENTS = [
    ("A cheap shop opened.", "cheap", "expensive", "An expensive shop opened."),
    ("An odd plan failed.", "odd", "unique", "A unique plan failed."),
    ("A fair man spoke.", "fair", "honest", "An honest man spoke."),
    ("A fair man spoke.", "fair", "unimportant", "An unimportant man spoke."),
    ("A CHEAP SHOP OPENED.", "cheap", "expensive", "AN EXPENSIVE SHOP OPENED."),
    ("Cheap shops opened.", "cheap", "costly", "Costly shops opened."),
    ("It is **cheap** now.", "cheap", "costly", "It is **costly** now."),
    ("The boys’ coats are wet.", "boys", "men", "The men’s coats are wet."),
    ("The men's coats are wet.", "men", "boys", "The boys' coats are wet."),
    ("We're gonna win.", "gon", "planning", "We're planning to win."),
    ("I can't come.", "n't", "never", "I can never come."),
]


@pytest.mark.parametrize(
    ("typed", "old", "new", "expected"),
    [(typed, old, "", expected) for typed, old, expected in DROPS] + REPLACEMENTS,
)
def test_an_edit_leaves_whole_words_and_no_stray_marks(typed, old, new, expected):
    text = parse(typed)
    word = next(word for word in text.words if word.lower == old)
    assert replace_word(text, word, new) == expected


@pytest.mark.parametrize(
    ("typed", "old", "new", "edited"),
    [
        ("Lockers take a coin [1]", "take", "need", "Lockers need a coin [1]"),
        ("Lockers are blue [1].", "blue", "", "Lockers are [1]."),
        ("- Warm coats\n- Old boots", "Old", "", "- Warm coats\n- Boots"),
        ("- Warm coats\n- Old boots", "coats", "", "- Warm\n- Old boots"),
        ("See [the long list](a.html)", "list", "", "See [the long](a.html)"),
        ('{"soup": "hot", "tea": "cold"}', "hot", "", '{"soup": "", "tea": "cold"}'),
        ('{"soup": "hot", "tea": "cold"}', "cold", "", '{"soup": "hot", "tea": ""}'),
    ],
)
def test_an_edit_leaves_the_form_around_it(typed, old, new, edited):
    (text,) = parsing.parse([typed], English())
    (word,) = (word for word in text.words if word.form == old)
    assert replace_word(text, word, new) == edited
