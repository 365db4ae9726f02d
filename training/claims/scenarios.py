"""Small generated sources about several subjects, and claims that are easily confused."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from semsim.networks.reader_input import question_tokens
from training.claims.example import BACKED, CONTRADICTED, claim
from training.reader.example import Example, LabelledSide

_YEARS = "1887|1924|1961|1979|1993|2004|2016"
_TOWNS = "Leeds|Porto|Denver|Graz|Osaka|Cork|Lille"
_PEOPLE = "Amara Osei|Tomas Lind|Wei Zhang|Carla Ruiz|Ben Adler|Noor Haddad"
_SPANS = "two days|ten minutes|three weeks|six months|an hour|four years|45 days"
_PRICES = "$12|€40|£3.50|$1,200|£85|€9.99|$7 million"

# What can be said of a subject. A line has a statement, a rewording, a question, a label, and then
# the values. {s} stands for the subject and {v} for the value.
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

_SUBJECTS = {
    "she": "Ines Duarte|Mei Tanaka|Dr Ruth Okoro|Hanna Berg|the treasurer, Lucy Shaw,",
    "he": "Omar Said|Paul Meyer|Professor Ivan Petrov|Luis Vega|the coach, Sam Reid,",
    "it": "the Elm Gallery|the Basic plan|the night ferry|the Orion service|the north campus|"
    "the Gold package|the river trail|the city archive|the summer course",
}
_DENYING = (
    "These rumours have all been disproved.",
    "None of the following is true.",
    "Common myths:",
    "The court rejected each of these allegations.",
    "The leaflet made several false claims.",
    "Fact-checkers found the next statements to be wrong.",
    "Here is what the hoax said.",
    "Imagine, though it never happened, the following.",
)
_CONFIRMING = (
    "The audit established the following.",
    "All of this has been verified.",
    "Key facts:",
    "The report found these statements to be accurate.",
    "Records show several things.",
)
_COUNTED = (
    "The school has|teachers|cleaners|staff",
    "The shop sold|apples|pears|pieces of fruit",
    "The yard holds|vans|lorries|vehicles",
    "The club has|men|women|members",
    "The shelter took in|cats|dogs|animals",
    "The hall seats|adults|children|people",
)
"""The opening of a sentence, two things that it counts, and a word for both."""

# How many sources each generator draws:
_WORLDS_WITH_TWO_SUBJECTS = 900
_QUOTED_WORLDS = 150
_COUNTS = 450


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class Attribute(NamedTuple):
    """The ways to speak of one thing about a subject, as templates."""

    statement: str
    rewording: str
    question: str
    label: str


class InventedFact(NamedTuple):
    """The value that one subject has for one attribute."""

    subject: str
    pronoun: str
    attribute: Attribute
    value: str
    rivals: list[str]
    """The values that it might have had."""

    def stated(self, subject: str = "", value: str = "", is_reworded: bool = False) -> str:
        """Return the fact as a sentence, with another subject or value if one is given."""
        template = self.attribute.rewording if is_reworded else self.attribute.statement
        return _capitalised(template.format(s=subject or self.subject, v=value or self.value)) + "."

    def asked(self) -> str:
        """Return the question that the value answers."""
        return _capitalised(self.attribute.question.format(s=self.subject))

    def asked_whether(self, value: str) -> str:
        return "Is it true that " + self.attribute.statement.format(s=self.subject, v=value)


class InventedClaim(NamedTuple):
    """A claim about a generated source."""

    text: str
    fault: str = ""
    """The words that make it wrong, if it is."""
    before: str = ""
    """The question or the sentence that it is read after."""


def _world(rng: random.Random) -> tuple[str, list[InventedFact]]:
    """Return a source with two or three facts about each of two subjects, and those facts."""
    pronouns = rng.choice([["it", "it"], ["it", "it"], ["she", "she"], ["he", "he"], ["he", "she"]])
    subjects = rng.sample(_SUBJECTS[pronouns[0]].split("|"), 2)
    if pronouns[0] != pronouns[1]:
        subjects[1] = rng.choice(_SUBJECTS[pronouns[1]].split("|"))
    facts, sentences = [], []
    for subject, pronoun in zip(subjects, pronouns, strict=True):
        lines = rng.sample(_OF_THINGS if pronoun == "it" else _OF_PEOPLE, rng.choice([2, 3]))
        for number, line in enumerate(lines):
            statement, rewording, question, label, *values = line.split("|")
            attribute = Attribute(statement, rewording, question, label)
            value, *rivals = rng.sample(values, len(values))
            fact = InventedFact(subject, pronoun, attribute, value, rivals)
            facts.append(fact)
            uses_pronoun = number > 0 and rng.random() < 0.7
            sentences.append(fact.stated(pronoun if uses_pronoun else subject))
    return " ".join(sentences), facts


def _example(source: str, invented: InventedClaim) -> Example:
    claimed = LabelledSide.of(invented.text, 0)
    if invented.fault:
        start = invented.text.lower().index(invented.fault.lower())
        claimed.mark(claimed.within(start, start + len(invented.fault)))
    example = claim(LabelledSide.of(source), claimed, CONTRADICTED if invented.fault else BACKED)
    if invented.before.endswith("."):
        example.contexts = (), LabelledSide.of(invented.before).tokens
    else:
        example.contexts = (), question_tokens(invented.before)
    return example


def _confusable_claims(facts: list[InventedFact], rng: random.Random) -> list[InventedClaim]:
    """Return a right claim about one of the facts and, if it is surely wrong, one much like it."""
    fact = rng.choice(facts)
    of_other_subject = [known for known in facts if known.subject != fact.subject]
    other = of_other_subject[0]
    rivals_in_source = [known.value for known in facts if known.value in fact.rivals]
    rival = rng.choice(rivals_in_source or fact.rivals)
    is_reworded = rng.choice([False, False, True])
    sibling = rng.choice(
        [known for known in facts if known.subject == fact.subject and known != fact]
    )
    short_answer = fact.value + rng.choice(["", "."])
    wrong_short_answer = rival + rng.choice(["", "."])
    statement = InventedClaim(fact.stated(is_reworded=is_reworded))
    question = fact.asked()
    label = fact.attribute.label
    right, wrong = rng.choice(
        [
            (statement, InventedClaim(fact.stated(value=rival, is_reworded=is_reworded), rival)),
            (
                statement,
                InventedClaim(fact.stated(other.subject, is_reworded=is_reworded), other.subject),
            ),
            (
                InventedClaim(fact.stated(fact.pronoun), before=sibling.stated()),
                InventedClaim(fact.stated(other.pronoun), fact.value, before=other.stated()),
            ),
            (
                InventedClaim(short_answer, before=question),
                InventedClaim(sibling.value, sibling.value, before=question),
            ),
            (
                InventedClaim(fact.value, before=question),
                InventedClaim(wrong_short_answer, rival, before=question),
            ),
            (
                InventedClaim("Yes.", before=fact.asked_whether(fact.value)),
                InventedClaim("Yes.", "Yes", before=fact.asked_whether(rival)),
            ),
            (
                InventedClaim("No.", before=fact.asked_whether(rival)),
                InventedClaim("No.", "No", before=fact.asked_whether(fact.value)),
            ),
            (
                InventedClaim(f"{label}: {fact.value}"),
                InventedClaim(f"{label}: {fact.rivals[0]}", fact.rivals[0]),
            ),
        ]
    )
    is_true_of_both = any(
        known.attribute == fact.attribute and known.value == fact.value
        for known in of_other_subject
    )
    # "Price: $12" names no subject, so it may be about the other one.
    may_be_about_the_other = ":" in wrong.text and wrong.fault in rivals_in_source
    is_right_by_chance = wrong.fault == fact.value == sibling.value
    if is_true_of_both or may_be_about_the_other or is_right_by_chance:
        return [right]
    return [right, wrong]


def subjects(rng: random.Random) -> Iterator[Example]:
    """Yield claims that keep a source's subjects and values apart, and claims that mix them up."""
    for _ in range(_WORLDS_WITH_TWO_SUBJECTS):
        source, facts = _world(rng)
        for invented in _confusable_claims(facts, rng):
            yield _example(source, invented)


