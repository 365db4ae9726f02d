"""Turns plain examples into padded batches of like lengths, in a pool of processes."""

import math
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from semsim.networks.reader_input import SIMILARITY, reader_input
from semsim.networks.tokenizer import SubwordTokenizer, load_tokenizer
from training.reader.plain import UNKNOWN, Links, PlainExample, unpacked

_EXAMPLES_PER_JOB = 8192
"""Examples are sorted by length within a job. With this many, little of a batch is padding."""
_LONGEST_IN_TRAINING = 512
"""In subwords. The backbones were pretrained on no more."""
_LEAST_CHARGED_LENGTH = 48
"""A shorter example counts as this long, or one batch of short pairs would outweigh several."""
_ALIGNMENT = 8
"""The GPU's fused attention needs a length that is a multiple of this."""
_LOWER_CASED = 0.06
"""The share of examples whose first text loses its capitals, so that case is seen not to matter."""

Array = TypeVar("Array")


class Batch(NamedTuple, Generic[Array]):
    """Examples as NumPy arrays or as tensors. The words of B follow those of A."""

    # For each example:
    number: Array
    """Its place among the examples that were given."""
    length: Array
    words_in_a: Array
    words: Array
    task: Array
    trust: Array
    differs: Array
    score: Array
    """The lowest and the highest score that is right."""
    inferences: Array
    has_word_links: Array
    has_phrase_links: Array
    # For each example and subword:
    ids: Array
    hints: Array
    # For each example and word:
    first_subword: Array
    subwords: Array
    changed: Array
    kinds: Array
    phrases: Array
    """Whether the word opens a phrase, and that phrase's relation and score."""
    # For each link, its example and its two words:
    word_links: Array
    phrase_links: Array


class _Encoded(NamedTuple):
    """An example as subwords, with where each word's subwords start and how many it has."""

    number: int
    example: PlainExample
    ids: np.ndarray
    hints: np.ndarray
    first_subword: np.ndarray
    subwords: np.ndarray


def reading_batches(
    examples: Sequence[PlainExample], backbone: Path, subwords_per_batch: int
) -> list[Batch[np.ndarray]]:
    """Return all the examples as they are, in batches of at most that many subwords."""
    return _batches(examples, backbone, subwords_per_batch, None)


def training_batches(
    examples: Sequence[PlainExample], backbone: Path, subwords_per_batch: int, seed: int
) -> list[Batch[np.ndarray]]:
    """Return shuffled batches, with the examples varied at random and overlong ones left out."""
    rng = random.Random(seed)
    batches = _batches(rng.sample(examples, len(examples)), backbone, subwords_per_batch, seed)
    rng.shuffle(batches)
    return batches


def _batches(
    examples: Sequence[PlainExample], backbone: Path, subwords_per_batch: int, seed: int | None
) -> list[Batch[np.ndarray]]:
    """Return the examples in batches. With a seed they are for training, and are varied."""
    starts = range(0, len(examples), _EXAMPLES_PER_JOB)
    jobs = [examples[start : start + _EXAMPLES_PER_JOB] for start in starts]
    run = partial(_run_job, backbone=backbone, subwords_per_batch=subwords_per_batch, seed=seed)
    if len(jobs) == 1:
        return run(0, examples)
    with ProcessPoolExecutor() as pool:
        return [batch for batches in pool.map(run, starts, jobs) for batch in batches]


def _run_job(
    start: int,
    examples: Sequence[PlainExample],
    backbone: Path,
    subwords_per_batch: int,
    seed: int | None,
) -> list[Batch[np.ndarray]]:
    """Return the batches of some examples, of which the first has the number `start`."""
    if seed is not None:
        rng = random.Random(f"{seed} {start}")
        examples = [_varied(example, rng) for example in examples]
    tokenizer = load_tokenizer(backbone)
    rows = [_encoded(tokenizer, number, example) for number, example in enumerate(examples, start)]
    if seed is not None:
        rows = [row for row in rows if len(row.ids) <= _LONGEST_IN_TRAINING]
    groups: list[list[_Encoded]] = []
    for row in sorted(rows, key=lambda row: len(row.ids)):
        length = max(len(row.ids), _LEAST_CHARGED_LENGTH)
        if not groups or (len(groups[-1]) + 1) * length > subwords_per_batch:
            groups.append([])
        groups[-1].append(row)
    return list(map(_collated, groups))


