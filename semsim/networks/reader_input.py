"""Two lists of words as the reader network's input. Training and inference share this."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from semsim.core.scripts import UNSPACED
from semsim.core.text import Text
from semsim.networks.tokenizer import SubwordTokenizer

_MOST_SUBWORDS = 600
"""An input of more subwords is made again with shorter words."""
_LONGEST_WORDS = (32, 8, 2)
"""The limits on the characters of a word, in the order in which they are tried."""
_LONGEST_QUESTION = 40
"""In words."""
_ATTACHES_TO_THE_LEFT = re.compile(r"[.,;:!?%)\]]+|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
"""Tokens that take no space before them. Every reader was trained so, whatever its language."""
_HIRAGANA = re.compile("[\u3041-\u309f]")
"""Japanese writes its endings and particles in these letters, and never a space before them."""
_OPENERS = "([$£"
"""Characters that take no space after them."""
_WORD_OF_A_QUESTION = re.compile(rf"[{UNSPACED}]{{1,4}}|[^\s{UNSPACED}]+")
"""Scripts without spaces are cut into pieces, or a question would be shortened as one word."""
_WORD_OF_A_WORKING = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+|\S")

# Whether the other text has a word too. The networks were trained with these numbers.
UNSHARED = 0
SHARED = 1
IN_ORDER = 2  # it is part of a run of words that both texts have in the same order
CONTEXT = 3  # it is read, but not judged
_HINTS_PER_SIDE = 4

_SPECIAL_TOKEN_HINT = 0
HINTS = 1 + 2 * _HINTS_PER_SIDE
"""The number of hints for each task: one for special tokens, and four for each side."""

SIMILARITY = 0
SUPPORT = 1
ANSWER = 2
TASKS = (SIMILARITY, SUPPORT, ANSWER)


class Token(NamedTuple):
    """A word as the reader is to see it."""

    form: str
    is_attached: bool = False
    """Whether no space stands before it."""


Contexts = tuple[Sequence[Token], Sequence[Token]]
"""What is read before A and before B, but not judged."""


class ReaderInput(NamedTuple):
    """The subword ids of both texts, a hint for each, and the way back to words."""

    ids: list[int]
    hints: np.ndarray
    pooling: np.ndarray
    """A row for each word of both texts, which averages its subwords."""


def tokens_of(text: Text) -> list[Token]:
    """Return a token for each word, with misspellings corrected."""
    respelt = text.respelt or {}
    tokens = []
    previous_end = -1
    for word in text.words:
        form = respelt.get(word.position, word.form)
        if word.form in ("``", "''"):
            form = '"'
        if form in ("✓", "✗"):  # its lemma is yes or no, where it means that
            tokens.append(Token(word.lemma))
        else:
            tokens.append(Token(form, is_attached=word.start == previous_end))
        previous_end = word.end
    return tokens


def contexts_of(task: int, question: str, context: Text | None) -> Contexts:
    """Return what is read before A, and before B.

    A reply and its reference both answer the question, and so both get it. A source does not.
    """
    if task == SIMILARITY:
        return (), ()
    asked = question_tokens(question)
    before_a = asked if task == ANSWER else []
    before_b = asked + (tokens_of(context) if context else [])
    return before_a, before_b


def question_tokens(question: str) -> list[Token]:
    """Return the tokens of a question, or of its end if it is long, with a question mark."""
    string = " " + question.strip().rstrip("?？؟")
    tokens = [
        Token(word[0], is_attached=not string[word.start() - 1].isspace())
        for word in _WORD_OF_A_QUESTION.finditer(string)
    ]
    if not tokens:
        return []
    return [*tokens[-_LONGEST_QUESTION:], Token("?", is_attached=True)]


def working_tokens(workings: Sequence[str]) -> list[Token]:
    """Return each working as a sentence, cut into words as the parser would cut it."""
    string = "".join(f" {working}." for working in workings)
    return [
        Token(match[0], is_attached=string[match.start() - 1] != " ")
        for match in _WORD_OF_A_WORKING.finditer(string)
    ]


def reader_input(
    tokenizer: SubwordTokenizer,
    a: Sequence[Token],
    b: Sequence[Token],
    task: int = SIMILARITY,
    contexts: Contexts = ((), ()),
) -> ReaderInput:
    """Return the network's input for two texts.

    Its time grows with the square of the length. So where many long, odd words would make too
    many subwords, each word is read by its two ends.
    """
    for longest_word in _LONGEST_WORDS:
        network_input = _input(tokenizer, a, b, contexts, longest_word)
        if len(network_input.ids) <= _MOST_SUBWORDS:
            break
    return network_input._replace(hints=network_input.hints + HINTS * task)


def _input(
    tokenizer: SubwordTokenizer,
    a: Sequence[Token],
    b: Sequence[Token],
    contexts: Contexts,
    longest_word: int,
) -> ReaderInput:
    """Return the start token, then A and B, each after its context and before an end token."""
    ids = [tokenizer.start]
    hints = [_SPECIAL_TOKEN_HINT]
    word_spans: list[tuple[int, int]] = []  # for each judged word, its range in `ids`
    sides = zip((a, b), _sharing(a, b), contexts, strict=True)
    for side, (judged, sharing, context) in enumerate(sides):
        tokens = [*context, *judged]
        string, word_starts, word_ends = _write_out(tokens, longest_word)
        subword_ids, offsets = tokenizer.encode(string)
        subword_starts, subword_ends = np.array(offsets, int).reshape(-1, 2).T

        firsts = len(ids) + np.searchsorted(subword_ends, word_starts, "right")
        lasts = len(ids) + np.searchsorted(subword_starts, word_ends, "left")
        word_spans += zip(firsts[len(context) :], lasts[len(context) :], strict=True)

        token_sharing = np.array([CONTEXT] * len(context) + sharing.tolist())
        token_hints = 1 + _HINTS_PER_SIDE * side + token_sharing
        owners = np.searchsorted(word_ends, subword_ends, "left").clip(max=len(tokens) - 1)
        ids += [*subword_ids, tokenizer.end]
        hints += [*token_hints[owners], _SPECIAL_TOKEN_HINT]

    pooling = np.zeros((len(word_spans), len(ids)), np.float32)
    for row, (first, last) in enumerate(word_spans):
        pooling[row, first:last] = 1 / max(last - first, 1)
    return ReaderInput(ids, np.array(hints, np.int64), pooling)


def _write_out(tokens: Sequence[Token], longest_word: int) -> tuple[str, list[int], list[int]]:
    """Return the tokens as running text, with the start and the end of each."""
    string = ""
    starts, ends = [], []
    for token in tokens:
        if _needs_space(string, token):
            string += " "
        starts.append(len(string))
        string += _shortened(token.form, longest_word)
        ends.append(len(string))
    return string, starts, ends


def _needs_space(before: str, token: Token) -> bool:
    """Return whether running text has a space here, even if the text came tokenized."""
    if not before or token.is_attached or before[-1] in _OPENERS:
        return False
    return not (_ATTACHES_TO_THE_LEFT.fullmatch(token.form) or _HIRAGANA.match(token.form))


def _shortened(form: str, longest: int) -> str:
    """Return a word, or its two ends if it is too long. The hints still tell such words apart."""
    half = longest // 2
    return form if len(form) <= longest else form[:half] + form[-half:]


def _sharing(a: Sequence[Token], b: Sequence[Token]) -> tuple[np.ndarray, np.ndarray]:
    """Return `UNSHARED`, `SHARED` or `IN_ORDER` for each word of A, and for each word of B."""
    forms_a = [token.form.lower() for token in a]
    forms_b = [token.form.lower() for token in b]
    shared = set(forms_a) & set(forms_b)
    of_a = np.array([SHARED if form in shared else UNSHARED for form in forms_a])
    of_b = np.array([SHARED if form in shared else UNSHARED for form in forms_b])
    matcher = SequenceMatcher(a=forms_a, b=forms_b, autojunk=False)
    for start_a, start_b, size in matcher.get_matching_blocks():
        of_a[start_a : start_a + size] = IN_ORDER
        of_b[start_b : start_b + size] = IN_ORDER
    return of_a, of_b
