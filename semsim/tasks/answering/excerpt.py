"""Some words of a reply or a reference, and what the rules on answers ask about them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from semsim.core.cues import AnswerCues
from semsim.core.parts import Language
from semsim.core.text import Text, Word
from semsim.runtime.caching import cached_property
from semsim.structure.sentences import sentences

_STEM = 5
_SET_OFF = re.compile(r"\\boxed\s*\{|#### *(?=[-$€£]*\d[\d.,/]*(?: ?\S+)?[ \t]*$)", re.MULTILINE)
"""How solutions mark their result. Both are gone from a parsed text, as form."""


@dataclass(frozen=True)
class Excerpt:
    text: Text
    language: Language
    positions: tuple[int, ...]

    def __bool__(self) -> bool:
        return bool(self.positions)

    @property
    def cues(self) -> AnswerCues:
        return self.language.cues.answers

    @property
    def words(self) -> list[Word]:
        return [self.text.words[k] for k in self.positions]

    @cached_property
    def part(self) -> Text:
        return self.text.part(self.positions)

    @property
    def string(self) -> str:
        return self.part.string if self else ""

    @cached_property
    def sentences(self) -> list["Excerpt"]:
        own = set(self.positions)
        shared = ([k for k in sentence.words if k in own] for sentence in sentences(self.text))
        return [self.of(words) for words in shared if words]

    @cached_property
    def content(self) -> list[Word]:
        """The words that could be an answer, or a part of one."""
        return [
            word
            for word in self.words
            if any(map(str.isalnum, word.form))
            and (not word.is_stop or word.pos in ("NUM", "PROPN"))
            and not re.fullmatch(self.cues.filler, word.lemma)
        ]

    @property
    def stems(self) -> set[str]:
        return {stem(word.lower) for word in self.content}

    @property
    def is_negated(self) -> bool:
        return any(map(self.language.is_negator, self.words))

    @cached_property
    def set_off(self) -> list[int]:
        """The first word of each result that is marked by its form."""
        typed = self.text.typed
        ends = (match.end() for match in _SET_OFF.finditer(typed.string))
        firsts = (next((w.position for w in typed.words if w.end > end), -1) for end in ends)
        return [first for first in firsts if first in self.positions]

    def announced(self) -> list["Excerpt"]:
        """The rest of the sentence after each announcement of an answer, or else the next one."""
        starts = [cue.positions[-1] + 1 for cue in self.find(self.cues.announcement)]
        rests = (self.after(start - 1).trimmed() for start in sorted(starts + self.set_off))
        return [_opening(rest) for rest in rests if rest]

    def of(self, positions: Iterable[int]) -> "Excerpt":
        return replace(self, positions=tuple(positions))

    def joined(self, other: "Excerpt") -> "Excerpt":
        return self.of(sorted({*self.positions, *other.positions}))

    def before(self, position: int) -> "Excerpt":
        return self.of(k for k in self.positions if k < position)

    def after(self, position: int) -> "Excerpt":
        return self.of(k for k in self.positions if k > position)

    def between(self, start: int, end: int) -> "Excerpt":
        """The words that touch a stretch of `string`."""
        placed = zip(self.positions, self.part.words, strict=True)
        return self.of(k for k, word in placed if word.start < end and start < word.end)

    def find(self, pattern: str) -> list["Excerpt"]:
        matches = re.finditer(pattern, self.string, re.IGNORECASE)
        return [found for match in matches if (found := self.between(*match.span()))]

    def beyond(self, stems: set[str]) -> list[Word]:
        """Its content, less what has been said."""
        return [word for word in self.content if stem(word.lower) not in stems]

    def main_part(self, aside: str = "") -> "Excerpt":
        """Up to the first aside that follows any content."""
        parts = (self.before(own.positions[0]) for own in self.find(aside or self.cues.aside))
        return next((part for part in parts if part.content), self)

    def trimmed(self) -> "Excerpt":
        """Without the punctuation that opens it."""
        first = next((word for word in self.words if word.form not in ".,;:!…—–--)"), None)
        return self.after(first.position - 1) if first else self.of(())


def _opening(rest: Excerpt) -> Excerpt:
    """The parser ends a sentence at the stop of `B. Mercury`."""
    first, *others = rest.sentences
    is_a_label = others and re.fullmatch(r"\w[.)]", first.string)
    return rest.of(first.positions + others[0].positions) if is_a_label else first


def stem(form: str) -> str:
    return form.removesuffix("s")[:_STEM] if form.isalpha() else form


def stems_of(string: str) -> set[str]:
    return {stem(form) for form in re.findall(r"\w+(?:[.,]\d+)*", string.lower())}
