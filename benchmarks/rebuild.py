"""Rebuilds the files that ship in semsim/data: python -m benchmarks.rebuild [NAME ...]"""

import argparse
from collections.abc import Callable
from functools import partial

from benchmarks.shipped import MODELS
from semsim.lexicon import esa, frequency, vectors, wordnet
from semsim.lexicon.wordnet_compiler import compile_wordnet

BUILDERS: dict[str, Callable[[], None]] = {
    "wordnet": partial(compile_wordnet, wordnet.FILE),
    "frequencies": partial(frequency.compile_frequencies, frequency.FILE),
    "lemma-centre": partial(vectors.compile_centre, vectors.CENTRE_FILE),
    "gloss-terms": partial(esa.compile_gloss_terms, esa.GLOSS_FILE),
    **{name: partial(model.train, name) for name, model in MODELS.items()},
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BUILDERS))
    for name in parser.parse_args().names or BUILDERS:
        BUILDERS[name]()
