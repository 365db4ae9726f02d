"""Small generated sources about several subjects, and claims that are easily confused."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from semsim.networks.reader_input import question_tokens
from training.claims.example import BACKED, CONTRADICTED, claim
from training.reader.example import UNKNOWN, Example, Side

_YEARS, _TOWNS = "1887|1924|1961|1979|1993|2004|2016", "Leeds|Porto|Denver|Graz|Osaka|Cork|Lille"
_PEOPLE = "Amara Osei|Tomas Lind|Wei Zhang|Carla Ruiz|Ben Adler|Noor Haddad"
_SPANS = "two days|ten minutes|three weeks|six months|an hour|four years|45 days"
_PRICES = "$12|€40|£3.50|$1,200|£85|€9.99|$7 million"
_OF_PEOPLE = (
    "{s} was born in {v}|{v} is where {s} was born|Where was {s} born|Birthplace|" + _TOWNS,
    "{s} joined the firm in {v}|in {v}, {s} came to the firm|When did {s} join|Joined|" + _YEARS,
    "{s} studied {v}|{s} was a student of {v}|What did {s} study|Subject|law|physics|music|nursing",
    "{s} now lives in {v}|{s} is based in {v}|Where does {s} live|Home|" + _TOWNS,
    "{s} speaks {v}|{s} knows {v}|What does {s} speak|Language|Polish|Arabic|Welsh|Korean",
    "{s} donated {v}|{s} gave {v}|How much did {s} give|Donation|" + _PRICES,
)
_OF_THINGS = (
    "{s} opened in {v}|{s} has existed since {v}|When did {s} open|Opened|" + _YEARS,
    "{s} was planned by {v}|{v} planned {s}|Who planned {s}|Planner|" + _PEOPLE,
    "{s} is run by {v}|{v} is in charge of {s}|Who runs {s}|Manager|" + _PEOPLE,
    "{s} costs {v}|the price of {s} is {v}|How much is {s}|Price|" + _PRICES,
    "{s} earned {v} last year|last year {s} made {v}|What did {s} earn|Income|" + _PRICES,
    "{s} takes {v} to set up|setting up {s} takes {v}|"
    "How long does it take to set up {s}|Set-up time|" + _SPANS,
    "{s} can be cancelled within {v}|you have {v} to cancel {s}|"
    "How long do I have to cancel {s}|Cancellation|" + _SPANS,
    "{s} is closed to {v}|{v} may not use {s}|Who may not use {s}|"
    "Closed to|children|visitors|cyclists",
    "{s} is free for {v}|{v} pay nothing for {s}|For whom is {s} free|"
    "Free for|students|members|staff",
)
"""A statement, a rewording, a question, a label, and the values."""
_SUBJECTS = {
    "she": "Ines Duarte|Mei Tanaka|Dr Ruth Okoro|Hanna Berg|the treasurer, Lucy Shaw,",
    "he": "Omar Said|Paul Meyer|Professor Ivan Petrov|Luis Vega|the coach, Sam Reid,",
    "it": "the Elm Gallery|the Basic plan|the night ferry|the Orion service|the north campus|"
    "the Gold package|the river trail|the city archive|the summer course",
}
_DENYING = (
    *("These rumours have all been disproved.", "None of the following is true.", "Common myths:"),
    *("The court rejected each of these allegations.", "The leaflet made several false claims."),
    *("Fact-checkers found the next statements to be wrong.", "Here is what the hoax said."),
    "Imagine, though it never happened, the following.",
)
_CONFIRMING = (
    *("The audit established the following.", "All of this has been verified.", "Key facts:"),
    *("The report found these statements to be accurate.", "Records show several things."),
)
_COUNTED = (
    "The school has|teachers|cleaners|staff",
    "The shop sold|apples|pears|pieces of fruit",
    "The yard holds|vans|lorries|vehicles",
    "The club has|men|women|members",
    "The shelter took in|cats|dogs|animals",
    "The hall seats|adults|children|people",
)


class Fact(NamedTuple):
    subject: str
    pronoun: str
    forms: list[str]
    value: str
    rivals: list[str]

    def said(self, form: int, subject: str = "", value: str = "") -> str:
        text = self.forms[form].format(s=subject or self.subject, v=value or self.value)
        return text[0].upper() + text[1:] + "." * (form < 2)


def _world(rng: random.Random) -> tuple[str, list[Fact]]:
    pronouns = rng.choice([["it", "it"], ["it", "it"], ["she", "she"], ["he", "he"], ["he", "she"]])
    subjects = rng.sample(_SUBJECTS[pronouns[0]].split("|"), 2)
    if pronouns[0] != pronouns[1]:
        subjects[1] = rng.choice(_SUBJECTS[pronouns[1]].split("|"))
    facts, sentences = [], []
    for subject, pronoun in zip(subjects, pronouns, strict=True):
        for number, line in enumerate(
            rng.sample(_OF_THINGS if pronoun == "it" else _OF_PEOPLE, rng.choice([2, 3]))
        ):
            fields = line.split("|")
            value, *rivals = rng.sample(fields[4:], len(fields) - 4)
            facts.append(Fact(subject, pronoun, fields[:4], value, rivals))
            sentences.append(facts[-1].said(0, pronoun if number and rng.random() < 0.7 else ""))
    return " ".join(sentences), facts


def _example(source: str, text: str, fault: str, verdict: str, before: str = "") -> Example:
    """`before` is the question or the sentence that the claim is read after."""
    claimed = Side.of(text, 0)
    if verdict != BACKED:
        start = text.lower().index(fault.lower())
        claimed.mark(claimed.within(start, start + len(fault)))
    made = claim(Side.of(source, 0 if verdict != CONTRADICTED else UNKNOWN), claimed, verdict)
    made.contexts = (), Side.of(before).tokens if before.endswith(".") else question_tokens(before)
    return made


def subjects(rng: random.Random) -> Iterator[Example]:
    for _ in range(900):
        source, facts = _world(rng)
        fact = rng.choice(facts)
        elsewhere = [known for known in facts if known.subject != fact.subject]
        other, mine = (
            elsewhere[0].subject,
            [known for known in facts if known.subject == fact.subject],
        )
        is_shared = any(
            known.forms == fact.forms and known.value == fact.value for known in elsewhere
        )
        borrowed = [known.value for known in facts if known.value in fact.rivals]
        wrong, form = rng.choice(borrowed or fact.rivals), rng.choice([0, 0, 1])
        sibling, question = rng.choice([known for known in mine if known != fact]), fact.said(2)
        yes_or_no = f"Is it true that {fact.forms[0].format(s=fact.subject, v='{}')}"
        right_and_wrong = [
            [(fact.said(form), "", ""), (fact.said(form, value=wrong), wrong, "")],
            [(fact.said(form), "", ""), (fact.said(form, other), other, "")],
            [
                (fact.said(0, fact.pronoun), "", sibling.said(0)),
                (fact.said(0, elsewhere[0].pronoun), fact.value, elsewhere[0].said(0)),
            ],
            [
                (fact.value + rng.choice(["", "."]), "", question),
                (sibling.value, sibling.value, question),
            ],
            [(fact.value, "", question), (wrong + rng.choice(["", "."]), wrong, question)],
            [("Yes.", "", yes_or_no.format(fact.value)), ("Yes.", "Yes", yes_or_no.format(wrong))],
            [("No.", "", yes_or_no.format(wrong)), ("No.", "No", yes_or_no.format(fact.value))],
            [
                (f"{fact.forms[3]}: {given}", fault, "")
                for given, fault in ((fact.value, ""), (fact.rivals[0], fact.rivals[0]))
            ],
        ]
        for text, fault, before in rng.choice(right_and_wrong):
            is_true_of_the_other = is_shared or (":" in text and fault in borrowed)
            if text and not (
                fault and (is_true_of_the_other or fault == fact.value == sibling.value)
            ):
                yield _example(source, text, fault, CONTRADICTED if fault else BACKED, before)


def quoted(rng: random.Random) -> Iterator[Example]:
    """A sentence that the source has word for word, after one that denies or confirms it."""
    for _ in range(150):
        _, facts = _world(rng)
        listed = [fact.said(0) for fact in facts[: rng.choice([1, 2, 3])]]
        text = rng.choice(listed)
        for openings, verdict in ((_DENYING, CONTRADICTED), (_CONFIRMING, BACKED)):
            yield _example(" ".join([rng.choice(openings), *listed]), text, text[:-1], verdict)


def arithmetic(rng: random.Random) -> Iterator[Example]:
    for _ in range(450):
        opening, first, second, both = rng.choice(_COUNTED).split("|")
        step = rng.choice([1, 1, 5, 10, 10, 100])
        x, y = (step * factor for factor in rng.sample(range(2, 13), 2))
        source = f"{opening} {x} {first} and {y} {second}." + rng.choice(
            ["", f" There are no other {both}."]
        )
        (more, fewer), bound = (first, second) if x > y else (second, first), max(x, y) + step
        frame, right, wrong = rng.choice(
            [
                (
                    f"{{}} {both}{rng.choice(['', ' in all'])}",
                    x + y,
                    x + y + step * rng.choice([-2, -1, 1, 3]),
                ),
                (f"{{}} {more} than {fewer}", "more", "fewer"),
                (f"{{}} {fewer} than {more}", "fewer", "more"),
                (f"{{}} than {bound} {first}", rng.choice(["fewer", "less"]), "more"),
                (
                    f"{{}} {min(x, y) - step} {second}",
                    rng.choice(["over", "more than", "at least"]),
                    "under",
                ),
                (f"{{}} more {more} than {fewer}", abs(x - y), abs(x - y) + 2 * step),
            ]
        )
        for value, verdict in ((right, BACKED), (wrong, CONTRADICTED)):
            yield _example(source, f"{opening} {frame.format(value)}.", f" {value}", verdict)
