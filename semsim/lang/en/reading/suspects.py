"""The words that the reader suspects, gathered into phrases and paired across the texts."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import scipy

from semsim.core.matching import match
from semsim.core.pair import Pair
from semsim.core.text import Word
from semsim.lang.en.reading.priors import are_rivals, log_odds
from semsim.lang.en.rules.correspondence import Side, face, is_content
from semsim.networks.cross_encoder import WordPrediction, predict
from semsim.networks.reader_outputs import KINDS

SUSPECT = 0.2
"""The least chance of being changed at which a word is looked at."""
CERTAIN, _LEAST_CERTAIN_MASS = 0.95, 0.1
_LEAST_AFFINITY, _LONGEST_GAP = 0.3, 3
_PARTS_OF_A_WORD = ("compound", "prt")
_SMALL_DEPENDENTS = (
    "det",
    "cc",
    "mark",
    "aux",
    "auxpass",
    "case",
    "poss",
    "prt",
    "nsubj",
    "nsubjpass",
)

Run = list[Word]


class ReadSide(Side):
    """One text of a passage, with the reader's view of its words."""

    other: "ReadSide"
    read: WordPrediction
    affinity: np.ndarray
    """For each of its words and each of the other's, the chance that they answer to each other."""

    def chance(self, words: Iterable[Word]) -> float:
        return max((self.read.changed[word.position] for word in words), default=0.0)

    def is_free(self, word: Word) -> bool:
        return word.position not in self.explained

    def suspects(self) -> list[Word]:
        return [
            word
            for word in self.words
            if self.is_free(word) and self.chance([word]) >= SUSPECT and word.form not in '.,;:"()-'
        ]

    def likeliest_kind(self, word: Word) -> str:
        return KINDS[int(self.read.kinds[word.position].argmax())]

    def kinds(self, own: Run, others: Run) -> dict[str, float]:
        """The reader's chance of each kind, with the likelier words weighing more."""
        total = np.full(len(KINDS), 1e-9)
        for side, words in ((self, own), (self.other, others)):
            for word in words:
                total += side.read.changed[word.position] * side.read.kinds[word.position]
        return dict(zip(KINDS, (total / total.sum()).tolist(), strict=True))


def read_sides(pair: Pair) -> tuple[ReadSide, ReadSide]:
    (a, b), found = face(pair, ReadSide), predict(pair)
    a.read, b.read = (
        own._replace(changed=own.changed.copy(), size=own.size.copy()) for own in (found.a, found.b)
    )
    a.affinity = np.maximum(pair.word_links.weights, 0.8 * found.phrase_links)
    b.affinity = a.affinity.T
    _add_priors(a, b)
    for (i, j), is_forced in pair.constraints.items():  # a user's what-if overrules the reader
        if is_forced != (found.word_links[i, j] > 0.5):
            mark_as_certain(a, [a.words[i]], [b.words[j]])
    return a, b


def _add_priors(a: ReadSide, b: ReadSide) -> None:
    new_a, new_b = (
        [w for w in side.words if w.lower not in side.other.forms or not side.is_kept(w)]
        for side in (a, b)
    )
    odds: list[dict[int, float]] = [{}, {}]
    for word, other in product(new_a, new_b):
        if a.in_same_slot(word, other) and (prior := log_odds(a, word, other)):
            odds[0][word.position] = odds[1][other.position] = prior
    for side, own in zip((a, b), odds, strict=True):
        places = list(own)
        side.read.changed[places] = scipy.special.expit(
            scipy.special.logit(side.read.changed[places]) + list(own.values())
        )
    if len(a.words) == len(b.words):  # where nothing else differs, nothing makes up for a rival
        unequal = [(x, y) for x, y in zip(a.words, b.words, strict=True) if x.lower != y.lower]
        if len(unequal) == 1 and are_rivals(*unequal[0]):
            mark_as_certain(a, unequal[0][:1], unequal[0][1:])


def mark_as_certain(a: ReadSide, own: Sequence[Word], others: Sequence[Word]) -> None:
    """What rules can prove is a change, whatever the reader thinks. Its size is the reader's."""
    for side, words in ((a, own), (a.other, others)):
        places = [word.position for word in words]
        masses = (side.read.changed * side.read.size)[places].clip(_LEAST_CERTAIN_MASS / len(words))
        side.read.changed[places] = side.read.changed[places].clip(CERTAIN)
        side.read.size[places] = masses / side.read.changed[places]


def runs(side: ReadSide) -> list[Run]:
    """Stretches of suspects, with the small or unlinked words between them."""
    found: list[Run] = []
    for word in side.suspects():
        if _is_bystander(side, word):
            continue
        gap = side.words[found[-1][-1].position + 1 : word.position] if found else None
        if gap is not None and _is_bridged(side, gap) and word.sentence == found[-1][-1].sentence:
            found[-1] += [*gap, word]
        else:
            found.append([word])
    return found


