"""Words of opposite meaning, by WordNet, by semsim's list, and by their affixes."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from semsim import resources
from semsim.core.text import Word
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.relatives import are_synonyms, family
from semsim.runtime.caching import load_once

_LIST_FILE = resources.PACKAGE_DATA / "opposites.txt"
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "anti", "de", "mis")

_SHORTEST_STEM = 4
"""What is left of a word without its prefix counts as a word only from this length on."""

_COMMON_SENSES = 3
"""In each part of speech, only so many of a word's senses are searched for opposites."""


class _Poles(NamedTuple):
    """The synsets on a lemma's side of a contrast, and those on the other side."""

    same: frozenset[int]
    opposite: frozenset[int]


def opposites_of(lemma: str) -> set[str]:
    return _opposite_lemmas().get(lemma, set())


def are_opposites(a: Word, b: Word) -> bool:
    """Return whether the two words are listed as opposites."""
    opposites = opposites_of(a.lemma) | opposites_of(a.lower)
    return b.lemma in opposites or b.lower in opposites


def may_be_opposites(a: Word, b: Word) -> bool:
    """Return whether they are opposites by affix, or through a synonym or a derived form."""
    if _negates(a.lower, b.lower) or _negates(b.lower, a.lower):
        return True
    poles_a, poles_b = _poles(a.lemma), _poles(b.lemma)
    are_opposed = bool(poles_a.opposite & poles_b.same or poles_b.opposite & poles_a.same)
    return are_opposed and not are_synonyms(a, b)


def has_negative_affix(word: Word) -> bool:
    """Return whether it is a word like unsafe, dislike or harmless, and not under or discuss."""
    form = word.lower
    for opposite in opposites_of(word.lemma) | opposites_of(form):
        if _negates(word.lemma, opposite) or _negates(form, opposite):
            return True
    has_prefix = form.startswith(("un", "non")) and not form.startswith("under")
    if has_prefix and word.pos in ("ADJ", "ADV", "VERB"):
        stem = form.removeprefix("un" if form.startswith("un") else "non")
        if len(stem) >= _SHORTEST_STEM and family(stem).senses:
            return True
    return word.pos == "ADJ" and form.endswith("less") and len(form) > len("unless")


def _negates(word: str, positive: str) -> bool:
    """Return whether the word is the other with a negating prefix, or with -less for -ful."""
    if word.endswith("less") and positive == word.removesuffix("less") + "ful":
        return True
    if len(positive) < _SHORTEST_STEM or not word.endswith(positive):
        return False
    if word.removesuffix(positive) not in _NEGATING_PREFIXES:
        return False
    return not family(word).shares_sense(family(positive))  # as inflammable and flammable do


@lru_cache(maxsize=20_000)
def _poles(lemma: str) -> _Poles:
    """Return the lemma's commonest senses with their clusters, and the senses opposite to those."""
    net = wordnet()
    same = set()
    for sense in net.commonest_senses(lemma, _COMMON_SENSES):
        same.add(sense)
        same.update(net.similar[sense])
        if net.pos(sense) == "r":  # an adverb has the opposites of its adjective
            same.update(net.derived[sense])
    opposite_synsets = _opposite_synsets()
    opposite = {other for synset in same for other in opposite_synsets.get(synset, ())}
    return _Poles(frozenset(same), frozenset(opposite))


@load_once
def _opposite_lemmas() -> dict[str, set[str]]:
    opposites = defaultdict(set)
    for lemma, opposite, _, _ in wordnet().antonyms:
        opposites[lemma].add(opposite)
    for line in _LIST_FILE.read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        left, right = (set(side.split()) for side in line.split("|"))
        for lemma in left:
            opposites[lemma] |= right - {lemma}
        for lemma in right:
            opposites[lemma] |= left - {lemma}
    return dict(opposites)


@load_once
def _opposite_synsets() -> dict[int, set[int]]:
    opposites = defaultdict(set)
    for _, _, synset, opposite in wordnet().antonyms:
        opposites[synset].add(opposite)
    return dict(opposites)
