"""Gives each claim the workings of its numbers that follow from the evidence and the question."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage
from semsim.core.quantity import CLOCK, DATE, DAY, HOUR, Quantity, Unit
from semsim.core.text import Text
from semsim.pipeline.alignment.overlap import terms
from semsim.pipeline.parsing import parse
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.tasks.support.arithmetic.operands import (
    IN_FOCUS,
    Operand,
    as_calculations,
    conversion_factors,
    readings,
    units_named,
)
from semsim.pipeline.tasks.support.arithmetic.search import Calculator, Solution, Target
from semsim.runtime.caching import remembered

SPARE_BITS = (3.0, 5.0, 7.0, 9.0, 9.0)
"""How much longer than its number a working may be, in each pass over the reply.

The last value was chosen on the written training replies. There, nine in ten right results have a
working, and one in three wrong ones. The network must tell those apart.
"""
_SPARE_BITS_UNASKED = (3.0, 4.0)
"""A summary seldom calculates, so without a question only the plainest workings count."""
_MOST_NUMBERS = 30
"""Of a reply's new numbers, so many are worked out. Each takes a few milliseconds."""
_LEAST_RELEVANCE = 0.1
"""The share of the full weight that a number keeps in a sentence on another subject."""
_HALF_A_MINUTE = 1 / 120
"""In hours: how far a result may be from a time of day. A date must so be met exactly."""
_APPROXIMATELY = 0.03
"""How far a result may be from a number with “about” or the like, as a share of it."""


class _Number(NamedTuple):
    """A quantity of the reply that its claim's evidence does not state."""

    claim: int
    quantity: Quantity


def with_workings(texts: ParsedPair, claims: Sequence[Passage]) -> list[Passage]:
    """Return the claims with their workings, and with the words that these or the question back.

    A result may serve as an operand of another, in whichever order the reply gives the two.
    """
    claims = list(claims)
    in_reply = texts.language_of_b.quantities(texts.b)
    open_numbers = []
    for index, claim in enumerate(claims):
        for quantity in _within(in_reply, claim.b):
            if _is_among(quantity, _within(texts.language.quantities(texts.a), claim.a)):
                continue
            if _is_among(quantity, texts.language_of_b.quantities(parsed_question(texts))):
                claims[index] = _backing(claims[index], quantity)
            elif not quantity.is_loose:
                open_numbers.append(_Number(index, quantity))
    for number, working in _solved(texts, claims, open_numbers[:_MOST_NUMBERS]):
        claims[number.claim] = _backing(claims[number.claim], number.quantity, working)
    return claims


def _solved(
    texts: ParsedPair, claims: Sequence[Passage], numbers: Sequence[_Number]
) -> list[tuple[_Number, str]]:
    """Return each number that has a working, with it. The plainest are found first."""
    results: list[Operand] = []
    workings: list[tuple[_Number, str]] = []
    unsolved = list(numbers)

    @cache
    def calculator(claim: int, known_results: int) -> Calculator:
        return _calculator(texts, claims[claim], results[:known_results])

    passes = SPARE_BITS if texts.question else _SPARE_BITS_UNASKED
    for spare_bits in passes:
        for number in list(unsolved):
            units = _units_in_play(texts, claims[number.claim])
            solutions = []
            for stated in readings(texts.b, texts.language_of_b, number.quantity, IN_FOCUS):
                search = calculator(number.claim, len(results))
                for target in _targets(stated, number.quantity, units):
                    if solution := search.solve(target, spare_bits, without=stated.key):
                        solutions.append((solution, stated))
            if solutions:
                solution, stated = min(solutions, key=lambda solved: solved[0].bits)
                results.append(_as_operand(stated, solution))
                workings.append((number, _written_out(solution, stated)))
                unsolved.remove(number)
    return workings


def _calculator(texts: ParsedPair, claim: Passage, results: Sequence[Operand]) -> Calculator:
    asked = _asked(texts)
    units = _units_in_play(texts, claim)
    in_question = {operand.key for operand in asked if operand.weight == IN_FOCUS}
    if in_question:
        in_question.update(result.key for result in results)
    operands = as_calculations([*asked, *results, *_offered(texts, claim, units)], units)
    return Calculator(operands, in_question)


def _as_operand(stated: Operand, solution: Solution) -> Operand:
    """Return a solved number as an operand for the others.

    A result that was hard to reach weighs less, or one accident would license the next.
    """
    weight = IN_FOCUS / 2 ** max(solution.bits - SPARE_BITS[0], 0)
    return stated._replace(weight=weight, topics=stated.topics | solution.calculation.topics)


def _written_out(solution: Solution, result: Operand) -> str:
    return f"{solution.calculation.text} {'=' if solution.is_exact else '≈'} {result.text}"


