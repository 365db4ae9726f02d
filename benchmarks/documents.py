"""How edits are sorted, and how fast, into docs/documents.md: python -m benchmarks.documents"""

import random
import re
import time
import tracemalloc
from collections.abc import Sequence

from benchmarks.figures import publish
from corpora import natural_sets
from corpora.datasets import DATA, ROOT
from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.documents import redline
from semsim.workflows.documents.edits import MEANING
from semsim.workflows.documents.reading import File, file_of, read_both

PAGE = "documents.md"
_OF_MEANING, _OF_WORDING = re.compile(r"\[(.*?)\|(.*?)\]"), re.compile(r"\{(.*?)\|(.*?)\}")


def contract_edits() -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Each sentence with its change of meaning, and with its rewording."""

    def filled(line: str, meaning: int, wording: int) -> str:
        return _OF_WORDING.sub(rf"\{wording}", _OF_MEANING.sub(rf"\{meaning}", line))

    lines = (ROOT / "benchmarks" / "contract_edits.txt").read_text("utf-8").splitlines()
    changed = [(filled(line, 1, 1), filled(line, 2, 1)) for line in lines]
    return changed, [(filled(line, 1, 1), filled(line, 1, 2)) for line in lines]


def flagged(pairs: Sequence[Sequence[str]]) -> str:
    """Each pair as two documents of its own."""
    return _share(sum(_changes_of_meaning(a, b) > 0 for a, b in pairs), len(pairs))


def flagged_clauses(pairs: Sequence[Sequence[str]]) -> str:
    """All pairs as the numbered clauses of one contract."""
    old, new = (
        "\n\n".join(f"{number}. {clause}" for number, clause in enumerate(version, 1))
        for version in zip(*pairs, strict=True)
    )
    return _share(_changes_of_meaning(old, new), len(pairs))


def _changes_of_meaning(old: str, new: str) -> int:
    return redline.compare(File("old.txt", old), File("new.txt", new), "en").counts[MEANING]


def _share(count: int, total: int) -> str:
    return f"{count / total:.0%} of {total}"


def accuracy() -> None:
    edits = list(natural_sets.edits("dev"))
    of_authors = ([(c.references[0], c.text) for c in edits if c.is_right == own] for own in (0, 1))
    rows = [
        ["Authors' edits (arXivEdits, IteraTeR)", *map(flagged, of_authors)],
        ["Own contract sentences", *map(flagged_clauses, contract_edits())],
    ]
    publish(PAGE, "sorting", ["edits", "changes of meaning found", "rewordings flagged"], rows)


def _versions(copies: int) -> tuple[list[str], list[str]]:
    """A real agreement, in which every twentieth sentence loses a word. Each copy is its own."""
    terms = file_of(DATA / "documents" / "terms.new.md", "")
    document, rng = read_both(terms, terms)[0], random.Random(0)
    old = [
        f"Under plan {copy}, {document.quote(own.words[own.marker :])}"
        for copy in range(copies)
        for own in document.sentences
    ]
    new = list(old)
    for place in range(0, len(old), 20):
        words = old[place].split()
        del words[rng.randrange(len(words))]
        new[place] = " ".join(words)
    return old, new


def speed() -> None:
    def run(copies: int) -> None:
        old, new = (File("v.txt", "\n\n".join(own)) for own in versions[copies])
        redline.compare(old, new)

    versions, rows = {copies: _versions(copies) for copies in (1, 10)}, []
    redline.compare(File("a", "It runs."), File("b", "It is running."))  # loads the networks
    for copies, (old, _) in versions.items():
        began = time.perf_counter()
        run(copies)
        seconds = time.perf_counter() - began
        tracemalloc.start()
        run(copies)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        rows.append(
            [f"`diff`, {len(' '.join(old).split()):,} words", f"{seconds:.1f}", f"{peak:.0f}"]
        )
    items, began = map(batch.BatchItem, *versions[1]), time.perf_counter()
    list(batch.run(batch.Work(models.load()), items, batch.Execution(1, caches=())))
    rows.append(
        ["Scoring all sentence pairs of the shorter", f"{time.perf_counter() - began:.1f}", ""]
    )
    publish(PAGE, "speed", ["work", "seconds", "peak MB allocated"], rows)


if __name__ == "__main__":
    accuracy()
    speed()
