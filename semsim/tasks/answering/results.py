"""The final result of a worked solution."""

import re
from typing import NamedTuple

from semsim.core.parts import Language
from semsim.core.quantity import Quantity
from semsim.tasks.answering.excerpt import Excerpt, stems_of

_FRACTION = re.compile(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}")
_THOUSANDS = re.compile(r"\d+(?:(?:\{,\}|\\,|,\\!)\d{3})+")
_UNIT = re.compile(r"\\(?:text|mathrm)\{([^{}]*)\}|\\([$%])")
_NOTATION = re.compile(
    r"<<[^<>]*>>|\b[a-z]\^\{?\d+|\\[a-zA-Z]+|\\[()\[\]]?|[{}=≈*×÷+#]|(?<=\d)\$|\$(?![\d.])"
    r"|(?<=\d) [-−x] (?=\$?\d)"
)
_SIGN_OF_EQUALITY = re.compile("[=≈]")
_END_OF_AN_OPENING = r"[:;]|, |(?<!\w)[—–-](?= ?[^\W\d])|—"
_LONGEST_LONE_NUMBER = 4


class Result(NamedTuple):
    quantity: Quantity
    written: str
    words: Excerpt
    sentence: Excerpt
    start: int
    """Its offset in the sentence."""

    @property
    def value(self) -> float:
        return self.quantity.value

    @property
    def position(self) -> int:
        return self.words.positions[0]


def is_worked(text: Excerpt) -> bool:
    """Whether it calculates, or sets off its result as a solution does."""
    return bool(text.find(r"[=≈]\s*[-$€£]*\d")) or is_solution(text)


def is_solution(text: Excerpt) -> bool:
    """Not a mere formula, such as `E = mc2`, nor a size, such as `640 x 480`."""
    operation = rf"(?:(?:{text.cues.operation}|[-−x×*+÷/]) ?\$?\d"
    calculation = (
        rf"\d[^=,;\n]{{0,20}}{operation}[^=,;\n]{{0,20}}(?:=|\b(?:{text.cues.equality}) \$?\d))"
    )
    return bool(text.set_off or text.find(calculation))


def sets_a_sum(question: str, language: Language) -> bool:
    asks = re.search(language.cues.answers.asks_for_a_sum, question, re.IGNORECASE)
    return bool(asks) and len(re.findall(r"\b(?!(?:1\d|20)\d\d\b)\d[\d.,]*", question)) > 1


def lone_number(text: Excerpt) -> Result | None:
    """The quantity that is all that a text says, but for what it counts."""
    if len(text.content) > _LONGEST_LONE_NUMBER or not re.search(r"\d", text.string):
        return None
    found = numbers_of(text)
    if len(found) != 1:
        return None
    others = [word for word in text.content if word.position not in found[0].words.positions]
    return found[0] if all(w.position > found[0].position for w in others) else None


def final_result(solution: Excerpt, question: str) -> Result | None:
    """One that is announced, or concluded, or that leads its explanation; else the last."""
    steps = solution.sentences
    numbers = [numbers_of(step) for step in steps]
    for announced in reversed(solution.announced()):
        own = [n for step in numbers for n in step if n.words.positions[-1] in announced.positions]
        if own:  # “the answer is 3 x 4 = 12”, but “the answer is 12, as 12 / 4 = 3”
            clause = _opening(announced.after(own[0].position - 1))
            return _after_last_equals([n for n in own if n.position in clause.positions] or own)[0]
    if not (stated := _without_checks(steps, numbers)):
        return None
    given = _given(question, solution.language)
    asked = stems_of(re.split(r"(?<=[.!]) ", question)[-1])
    for own in reversed(stated):
        sentence = own[0].sentence
        if sentence.find(solution.cues.conclusion) and (
            own is stated[-1] or sentence.stems & asked
        ):
            return _newest(own, given, stated)
        if is_worked(sentence):
            break
    return _leading(stated, steps[0], given, asked) or _newest(stated[-1], given, stated)


