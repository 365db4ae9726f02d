"""The reader as a pipeline's encoder, and its reading of one passage."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.parts import Encoder
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.networks import reader_outputs as columns
from semsim.networks.minilm import MiniLM
from semsim.networks.reader_input import Token, question_tokens
from semsim.networks.reader_network import CLAIMS_WEIGHTS_FILE, WEIGHTS_FILE, ReaderNetwork
from semsim.runtime.caching import load_once, remembered


@load_once
def _network(weights_file: Path | None) -> ReaderNetwork:
    return ReaderNetwork(weights_file)


@dataclass(frozen=True)
class Reader(Encoder):
    """MiniLM for each text by itself, and the cross-encoder for the two together."""

    name = "reader-1"
    downloads = ("encoder", "reader")

    def network(self) -> ReaderNetwork:
        return _network(WEIGHTS_FILE)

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
    """The reader, trained on to read one way: what A says and B leaves out is no change."""

    name = "claim-reader-1"

    def network(self) -> ReaderNetwork:
        return _network(CLAIMS_WEIGHTS_FILE)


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
            logits[:, columns.PHRASE_SCORE] + 4,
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
    """What is the same in another form is read as A writes it, since the network cannot reckon."""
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
    logits = encoder.network().read(tokens_a, tokens_b, encoder.context(pair))
    a, b = WordPrediction.of(logits.a), WordPrediction.of(logits.b[read_as])
    b.opens_phrase[1:] &= np.diff(read_as) > 0
    if is_verbatim := _wording(tokens_a) == _wording(tokens_b):
        a.changed[:] = b.changed[:] = 0
    forwards, backwards = scipy.special.softmax(logits.inferences, axis=1).tolist()
    return Prediction(
        a,
        b,
        scipy.special.expit(logits.word_links[:, read_as].astype(float)),
        scipy.special.expit(logits.phrase_links[:, read_as].astype(float)),
        Inference(*forwards),
        Inference(*backwards),
        float(scipy.special.expit(np.vstack(logits[:2])[:, columns.DISTANCE].mean())),
        is_verbatim,
    )


def pretrained_inference(pair: TextPair, in_a: Sequence[int]) -> Inference:
    """Of B given these words of A, from the network as its makers left it."""
    of_a = _tokens(pair.a)
    logits = _network(None).read([of_a[position] for position in in_a], _tokens(pair.b))
    return Inference(*scipy.special.softmax(logits.inferences[0].astype(float)).tolist())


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
