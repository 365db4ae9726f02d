"""Trains the multilingual link network on MultiMWA's English links.

The network sees no dictionary. Most examples are blurred so that they look like translations: the
vectors get noise, and ordinary words lose the likeness of their spelling.
"""

from pathlib import Path

import numpy as np
import torch

from corpora import cache, datasets
from semsim.core.encoding import Encoding
from semsim.core.vectors import unit_rows
from semsim.lang.common.spelling import likeness
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.multilingual import gather
from semsim.pipeline.scoring.models.pipelines import MULTILINGUAL_PIPELINE
from training.linker import Example, Network, fit, save

EPOCHS = 4
_LEFT_SHARP, _UNRELATED = 0.2, 200
_WRITTEN_ALIKE = ("PROPN", "NUM", "PUNCT", "SYM")

Linked = tuple[AlignedPair, np.ndarray]


def linked_pairs() -> list[Linked]:
    rows = datasets.alignments("mtref-train")
    texts = cache.parse([tuple(tokens) for a, b, _ in rows for tokens in (a, b)])
    made = []
    for a, b, (_, _, links) in zip(texts[::2], texts[1::2], rows, strict=True):
        target = np.zeros((len(a.words), len(b.words)), np.float32)
        for i, j in links:
            target[i, j] = 1
        made.append((a, b, target))
    # MultiMWA has only paraphrases. Random pairs teach that position alone is no reason to link.
    for i, j in np.random.default_rng(0).integers(len(texts), size=(_UNRELATED, 2)):
        same = likeness(texts[i].words, texts[j].words) > 0.999
        is_telling = [w.form == "." or not (w.is_stop or w.is_punctuation) for w in texts[i].words]
        made.append((texts[i], texts[j], (same * np.c_[is_telling]).astype(np.float32)))
    return [
        (AlignedPair(a, b, MULTILINGUAL_PIPELINE, cache.LEXICON), target) for a, b, target in made
    ]


def _blurred(vectors: np.ndarray, strength: float, rng: np.random.Generator) -> np.ndarray:
    """Mixed with the text's other words, and with noise."""
    own = unit_rows(vectors)
    mixed = rng.standard_normal((len(own), len(own))) @ (own - own.mean(axis=0))
    noise = unit_rows(mixed) + unit_rows(rng.standard_normal(own.shape))
    sizes = strength * rng.lognormal(0, 0.4, (len(own), 1))
    return unit_rows(own + sizes * noise).astype(np.float32)


def example(pair: AlignedPair, target: np.ndarray, rng: np.random.Generator) -> Example:
    (of_a, of_b), alike = pair.encodings, likeness(pair.a.words, pair.b.words)
    if rng.random() > _LEFT_SHARP:
        strength = rng.uniform(0.1, 0.5)
        of_b = Encoding(
            _blurred(of_b.shares, strength / 2, rng), _blurred(of_b.words, strength, rng)
        )
        is_cognate = rng.random(len(alike)) < 0.3
        kept = np.where(is_cognate, rng.uniform(0.5, 0.95, len(alike)), 0)
        kept[[word.pos in _WRITTEN_ALIKE for word in pair.a.words]] = 1
        alike = np.where(alike > 0.6, alike * kept[:, None], alike)
    return gather(pair, of_a, of_b, alike), target


def train(path: Path) -> None:
    torch.manual_seed(0)
    rng, pairs = np.random.default_rng(0), linked_pairs()
    epochs = [[example(*own, rng) for own in pairs] for _ in range(EPOCHS)]
    first, _ = epochs[0][0]
    save(fit(Network(first.cells.shape[-1], first.a.traits.shape[-1]), epochs), path)
