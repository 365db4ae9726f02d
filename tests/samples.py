"""Made-up pairs whose gold follows a rule, for tests that train or evaluate."""

import random

SUBJECTS = ["farmer", "pilot", "teacher", "nurse", "baker", "sailor"]
VERBS = ["paints", "sells", "repairs", "hides", "washes"]
OBJECTS = ["boat", "table", "bicycle", "window", "lamp"]


def graded_pairs(count, seed=0):
    """The gold is how many of subject, verb and object the two sentences share, from 0 to 3."""
    rng, rows = random.Random(seed), []
    for _ in range(count):
        a = [rng.choice(words) for words in (SUBJECTS, VERBS, OBJECTS)]
        b = [
            word if rng.random() < 0.5 else rng.choice(words)
            for word, words in zip(a, (SUBJECTS, VERBS, OBJECTS), strict=True)
        ]
        shared = sum(x == y for x, y in zip(a, b, strict=True))
        rows.append(("The {} {} a {}.".format(*a), "The {} {} a {}.".format(*b), shared))
    return rows


def write_tsv(path, rows, header=("text_a", "text_b", "gold")):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in [header, *rows]), "utf-8")
    return path
