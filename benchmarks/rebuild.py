"""Rebuilds the files that ship in semsim/data: python -m benchmarks.rebuild [NAME ...]"""

import argparse
import dataclasses
from collections.abc import Callable

import numpy as np

from benchmarks import datasets
from semsim import models
from semsim.lexicon import frequency, vectors, wordnet
from semsim.lexicon.wordnet_compiler import compile_wordnet
from semsim.models import training
from semsim.models.files import SHIPPED_FOLDER
from semsim.models.recipes import RECIPES
from semsim.text import parse_many


def semantiklue() -> None:
    def parsed(data: datasets.Dataset) -> list:
        texts = parse_many([text for pair in data.pairs for text in pair])
        return list(zip(texts[::2], texts[1::2], strict=True))

    train = datasets.stsb("train")
    model = training.fit(RECIPES["semantiklue"], parsed(train), train.gold, (0.0, 5.0))
    card = {
        "title": "SemantiKLUE (2014)",
        "training_data": f"STS-B train, {len(train.gold):,} pairs",
    }
    dev = datasets.stsb("dev")
    features = np.array([model.features(model.pair(a, b)) for a, b in parsed(dev)])
    scores = model.predictor.predict(features).clip(*model.scale)
    card["accuracy"] = f"Pearson's r on STS-B dev: {np.corrcoef(scores, dev.gold)[0, 1]:.3f}"
    print(card)
    models.save(dataclasses.replace(model, card=card), SHIPPED_FOLDER / "semantiklue.semsim")


BUILDERS: dict[str, Callable[[], None]] = {
    "wordnet": lambda: compile_wordnet(wordnet.FILE),
    "frequencies": lambda: frequency.compile_frequencies(frequency.FILE),
    "lemma-centre": lambda: vectors.compile_centre(vectors.CENTRE_FILE),
    "semantiklue": semantiklue,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=BUILDERS)
    for name in parser.parse_args().names:
        BUILDERS[name]()
