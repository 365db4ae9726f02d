"""Model-labelled pairs, through whole models."""

import pytest

import semsim


def serious(a, b, **options):
    differences = semsim.compare(a, b, **options).differences
    return [
        (difference.kind, difference.text)
        for difference in differences
        if difference.severity != "minor"
    ]


@pytest.mark.parametrize("model", [None, "contextual"])
@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("United won {} away.", "2-0", "0-2"),
        ("The fee went from {}.", "$40 to $55", "$55 to $40"),
        ("Delivery takes {}.", "3-5 days", "3-5 weeks"),
        ("The invoice is dated {}.", "05/06/2024", "06/05/2024"),
        ("The shop reopens in {}.", "March", "April"),
        ("The train leaves at {}.", "7:45", "a quarter past seven"),
        ("Your PIN is {}.", "9042", "nine zero two four"),
    ],
)
def test_a_changed_quantity_is_quoted_whole(frame, a, b, model):
    found = serious(frame.format(a), frame.format(b), model=model)
    opening = "The date " if "dated" in frame or "reopens" in frame else ""
    assert found == [("number", f"{opening}“{a}” became “{b}”")]


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("We land at {}.", "10:50", "ten to eleven"),
        ("The order number is {}.", "77310", "double seven three one oh"),
        ("Your reference is {}.", "AB123", "A B one two three"),
        ("She was born on {}.", "May 5, 1999", "may fifth nineteen ninety nine"),
    ],
)
def test_a_spoken_form_is_no_change(frame, a, b):
    assert serious(frame.format(a), frame.format(b)) == []


@pytest.mark.parametrize(
    ("language", "a", "b", "is_changed"),
    [
        ("de,en", "Ich habe einen Bruder.", "I have three brothers.", True),
        ("de,en", "Ich habe einen Bruder.", "I have a brother.", False),
        ("de,en", "Nimm dreimal eine Kapsel.", "Take three capsules three times.", True),
        ("de,en", "Die Strecke ist 5 km lang.", "The route is 5 kg long.", True),
        ("de,en", "Geöffnet von 9 bis 18 Uhr.", "Open from 9 am to 6 pm.", False),
        ("es,en", "Tome 2 pastillas cada 6 horas.", "Take 6 pills every 2 hours.", True),
        ("es,en", "Tome 2 pastillas cada 6 horas.", "Take two pills every six hours.", False),
    ],
)
def test_quantities_across_languages(language, a, b, is_changed):
    assert ("number" in dict(serious(a, b, language=language))) == is_changed


@pytest.mark.parametrize(
    ("reference", "reply", "is_right"),
    [
        ("-7", "The result is 7.", False),
        ("-7", "It is negative seven.", True),
        ("18000", "It comes to £18,000.00.", True),
        ("$4,500", "4500", True),
        ("70000", "It comes to $7,000.", False),
    ],
)
def test_an_answer_is_judged_by_its_value(reference, reply, is_right):
    assert (not serious(reference, reply, model="answer", question="What is the sum?")) == is_right


@pytest.mark.parametrize("model", [None, "contextual"])
@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("You get {} twenty days of leave.", "at least", "up to"),
        ("A jury has {} nine members.", "no fewer than", "at most"),
        ("The repair will cost {} $400.", "up to", "over"),
        ("{} 300 people left their homes.", "Less than", "No less than"),
    ],
)
def test_a_lower_limit_is_no_upper_one(frame, a, b, model):
    found = serious(frame.format(a), frame.format(b), model=model)
    assert found == [("replacement" if model else "relation", f"“{a}” became “{b}”")]


@pytest.mark.parametrize("model", [None, "support"])
@pytest.mark.parametrize(
    ("a", "b", "is_changed"),
    [
        ("Pupils under 16 need a permit.", "Pupils aged 16 or younger need a permit.", True),
        ("The pass is for people over 65.", "The pass is for those aged 65 and older.", True),
        ("Guests under the age of six eat free.", "Guests aged six and under eat free.", True),
        ("Groups of more than 10 must book.", "Groups of 10 or more must book.", True),
        ("Stop if the load exceeds 90 kg.", "Stop if the load is 90 kg or more.", True),
        ("Pupils under 16 need a permit.", "Pupils aged 17 and under need a permit.", True),
        ("Pupils under 16 need a permit.", "Pupils aged 15 and under need a permit.", False),
        ("The load must not exceed 90 kg.", "The load must be 90 kg or less.", False),
        ("Groups of at least 10 must book.", "Groups of 10 or more must book.", False),
        ("Pupils under 16 need a permit.", "Pupils younger than 16 need a permit.", False),
        ("Players must be no older than 21.", "Players must be aged 21 or under.", False),
    ],
)
def test_a_limit_that_names_its_boundary_is_no_strict_one(a, b, is_changed, model):
    assert bool(serious(a, b, model=model)) == is_changed


def test_a_count_that_is_more_than_a_number_backs_at_least_that_number():
    source, claim = "More than 300 homes were flooded.", "At least 300 homes were flooded."
    assert not serious(source, claim, model="support")


def test_an_unbacked_limit_is_quoted_whole():
    source, claim = "Pupils under 16 need a permit.", "Pupils aged 16 and under need a permit."
    ((_, said),) = serious(source, claim, model="support")
    assert said.endswith("“16 and under”")


@pytest.mark.parametrize(
    ("language", "a", "b", "is_changed"),
    [
        ("de,en", "Wir haben mindestens 40 Plätze.", "We have up to 40 seats.", True),
        ("de,en", "Wir haben höchstens 40 Plätze.", "We have up to 40 seats.", False),
        ("es", "Hay al menos 40 plazas.", "Hay hasta 40 plazas.", True),
        ("en", "You get at least 20 days.", "You get no less than 20 days.", False),
    ],
)
def test_a_limit_is_read_by_its_direction(language, a, b, is_changed):
    assert [kind for kind, _ in serious(a, b, language=language)] == ["relation"] * is_changed


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The bag must not weigh more than 8 kg.", "The bag must weigh at most 8 kg."),
        ("We refuse guests under 18.", "We only admit guests over 18."),
        (
            "Stays of over 7 nights get a discount, and stays of up to 7 nights pay in full.",
            "Stays of up to 7 nights pay in full, and stays of over 7 nights get a discount.",
        ),
    ],
)
def test_other_words_may_reverse_a_limit_again(a, b):
    differences = semsim.compare(a, b).differences
    kinds = {difference.kind for difference in differences if difference.confidence >= 0.8}
    assert not kinds & {"relation", "roles"}


@pytest.mark.parametrize(
    ("a", "b", "said"),
    [
        ("We will refund you on Monday.", "We won't refund you on Friday.", "B negates “refund”"),
        ("She paid 5 euros.", "She didn't pay 6 euros.", "B negates “pay”"),
        ("He hasn't sold 50 tickets.", "He has sold 40 tickets.", "A negates “sold”"),
        ("You can bring 2 bags.", "You cannot bring 3 bags.", "B negates “bring”"),
    ],
)
def test_a_changed_quantity_does_not_hide_a_plain_negation(a, b, said):
    differences = serious(a, b)
    assert ("negation", said) in differences and len(differences) == 2


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("It takes at most 5 days.", "It does not take more than 5 days."),
        ("She paid 5 euros.", "She paid 5 euros, not 6."),
    ],
)
def test_a_negation_that_other_words_make_up_for_is_not_certain(a, b):
    assert serious(a, b) == []
