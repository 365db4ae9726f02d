"""Which way a text runs, and in which order its words then stand."""

from collections.abc import Sequence
from typing import NamedTuple

import babel
import regex

RIGHT_TO_LEFT = r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]"
"""The pattern of a letter that runs from right to left."""
LEFT_TO_RIGHT = r"\p{Bidi_Class=L}"

_RIGHT_TO_LEFT = regex.compile(RIGHT_TO_LEFT)
_LEFT_TO_RIGHT = regex.compile(LEFT_TO_RIGHT)
_QUOTATION = regex.compile("(?<=“)[^“”]+(?=”)")
_LEAST_SHARE = 0.4
"""Of a text's words. It is under half, as Latin names in Arabic are commoner than the reverse."""


class Writing(NamedTuple):
    """A text's language and direction, as HTML's `lang` and `dir` give them."""

    language: str = ""
    """Its code, if that is known."""
    is_right_to_left: bool = False

    @classmethod
    def of(cls, text: str, language: str = "") -> "Writing":
        """Return how a text is written. Its first letter does not tell, as it may open a name."""
        if not _RIGHT_TO_LEFT.search(text):
            return cls(language)
        locale = _locale(language)
        if locale and locale.text_direction == "rtl":
            return cls(language, is_right_to_left=True)
        words = text.split()
        leftwards = sum(1 for word in words if _RIGHT_TO_LEFT.search(word))
        rightwards = sum(1 for word in words if _LEFT_TO_RIGHT.search(word))
        if leftwards >= _LEAST_SHARE * (leftwards + rightwards):
            return cls(is_right_to_left=True)
        return cls(language)

    @property
    def direction(self) -> str:
        return "rtl" if self.is_right_to_left else "ltr"

    def of_word(self, word: str) -> "Writing":
        """Return how a word or phrase of this text is written. “C++” and “-5” never turn round."""
        if self._runs_against(word):
            return self._replace(is_right_to_left=not self.is_right_to_left)
        if _is_number(word) and word[-1].isdecimal():
            return self._replace(is_right_to_left=False)
        return self

    def runs_against(self, words: Sequence[str]) -> list[range]:
        """Return the runs of words that go against the text, as “New York” does in Arabic.

        As in Unicode's bidirectional algorithm, a run takes in the marks between its words and the
        numbers after them.
        """
        runs: list[range] = []
        is_open = False
        for index, word in enumerate(words):
            is_against = self._runs_against(word)
            if is_open and (is_against or _is_number(word)):
                runs[-1] = range(runs[-1].start, index + 1)
            elif is_against:
                runs.append(range(index, index + 1))
                is_open = True
            elif _has_letters(word):
                is_open = False
        return runs

    def _runs_against(self, word: str) -> bool:
        forwards, backwards = _LEFT_TO_RIGHT, _RIGHT_TO_LEFT
        if self.is_right_to_left:
            forwards, backwards = backwards, forwards
        return bool(backwards.search(word)) and not forwards.search(word)


def _has_letters(word: str) -> bool:
    return bool(_LEFT_TO_RIGHT.search(word) or _RIGHT_TO_LEFT.search(word))


def _is_number(word: str) -> bool:
    return any(map(str.isdecimal, word)) and not _has_letters(word)


def _locale(language: str) -> babel.Locale | None:
    try:
        return babel.Locale.parse(language, sep="-")
    except (ValueError, babel.UnknownLocaleError):
        return None


def isolate_quotations(sentence: str) -> str:
    """Return an English sentence in which each right-to-left quotation keeps its own order."""

    def isolated(quotation: regex.Match[str]) -> str:
        if Writing.of(quotation[0]).is_right_to_left:
            return f"\N{RIGHT-TO-LEFT ISOLATE}{quotation[0]}\N{POP DIRECTIONAL ISOLATE}"
        return quotation[0]

    return _QUOTATION.sub(isolated, sentence)