def _newest(own: list[Result], given: set[float], steps: list[list[Result]]) -> Result | None:
    """Of a sentence's numbers, the one worked out appears later than those that it comes from."""
    values = [number.value for step in steps for number in step]
    own = _after_last_equals(own)
    new = [number for number in own if number.value not in given]
    if not new:
        return own[0] if len(own) == 1 or is_worked(own[0].sentence) else None
    main = own[0].sentence.after(own[0].position - 1).main_part()
    new = [number for number in new if number.position in main.positions] or new
    return max(new, key=lambda number: values.index(number.value))


def _leading(
    steps: list[list[Result]], first: Excerpt, given: set[float], asked: set[str]
) -> Result | None:
    """A reply that opens with a new number, in the question's own words, has given its answer."""
    opening = _opening(first)
    own = [number for number in steps[0] if number.position in opening.positions]
    if len(own) != 1 or is_worked(opening):
        return None
    said = {*own[0].words.positions, own[0].words.positions[-1] + 1}  # with what it counts
    if said.issuperset(word.position for word in opening.content) and own[0].value not in given:
        return own[0]
    operands = {n.value for step in steps[1:] for n in step if n not in _after_last_equals(step)}
    says_more = any(word.position not in said for word in opening.beyond(asked))
    return None if says_more or own[0].value in given | operands else own[0]


def _opening(sentence: Excerpt) -> Excerpt:
    return sentence.main_part(f"{_END_OF_AN_OPENING}|{sentence.cues.aside}")


def _without_checks(steps: list[Excerpt], numbers: list[list[Result]]) -> list[list[Result]]:
    """A check of a result runs on to the next conclusion."""
    kept: list[list[Result]] = []
    is_a_check = False
    for step, own in zip(steps, numbers, strict=True):
        if kept and step.find(step.cues.check):
            is_a_check = True
        elif step.find(step.cues.conclusion):
            is_a_check = False
        if own and not is_a_check and not (kept and step.string.startswith("(")):
            kept.append(own)
    return kept


def _after_last_equals(numbers: list[Result]) -> list[Result]:
    """Of the first number and those that it is worked into. Brackets after it only explain it."""
    sentence = numbers[0].sentence
    rest = sentence.after(numbers[0].position - 1)
    explained = {k for own in rest.find(r"\([^()]*=[^()]*\)") for k in own.positions}
    numbers = [n for n in numbers if n.position not in explained] or numbers
    signs = [m.end() for m in _SIGN_OF_EQUALITY.finditer(_without_calculator(sentence.string))]
    return [n for n in numbers if signs and n.start >= signs[-1]] or numbers


def numbers_of(sentence: Excerpt) -> list[Result]:
    """A parser takes `4*15=60` for one word, so each term is read again by itself."""
    plain = _FRACTION.sub(lambda m: f"{m[1]}/{m[2]}".rjust(len(m[0])), sentence.string)
    plain = _UNIT.sub(lambda m: (m[1] or m[2] or "").rjust(len(m[0])), plain)
    plain = _THOUSANDS.sub(lambda m: re.sub(r"\D", "", m[0]).rjust(len(m[0])), plain)
    plain = _NOTATION.sub(lambda m: "=" * len(m[0]), plain)
    terms = [term for term in re.finditer("[^=]+", plain) if any(map(str.isalnum, term[0]))]
    parsed, found = sentence.language.parse([term[0] for term in terms]), []
    for term, text in zip(terms, parsed, strict=True):
        for quantity in filter(_is_a_number, sentence.language.quantities(text)):
            first, last = (text.typed.words[quantity.words[k].position] for k in (0, -1))
            start, end = term.start() + first.start, term.start() + last.end
            written = " ".join(plain[start:end].split())
            found.append(Result(quantity, written, sentence.between(start, end), sentence, start))
    return found


def _without_calculator(string: str) -> str:
    return re.sub("<<[^<>]*>>", lambda match: " " * len(match[0]), string)


def _given(question: str, language: Language) -> set[float]:
    found = language.quantities(*language.parse([question])) if question else []
    return {quantity.value for quantity in found if _is_a_number(quantity)}


def _is_a_number(quantity: Quantity) -> bool:
    return bool(quantity.values) and not (quantity.is_loose or quantity.is_in_code)
