"""How edits are sorted, and how fast, into docs/results.md.

python -m benchmarks.documents [TABLE ...]
"""

import random
import re
import time
import tracemalloc
from collections.abc import Sequence

from benchmarks.command_line import chosen_tables
from benchmarks.figures import publish
from corpora import natural_sets, network_outputs
from corpora.datasets import DATA, ROOT
from semsim.pipeline.scoring import models
from semsim.workflows import batch
from semsim.workflows.documents import redline
from semsim.workflows.documents.edits import MEANING
from semsim.workflows.documents.reading import File, file_of, read_both

_CONTRACT_EDITS = {
    "Own contract sentences": "contract_edits.txt",
    "Own contract sentences with subtle edits": "contract_edits_subtle.txt",
}
# In the files of contract edits, [old|new] is a change of meaning, and {old|new} is a rewording.
_OF_MEANING = re.compile(r"\[(.*?)\|(.*?)\]")
_OF_WORDING = re.compile(r"\{(.*?)\|(.*?)\}")
# The replacements that take the old or the new text of such a place.
_OLD = r"\1"
_NEW = r"\2"
# In the documents that are timed, one sentence in this many is edited.
_SENTENCES_PER_EDIT = 20


def contract_edits(name: str) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Return the sentences paired with their changes of meaning, and with their rewordings."""

    def filled(line: str, meaning: str = _OLD, wording: str = _OLD) -> str:
        return _OF_WORDING.sub(wording, _OF_MEANING.sub(meaning, line))

    lines = (ROOT / "corpora" / name).read_text("utf-8").splitlines()
    changed = [(filled(line), filled(line, meaning=_NEW)) for line in lines]
    reworded = [(filled(line), filled(line, wording=_NEW)) for line in lines]
    return changed, [(old, new) for old, new in reworded if old != new]


def flagged(pairs: Sequence[Sequence[str]]) -> str:
    """Return the share with a change of meaning, where each pair is two documents of its own."""
    return _share(sum(_changes_of_meaning(a, b) > 0 for a, b in pairs), len(pairs))


def flagged_clauses(pairs: Sequence[Sequence[str]]) -> str:
    """Return that share where all pairs are the numbered clauses of one contract."""
    old = _contract([a for a, _ in pairs])
    new = _contract([b for _, b in pairs])
    return _share(_changes_of_meaning(old, new), len(pairs))


def _contract(clauses: Sequence[str]) -> str:
    return "\n\n".join(f"{number}. {clause}" for number, clause in enumerate(clauses, 1))


def _changes_of_meaning(old: str, new: str) -> int:
    return redline.compare(File("old.txt", old), File("new.txt", new), "en").counts[MEANING]


def _share(count: int, total: int) -> str:
    return f"{count / total:.0%} of {total}"


def accuracy() -> None:
    network_outputs.keep_outputs(models.load())
    edits = list(natural_sets.edits("dev"))
    changed = [(case.references[0], case.text) for case in edits if not case.is_right]
    reworded = [(case.references[0], case.text) for case in edits if case.is_right]
    rows = [["Authors' edits (arXivEdits, IteraTeR)", flagged(changed), flagged(reworded)]]
    for title, name in _CONTRACT_EDITS.items():
        rows.append([title, *map(flagged_clauses, contract_edits(name))])
    publish("sorting", ["edits", "changes of meaning found", "rewordings flagged"], rows)


def _versions(copies: int) -> tuple[list[str], list[str]]:
    """Return a real agreement's sentences, and a version in which some of them lose a word.

    The agreement is repeated, and each copy's sentences start differently, so that none recurs.
    """
    terms = file_of(DATA / "documents" / "terms.new.md", "")
    document = read_both(terms, terms)[0]
    old = [
        f"Under plan {copy}, {document.quote(sentence.words[sentence.marker :])}"
        for copy in range(copies)
        for sentence in document.sentences
    ]
    new = list(old)
    rng = random.Random(0)
    for place in range(0, len(old), _SENTENCES_PER_EDIT):
        words = old[place].split()
        del words[rng.randrange(len(words))]
        new[place] = " ".join(words)
    return old, new


def speed() -> None:
    shorter = _versions(copies=1)
    longer = _versions(copies=10)
    redline.compare(File("a", "It runs."), File("b", "It is running."))  # loads the networks
    rows = [_diff_row(*shorter), _diff_row(*longer), _scoring_row(*shorter)]
    publish("document-speed", ["work", "seconds", "peak MB allocated"], rows)


def _diff_row(old: list[str], new: list[str]) -> list[str]:
    """Return a diff's time and memory. They take a run each, since tracing memory is slow."""

    def run() -> None:
        redline.compare(File("v.txt", "\n\n".join(old)), File("v.txt", "\n\n".join(new)))

    began = time.perf_counter()
    run()
    seconds = time.perf_counter() - began
    tracemalloc.start()
    run()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    words = len(" ".join(old).split())
    return [f"`diff`, {words:,} words", f"{seconds:.1f}", f"{peak_bytes / 1e6:.0f}"]


def _scoring_row(old: list[str], new: list[str]) -> list[str]:
    items = map(batch.BatchItem, old, new)
    began = time.perf_counter()
    list(batch.run(batch.Work(models.load()), items, batch.Execution(1, caches=())))
    seconds = time.perf_counter() - began
    return ["Scoring all sentence pairs of the shorter", f"{seconds:.1f}", ""]


if __name__ == "__main__":
    chosen = chosen_tables(__doc__, ["speed", "sorting"])
    if "speed" in chosen:  # first, since `accuracy` keeps the network's outputs
        speed()
    if "sorting" in chosen:
        accuracy()
