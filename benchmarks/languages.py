"""The multilingual model, into docs/languages.md: python -m benchmarks.languages [TABLE ...]"""

import argparse
import time
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks import links, peers
from benchmarks.figures import pearson, publish, short
from corpora import cache, language_sets
from corpora.language_sets import ORIGINAL
from semsim.lang.registry import LANGUAGES
from semsim.pipeline.intake import RawPair
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model, training
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.pipeline.scoring.models.recipes import find_recipe

PAGE = "languages.md"
OTHERS = [code for code in LANGUAGES if code != ORIGINAL]


def _scores(model: Model, pairs: Sequence[RawPair]) -> np.ndarray:
    parsed = model.read(pairs, cache.parse)
    return model.predict(parsed, model.features(parsed))


def scores() -> None:
    """One pair of languages in full. The model's card has a sample of all of them."""
    code = "es"
    data = language_sets.stsb_across("test", code, ORIGINAL)
    found = pearson(_scores(models.load(MULTILINGUAL, f"{code},{ORIGINAL}"), data.pairs), data)
    mixed = models.load(MULTILINGUAL).about.test
    assert mixed and mixed.pearson
    rows = [
        [f"A in {LANGUAGES[code].title}, B in English", short(found)],
        ["Every third pair, with all pairs of languages taking turns", short(mixed.pearson)],
    ]
    publish(PAGE, "scores", ["STS-B test", "Pearson's r"], rows)


def word_links() -> None:
    codes, found = language_sets.codes_in("xl-wa", "*-dev.tsv"), []
    for code in codes:
        model = models.load(MULTILINGUAL, f"{ORIGINAL},{code}")
        found.append(links.semsim_f1(model, language_sets.xl_wa(code)))
    cells = [*(f"{value:.1f}" for value in found), f"**{np.mean(found):.1f}**"]
    publish(PAGE, "links", [*(LANGUAGES[code].title for code in codes), "mean"], [cells])


def semantiklue() -> None:
    code = OTHERS[0]
    train, test = (language_sets.stsb(part, code) for part in ("train", "test"))
    model = training.train(find_recipe("semantiklue", None, code), train.pairs, train.gold)
    cells = [LANGUAGES[code].title, str(len(model.measures))]
    found = pearson(_scores(model, test.pairs), test)
    publish(
        PAGE, "semantiklue", ["STS-B in", "features", "Pearson's r, test"], [[*cells, short(found)]]
    )


def speed() -> None:
    """Processor time with one thread, after loading. The peer needs the `benchmarks` extra."""
    import torch

    torch.set_num_threads(1)
    code = language_sets.codes_in("xl-wa", "*-dev.tsv")[0]
    rows = language_sets.xl_wa(code)
    model, tokens = models.load(MULTILINGUAL, f"{ORIGINAL},{code}"), [row[:2] for row in rows]
    systems = {
        "semsim": lambda pairs: [[k[:2] for k in own] for own in model.align(model.read(pairs))],
        "SimAlign, multilingual BERT, argmax": peers.load_simalign("bert-base-multilingual-cased"),
    }
    table = []
    for name, align in systems.items():
        align([(["Ready"], ["Ready"])])
        began = time.process_time()
        found = align(tokens)
        rate = len(tokens) / (time.process_time() - began)
        table.append([name, f"{rate:.0f}", f"{links.f1(found, rows):.1f}"])
    publish(
        PAGE, "speed", [f"English with {LANGUAGES[code].title}", "pairs per second", "F1"], table
    )


TABLES: dict[str, Callable[[], None]] = {
    "scores": scores,
    "links": word_links,
    "semantiklue": semantiklue,
    "speed": speed,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    for table in parser.parse_args().tables or TABLES:
        TABLES[table]()
