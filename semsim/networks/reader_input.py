"""Two lists of words as the reader network's input. Training and inference share this."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from semsim.core.text import Text
from semsim.networks.tokenizer import SubwordTokenizer

_LONGEST_WORDS, _MOST_SUBWORDS = (32, 8, 2), 600
_LONGEST_QUESTION = 40
_CLOSES = re.compile(r"[.,;:!?%)\]]+|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+|\S")

UNSHARED, SHARED, IN_ORDER, CONTEXT = _SHARING = range(4)
HINTS = 1 + 2 * len(_SHARING)
"""A subword's hint: 0 for a special token, else its side and whether the other has its word."""
TASKS = SIMILARITY, SUPPORT, ANSWER = range(3)
"""Each has its own set of hints."""


class Token(NamedTuple):
    form: str
    is_attached: bool = False
    """Whether no space stands before it."""


Contexts = tuple[Sequence[Token], Sequence[Token]]
"""What is read before A and before B, but not judged."""


class ReaderInput(NamedTuple):
    ids: list[int]
    hints: np.ndarray
    pooling: np.ndarray
    """A row for each word of both texts, which averages its subwords."""


def tokens_of(text: Text) -> list[Token]:
    respelt, tokens, end = text.respelt or {}, [], -1
    for word in text.words:
        form = '"' if word.form in ("``", "''") else respelt.get(word.position, word.form)
        if form in ("✓", "✗"):  # its lemma is yes or no, where it means that
            tokens.append(Token(word.lemma))
        else:
            tokens.append(Token(form, word.start == end))
        end = word.end
    return tokens


def contexts_of(task: int, question: str, context: Text | None) -> Contexts:
    """A reply and its reference both answer the question. A source does not."""
    if task == SIMILARITY:
        return (), ()
    asked = question_tokens(question)
    return asked * (task == ANSWER), asked + (tokens_of(context) if context else [])


def question_tokens(question: str) -> list[Token]:
    """Of a long question, the end."""
    words = question.strip().rstrip("?").split()[-_LONGEST_QUESTION:]
    return [*map(Token, words), Token("?", True)] if words else []


def working_tokens(workings: Sequence[str]) -> list[Token]:
    """Return each working as a sentence, cut into words as the parser would cut it."""
    string = "".join(f" {working}." for working in workings)
    return [Token(word[0], string[word.start() - 1] != " ") for word in _WORD.finditer(string)]


def reader_input(
    tokenizer: SubwordTokenizer,
    a: Sequence[Token],
    b: Sequence[Token],
    task: int = SIMILARITY,
    contexts: Contexts = ((), ()),
) -> ReaderInput:
    """Time grows with the square of the length, so many long, odd words are read by their ends."""
    for longest in _LONGEST_WORDS:
        made = _input(tokenizer, a, b, contexts, longest)
        if len(made.ids) <= _MOST_SUBWORDS:
            break
    return made._replace(hints=made.hints + HINTS * task)


def _input(
    tokenizer: SubwordTokenizer,
    a: Sequence[Token],
    b: Sequence[Token],
    contexts: Contexts,
    longest: int,
) -> ReaderInput:
    ids, hints = [tokenizer.start], [0]
    spans: list[tuple[int, int]] = []
    for side, (own, shared, context) in enumerate(
        zip((a, b), _sharing(a, b), contexts, strict=True)
    ):
        tokens, sharing = [*context, *own], np.array([*[CONTEXT] * len(context), *shared])
        string, starts, ends = write_out(tokens, longest)
        own_ids, offsets = tokenizer.encode(string)
        subword_starts, subword_ends = np.array(offsets, int).reshape(-1, 2).T
        firsts = np.searchsorted(subword_ends, starts, "right") + len(ids)
        lasts = np.searchsorted(subword_starts, ends, "left") + len(ids)
        spans += list(zip(firsts, lasts, strict=True))[len(context) :]
        owners = np.searchsorted(ends, subword_ends, "left").clip(max=len(tokens) - 1)
        ids += [*own_ids, tokenizer.end]
        hints += [*(1 + len(_SHARING) * side + sharing[owners]), 0]
    pooling = np.zeros((len(spans), len(ids)), np.float32)
    for row, (first, last) in zip(pooling, spans, strict=True):
        row[first:last] = 1 / max(last - first, 1)
    return ReaderInput(ids, np.array(hints, np.int64), pooling)


def write_out(tokens: Sequence[Token], longest: int) -> tuple[str, list[int], list[int]]:
    """As running text, even if it came tokenized, with the start and end of each word."""
    string, starts, ends = "", [], []
    for form, is_attached in tokens:
        if string and not (is_attached or string[-1] in "([$£" or _CLOSES.fullmatch(form)):
            string += " "
        starts.append(len(string))
        string += _shortened(form, longest)
        ends.append(len(string))
    return string, starts, ends


def _shortened(form: str, longest: int) -> str:
    """Its two ends stand for a very long word. The hints still tell two such words apart."""
    half = longest // 2
    return form if len(form) <= longest else form[:half] + form[-half:]


def _sharing(a: Sequence[Token], b: Sequence[Token]) -> tuple[np.ndarray, np.ndarray]:
    forms_a, forms_b = [t.form.lower() for t in a], [t.form.lower() for t in b]
    shared = set(forms_a) & set(forms_b)
    of_a = np.array([SHARED if form in shared else UNSHARED for form in forms_a])
    of_b = np.array([SHARED if form in shared else UNSHARED for form in forms_b])
    for i, j, size in SequenceMatcher(None, forms_a, forms_b, False).get_matching_blocks():
        of_a[i : i + size] = of_b[j : j + size] = IN_ORDER
    return of_a, of_b
