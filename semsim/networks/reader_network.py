"""A cross-encoder that reads two texts together, and says of each word whether it changed."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from semsim import resources
from semsim.networks import reader_weights
from semsim.networks.reader_input import Token, reader_input, relative_positions
from semsim.networks.sessions import open_session, open_tokenizer, read_rows
from semsim.runtime.caching import load_once

if TYPE_CHECKING:
    from tokenizers import Tokenizer

GRAPH_FILE = resources.PACKAGE_DATA / "reader.onnx"
WEIGHTS_FILE = resources.PACKAGE_DATA / "reader.npz"
CLAIMS_WEIGHTS_FILE = resources.PACKAGE_DATA / "claim_reader.npz"
_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"


class Logits(NamedTuple):
    a: np.ndarray
    b: np.ndarray
    """A row for each word, with the columns of `reader_outputs`."""
    word_links: np.ndarray
    phrase_links: np.ndarray
    """Words of A × words of B."""
    inferences: np.ndarray
    """A row for B given A, and one for A given B."""


@load_once
def _tokenizer(folder: Path) -> "Tokenizer":
    return open_tokenizer(folder / "tokenizer.json")


class ReaderNetwork:
    def __init__(self, weights_file: Path | None) -> None:
        """Without weights of our own, it tells only whether B follows from A."""
        from safetensors import safe_open

        folder = resources.require(resources.READER)
        self._makers_file = folder / "model.safetensors"
        makers = safe_open(self._makers_file, "np")
        with np.load(weights_file or WEIGHTS_FILE) as stored:
            own = stored if weights_file else reader_weights.untuned(makers.get_tensor, stored)
            weights = reader_weights.assemble(makers.get_tensor, own)
        self._session = open_session(GRAPH_FILE, weights)
        self._tokenizer = _tokenizer(folder)

    def read(self, a: Sequence[Token], b: Sequence[Token], context: Sequence[Token] = ()) -> Logits:
        """One pair at a time, since the eight-bit scales would otherwise depend on the batch."""
        pieces, hints, pooling = reader_input(self._tokenizer, [*context, *a], [*context, *b])
        relative = relative_positions(len(pieces))
        first, last = relative.min(), relative.max()
        feed = {
            "embedded": read_rows(self._makers_file, _EMBEDDINGS, pieces.tolist()),
            "hinted": hints,
            "pooling": pooling,
            "relative": np.tile(relative - first, (reader_weights.HEADS, 1, 1)),
            "first_row": np.array([first]),
            "end_row": np.array([last + 1]),
        }
        words, word_links, phrase_links, inferences = self._session.run(None, feed)
        own_a, own_b = slice(len(context), len(context) + len(a)), slice(len(words) - len(b), None)
        links = word_links[own_a, own_b], phrase_links[own_a, own_b]
        return Logits(words[own_a], words[own_b], *links, inferences)
