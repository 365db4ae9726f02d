"""Labelled sentences, drawn from the patterns in written.txt."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora.reply_sets import Labelled
from semsim.pipeline.tasks.reply_classifier import CLAIM, ROLES

_CHOICE = re.compile(r"(?<!\\)\(((?:[^()\\]|\\.)*)\)")
_DRAWS = 28


def _sections() -> dict[str, list[str]]:
    _, *sections = Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n== ")
    return {name: lines for name, *lines in (own.strip().splitlines() for own in sections)}


def written(claims: Sequence[str]) -> Iterator[Labelled]:
    """`claims` are plain sentences to put inside the framing phrases."""
    sections = _sections()
    inner = [re.sub(r"^(The|An?|It|They|You|This)\b", lambda m: m[0].lower(), c) for c in claims]
    sections |= {"$claim": inner, "$bare": [claim.rstrip(".") for claim in inner]}

    def drawn(pattern: str, rng: random.Random) -> str:
        while _CHOICE.search(pattern):
            pattern = _CHOICE.sub(lambda match: rng.choice(match[1].split("|")), pattern)
        return re.sub(
            r"\$[a-z]+", lambda match: drawn(rng.choice(sections[match[0]]), rng), pattern
        )

    for role in ROLES:
        for pattern in sections[role]:
            rng = random.Random(pattern)  # so that editing a line leaves the others' draws alone
            draws = _DRAWS * (2 if role == CLAIM and "$any" in pattern else 1)
            for line in sorted({drawn(pattern, rng) for _ in range(draws)}):
                yield _labelled(" ".join(line.replace("\\", "").split()), role)


def _labelled(line: str, role: str) -> Labelled:
    if not re.match(r"(but|and|so|although|though)\b", line):
        line = re.sub(r"\w", lambda match: match[0].upper(), line, count=1)
    string, checked = "", []
    for number, piece in enumerate(re.split("<<|>>", line)):
        if number % 2:
            checked.append((len(string), len(string + piece)))
        string += piece
    return Labelled(string, role, checked or [(0, len(string))] * (role == CLAIM))
