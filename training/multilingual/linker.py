"""Trains the multilingual link network on MultiMWA's English links.

The network sees no dictionary. Most examples are blurred so that they look like translations: the
vectors get noise, and ordinary words lose the likeness of their spelling.
"""

from pathlib import Path

import numpy as np
import torch

from corpora import cache
from semsim.core.encoding import Encoding
from semsim.core.vectors import unit_rows
from semsim.lang.common.spelling import likeness
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.multilingual import gather
from semsim.pipeline.scoring.models.pipelines import MULTILINGUAL_PIPELINE
from training.linker import (
    UNRELATED_PAIRS,
    LinkExample,
    TorchLinkNetwork,
    fit,
    linked_texts,
    links_to_its_twin,
    save,
)

_EPOCHS = 4
_LEFT_SHARP = 0.2
"""The share of the examples that are not blurred."""
_COGNATES = 0.3
"""The share of a blurred example's ordinary words that keep some likeness of spelling."""
_WRITTEN_ALIKE = ("PROPN", "NUM", "PUNCT", "SYM")
"""The parts of speech that a translation leaves as they are."""


def linked_pairs() -> list[tuple[AlignedPair, np.ndarray]]:
    """Return MultiMWA's pairs and some random pairs of its texts, each with its matrix of links."""
    linked = linked_texts("mtref-train")
    texts = [text for a, b, _ in linked for text in (a, b)]
    for first, second in np.random.default_rng(0).integers(len(texts), size=(UNRELATED_PAIRS, 2)):
        a, b = texts[first], texts[second]
        is_twin = likeness(a.words, b.words) > 0.999
        is_linkable = np.array([links_to_its_twin(word) for word in a.words])
        linked.append((a, b, (is_twin & is_linkable[:, None]).astype(np.float32)))
    return [
        (AlignedPair(a, b, MULTILINGUAL_PIPELINE, cache.LEXICON), target) for a, b, target in linked
    ]


def _blurred(vectors: np.ndarray, strength: float, rng: np.random.Generator) -> np.ndarray:
    """Return each word's vector mixed with those of the text's other words, and with noise."""
    units = unit_rows(vectors)
    count = len(units)
    mixed = rng.standard_normal((count, count)) @ (units - units.mean(axis=0))
    noise = unit_rows(mixed) + unit_rows(rng.standard_normal(units.shape))
    sizes = strength * rng.lognormal(0, 0.4, (count, 1))
    return unit_rows(units + sizes * noise).astype(np.float32)


def example(pair: AlignedPair, target: np.ndarray, rng: np.random.Generator) -> LinkExample:
    """Return the pair as an example, in most cases blurred."""
    encoding_a, encoding_b = pair.encodings
    spelling = likeness(pair.a.words, pair.b.words)
    if rng.random() > _LEFT_SHARP:
        strength = rng.uniform(0.1, 0.5)
        shares = _blurred(encoding_b.shares, strength / 2, rng)
        encoding_b = Encoding(shares, _blurred(encoding_b.words, strength, rng))
        is_cognate = rng.random(len(spelling)) < _COGNATES
        kept = np.where(is_cognate, rng.uniform(0.5, 0.95, len(spelling)), 0)
        kept[[word.pos in _WRITTEN_ALIKE for word in pair.a.words]] = 1
        spelling = np.where(spelling > 0.6, spelling * kept[:, None], spelling)
    return gather(pair, encoding_a, encoding_b, spelling), target


def train(path: Path) -> None:
    """Train the network on examples that are blurred anew for each epoch, and write its weights."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    pairs = linked_pairs()
    epochs = [[example(pair, target, rng) for pair, target in pairs] for _ in range(_EPOCHS)]
    evidence, _ = epochs[0][0]
    network = TorchLinkNetwork(evidence.cells.shape[-1], evidence.a.traits.shape[-1])
    save(fit(network, epochs), path)
