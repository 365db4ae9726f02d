"""Rewrites that leave nearly all of a sentence as it is. Each returns None if it does not apply."""

import random

from semsim.core.text import Text

_OPTIONAL = ("prep", "obl", "nmod", "advcl", "relcl", "acl", "appos", "conj", "amod", "npadvmod")
"""The relations of phrases that can be dropped, for English and in Universal Dependencies."""
_HEDGES = (
    "It is possible that",
    "It is said that",
    "Some claim that",
    "It may be that",
    "Perhaps",
    "It is unlikely that",
    "There is a small chance that",
    "We suspect that",
    "In theory,",
    "Rumour has it that",
    "It has not been shown that",
    "It is conceivable that",
)
_LEFT_UNHEDGED = 0.8
"""The share of the sentences that are passed over, since nearly any of them could be hedged."""


def _start_with_connectives(text: Text, start: int) -> int:
    """Return where a phrase starts if it takes the commas and conjunctions before it along."""
    while start > 0:
        previous = text.words[start - 1]
        if previous.pos != "CCONJ" and previous.form != ",":
            break
        start -= 1
    return start


def without_a_phrase(text: Text, rng: random.Random) -> str | None:
    """Return a sentence in any language without one inner phrase, more likely a long one."""
    content = {word.position for word in text.content}
    stretches, weights = [], []
    for head in text.words:
        if not head.relation.startswith(_OPTIONAL):
            continue
        phrase = sorted(word.position for word in text.subtree(head))
        first = _start_with_connectives(text, phrase[0])
        last = phrase[-1]
        is_unbroken = last - phrase[0] < len(phrase)
        is_inside = first > 0 and last < len(text.words) - 1
        is_the_smaller_part = 2 * len(phrase) < len(text.words)
        if is_unbroken and is_inside and is_the_smaller_part and content.intersection(phrase):
            stretches.append((first, last))
            weights.append(len(phrase) ** 0.5)
    if not stretches:
        return None
    first, last = rng.choices(stretches, weights)[0]
    return text.string[: text.words[first - 1].end] + text.string[text.words[last].end :]


def hedged(text: Text, rng: random.Random) -> str | None:
    """Return a statement after a hedge, such as "It is said that"."""
    first = text.words[0]
    if rng.random() < _LEFT_UNHEDGED or first.pos == "VERB" or not text.string.endswith("."):
        return None
    opening = first.form if first.pos == "PROPN" or first.form == "I" else first.lower
    return f"{rng.choice(_HEDGES)} {opening}{text.string[first.end :]}"


def with_a_near_name(text: Text, rng: random.Random) -> str | None:
    """Return the text with another ending on a name: Paula for Paul, or Maria for Mario."""
    names = [word for word in text.words if word.entity == "PERSON" and word.form.isalpha()]
    if not names:
        return None
    name = rng.choice(names)
    ending = rng.choice([vowel for vowel in "aeo" if vowel != name.form[-1]])
    return text.string[: name.start] + name.form.rstrip("aeio") + ending + text.string[name.end :]
