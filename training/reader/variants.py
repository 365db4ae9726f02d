"""Makes unlabelled variants of examples, for the teacher to judge.

They put the student near the boundary between right and wrong, where labelled examples are few.
A text is here the list of its packed words.
"""

import random
from collections.abc import Iterator, Sequence

from semsim.networks.reader_input import SIMILARITY
from training.reader.plain import ATTACHED, PlainExample, PlainSide

_EDITS = {"word of A": 0.4, "foreign word": 0.15, "splice": 0.25, "less evidence": 0.2}
"""The share of the variants that each edit makes."""
_PREFERENCE = {"number": 0.35, "name": 0.35, "short": -0.3}
"""Added to a word's random chance of being replaced. Facts matter more than function words."""
_LONGEST_SHORT_WORD = 4
_FULL_STOP = ATTACHED + "."


def variants(
    examples: Sequence[PlainExample], count: int, rng: random.Random
) -> Iterator[PlainExample]:
    """Yield that many examples drawn at random, each with one edit and without its labels."""
    for example in rng.choices(examples, k=count):
        a, b = example.a.text.split(), example.b.text.split()
        (edit,) = rng.choices(list(_EDITS), list(_EDITS.values()))
        if edit == "word of A":
            b = with_a_word_replaced(b, a, rng)
        elif edit == "foreign word":
            b = with_a_word_replaced(b, rng.choice(examples).b.text.split(), rng)
        elif edit == "splice" or example.task == SIMILARITY:
            b = _spliced(b, a, rng)
        else:
            a = _without_a_sentence(a, b, rng)
        sides = PlainSide.unlabelled(" ".join(a)), PlainSide.unlabelled(" ".join(b))
        yield PlainExample(*sides, example.task, example.contexts)


def _shape(word: str) -> str:
    """Return a class of words that can often take each other's place, such as those in -ed."""
    if word[0].isdigit():
        return "number"
    if word[0].isupper():
        return "name"
    return word[-2:] if len(word) > _LONGEST_SHORT_WORD else "short"


def with_a_word_replaced(words: list[str], donor: list[str], rng: random.Random) -> list[str]:
    """Return the words with one replaced by a word of the same shape from the donor, if any."""

    def chance(position: int) -> float:
        is_first = position == 0  # where a capital is no sign of a name
        return rng.random() + (0 if is_first else _PREFERENCE.get(_shape(words[position]), 0))

    offered = [(word, _shape(word)) for word in donor if word.isalnum()]
    positions = [position for position, word in enumerate(words) if word.isalnum()]
    for position in sorted(positions, key=chance, reverse=True):
        old = words[position].lower()
        wanted = _shape(words[position])
        if fitting := [word for word, shape in offered if shape == wanted and word.lower() != old]:
            return [*words[:position], rng.choice(fitting), *words[position + 1 :]]
    return words


def _sentences(words: list[str]) -> list[list[str]]:
    sentences: list[list[str]] = []
    start = 0
    for end, word in enumerate(words, 1):
        if word == _FULL_STOP or end == len(words):
            sentences.append(words[start:end])
            start = end
    return sentences


def _spliced(words: list[str], donor: list[str], rng: random.Random) -> list[str]:
    """Return the start of the words and the end of a donor's sentence, joined at a shared word."""
    inner = {word for word in words[2:-1] if word.isalnum()}
    joints = [position for position, word in enumerate(donor) if word in inner]
    if not joints:
        return words
    joint = rng.choice(joints)
    return words[: words.index(donor[joint], 2)] + _sentences(donor[joint:])[0]


def _without_a_sentence(source: list[str], claim: list[str], rng: random.Random) -> list[str]:
    """Return the source less one sentence, most likely one that shares words with the claim."""
    sentences = _sentences(source)
    claimed = {word.lower() for word in claim}

    def chance(sentence: list[str]) -> float:
        return rng.random() * (1 + len(claimed.intersection(map(str.lower, sentence))))

    if len(sentences) > 1:
        sentences.remove(max(sentences, key=chance))
    return [word for sentence in sentences for word in sentence]
