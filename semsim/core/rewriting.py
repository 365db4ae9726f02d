"""A string after replacements, which knows where each of its characters was typed."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from semsim.core.text import Text, Word


class Rewritten(NamedTuple):
    typed: str
    string: str
    origins: Sequence[int]
    """For each character, and for the end, its offset in what was typed."""

    @classmethod
    def of(cls, typed: str) -> "Rewritten":
        return cls(typed, typed, range(len(typed) + 1))

    @classmethod
    def joined(cls, parts: Sequence["Rewritten"]) -> "Rewritten":
        """With a space between each two."""
        origins, offset = [], 0
        for part in parts:
            origins += [offset + origin for origin in part.origins]
            offset += len(part.typed) + 1
        return cls(" ".join(p.typed for p in parts), " ".join(p.string for p in parts), origins)

    def replace(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Rewritten":
        string, cursor = "", 0
        origins: list[int] = []
        for match in pattern.finditer(self.string):
            if (replacement := new(match)) != match[0]:
                string += self.string[cursor : match.start()] + replacement
                origins += self.origins[cursor : match.start()]
                origins += [
                    self.origins[match.start() + k] for k in _sources(match[0], replacement)
                ]
                cursor = match.end()
        if not cursor:
            return self
        return Rewritten(
            self.typed, string + self.string[cursor:], [*origins, *self.origins[cursor:]]
        )

    def with_typed_twin(self, text: Text) -> Text:
        """What was dropped beside a word, such as **, goes to that word, so that all is shown."""
        if self.string == self.typed:
            return text
        words: list[Word] = []
        for word in text.words:
            start, end = self.origins[word.start], self.origins[word.end]
            while start > (words[-1].end if words else 0) and not self.typed[start - 1].isspace():
                start -= 1
            form = self.typed[start:end].rstrip() or self.typed[start]
            words.append(word._replace(form=form, start=start))
        twin = Text(self.typed, tuple(words), text.dependencies, text.collapsed)
        return dataclasses.replace(text, twin=twin, origins=self.origins)


def _sources(old: str, new: str) -> list[int]:
    """For each character of the new string, the one in the old that it stands for."""
    sources = []
    for step in Levenshtein.opcodes(old, new):
        for k in range(step.dest_end - step.dest_start):
            sources.append(max(min(step.src_start + k, step.src_end - 1), 0))
    return sources
