"""Words that WordNet ties together: synonyms, near relatives and opposites."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from semsim import resources
from semsim.core.text import Word
from semsim.lang.en.wordnet.database import wordnet
from semsim.runtime.caching import load_once


@lru_cache(maxsize=20_000)
def family(lemma: str) -> tuple[frozenset[int], frozenset[int]]:
    """A lemma's common senses, and those with their derived, similar and broader senses."""
    net = wordnet()
    own = [synset for pos in "nvar" for synset in net.lookup(lemma, pos)[:6]]
    near = [o for s in own for o in (*net.derived[s], *net.similar[s], *net.hypernyms[s])]
    return frozenset(own), frozenset(own + near)


def kinship(a: Sequence[Word], b: Sequence[Word]) -> tuple[np.ndarray, np.ndarray]:
    """Which words share a sense, and which have senses one step apart."""
    synonyms, related = np.zeros((2, len(a), len(b)), bool)
    families = [(j, *family(word.lemma)) for j, word in enumerate(b) if word.pos not in _CLOSED]
    for i, word in enumerate(a):
        if word.pos not in _CLOSED:
            own, near = family(word.lemma)
            for j, other, other_near in families:
                if not near.isdisjoint(other_near):
                    synonyms[i, j] = not own.isdisjoint(other)
                    related[i, j] = not (own.isdisjoint(other_near) and near.isdisjoint(other))
    return synonyms, related


_CLOSED = frozenset({"DET", "ADP", "PRON", "AUX", "PUNCT", "CCONJ", "SCONJ", "PART"})


_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "anti", "de", "mis")


@load_once
def _opposites() -> tuple[dict[str, set[str]], dict[int, set[int]]]:
    lemmas, synsets = defaultdict(set), defaultdict(set)
    for first, second, first_synset, second_synset in wordnet().antonyms:
        lemmas[first].add(second)
        synsets[first_synset].add(second_synset)
    for line in (resources.PACKAGE_DATA / "opposites.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            left, right = (side.split() for side in line.split("|"))
            for group, others in ((left, right), (right, left)):
                for lemma in group:
                    lemmas[lemma].update(set(others) - {lemma})
    return dict(lemmas), dict(synsets)


def are_synonyms(a: Word, b: Word) -> bool:
    return a.lemma == b.lemma or not family(a.lemma)[0].isdisjoint(family(b.lemma)[0])


def are_related(a: Word, b: Word) -> bool:
    (own, near), (other, other_near) = family(a.lemma), family(b.lemma)
    return a.lemma == b.lemma or not (own.isdisjoint(other_near) and near.isdisjoint(other))


def is_kind_of(word: Word, other: Word) -> bool:
    net, pos = wordnet(), "v" if word.pos == "VERB" else "n"
    above = {
        ancestor for sense in net.lookup(word.lemma, pos)[:2] for ancestor in net.ancestors(sense)
    }
    return not above.isdisjoint(net.lookup(other.lemma, pos))


def opposites_of(lemma: str) -> set[str]:
    return _opposites()[0].get(lemma, set())


def are_opposites(a: Word, b: Word) -> bool:
    """Whether the two words are listed as opposites."""
    return any(y in opposites_of(x) for x in (a.lemma, a.lower) for y in (b.lemma, b.lower))


def may_be_opposites(a: Word, b: Word) -> bool:
    """Whether they are opposites by affix, or through a synonym or a derived form."""
    if _negates(a.lower, b.lower) or _negates(b.lower, a.lower):
        return True
    (own_a, opposite_a), (own_b, opposite_b) = _poles(a.lemma), _poles(b.lemma)
    opposed = not (opposite_a.isdisjoint(own_b) and opposite_b.isdisjoint(own_a))
    return opposed and not are_synonyms(a, b)


def _negates(word: str, stem: str) -> bool:
    by_prefix = len(stem) > 3 and any(word == prefix + stem for prefix in _NEGATING_PREFIXES)
    by_suffix = word.endswith("less") and stem == word.removesuffix("less") + "ful"
    return (by_prefix and family(word)[0].isdisjoint(family(stem)[0])) or by_suffix


@lru_cache(maxsize=20_000)
def _poles(lemma: str) -> tuple[frozenset[int], frozenset[int]]:
    """The commonest senses with their clusters, and the senses opposite to those."""
    net, opposite = wordnet(), _opposites()[1]
    senses = [synset for pos in "nvar" for synset in net.lookup(lemma, pos)[:3]]
    own = {other for synset in senses for other in (synset, *net.similar[synset])}
    own |= {other for synset in senses for other in net.derived[synset] if net.pos(synset) == "r"}
    return frozenset(own), frozenset(other for synset in own for other in opposite.get(synset, ()))


def has_negative_affix(word: Word) -> bool:
    """Such as unsafe, dislike and harmless, but not under or discuss."""
    listed = opposites_of(word.lemma) | opposites_of(word.lower)
    stem = word.lower.removeprefix("un") if word.lower.startswith("un") else word.lower[3:]
    is_described = word.pos in ("ADJ", "ADV", "VERB") and len(stem) > 3 and bool(family(stem)[0])
    return (
        any(_negates(form, other) for form in (word.lemma, word.lower) for other in listed)
        or (is_described and word.lower.startswith(("un", "non")) and word.lower[:5] != "under")
        or (word.lower.endswith("less") and word.pos == "ADJ" and len(word.lower) > 6)
    )
