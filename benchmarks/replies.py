"""Measures how a reply is cut into parts, on real replies: python -m benchmarks.replies"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from corpora import reply_sets
from semsim.core.difference import LIKELY
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.parsing import parse
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.tasks.replies import ReplyPart, reply_parts
from semsim.pipeline.tasks.reply_classifier import ROLES
from semsim.pipeline.tasks.support.citations import cited_words
from semsim.pipeline.tasks.support.silence import is_refutable, where_told


@cache
def _parsed(string: str) -> Text:
    return parse([string], PIPELINE.language)[0]


def _parts(name: str, row: int) -> Iterator[tuple[int, int, ReplyPart]]:
    text = _parsed(reply_sets.reply(name, row))
    for part in reply_parts(text, PIPELINE):
        first, last = (text.typed.words[part.sentence.words[k]] for k in (0, -1))
        yield first.start, last.end, part


def _dev_rows() -> list[tuple[int, dict]]:
    return [(k, row) for k, row in enumerate(reply_sets.rows("ragtruth")) if row["part"] == "dev"]


def roles() -> None:
    counts = Counter[tuple[str, str]]()
    for label in reply_sets.labels(Path(__file__).parent / "reply_roles.tsv"):
        parts = _parts(label["file"], int(label["row"]))
        found = next(part for _, end, part in parts if end > int(label["start"]))
        counts[label["role"], found.role] += 1
    print("| role | sentences | precision | recall |\n| --- | --- | --- | --- |")
    for role in ROLES:
        labelled, given = (sum(n for k, n in counts.items() if k[side] == role) for side in (0, 1))
        right = counts[role, role]
        print(f"| `{role}` | {labelled} | {right / (given or 1):.1%} | {right / labelled:.1%} |")


def silences() -> None:
    """Of the replies to questions, where nearly all such sentences are."""
    counts = Counter[tuple[bool, bool]]()
    for number, row in _dev_rows():
        for start, end, part in _parts("ragtruth", number) if row["task"] == "qa" else ():
            if part.unsaid:
                texts = ParsedPair(_parsed(row["source"]), _parsed(row["response"]), PIPELINE)
                told, _ = where_told(texts, part, cited_words(texts, part.sentence.words))
                counts[
                    reply_sets.is_marked(row, start, end),
                    told >= LIKELY and is_refutable(texts, part),
                ] += 1
    for is_marked, which in ((False, "let pass"), (True, "marked")):
        flagged, passed = counts[is_marked, True], counts[is_marked, False]
        print(f"Silences that people {which}: {flagged} of {flagged + passed} flagged")


if __name__ == "__main__":
    roles()
    silences()