def _varied(example: PlainExample, rng: random.Random) -> PlainExample:
    """Return the example in either order where that is all one, and now and then in lower case."""
    if example.task == SIMILARITY and rng.random() < 0.5:
        example = example.mirrored()
    if rng.random() < _LOWER_CASED:
        example = example._replace(a=example.a._replace(text=example.a.text.lower()))
    return example


def _encoded(tokenizer: SubwordTokenizer, number: int, example: PlainExample) -> _Encoded:
    a, b = unpacked(example.a.text), unpacked(example.b.text)
    contexts = unpacked(example.contexts[0]), unpacked(example.contexts[1])
    ids, hints, pooling = reader_input(tokenizer, a, b, example.task, contexts)
    is_pooled = pooling > 0
    return _Encoded(number, example, np.array(ids), hints, is_pooled.argmax(1), is_pooled.sum(1))


def _stacked(rows: Sequence[np.ndarray], width: int, padding: int, dtype: type) -> np.ndarray:
    """Return the rows as one array, each filled up to that width."""
    stacked: np.ndarray = np.full((len(rows), width), padding, dtype)
    for slot, row in zip(stacked, rows, strict=True):
        slot[: len(row)] = row
    return stacked


def _link_table(links: Sequence[Links | None], words_in_a: Sequence[int]) -> np.ndarray:
    """Return a row for each link: its example's row in the batch, and its two words' places."""
    table = []
    for row, links_of_row in enumerate(links):
        if links_of_row:
            table += [(row, in_a, words_in_a[row] + in_b) for in_a, in_b in links_of_row]
    return np.array(table, np.int16).reshape(-1, 3)


def _collated(rows: Sequence[_Encoded]) -> Batch[np.ndarray]:
    """Return the batch in small types, since a whole run's batches are held in memory."""
    examples = [row.example for row in rows]
    lengths = [len(row.ids) for row in rows]
    length = math.ceil(max(lengths) / _ALIGNMENT) * _ALIGNMENT
    words_in_a = [len(example.a.changed) for example in examples]
    changed = [np.concatenate([example.a.changed, example.b.changed]) for example in examples]
    width = max(map(len, changed))
    kinds = np.full((len(rows), width), UNKNOWN, np.int8)
    phrases = np.full((len(rows), width, 3), UNKNOWN, np.float16)
    for row, example in enumerate(examples):
        for side, offset in ((example.a, 0), (example.b, words_in_a[row])):
            for position, kind in side.kinds.items():
                kinds[row, offset + position] = kind
            for position, phrase in side.phrases.items():
                phrases[row, offset + position] = phrase
    return Batch(
        number=np.array([row.number for row in rows]),
        length=np.array(lengths),
        words_in_a=np.array(words_in_a),
        words=np.array(list(map(len, changed))),
        task=np.array([example.task for example in examples]),
        trust=np.array([example.trust for example in examples], np.float32),
        differs=np.array([example.differs for example in examples], np.float32),
        score=np.array([example.score for example in examples], np.float32),
        inferences=np.array([example.inferences for example in examples]),
        has_word_links=np.array([example.word_links is not None for example in examples]),
        has_phrase_links=np.array([example.phrase_links is not None for example in examples]),
        ids=_stacked([row.ids for row in rows], length, 0, np.int32),
        hints=_stacked([row.hints for row in rows], length, 0, np.int8),
        first_subword=_stacked([row.first_subword for row in rows], width, 0, np.int16),
        subwords=_stacked([row.subwords for row in rows], width, 0, np.int16),
        changed=_stacked(changed, width, UNKNOWN, np.float16),
        kinds=kinds,
        phrases=phrases,
        word_links=_link_table([example.word_links for example in examples], words_in_a),
        phrase_links=_link_table([example.phrase_links for example in examples], words_in_a),
    )
