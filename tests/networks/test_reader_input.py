import numpy as np
import pytest
from tokenizers import Tokenizer

from semsim import resources
from semsim.networks.reader_input import SUPPORT, Token, contexts_of, reader_input
from semsim.networks.runner import load_network
from semsim.networks.tokenizer import load_tokenizer

A = [Token("It"), Token("does"), Token("n't", True), Token("glorp"), Token(".")]
B = [Token(form) for form in ("Zorblat", "does", "it")]


def test_each_word_pools_the_subwords_that_overlap_it():
    folder = resources.require(resources.READER)
    plain = Tokenizer.from_file(str(folder / "tokenizer.json"))
    ids, hints, pooling = reader_input(load_tokenizer(folder), A, B)
    assert ids == plain.encode("It doesn't glorp.", "Zorblat does it").ids
    spelt = ["".join(map(plain.id_to_token, np.array(ids)[row > 0])) for row in pooling]
    assert spelt == ["▁It", "▁doesn", "▁doesn't", "▁glorp", ".", "▁Zorblat", "▁does", "▁it"]
    assert pooling.sum(axis=1) == pytest.approx(1)
    assert set(hints[pooling[5] > 0]) == {5} and hints[0] == hints[-1] == 0


def test_a_context_is_read_but_not_pooled_and_each_task_has_its_own_hints():
    tokenizer = load_tokenizer(resources.require(resources.READER))
    plain = reader_input(tokenizer, A, B)
    asked = reader_input(tokenizer, A, B, SUPPORT, contexts_of(SUPPORT, "Who does it?", None))
    assert len(asked.ids) == len(plain.ids) + 4 and len(asked.pooling) == len(A + B)
    assert not set(asked.hints) & set(plain.hints)


def test_tokenized_japanese_is_read_with_its_endings_and_particles_attached():
    tokenizer = load_network("multilingual_reader").tokenizer
    tokens = [Token(form) for form in ("犬", "が", "走", "っ", "た")]
    running = [Token("犬が"), Token("走った")]
    assert reader_input(tokenizer, tokens, B).ids == reader_input(tokenizer, running, B).ids
