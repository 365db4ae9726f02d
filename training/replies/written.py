"""Labelled sentences, drawn from the patterns in written.txt."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora.reply_sets import Labelled
from semsim.pipeline.tasks.reply_classifier import CLAIM, ROLES

_CHOICE = re.compile(r"(?<!\\)\(((?:[^()\\]|\\.)*)\)")
_SECTION_NAME = re.compile(r"\$[a-z]+")
_OPENING_WORD = re.compile(r"^(The|An?|It|They|You|This)\b")
"""These lose their capital inside a framing phrase. Another first word may be a name."""
_CONJUNCTION = re.compile(r"(but|and|so|although|though)\b")
_DRAWS = 28
"""How many sentences are drawn from a pattern. Repeated ones count once."""


def _sections() -> dict[str, list[str]]:
    """Return the patterns under each heading of the file."""
    _, *blocks = Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n== ")
    sections = {}
    for block in blocks:
        name, *patterns = block.strip().splitlines()
        sections[name] = patterns
    return sections


def _drawn(pattern: str, sections: dict[str, list[str]], rng: random.Random) -> str:
    """Return the pattern with its choices made, and a line drawn for each section that it names."""

    def choice(match: re.Match[str]) -> str:
        return rng.choice(match[1].split("|"))

    def line_of_section(match: re.Match[str]) -> str:
        return _drawn(rng.choice(sections[match[0]]), sections, rng)

    while _CHOICE.search(pattern):  # choices may be nested
        pattern = _CHOICE.sub(choice, pattern)
    return _SECTION_NAME.sub(line_of_section, pattern)


def written(claims: Sequence[str]) -> Iterator[Labelled]:
    """Yield the sentences of every role, with the plain claims inside their framing phrases."""
    sections = _sections()
    sections["$claim"] = [
        _OPENING_WORD.sub(lambda word: word[0].lower(), claim) for claim in claims
    ]
    sections["$bare"] = [claim.rstrip(".") for claim in sections["$claim"]]
    for role in ROLES:
        for pattern in sections[role]:
            rng = random.Random(pattern)  # so that editing a line leaves the others' draws alone
            draws = 2 * _DRAWS if role == CLAIM and "$any" in pattern else _DRAWS
            for line in sorted({_drawn(pattern, sections, rng) for _ in range(draws)}):
                yield _labelled(" ".join(line.replace("\\", "").split()), role)


def _labelled(line: str, role: str) -> Labelled:
    """Return a drawn line as a sentence. Only a clause after a conjunction stays lower-case."""
    if not _CONJUNCTION.match(line):
        line = re.sub(r"\w", lambda letter: letter[0].upper(), line, count=1)
    return Labelled(line, role)
