"""The roles of real replies' sentences, into docs/results.md: python -m benchmarks.replies"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.figures import publish
from corpora import reply_sets
from semsim.core.text import Text
from semsim.pipeline.parsing import parse
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE as PIPELINE
from semsim.pipeline.tasks.replies import ReplyPart, reply_parts
from semsim.pipeline.tasks.reply_classifier import ROLES


@cache
def _parsed(string: str) -> Text:
    return parse([string], PIPELINE.language)[0]


def _parts(name: str, row: int) -> Iterator[tuple[int, int, ReplyPart]]:
    """Yield each part of a reply, after the offsets at which it starts and ends."""
    text = _parsed(reply_sets.reply(name, row))
    for part in reply_parts(text, PIPELINE):
        first = text.typed.words[part.sentence.words[0]]
        last = text.typed.words[part.sentence.words[-1]]
        yield first.start, last.end, part


def roles() -> None:
    """Publish the precision and recall of each role, against the labels in reply_roles.tsv."""
    labelled = Counter[str]()
    predicted = Counter[str]()
    right = Counter[str]()
    for label in reply_sets.labels(Path(__file__).parent / "reply_roles.tsv"):
        parts = _parts(label["file"], int(label["row"]))
        part = next(part for _, end, part in parts if end > int(label["start"]))
        labelled[label["role"]] += 1
        predicted[part.role] += 1
        if part.role == label["role"]:
            right[part.role] += 1
    rows = []
    for role in ROLES:
        precision = right[role] / (predicted[role] or 1)
        recall = right[role] / labelled[role]
        rows.append([f"`{role}`", str(labelled[role]), f"{precision:.1%}", f"{recall:.1%}"])
    publish("roles", ["role", "sentences", "precision", "recall"], rows)


if __name__ == "__main__":
    roles()
