"""The reader as a pipeline's encoder, and its reading of one passage."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.networks import reader_outputs as columns
from semsim.networks.manifest import Manifest
from semsim.networks.minilm import MiniLM
from semsim.networks.reader_input import Token, question_tokens, reader_input
from semsim.networks.runner import Network, load_network
from semsim.runtime.caching import remembered


def _downloads(*networks: str) -> tuple[str, ...]:
    backbones = (Manifest.read(name).backbone for name in networks)
    return (*MiniLM.downloads, *dict.fromkeys(backbones))


@dataclass(frozen=True)
class Reader(Encoder):
    """MiniLM for each text by itself, and the cross-encoder for the two together."""

    name = "reader-1"
    downloads = _downloads("reader")

    def network(self) -> Network:
        return load_network("reader")

    def context(self, pair: TextPair) -> list[Token]:
        """What is read before each of the two texts."""
        return []

    def load(self) -> None:
        MiniLM().load()
        self.network()

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        return MiniLM().encode(texts)

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        return MiniLM().encode_alone(words)


@dataclass(frozen=True)
class ClaimReader(Reader):
    """The reader, fine-tuned to read one way: what A says and B leaves out is no change."""

    name = "claim-reader-1"
    downloads = _downloads("claim_reader", "nli")

    def network(self) -> Network:
        return load_network("claim_reader")


@dataclass(frozen=True)
class AnswerReader(ClaimReader):
    name = "answer-reader-1"

    def context(self, pair: TextPair) -> list[Token]:
        return question_tokens(pair.question)


class WordPrediction(NamedTuple):
    """For each word of one text."""

    changed: np.ndarray
    """The chance that it is part of a change of meaning."""
    size: np.ndarray
    """How much that change would matter."""
    kinds: np.ndarray
    opens_phrase: np.ndarray
    relations: np.ndarray
    phrase_score: np.ndarray

    @classmethod
    def of(cls, logits: np.ndarray) -> "WordPrediction":
        logits = logits.astype(float)
        return cls(
            scipy.special.expit(logits[:, columns.CHANGED]),
            np.logaddexp(0, logits[:, columns.SIZE]),
            scipy.special.softmax(logits[:, columns.KIND], axis=1),
            logits[:, columns.OPENS_PHRASE] > 0,
            scipy.special.softmax(logits[:, columns.RELATION], axis=1),
            logits[:, columns.PHRASE_SCORE] + columns.PHRASE_SCORE_OFFSET,
        )


class Inference(NamedTuple):
    contradiction: float
    entailment: float
    neutral: float


class Prediction(NamedTuple):
    a: WordPrediction
    b: WordPrediction
    word_links: np.ndarray
    phrase_links: np.ndarray
    """For each two words, the chance that they, or their phrases, answer to each other."""
    b_given_a: Inference
    a_given_b: Inference
    distance: float
    """How far apart people would rate the texts, from 0 to 1."""
    is_verbatim: bool


@remembered
def predict(pair: TextPair) -> Prediction:
    """What is the same in another form is read as A writes it: the network does no arithmetic."""
    encoder = pair.pipeline.encoder
    assert isinstance(encoder, Reader)
    tokens_a, own_b = _tokens(pair.a), _tokens(pair.b)
    same = {in_b.start: (in_a, in_b) for in_a, in_b in pair.language.equivalents(pair.a, pair.b)}
    tokens_b: list[Token] = []
    read_as: list[int] = []  # for each word of B, the token that stands for it
    while (position := len(read_as)) < len(own_b):
        if position in same:
            in_a, in_b = same[position]
            read_as += [len(tokens_b) + k * len(in_a) // len(in_b) for k in range(len(in_b))]
            tokens_b += [Token(tokens_a[in_a.start].form), *tokens_a[in_a.start + 1 : in_a.stop]]
        else:
            read_as.append(len(tokens_b))
            tokens_b.append(own_b[position])
    network, context = encoder.network(), encoder.context(pair)
    ids, hints, pooling = reader_input(network.tokenizer, context + tokens_a, context + tokens_b)
    words, word_links, phrase_links, inferences = network.run(ids, hint_ids=hints, pooling=pooling)
    rows_a = len(context) + np.arange(len(tokens_a))
    rows_b = np.arange(len(words) - len(tokens_b), len(words))
    cells = np.ix_(rows_a, rows_b[read_as])
    a, b = WordPrediction.of(words[rows_a]), WordPrediction.of(words[rows_b[read_as]])
    b.opens_phrase[1:] &= np.diff(read_as) > 0
    if is_verbatim := _wording(tokens_a) == _wording(tokens_b):
        a.changed[:] = b.changed[:] = 0
    forwards, backwards = scipy.special.softmax(inferences, axis=1).tolist()
    return Prediction(
        a,
        b,
        scipy.special.expit(word_links[cells].astype(float)),
        scipy.special.expit(phrase_links[cells].astype(float)),
        Inference(*forwards),
        Inference(*backwards),
        float(scipy.special.expit(words[np.r_[rows_a, rows_b], columns.DISTANCE].mean())),
        is_verbatim,
    )


def pretrained_inference(pair: TextPair, in_a: Sequence[int]) -> Inference:
    """Of B given these words of A, from the pretrained NLI classifier with no adapter."""
    network, of_a = load_network("nli"), _tokens(pair.a)
    premise = [of_a[position] for position in in_a]
    (logits,) = network.run(reader_input(network.tokenizer, premise, _tokens(pair.b)).ids)
    return Inference(*scipy.special.softmax(logits.astype(float)).tolist())


def _tokens(text: Text) -> list[Token]:
    respelt, tokens, end = text.respelt or {}, [], -1
    for word in text.words:
        form = '"' if word.form in ("``", "''") else respelt.get(word.position, word.form)
        tokens.append(Token(form, word.start == end))
        end = word.end
    return tokens


def _wording(tokens: Sequence[Token]) -> str:
    """All but case and a closing full stop."""
    return " ".join(token.form.casefold() for token in tokens).removesuffix(" .")