def quoted(rng: random.Random) -> Iterator[Example]:
    """Yield sentences that the source has word for word, after one that denies or confirms them."""
    for _ in range(_QUOTED_WORLDS):
        _, facts = _world(rng)
        sentences = [fact.stated() for fact in facts[: rng.choice([1, 2, 3])]]
        text = rng.choice(sentences)
        denying = " ".join([rng.choice(_DENYING), *sentences])
        yield _example(denying, InventedClaim(text, fault=text.removesuffix(".")))
        confirming = " ".join([rng.choice(_CONFIRMING), *sentences])
        yield _example(confirming, InventedClaim(text))


def arithmetic(rng: random.Random) -> Iterator[Example]:
    """Yield right and wrong sums, differences and comparisons of a source's two numbers."""
    for _ in range(_COUNTS):
        opening, first, second, both = rng.choice(_COUNTED).split("|")
        step = rng.choice([1, 1, 5, 10, 10, 100])
        x, y = (step * factor for factor in rng.sample(range(2, 13), 2))
        source = f"{opening} {x} {first} and {y} {second}."
        source += rng.choice(["", f" There are no other {both}."])
        more, fewer = (first, second) if x > y else (second, first)
        in_all = rng.choice(["", " in all"])
        wrong_sum = x + y + step * rng.choice([-2, -1, 1, 3])
        below = rng.choice(["fewer", "less"])
        above = rng.choice(["over", "more than", "at least"])
        right, wrong, ending = rng.choice(
            [
                (x + y, wrong_sum, f"{both}{in_all}"),
                ("more", "fewer", f"{more} than {fewer}"),
                ("fewer", "more", f"{fewer} than {more}"),
                (below, "more", f"than {max(x, y) + step} {first}"),
                (above, "under", f"{min(x, y) - step} {second}"),
                (abs(x - y), abs(x - y) + 2 * step, f"more {more} than {fewer}"),
            ]
        )
        yield _example(source, InventedClaim(f"{opening} {right} {ending}."))
        yield _example(source, InventedClaim(f"{opening} {wrong} {ending}.", fault=f" {wrong}"))
