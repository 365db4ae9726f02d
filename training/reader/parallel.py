"""Examples from sentences with their translations into 26 languages."""

import random
import re
from collections.abc import Callable, Iterator
from functools import cache

from corpora import more_sets
from training.reader.example import (
    CHANGED,
    PROBABLY_SAME,
    UNKNOWN,
    Example,
    LabelledSide,
    differing,
)
from training.reader.variants import with_a_word_replaced

_WITHOUT_A_TOKENIZER = ("ko", "vi")
"""spaCy's tokenizers for these languages need further packages."""
_LAST_PHRASE = re.compile(
    r"(?<=\w{3}),? (in|at|for|with|because|after|but|and|who|which|when) (\S+ ){1,8}\S+\.$"
)
_TRUST_IN_RIGHT = 0.4  # some translations are free, and nobody rated them
_TRUST_IN_EDITED = 0.5  # an edit by rule may leave the meaning as it was
_EDITED = 0.6
"""The share of the rows that also give an edited pair."""
_SHORTENED = 0.4
"""The chance that the edit drops the last phrase, where there is one."""
_WITHOUT_SPACES = 0.5
"""Chinese and Japanese come as running text, or already divided into words by spaces."""


@cache
def _segmenters() -> dict[str, Callable[[str], list[str]]]:
    import jieba
    import tinysegmenter

    return {"zh": jieba.lcut, "ja": tinysegmenter.TinySegmenter().tokenize}


def _translation(text: str, language: str, label: int, rng: random.Random) -> LabelledSide:
    """Return a text in any of the languages as a side, with that label on every word."""
    if language not in _segmenters():
        return LabelledSide.of(text, label, "xx" if language in _WITHOUT_A_TOKENIZER else language)
    side = LabelledSide.of([word for word in _segmenters()[language](text) if word.strip()], label)
    if rng.random() < _WITHOUT_SPACES:
        side.tokens[1:] = [
            token._replace(is_attached=not token.form.isascii()) for token in side.tokens[1:]
        ]
    return side


def translations(rng: random.Random) -> Iterator[Example]:
    """Yield each sentence and its translation as a pair that means the same."""
    for row in more_sets.records("parallel"):
        sides = (
            LabelledSide.of(row["english"], 0),
            _translation(row["text"], row["language"], 0, rng),
        )
        inferences = ("entailment", "entailment")
        yield Example(*sides, False, PROBABLY_SAME, inferences, trust=_TRUST_IN_RIGHT)


def _edited(english: str, donor: str, rng: random.Random) -> str:
    """Return the sentence without its last phrase, or with one word from the donor."""
    if _LAST_PHRASE.search(english) and rng.random() < _SHORTENED:
        return _LAST_PHRASE.sub(".", english)
    pieces = re.findall(r"\w+|\W+", english)
    return "".join(with_a_word_replaced(pieces, re.findall(r"\w+", donor), rng))


def edited_translations(rng: random.Random) -> Iterator[Example]:
    """Yield translations against an English sentence that has lost a content word."""
    rows = more_sets.records("parallel")
    for row in rng.sample(rows, int(_EDITED * len(rows))):
        english = LabelledSide.of(row["english"])
        edited = LabelledSide.of(_edited(row["english"], rng.choice(rows)["english"], rng), 0)
        gone, added = differing(english, edited)
        if any(english.is_content[position] for position in gone):
            edited.mark(added)
            translation = _translation(row["text"], row["language"], UNKNOWN, rng)
            yield Example(edited, translation, True, CHANGED, trust=_TRUST_IN_EDITED)
