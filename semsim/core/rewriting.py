"""A string after replacements, which knows where each of its characters was typed."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from semsim.core.text import Text, Word


class Rewritten(NamedTuple):
    """A string as it was typed and as it is now, with the way back from the one to the other."""

    typed: str
    string: str
    origins: Sequence[int]
    """For each character, and for the end, its offset in what was typed."""

    @classmethod
    def of(cls, typed: str) -> "Rewritten":
        """Return a string in which nothing is replaced yet."""
        return cls(typed, typed, range(len(typed) + 1))

    @classmethod
    def joined(cls, parts: Sequence["Rewritten"]) -> "Rewritten":
        """Return the parts as one, with a space between each two."""
        origins = []
        offset = 0
        for part in parts:
            origins += [offset + origin for origin in part.origins]
            offset += len(part.typed) + 1
        typed = " ".join(part.typed for part in parts)
        string = " ".join(part.string for part in parts)
        return cls(typed, string, origins)

    def replace(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Rewritten":
        """Return it with each match replaced by `new(match)`, as `re.sub` would."""
        string = ""
        origins: list[int] = []
        cursor = 0
        for match in pattern.finditer(self.string):
            replacement = new(match)
            if replacement == match[0]:
                continue
            string += self.string[cursor : match.start()] + replacement
            origins += self.origins[cursor : match.start()]
            for offset in _source_offsets(match[0], replacement):
                origins.append(self.origins[match.start() + offset])
            cursor = match.end()
        if not cursor:
            return self
        string += self.string[cursor:]
        origins += self.origins[cursor:]
        return Rewritten(self.typed, string, origins)

    def with_typed_twin(self, text: Text) -> Text:
        """Return the parse of `string`, with a twin that has the same words as they were typed.

        What was dropped beside a word, such as **, goes to that word, so that all is shown.
        """
        if self.string == self.typed:
            return text
        words: list[Word] = []
        previous_end = 0
        for word in text.words:
            start, end = self.origins[word.start], self.origins[word.end]
            while start > previous_end and not self.typed[start - 1].isspace():
                start -= 1
            form = self.typed[start:end].rstrip() or self.typed[start]
            words.append(word._replace(form=form, start=start))
            previous_end = words[-1].end
        twin = Text(self.typed, tuple(words), text.dependencies, text.collapsed)
        return dataclasses.replace(text, twin=twin, origins=self.origins)


def _source_offsets(old: str, new: str) -> list[int]:
    """Return, for each character of the new string, the offset in the old that it stands for."""
    offsets = []
    for step in Levenshtein.opcodes(old, new):
        for index in range(step.dest_end - step.dest_start):
            offset = min(step.src_start + index, step.src_end - 1)
            offsets.append(max(offset, 0))
    return offsets
