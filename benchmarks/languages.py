"""The multilingual model, into docs/results.md: python -m benchmarks.languages [TABLE ...]"""

import time
from collections.abc import Callable

import numpy as np

from benchmarks import links, peers
from benchmarks.command_line import chosen_tables
from benchmarks.figures import model_scores, pearson, publish, short
from corpora import cache, language_sets
from corpora.language_sets import ORIGINAL
from semsim.lang.registry import MAIN_LANGUAGES
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.pipeline.scoring.models.recipes import find_recipe

OTHERS = [code for code in MAIN_LANGUAGES if code != ORIGINAL]


def scores() -> None:
    """Publish Pearson's r for one pair of languages in full, and for the card's sample of all."""
    code = "es"
    data = language_sets.stsb_across("test", code, ORIGINAL)
    model = models.load(MULTILINGUAL, f"{code},{ORIGINAL}")
    correlation = pearson(model_scores(model, data.pairs), data)
    mixed = models.load(MULTILINGUAL).about.test
    assert mixed and mixed.pearson
    rows = [
        [f"A in {MAIN_LANGUAGES[code].title}, B in English", short(correlation)],
        ["Every third pair, with all pairs of languages taking turns", short(mixed.pearson)],
    ]
    publish("language-scores", ["STS-B test", "Pearson's r"], rows)


def word_links() -> None:
    """Publish the F1 of the links between English and each language of XL-WA."""
    codes = language_sets.codes_in("xl-wa", "*-dev.tsv")
    f1_scores = []
    for code in codes:
        model = models.load(MULTILINGUAL, f"{ORIGINAL},{code}")
        f1_scores.append(links.semsim_f1(model, language_sets.xl_wa(code)))
    head = [*(MAIN_LANGUAGES[code].title for code in codes), "mean"]
    cells = [*(f"{f1:.1f}" for f1 in f1_scores), f"**{np.mean(f1_scores):.1f}**"]
    publish("language-links", head, [cells])


def error_rates() -> None:
    """Publish the alignment error rate of semsim and of awesome-align on the same rows."""
    table = []
    for languages in language_sets.ALIGNED_LANGUAGES:
        rows = language_sets.aligned_sentences(languages)
        model = models.load(MULTILINGUAL, languages)
        pairs = model.read([(row.a, row.b) for row in rows], cache.parse)
        ours = language_sets.error_rate(links.as_positions(model.align(pairs)), rows)
        peer = language_sets.error_rate(language_sets.awesome_align(languages), rows)
        title = "–".join(language.title for language in model.pipeline.languages)
        table.append([title, str(len(rows)), f"{peer:.1f}", f"**{ours:.1f}**"])
    publish("error-rates", ["AER", "pairs", "awesome-align", "semsim"], table)


def semantiklue() -> None:
    """Publish how well SemantiKLUE's recipe does when it is trained in another language."""
    code = OTHERS[0]
    train = language_sets.stsb("train", code)
    test = language_sets.stsb("test", code)
    model = training.train(find_recipe("semantiklue", None, code), train.pairs, train.gold)
    correlation = pearson(model_scores(model, test.pairs), test)
    cells = [MAIN_LANGUAGES[code].title, str(len(model.measures)), short(correlation)]
    publish("language-semantiklue", ["STS-B in", "features", "Pearson's r, test"], [cells])


def speed() -> None:
    """Publish the pairs aligned in a second of processor time, with one thread, after loading.

    The peer needs the `benchmarks` extra.
    """
    import torch

    torch.set_num_threads(1)
    code = language_sets.codes_in("xl-wa", "*-dev.tsv")[0]
    rows = language_sets.xl_wa(code)
    tokens = [(a, b) for a, b, _ in rows]
    model = models.load(MULTILINGUAL, f"{ORIGINAL},{code}")

    def align_with_semsim(pairs: peers.Tokenized) -> list[list[tuple[int, int]]]:
        return links.as_positions(model.align(model.read(pairs)))

    systems: dict[str, peers.WordAligner] = {
        "semsim": align_with_semsim,
        "SimAlign, multilingual BERT, argmax": peers.load_simalign("bert-base-multilingual-cased"),
    }
    table = []
    for name, align in systems.items():
        align([(["Ready"], ["Ready"])])  # loads the network
        began = time.process_time()
        predicted = align(tokens)
        rate = len(tokens) / (time.process_time() - began)
        table.append([name, f"{rate:.0f}", f"{links.f1(predicted, rows):.1f}"])
    head = [f"English with {MAIN_LANGUAGES[code].title}", "pairs per second", "F1"]
    publish("language-speed", head, table)


TABLES: dict[str, Callable[[], None]] = {
    "scores": scores,
    "links": word_links,
    "error-rates": error_rates,
    "semantiklue": semantiklue,
    "speed": speed,
}

if __name__ == "__main__":
    for table in chosen_tables(__doc__, TABLES):
        TABLES[table]()