def _targets(stated: Operand, quantity: Quantity, units: Sequence[Unit]) -> Iterator[Target]:
    """Yield the number in its own unit and, as 150 minutes for 2.5 hours, in the others."""
    rounding = (quantity.precision or 1) / 2
    if quantity.is_approximate:
        rounding = max(rounding, _APPROXIMATELY * stated.value)
    if stated.unit in (CLOCK, DATE):
        rounding = _HALF_A_MINUTE
    yield Target(stated.value, stated.unit, stated.measure, rounding)
    if stated.unit == CLOCK:  # on the next day
        yield Target(stated.value + DAY.converted(1, HOUR), CLOCK, stated.measure, rounding)
    for unit in units:
        if stated.unit and stated.unit.converts_to(unit) and unit.size < stated.unit.size:
            yield Target(stated.unit.converted(stated.value, unit), unit, stated.measure, 0)


@remembered
def _asked(texts: ParsedPair) -> list[Operand]:
    """Return the operands that the question names."""
    question = parsed_question(texts)
    operands = []
    for quantity in texts.language_of_b.quantities(question):
        weight = 1 if quantity.is_loose else IN_FOCUS
        operands.extend(readings(question, texts.language_of_b, quantity, weight))
    return operands


def _offered(texts: ParsedPair, claim: Passage, units: Sequence[Unit]) -> Iterator[Operand]:
    """Yield the numbers of the evidence, and the factors between the units."""
    language = texts.language
    relevance = _relevance(texts, claim)
    stated = texts.language_of_b.quantities(texts.b)
    in_reply = [quantity for quantity in stated if not quantity.is_loose]
    for quantity in _within(language.quantities(texts.a), claim.a):
        weight = IN_FOCUS * max(relevance[quantity.words[0].position] ** 2, _LEAST_RELEVANCE)
        if quantity.is_loose:
            weight /= 2
        elif _is_among(quantity, in_reply):
            weight = IN_FOCUS
        yield from readings(texts.a, language, quantity, weight)
    yield from conversion_factors(units, {quantity.value for quantity in in_reply})


def _relevance(texts: ParsedPair, claim: Passage) -> dict[int, float]:
    """Return for each word of the evidence how far its sentence is on the subject, from 0 to 1.

    A term of the claim or the question counts for less, the more sentences have it.
    """
    question = parsed_question(texts)
    of_claim, _ = terms(texts.b, [*claim.context, *claim.b])
    of_question, _ = terms(question, range(len(question.words)))
    subject = of_claim | of_question

    in_evidence = set(claim.a)
    evidence = [
        sentence for sentence in sentences(texts.a) if not in_evidence.isdisjoint(sentence.words)
    ]
    shared_stems = []
    for sentence in evidence:
        stems, _ = terms(texts.a, [*sentence.context, *sentence.antecedent, *sentence.words])
        shared_stems.append(subject & stems)
    sentences_with = Counter(stem for stems in shared_stems for stem in stems)
    scores = [sum(sentences_with[stem] ** -0.5 for stem in sorted(stems)) for stems in shared_stems]

    best = max(scores)
    relevance: dict[int, float] = {}
    for sentence, score in zip(evidence, scores, strict=True):
        relevance |= dict.fromkeys(sentence.words, score / best if best else 1.0)
    return relevance


def _units_in_play(texts: ParsedPair, claim: Passage) -> list[Unit]:
    """Return the units of the claim and the question, and of the evidence on their subject."""
    relevance = _relevance(texts, claim)
    words = [texts.b.words[position] for position in claim.b] + list(parsed_question(texts).words)
    in_evidence = [texts.a.words[position] for position in claim.a if relevance[position]]
    if texts.language == texts.language_of_b:
        return units_named(words + in_evidence, texts.language)
    units = units_named(words, texts.language_of_b) + units_named(in_evidence, texts.language)
    return list(dict.fromkeys(units))


@remembered
def parsed_question(texts: ParsedPair) -> Text:
    """Return the pair's question parsed in the reply's language. It may be empty."""
    if not texts.question:
        return Text("", (), (), frozenset())
    return parse([texts.question], texts.language_of_b)[0]


def _within(quantities: Sequence[Quantity], positions: Sequence[int]) -> list[Quantity]:
    inside = set(positions)
    return [quantity for quantity in quantities if quantity.words[0].position in inside]


def _is_among(quantity: Quantity, others: Sequence[Quantity]) -> bool:
    """Return whether one of the others is the same number, and may be of the same thing."""
    return any(
        quantity.equals(other) and not other.is_loose and _may_share_a_unit(quantity, other)
        for other in others
    )


def _may_share_a_unit(first: Quantity, second: Quantity) -> bool:
    """Return whether they may: a bare 3 may be “3 weeks”, but “3 users” and “21 days” differ."""
    is_bare = any(not (quantity.unit or quantity.counted) for quantity in (first, second))
    return is_bare or first.unit == second.unit


def _backing(claim: Passage, quantity: Quantity, working: str = "") -> Passage:
    """Return the claim with the quantity's words marked as computed, and with the working."""
    computed = (*claim.computed, *(word.position for word in quantity.words))
    if working and working not in claim.workings:
        claim = claim._replace(workings=(*claim.workings, working))
    return claim._replace(computed=computed)
