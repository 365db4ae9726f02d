"""Finds the number or bullet that opens a line, in a pair's text and in a document alike.

A marker counts as form, so a change of it costs nothing. What may just as well be an amount, a sign
or an initial is therefore a marker only with evidence, such as the next number on another line.
"""

import re
from collections.abc import Iterable

from semsim.pipeline.parsing.punctuation import ENDS_A_THOUGHT
from semsim.pipeline.parsing.vocabulary import MEASURE, NUMBERED_PART

_CAPITAL = "[A-ZÀ-Ý]"
_CAPITALISED = rf"{_CAPITAL}[a-zß-ÿ]"
_LEVEL = r"\d{1,3}[A-Z]?"
_NAMED = rf"(?:§|(?={_CAPITAL}){NUMBERED_PART}) ?(?:\d+[A-Za-z]?(?:\.\d+)*|[IVXL]+)"
_LETTERS = r"(?:[a-zA-Z]|[ivxl]{2,5}|[IVX]{2,5})"

_MARKER = re.compile(
    r"(?:(?P<sure>[•◦▪‣●○■□—·➤→*]|[-–](?=\s+[^\d\s])"  # bullets
    rf"|\(?(?:{_LETTERS}|\d{{1,2}})\)|\[\d{{1,3}}\]"  # (a), 2), [3]
    r"|\d{1,2}[A-Z]?(?:\.\d{1,3})*\."  # 6., 4.1.
    r"|\*\*\d{1,2}(?:(?:\.\d{1,2})*\.\*\*|\*\*\.)"  # the same in bold
    rf"|{_NAMED}[.:]|§ ?\d+[a-z]?(?= {_CAPITALISED}))"  # Section 7., § 5 Rent
    rf"|(?P<named>{_NAMED})(?! [a-z\d(])"  # Article 5
    rf"|(?P<decimal>{_LEVEL}(?:\.\d{{1,3}})+)"  # 4.1
    r"|(?P<large>\(?\d{3}[.)])"  # 101.
    r"|(?P<bare>\d{1,2})"
    rf"|(?P<letter>{_LETTERS}\.)"
    r"|(?P<dash>[-–])(?! [\d.,]+(?: \S+)?$)"  # before a number, but not `- 5 °C`
    r")(?:\s+|$)"
)
"""All that may be a marker. Each kind but the first needs evidence."""
_NUMBER = re.compile(rf"\(?(?P<parents>(?:{_LEVEL}\.)*)(?P<last>\d{{1,3}})(?!\d)(?P<closing>[.)]?)")
_OPENING_MARKS = '(“"*'
_OPENS_A_SENTENCE = re.compile(rf"(?!{MEASURE})(?:{_CAPITALISED}|A )")
_OPENS_IN_CAPITALS = re.compile(
    rf"(?!{MEASURE})(?:{_CAPITAL}{{4}}|(?:{_CAPITAL}+,? ){{3}}|{_CAPITAL}['’]|[EIOÀÉ] )"
)
"""Four capitals or three words of them, which no unit has, or a word of one letter."""


class MarkerFinder:
    """Finds the markers of one text. It is given all lines first, since they are its evidence."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._numbers: set[tuple[str, int, bool]] = set()
        self._counts = {"named": 0, "letter": 0, "dash": 0}
        for line in lines:
            content = line.lstrip(" \t#").rstrip()
            if number := _NUMBER.match(content):
                self._numbers.add(_series_key(number))
            candidate = _MARKER.match(content)
            if content.startswith(("- ", "– ")):
                self._counts["dash"] += 1
            elif candidate and candidate.lastgroup in self._counts:
                self._counts[candidate.lastgroup] += 1

    def split(self, line: str, is_heading: bool = False) -> tuple[str, str]:
        """Return a line's marker and the text after it, or else nothing and the whole line."""
        candidate = _MARKER.match(line)
        if candidate:
            rest = line[candidate.end() :]
            if rest and self._has_evidence(candidate, rest, is_heading):
                return candidate[0].strip(), rest
        return "", line

    def stands_alone(self, line: str) -> bool:
        """Return whether a line is only a marker, like others of its text. A lone `24.` is not."""
        candidate = _MARKER.fullmatch(line)
        if not candidate or candidate["bare"]:
            return False
        if candidate["sure"] and not line[0].isdigit():
            return True
        return self.is_in_a_series(line) or self._has_others(candidate)

    def is_in_a_series(self, marker: str) -> bool:
        """Return whether another line opens with the number before or after this one."""
        number = _NUMBER.match(marker)
        if not number:
            return False
        parents, last, is_bare = _series_key(number)
        return any((parents, last + step, is_bare) in self._numbers for step in (-1, 1))

    def _has_others(self, candidate: re.Match[str]) -> bool:
        return self._counts.get(candidate.lastgroup or "", 0) > 1

    def _has_evidence(self, candidate: re.Match[str], rest: str, is_heading: bool) -> bool:
        if candidate["sure"]:
            return True
        if candidate["decimal"]:
            return self._numbers_a_clause(candidate["decimal"], rest, is_heading)
        if candidate["large"]:
            return self.is_in_a_series(candidate["large"])
        if candidate["bare"]:
            return is_heading and self.is_in_a_series(candidate["bare"])
        return self._has_others(candidate) or (is_heading and bool(candidate["named"]))

    def _numbers_a_clause(self, decimal: str, rest: str, is_heading: bool) -> bool:
        """Return whether `2.5` numbers a heading, a sentence or one of a series, not an amount."""
        parent, _, last = decimal.rpartition(".")
        is_first_of_its_parent = last == "1" and parent.isdigit() and self._has_number(int(parent))
        is_in_an_outline = (
            is_heading or "." in parent or is_first_of_its_parent or self.is_in_a_series(decimal)
        )
        words = rest.lstrip(_OPENING_MARKS)
        if _OPENS_A_SENTENCE.match(words):
            return is_in_an_outline or bool(ENDS_A_THOUGHT.search(rest))
        return is_in_an_outline and bool(_OPENS_IN_CAPITALS.match(words))

    def _has_number(self, number: int) -> bool:
        return ("", number, True) in self._numbers or ("", number, False) in self._numbers


def _series_key(number: re.Match[str]) -> tuple[str, int, bool]:
    """Return the levels above a number, its last level, and whether it is a bare integer."""
    is_bare = not (number["parents"] or number["closing"])
    return number["parents"], int(number["last"]), is_bare
