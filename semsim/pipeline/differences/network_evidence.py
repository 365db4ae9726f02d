"""Evidence of changes from the cross-encoder."""

import numpy as np

from semsim.core.difference import LIKELY
from semsim.core.parsed_pair import ParsedPair
from semsim.networks.cross_encoder import predict
from semsim.pipeline.differences.sides import Side

_WEIGHT_OF_PHRASE_LINKS = 0.8
"""How much a link between phrases counts towards two words' affinity, beside one between words."""


def weigh(texts: ParsedPair, a: Side, b: Side) -> None:
    """Give the words of both sides the network's probabilities."""
    predicted = predict(texts)
    for side, of_words in ((a, predicted.a), (b, predicted.b)):
        side.probabilities = of_words.changed.copy()
        side.sizes = of_words.size.copy()
        side.kind_probabilities = of_words.kinds
        side.is_exact = False
    a.inference = predicted.b_given_a
    b.inference = predicted.a_given_b
    a.affinity[:] = np.maximum(a.affinity, _WEIGHT_OF_PHRASE_LINKS * predicted.phrase_links)
    for (in_a, in_b), is_forced in texts.constraints.items():
        is_linked = predicted.word_links[in_a, in_b] > LIKELY
        if is_forced != is_linked:  # a user's what-if overrules the network
            a.mark_as_certain([a.words[in_a]], [b.words[in_b]])
