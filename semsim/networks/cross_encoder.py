"""The reader: a network that reads two texts together. `predict` runs it on one passage."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.parsed_pair import ParsedPair
from semsim.networks import reader_outputs as columns
from semsim.networks.reader_input import (
    Contexts,
    Token,
    contexts_of,
    reader_input,
    tokens_of,
    working_tokens,
)
from semsim.networks.readers import LargeReader, Reader
from semsim.networks.runner import load_network
from semsim.runtime.caching import remembered

_UNIT_OR_WORD = re.compile(r"(?P<unit>(?<=\d) ?[mMkGT][^\W\d]{1,3}\b)|[^\W\d]+")
"""Matches a run of letters. After a digit, one that opens with an SI prefix is a `unit`."""


class WordPrediction(NamedTuple):
    """What the reader predicts of one text's words. Each array has a row for each word."""

    changed: np.ndarray
    """The probability that it is part of a change of meaning."""
    size: np.ndarray
    """How much that change would matter."""
    kinds: np.ndarray
    """The probability of each of `reader_outputs.KINDS`."""
    opens_phrase: np.ndarray
    relations: np.ndarray
    """The probability of each of `reader_outputs.RELATIONS`."""
    phrase_score: np.ndarray

    @classmethod
    def of(cls, logits: np.ndarray) -> "WordPrediction":
        logits = logits.astype(float)
        return cls(
            changed=scipy.special.expit(logits[:, columns.CHANGED]),
            size=np.logaddexp(0, logits[:, columns.SIZE]),
            kinds=scipy.special.softmax(logits[:, columns.KIND], axis=1),
            opens_phrase=logits[:, columns.OPENS_PHRASE] > 0,
            relations=scipy.special.softmax(logits[:, columns.RELATION], axis=1),
            phrase_score=logits[:, columns.PHRASE_SCORE] + columns.PHRASE_SCORE_OFFSET,
        )


class Inference(NamedTuple):
    """The probabilities that one text contradicts the other, entails it, or does neither."""

    contradiction: float
    entailment: float
    neutral: float


class Prediction(NamedTuple):
    """All that the reader predicts of one passage."""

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
    """The logit that people would fail the pair, before calibration."""
    is_verbatim: bool
    """Whether the texts have the same wording, so that no word counts as changed."""


class _Tokens(NamedTuple):
    """A passage as any of the networks is to read it."""

    a: list[Token]
    b: list[Token]
    token_of_word: list[int]
    """For each word of B, the index of its token."""
    contexts: Contexts
    is_verbatim: bool


def predict(pair: ParsedPair) -> Prediction:
    """Return what the reader predicts of one passage. Each network runs on it at most once."""
    networks = _reader(pair).networks
    return _predict(pair, networks[0] if is_settled(pair) else networks[-1])


def has_a_cascade(pair: ParsedPair) -> bool:
    encoder = pair.pipeline.encoder
    return isinstance(encoder, LargeReader) and encoder.is_a_cascade


@remembered
def is_settled(pair: ParsedPair) -> bool:
    """Return whether a cascade's small network is so sure of a passage that its reading stands."""
    if pair.is_doubted or not has_a_cascade(pair):
        return False
    reader = _reader(pair)
    assert isinstance(reader, LargeReader)
    if _tokens(pair).is_verbatim:  # no network's opinion counts, and only the links are needed
        return True
    if reader.highest_cosine is not None and pair.embedding_cosine > reader.highest_cosine:
        return False
    first = _predict(pair, reader.networks[0])
    return reader.is_clear(first.wrong_logit, first.b_given_a.entailment, first.distance)


def _reader(pair: ParsedPair) -> Reader:
    encoder = pair.pipeline.encoder
    assert isinstance(encoder, Reader)
    return encoder


@remembered
def _tokens(pair: ParsedPair) -> _Tokens:
    tokens_a = tokens_of(pair.a)
    tokens_b, token_of_word = _b_as_a_writes_it(pair, tokens_a)
    contexts = _contexts(pair)
    _, context_of_b = contexts
    is_verbatim = _wording(tokens_a) == _wording(tokens_b) and not context_of_b
    return _Tokens(tokens_a, tokens_b, token_of_word, contexts, is_verbatim)


