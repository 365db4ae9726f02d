"""Makes sample files for the Analyse page from written text that no network was trained on."""

import csv
import random
from collections.abc import Sequence

from corpora import datasets, written_sets
from semsim import api, resources

_UNRELATED_OFFSET = 31
"""A text and the rewording this many rows below it make an unrelated pair."""
_CARELESS = 0.85
"""How often an invented system makes an error of a kind that it is careless with."""
_CAREFUL = 0.1
"""How often it makes one of any other kind."""
_ERROR_RATES_OF_BOTS = (0.5, 0.1)
"""How often the old bot and the new one give a wrong reply."""


def _write(name: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Write a sample file, with a first column that numbers the rows."""
    path = resources.PACKAGE_DATA / "samples" / name
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", *header])
        writer.writerows([f"{number:03}", *row] for number, row in enumerate(rows, 1))


def _write_similarity_models(rows: list[list[str]], rng: random.Random) -> None:
    """Write graded pairs, with two measures that stand for the systems to compare."""
    graded = [(text, rewording, datasets.REWORDING_GOLD) for _, text, rewording, _ in rows]
    graded += [(text, edit, datasets.EDIT_GOLD[kind]) for kind, text, _, edit in rows]
    for number, (_, text, _, _) in enumerate(rows):
        _, _, unrelated, _ = rows[(number + _UNRELATED_OFFSET) % len(rows)]
        graded.append((text, unrelated, 0.0))
    rng.shuffle(graded)
    features = api.score(graded, "contextual", features="model")
    scores = features[["lemma_overlap", "sentence_cosine"]].round(3).to_numpy()
    lines = [[*pair, *measures] for pair, measures in zip(graded, scores, strict=True)]
    header = ["text_a", "text_b", "gold", "word_overlap", "embedding"]
    _write("similarity-models.csv", header, lines)


def _write_generated_text(rows: list[list[str]], rng: random.Random) -> None:
    """Write the outputs of two invented systems. B is careless with negations and numbers."""
    lines = []
    for kind, text, rewording, edit in rows:
        error_rate_of_b = _CARELESS if kind in ("negation", "number") else _CAREFUL
        output_a = edit if rng.random() < _CAREFUL else rewording
        output_b = edit if rng.random() < error_rate_of_b else rewording
        lines.append([text, output_a, output_b])
    rng.shuffle(lines)
    _write("generated-text.csv", ["reference", "system_a", "system_b"], lines)


def _write_replies(rng: random.Random) -> None:
    """Write questions with the replies of two invented bots, of which the new one errs less."""
    replies: dict[tuple[str, str], dict[bool, list[str]]] = {}
    for case in written_sets.answers("dev"):
        by_verdict = replies.setdefault((case.question, case.references[0]), {True: [], False: []})
        by_verdict[case.is_right].append(case.text)
    lines = []
    for (question, answer), by_verdict in replies.items():
        if all(by_verdict.values()):
            chosen = [rng.choice(by_verdict[rng.random() >= rate]) for rate in _ERROR_RATES_OF_BOTS]
            lines.append([question, answer, *chosen])
    _write("replies.csv", ["question", "reference", "old_bot", "new_bot"], lines)


def build() -> None:
    rng = random.Random(0)
    rows = datasets.minimal_pairs("test")
    _write_similarity_models(rows, rng)
    _write_generated_text(rows, rng)
    _write_replies(random.Random(0))
