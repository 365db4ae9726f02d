"""The reader as a pipeline's encoder, and its reading of one passage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Encoder
from semsim.core.text import Text
from semsim.networks import reader_outputs as columns
from semsim.networks.manifest import Manifest
from semsim.networks.minilm import MiniLM
from semsim.networks.multilingual import MultilingualMiniLM
from semsim.networks.reader_input import Token, contexts_of, reader_input, tokens_of, working_tokens
from semsim.networks.runner import Network, load_network
from semsim.runtime.caching import remembered


@dataclass(frozen=True)
class Reader(Encoder):
    """A bi-encoder for each text by itself, and the cross-encoder for the two together."""

    name, network_name = "large-reader-1", "reader"
    bi_encoder: ClassVar[Encoder] = MiniLM()
    downloads = (*MiniLM.downloads, Manifest.read(network_name).backbone)

    def network(self) -> Network:
        return load_network(self.network_name)

    def load(self) -> None:
        self.bi_encoder.load()
        self.network()

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        return self.bi_encoder.encode(texts)

    def encode_alone(self, words: Sequence[str]) -> np.ndarray:
        return self.bi_encoder.encode_alone(words)


@dataclass(frozen=True)
class SmallReader(Reader):
    """Distilled from the large network, for `--fast`."""

    name, network_name = "small-reader-1", "small_reader"
    downloads = (*MiniLM.downloads, Manifest.read(network_name).backbone)


@dataclass(frozen=True)
class MultilingualReader(Reader):
    name, network_name = "multilingual-reader-2", "multilingual_reader"
    bi_encoder, is_multilingual = MultilingualMiniLM(), True
    downloads = (*MultilingualMiniLM.downloads, Manifest.read(network_name).backbone)


_CASELESS = re.compile(r"(?P<unit>(?<=\d) ?[mMkGT][^\W\d]{1,3}\b)|[^\W\d]+")


class WordPrediction(NamedTuple):
    """For each word of one text."""

    changed: np.ndarray
    """The probability that it is part of a change of meaning."""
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
    """For each two words, the probability that they, or their phrases, answer to each other."""
    b_given_a: Inference
    a_given_b: Inference
    distance: float
    """How far apart people would rate the texts, from 0 to 1."""
    wrong_logit: float
    """That people would fail the pair, before calibration."""
    is_verbatim: bool


@remembered
def predict(pair: ParsedPair) -> Prediction:
    """What is the same in another form is read as A writes it: the network does no arithmetic."""
    encoder = pair.pipeline.encoder
    assert isinstance(encoder, Reader)
    tokens_a, own_b = tokens_of(pair.a), tokens_of(pair.b)
    same = {in_b.start: (in_a, in_b) for in_a, in_b in _equivalents(pair)}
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
    network, task = encoder.network(), pair.pipeline.task_hint
    question = pair.question
    if not question and pair.role == "framing":  # the network knows greetings only after a question
        question = pair.language.cues.request_for_help
    contexts = contexts_of(task, question, pair.context)
    premise = tokens_a + working_tokens(pair.workings)
    ids, hints, pooling = reader_input(network.tokenizer, premise, tokens_b, task, contexts)
    pooling = np.delete(pooling, range(len(tokens_a), len(premise)), axis=0)
    outputs = network.run(ids, hint_ids=hints, pooling=pooling)
    words, word_links, phrase_links, inferences, (wrong_logit,) = outputs
    rows_a, rows_b = np.split(np.arange(len(words)), [len(tokens_a)])
    cells = np.ix_(rows_a, rows_b[read_as])
    a, b = WordPrediction.of(words[rows_a]), WordPrediction.of(words[rows_b[read_as]])
    b.opens_phrase[1:] &= np.diff(read_as) > 0
    if is_verbatim := _wording(tokens_a) == _wording(tokens_b) and not contexts[1]:
        a.changed[:] = b.changed[:] = 0
    forwards, backwards = scipy.special.softmax(inferences, axis=1).tolist()
    return Prediction(
        a,
        b,
        scipy.special.expit(word_links[cells].astype(float)),
        scipy.special.expit(phrase_links[cells].astype(float)),
        Inference(*forwards),
        Inference(*backwards),
        float(scipy.special.expit(words[:, columns.DISTANCE].mean())),
        float(wrong_logit),
        is_verbatim,
    )


def _equivalents(pair: ParsedPair) -> list[tuple[range, range]]:
    """Return the runs of A and of B that are the same, and that B may be read with.

    Across languages a word of A's would look like one left untranslated. So only figures qualify,
    and amounts whose digits differ, such as 2.500 millones and 2.5 billion.
    """
    of_a, of_b = pair.pipeline.languages
    runs = of_a.equivalents(pair.a, pair.b, of_b)
    if of_a == of_b:
        return runs
    return [
        (in_a, in_b)
        for in_a, in_b in runs
        if _is_told_by_figures(pair.a.quote(in_a[0], in_a[-1]), pair.b.quote(in_b[0], in_b[-1]))
    ]


def _is_told_by_figures(a: str, b: str) -> bool:
    digits_a, digits_b = (list(filter(str.isdigit, own)) for own in (a, b))
    return not any(map(str.isalpha, a)) or bool(digits_a and digits_b and digits_a != digits_b)


def _wording(tokens: Sequence[Token]) -> str:
    """All but case and a closing full stop. A unit's symbol keeps its case: mW is not MW."""
    string = " ".join(token.form for token in tokens).removesuffix(" .")
    return _CASELESS.sub(lambda match: match["unit"] or match[0].casefold(), string)
