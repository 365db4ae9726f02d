"""Made-up pairs whose gold follows a rule, for tests that train or evaluate."""

import random
import re
from dataclasses import replace
from pathlib import Path

from semsim import resources
from semsim.core.text import Text, Word
from semsim.lang.en.language import English
from semsim.networks.minilm import MiniLM
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
AGREEMENTS = [ROOT / "semsim/data/samples" / f"agreement-{age}.md" for age in ("old", "new")]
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


def home_without_the_large_network(folder):
    """Make the folder such a home, and return its environment, in which the hub is out of reach."""
    (folder / "resources").mkdir(parents=True)
    for resource in resources.first_run(fast=True):
        (folder / "resources" / resource.name).symlink_to(resources.require(resource))
    return {"SEMSIM_HOME": str(folder), "HF_HUB_OFFLINE": "1"}


def long_text(words):
    """Sentences of nine words and a full stop, no two the same."""
    places = ["harbour", "valley", "market", "forest", "station", "school", "garden"]
    return " ".join(
        f"The {SUBJECTS[k % 6]} {VERBS[k % 5]} a {OBJECTS[k // 5 % 5]} "
        f"near the old {places[k % 7]}."
        for k in range(words // 9 + 1)
    )


def planted(count=150):
    """Rows of a, b, gold, topic and two systems. `weak` fails on the legal rows alone."""
    rng, rows = random.Random(1), []
    for k, (a, b, gold) in enumerate(graded_pairs(count)):
        topic = ["news", "legal", "chat", "travel", "sport"][k % 5]
        weak = gold + rng.gauss(0, 1.6 if topic == "legal" else 0.2)
        rows.append((a, b, gold, topic, round(weak, 3), round(30 * (gold + rng.gauss(0, 0.3)), 1)))
    return rows


PLANTED_HEADER = ("text_a", "text_b", "gold", "topic", "weak", "steady")


def measure(name, a, b):
    """One measure's value for two texts, with the default model's resources and statistics."""
    return MEASURES[name](*models.load().read([(a, b)]))


def parse(text):
    return English().parse([text])[0]


def split(string):
    """A text cut at its spaces, so that no parser is needed."""
    found = re.finditer(r"[^\s']+'?", string)
    words = [
        Word(k, m[0], m[0].lower(), "X", "X", 0, "dep", "", 0, m.start(), False, False)
        for k, m in enumerate(found)
    ]
    return Text(string, tuple(words), (), frozenset())


def english_lexicon():
    return English().lexicon(MiniLM())


def pair_of(a, b, statistics=None, **lexicon):
    """With some of the lexicon's parts replaced."""
    changed = replace(english_lexicon(), **lexicon)
    return AlignedPair(parse(a), parse(b), LEXICAL_PIPELINE, changed, statistics or {})


def linked_words(result):
    return {(result.words["a"][k.a], result.words["b"][k.b], k.kind) for k in result.links}


def entailment_pairs(count):
    """B drops a detail of A, adds one, or denies A."""
    rows = []
    for k in range(count):
        subject, verb, thing = SUBJECTS[k // 3 % 6], VERBS[k // 3 % 5], OBJECTS[k // 9 % 5]
        short = f"The {subject} {verb} a {thing}."
        long = f"The old {subject} {verb} a red {thing} at night."
        denied = f"The {subject} does not {verb.removesuffix('s').replace('she', 'sh')} a {thing}."
        rows.append(
            [
                (long, short, "entailment"),
                (short, long, "neutral"),
                (short, denied, "contradiction"),
            ][k % 3]
        )
    return rows


ENTAILMENT_HEADER = ("premise", "hypothesis", "label")
