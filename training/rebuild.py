"""Rebuilds the files that ship in semsim/data: python -m training.rebuild [NAME ...]"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from corpora import cache, datasets
from semsim import resources
from semsim.lang.en import esa, frequency, vectors
from semsim.lang.en.wordnet import database as wordnet
from semsim.networks.manifest import Manifest
from semsim.pipeline.alignment import network
from semsim.pipeline.scoring.models import ablation
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL
from training import alignment_sample, glossary, samples, word_data
from training.models import MODELS, calibrate_differences
from training.reader import models as reader_models
from training.replies import train as replies
from training.wordnet import compile_wordnet


# Steps that need PyTorch import it only when they run, so that the others work without it.
def _linker() -> None:
    from training.linker import train

    train(network.FILE)


def _cross_encoder(name: str) -> None:
    from training.reader.build import build

    build(name)


def _multilingual_encoder() -> None:
    from training.multilingual import encoder

    encoder.build(resources.CATALOGUE[Manifest.read("multilingual").backbone])


def _ablation() -> None:
    """Write the features of STS-B on which users try out subsets of the measures."""
    train = MODELS["contextual"].corpus.train()
    dev = datasets.stsb("dev")
    measures = CONTEXTUAL.measures
    np.savez_compressed(
        ablation.FILE,
        measures=measures,
        train=cache.training_features(measures, train).astype(np.float16),
        train_gold=train.gold,
        dev=cache.features(measures, dev, train).astype(np.float16),
        dev_gold=dev.gold,
    )


BUILDERS: dict[str, Callable[[], None]] = {
    "wordnet": partial(compile_wordnet, wordnet.FILE),
    "frequencies": partial(word_data.compile_frequencies, frequency.FILE),
    "lemma-centre": partial(word_data.compile_centre, vectors.CENTRE_FILE),
    "gloss-terms": partial(word_data.compile_gloss_terms, esa.GLOSS_FILE),
    "linker": _linker,
    **{name: partial(model.train, name) for name, model in MODELS.items()},
    "replies": replies.train,
    "reader-network": partial(_cross_encoder, "reader"),
    "small-network": partial(_cross_encoder, "small_reader"),
    "reader": reader_models.build_reader,
    "support": reader_models.build_support,
    "answer": reader_models.build_answer,
    "fast-reader": partial(reader_models.build_reader, is_fast=True),
    "fast-support": partial(reader_models.build_support, is_fast=True),
    "fast-answer": partial(reader_models.build_answer, is_fast=True),
    "cascade": reader_models.build_cascades,
    "differences": calibrate_differences,
    "multilingual-encoder": _multilingual_encoder,
    "multilingual-network": partial(_cross_encoder, "multilingual_reader"),
    "multilingual": reader_models.build_multilingual,
    "multilingual-replies": replies.train_multilingual,
    "multilingual-support": reader_models.build_multilingual_support,
    "multilingual-answer": reader_models.build_multilingual_answer,
    "ablation": _ablation,
    "samples": samples.build,
    "alignment-sample": alignment_sample.build,
    "glossary": glossary.write,
}
"""In the order in which they depend on each other."""


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BUILDERS))
    names = parser.parse_args(arguments).names
    for name in names:
        if name not in BUILDERS:
            parser.error(f'There is no step "{name}". The steps are: {", ".join(BUILDERS)}.')
    for name in names or BUILDERS:
        BUILDERS[name]()


if __name__ == "__main__":
    main()
