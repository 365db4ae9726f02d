"""What the two versions say about each other's layout, such as whether a hyphen is a real one."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from semsim.workflows.documents.formats.links import linked
from semsim.workflows.documents.formats.pdf.page import Line, Word

_BREAKS_A_WORD = re.compile(r"[^\s-][-/–—]$")
_SHORTEST_CUT_WORD = 6
"""In letters, for a word that a narrow cell cuts without a hyphen."""


class Evidence:
    """The words of both versions, and which of them follow each other within a paragraph."""

    def __init__(self, paragraphs: Iterable[str], lines: Iterable[Line]) -> None:
        """Take the paragraphs or cells of a version that has them, and the lines of the PDFs."""
        self._words: set[str] = set()
        self._inner_words: set[str] = set()
        """Those that no line's end can have cut."""
        self._phrases: set[tuple[str, ...]] = set()
        for typed in paragraphs:
            paragraph = typed.replace("\xad", "")
            self._add(paragraph.split())
            self._inner_words.update(map(_bare, paragraph.split()))
        is_broken = False
        for line in lines:
            words = line.text.split()[1:] if is_broken else line.text.split()
            is_broken = bool(_BREAKS_A_WORD.search(line.text))
            self._add(words[:-1] if is_broken else words)
            self._inner_words.update(map(_bare, words[1:-1]))

    def _add(self, words: Sequence[str]) -> None:
        self._words.update(map(_bare, words))
        self._phrases.update(zip(words, words[1:], words[2:], strict=False))
        if len(words) == 2:
            self._phrases.add(tuple(words))

    def runs_on(self, before: str, after: str) -> bool:
        """Return whether the end of one text and the start of another stand together elsewhere."""
        ending, opening = before.split()[-2:], after.split()[:2]
        phrases = [(*ending, *opening[:1]), (*ending[-1:], *opening)]
        phrases = [phrase for phrase in phrases if len(phrase) == 3 or len(ending + opening) == 2]
        return bool(phrases) and self._phrases.issuperset(phrases)

    def joined(self, lines: Sequence[Line]) -> str:
        """Return the text of some lines, with whole words and with the targets of its links."""
        words: list[Word] = []
        for line in lines:
            first, *others = line.words
            if words and (whole := self._whole(words[-1].text, first.text)):
                first = Word(whole, 0, 0, 0, 0, link=words.pop().link or first.link)
            words += [first, *others]
        runs = groupby(words, key=lambda word: word.link)
        return " ".join(_link(" ".join(word.text for word in run), target) for target, run in runs)

    def _whole(self, first: str, second: str) -> str:
        """Return the word that a line's end broke into these two, or nothing if they are two."""
        if _BREAKS_A_WORD.search(first):
            return (first[:-1] if self._is_hyphenation(first, second) else first) + second
        is_cut = (
            _bare(first + second) in self._inner_words
            and len(first + second) >= _SHORTEST_CUT_WORD
            and _bare(first) not in self._inner_words
            and first[-1].isalnum()
        )
        return first + second if is_cut else ""

    def _is_hyphenation(self, first: str, second: str) -> bool:
        """Return whether the hyphen between two halves is there only because the line ends."""
        if first[-1] != "-" or not first[-2].isalpha() or _bare(first + second) in self._words:
            return False
        if _bare(first[:-1] + second) in self._words:
            return True
        are_two_words = _bare(first) in self._words and _bare(second) in self._words
        return second[0].islower() and not are_two_words


def _bare(word: str) -> str:
    return word.casefold() if word.isalnum() else re.sub(r"^\W+|\W+$", "", word).casefold()


def _link(text: str, target: str) -> str:
    if not target or target.rstrip("/") in text.replace(" ", ""):
        return text
    words = text.rstrip(".,;:!?)")
    return linked(words, target) + text[len(words) :]