@remembered
def _predict(pair: ParsedPair, network: str) -> Prediction:
    """Run the network of that name on one passage, and return what it predicts."""
    tokens_a, tokens_b, token_of_word, contexts, is_verbatim = _tokens(pair)
    outputs = _run(network, pair, tokens_a, tokens_b, contexts)
    word_logits, word_links, phrase_links, inferences, (wrong_logit,) = outputs

    # The outputs have a row for each token of A, and then for each token of B.
    rows_a = np.arange(len(tokens_a))
    rows_b = len(tokens_a) + np.array(token_of_word, int)
    a = WordPrediction.of(word_logits[rows_a])
    b = WordPrediction.of(word_logits[rows_b])
    b.opens_phrase[1:] &= np.diff(token_of_word) > 0  # words read as one token are one phrase

    if is_verbatim:
        a.changed[:] = 0
        b.changed[:] = 0

    cells = np.ix_(rows_a, rows_b)
    b_given_a, a_given_b = scipy.special.softmax(inferences, axis=1).tolist()
    return Prediction(
        a,
        b,
        word_links=scipy.special.expit(word_links[cells].astype(float)),
        phrase_links=scipy.special.expit(phrase_links[cells].astype(float)),
        b_given_a=Inference(*b_given_a),
        a_given_b=Inference(*a_given_b),
        distance=float(scipy.special.expit(word_logits[:, columns.DISTANCE].mean())),
        wrong_logit=float(wrong_logit),
        is_verbatim=is_verbatim,
    )


def _b_as_a_writes_it(pair: ParsedPair, tokens_a: list[Token]) -> tuple[list[Token], list[int]]:
    """Return the tokens to read for B and, for each word of B, the index of its token.

    What is the same in another form, such as £5m and £5,000,000, is read as A writes it, since the
    network does no arithmetic.
    """
    written = tokens_of(pair.b)
    equivalents = {in_b.start: (in_a, in_b) for in_a, in_b in _equivalents(pair)}
    tokens: list[Token] = []
    token_of_word: list[int] = []
    position = 0
    while position < len(written):
        if position in equivalents:
            in_a, in_b = equivalents[position]
            for index in range(len(in_b)):  # B's words are spread evenly over A's tokens
                token_of_word.append(len(tokens) + index * len(in_a) // len(in_b))
            first, *rest = tokens_a[in_a.start : in_a.stop]
            tokens += [first._replace(is_attached=False), *rest]
            position += len(in_b)
        else:
            token_of_word.append(len(tokens))
            tokens.append(written[position])
            position += 1
    return tokens, token_of_word


def _contexts(pair: ParsedPair) -> Contexts:
    question = pair.question
    if not question and pair.role == "framing":  # the network knows greetings only after a question
        question = pair.language.cues.request_for_help
    return contexts_of(pair.pipeline.task_hint, question, pair.context)


def _run(
    network: str,
    pair: ParsedPair,
    tokens_a: list[Token],
    tokens_b: list[Token],
    contexts: Contexts,
) -> list[np.ndarray]:
    """Return the network's outputs. The pair's workings are read after A, but get no rows."""
    premise = tokens_a + working_tokens(pair.workings)
    task = pair.pipeline.task_hint
    ids, hints, pooling = reader_input(_reader(pair).tokenizer, premise, tokens_b, task, contexts)
    pooling = np.delete(pooling, range(len(tokens_a), len(premise)), axis=0)
    return load_network(network).run(ids, hint_ids=hints, pooling=pooling)


def _equivalents(pair: ParsedPair) -> list[tuple[range, range]]:
    """Return the runs of A and of B that are the same, and that B may be read with.

    Across languages a word of A's would look like one left untranslated. So only figures qualify,
    and amounts whose digits differ, such as 2.500 millones and 2.5 billion.
    """
    language_a, language_b = pair.pipeline.languages
    runs = language_a.equivalents(pair.a, pair.b, language_b)
    if language_a == language_b:
        return runs
    return [
        (in_a, in_b)
        for in_a, in_b in runs
        if _is_told_by_figures(pair.a.quote(in_a[0], in_a[-1]), pair.b.quote(in_b[0], in_b[-1]))
    ]


def _is_told_by_figures(a: str, b: str) -> bool:
    """Return whether A has no letters, or both have digits and those differ."""
    if not any(character.isalpha() for character in a):
        return True
    digits_a = [character for character in a if character.isdigit()]
    digits_b = [character for character in b if character.isdigit()]
    return bool(digits_a and digits_b) and digits_a != digits_b


def _wording(tokens: Sequence[Token]) -> str:
    """Return the text without case or a closing full stop. A unit keeps its case: mW is not MW."""
    string = " ".join(token.form for token in tokens).removesuffix(" .")
    return _UNIT_OR_WORD.sub(lambda match: match["unit"] or match[0].casefold(), string)