def _is_bystander(side: ReadSide, word: Word) -> bool:
    """Whether both texts have the word, and it is suspected only for being near a change."""
    strongest = max(side.read.changed.max(), side.other.read.changed.max())
    is_kept = any(twin.lower == word.lower for twin in side.partners(word))
    return is_kept and side.chance([word]) < 0.8 * strongest


def _is_bridged(side: ReadSide, gap: Sequence[Word]) -> bool:
    return len(gap) <= _LONGEST_GAP and all(
        side.is_free(word) and not (side.partners(word) and (is_content(word) or word.form == ","))
        for word in gap
    )


def paired_runs(a: ReadSide, b: ReadSide) -> list[tuple[Run, Run]]:
    """Each run with what stands for it in the other text, which may be nothing."""
    left, right = runs(a), runs(b)
    affinities = np.array([[_affinity(a, x, y) for y in right] for x in left]).reshape(
        len(left), len(right)
    )
    chosen = [link for link in match(affinities) if link.weight >= _LEAST_AFFINITY]
    paired = [(left[link.a], right[link.b]) for link in chosen]
    lone_a = [run for k, run in enumerate(left) if k not in {link.a for link in chosen}]
    lone_b = [run for k, run in enumerate(right) if k not in {link.b for link in chosen}]
    for side, listed in ((a, left), (b, right)):
        side.explain(word for run in listed for word in run)
    paired += [(run, _counterpart(a, run)) for run in lone_a]
    paired += [(_counterpart(b, run), run) for run in lone_b]
    return [(_widened(a, x, y), _widened(b, y, x)) for x, y in paired]


def _affinity(side: ReadSide, own: Run, other: Run) -> float:
    cells = side.affinity[np.ix_([w.position for w in own], [w.position for w in other])]
    in_same_slot = any(side.in_same_slot(x, y) for x in own[:6] for y in other[:6])
    is_exchange = 1 - max(side.kinds(own, [])["unshared"], side.kinds([], other)["unshared"])
    return max(cells.max(), 0.6 * in_same_slot) + 0.35 * is_exchange * min(
        side.chance(own), side.other.chance(other)
    )


def _counterpart(side: ReadSide, run: Run) -> Run:
    """For a run that no suspect answers to, the words that it is linked to."""
    telling = [word for word in run if is_content(word)] or run
    partners = [other for word in run for other in side.partners(word) if side.other.is_free(other)]
    is_unshared = side.kinds(run, [])["unshared"] > 0.5
    if not partners and not is_unshared:
        spare = [
            w
            for w in side.other.text.tokens
            if side.other.is_free(w) and not side.other.partners(w)
        ]
        partners = [
            w
            for w in spare
            if not side.other.is_kept(w) and any(side.in_same_slot(own, w) for own in telling)
        ][:1]
    elif is_unshared and 2 * sum(bool(side.partners(word)) for word in telling) <= len(telling):
        return []
    if not partners:
        return []
    first, last = min(w.position for w in partners), max(w.position for w in partners)
    between = list(side.other.words[first : last + 1])
    if len(between) > len(run) + _LONGEST_GAP or not all(map(side.other.is_free, between)):
        between = [max(partners, key=is_content)]
    side.other.explain(between)
    return between


def _widened(side: ReadSide, run: Run, other: Run) -> Run:
    """To whole names and compounds, and for what one text lacks, to its small words."""
    if not run:
        return run
    first, last = run[0].position, run[-1].position

    def belongs(position: int, neighbour: int) -> bool:
        if not 0 <= position < len(side.words) or not side.is_free(word := side.words[position]):
            return False
        inner, is_below = side.words[neighbour], first <= word.head <= last
        touches = word.end == inner.start or inner.end == word.start
        if touches and (word.form == "-" or not word.is_punctuation) and word.tag != "POS":
            return True
        if not other:
            is_small = is_below and word.relation in _SMALL_DEPENDENTS
            governs = word.pos == "ADP" and any(w.head == position for w in run)
            joins = word.pos == "CCONJ" and position < first
            return not side.partners(word) and (is_small or governs or joins)
        is_one_name = word.pos == inner.pos == "PROPN" and "compound" in (
            word.relation,
            inner.relation,
        )
        is_new_part = is_below and word.relation in _PARTS_OF_A_WORD and not side.is_kept(word)
        is_new_head = (
            inner.head == position
            and word.pos in ("NOUN", "PROPN")
            and inner.relation in _PARTS_OF_A_WORD
            and not side.is_kept(word)
        )
        is_bound = word.lower == "at" and inner.lower in ("least", "most") and position < first
        return is_one_name or is_new_part or is_new_head or is_bound

    while belongs(first - 1, first):
        first -= 1
    while belongs(last + 1, last):
        last += 1
    side.explain(side.words[first : last + 1])
    return list(side.words[first : last + 1])
