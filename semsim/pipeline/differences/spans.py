"""Gathers the suspected words into phrases, and pairs those across the texts."""

from itertools import product

import numpy as np

from semsim.core.difference import LIKELY
from semsim.core.text import Word
from semsim.pipeline.alignment.matching import match
from semsim.pipeline.differences.sides import SUSPECT, Run, Side

_LEAST_AFFINITY = 0.3
"""The affinity from which two runs may be paired."""
_AFFINITY_OF_A_SLOT = 0.6
"""The least affinity of two runs that have words in the same slot."""
_AFFINITY_OF_EXCHANGES = 0.35
"""The most that is added where both runs seem to be exchanged, and not left out or added."""
_BYSTANDER_SHARE = 0.8
"""A word that both texts have needs this share of the passage's highest probability."""
_UNSHARED = 0.5
"""The probability above which a run is taken to have no counterpart."""
_LONGEST_GAP = 3
"""The most unsuspected words between two suspects of one run."""
_LONGEST_EXACT_GAP = 5
"""The same for evidence from word lists, which marks only content words."""
_WORDS_TRIED_FOR_A_SLOT = 6
"""How many of a run's first words are tried for a shared slot. The limit saves time."""
_PARTS_OF_A_WORD = ("compound", "prt")
"""The relations by which several words make one name or one verb."""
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
"""The relations of the words that are left out or added together with their head."""


def paired_runs(a: Side, b: Side) -> list[tuple[Run, Run]]:
    """Return each run of suspects with what stands for it in the other text, if anything does."""
    runs_a, runs_b = _runs(a), _runs(b)
    affinities = np.zeros((len(runs_a), len(runs_b)))
    for (i, run_a), (j, run_b) in product(enumerate(runs_a), enumerate(runs_b)):
        affinities[i, j] = _affinity(a, run_a, run_b)
    links = [link for link in match(affinities) if link.weight >= _LEAST_AFFINITY]
    paired = [(runs_a[link.a], runs_b[link.b]) for link in links]

    a.take(word for run in runs_a for word in run)
    b.take(word for run in runs_b for word in run)
    matched_a = {link.a for link in links}
    matched_b = {link.b for link in links}
    paired += [(run, _counterpart(a, run)) for i, run in enumerate(runs_a) if i not in matched_a]
    paired += [(_counterpart(b, run), run) for j, run in enumerate(runs_b) if j not in matched_b]
    if a.is_exact:
        return paired

    trimmed = [(_trimmed(a, in_a, in_b), _trimmed(b, in_b, in_a)) for in_a, in_b in paired]
    return [(_widened(a, in_a, in_b), _widened(b, in_b, in_a)) for in_a, in_b in trimmed]


def _runs(side: Side) -> list[Run]:
    """Return the stretches of suspects, with the function words or unlinked words between them."""
    runs: list[Run] = []
    for word in side.suspects():
        if _is_bystander(side, word):
            continue
        if runs and _is_bridged(side, runs[-1][-1], word):
            last = runs[-1][-1]
            runs[-1] += side.words[last.position + 1 : word.position + 1]
        else:
            runs.append([word])
    return runs


def _is_bystander(side: Side, word: Word) -> bool:
    """Return whether both texts have the word, and it is suspected only for being near a change."""
    highest = max(side.probabilities.max(), side.other.probabilities.max())
    if side.probability([word]) >= _BYSTANDER_SHARE * highest:
        return False
    is_kept = any(partner.lower == word.lower for partner in side.partners(word))
    return is_kept or _is_a_small_rewording(side, word)


def _is_a_small_rewording(side: Side, word: Word) -> bool:
    """Return whether a function word that is probably unchanged is linked to an unsuspected one."""
    if side.is_exact or side.is_content(word) or side.probability([word]) >= LIKELY:
        return False
    twins = [partner for partner in side.partners(word) if not side.other.is_content(partner)]
    return bool(twins) and side.other.probability(twins) < SUSPECT


def _is_bridged(side: Side, earlier: Word, later: Word) -> bool:
    """Return whether two suspects and the words between them make one run."""
    gap = side.words[earlier.position + 1 : later.position]
    if not side.are_free(gap):
        return False
    linked = [word for word in gap if side.partners(word)]
    if any(map(side.is_content, linked)):
        return False
    if side.is_exact:
        kinds = side.kind_probabilities[[earlier.position, later.position]]
        are_of_one_kind = bool(kinds.all(axis=0).any())
        return are_of_one_kind and len(gap) <= _LONGEST_EXACT_GAP
    has_a_kept_comma = any(word.form == "," for word in linked)
    return earlier.sentence == later.sentence and len(gap) <= _LONGEST_GAP and not has_a_kept_comma


def _affinity(side: Side, run: Run, other_run: Run) -> float:
    """Return how well a run of the other text answers to a run of this one."""
    if side.is_exact:  # the function words inside a phrase were never suspected
        run = [word for word in run if side.probability([word])]
        other_run = [word for word in other_run if side.other.probability([word])]
    rows = [word.position for word in run]
    columns = [word.position for word in other_run]
    affinity: float = side.affinity[np.ix_(rows, columns)].max()
    tried = product(run[:_WORDS_TRIED_FOR_A_SLOT], other_run[:_WORDS_TRIED_FOR_A_SLOT])
    if any(side.in_same_slot(word, other) for word, other in tried):
        affinity = max(affinity, _AFFINITY_OF_A_SLOT)
    unshared = max(side.kinds(run, [])["unshared"], side.kinds([], other_run)["unshared"])
    both_changed = min(side.probability(run), side.other.probability(other_run))
    return affinity + _AFFINITY_OF_EXCHANGES * (1 - unshared) * both_changed


def _counterpart(side: Side, run: Run) -> Run:
    """Take and return the words that stand for a run to which no suspect answers."""
    other = side.other
    candidates = _candidates_for_a_counterpart(side, run)
    if not candidates:
        return []
    first = min(word.position for word in candidates)
    last = max(word.position for word in candidates)
    stretch = list(other.words[first : last + 1])
    if len(stretch) > len(run) + _LONGEST_GAP or not other.are_free(stretch):
        stretch = [max(candidates, key=other.is_content)]
    other.take(stretch)
    return stretch


def _candidates_for_a_counterpart(side: Side, run: Run) -> Run:
    """Return the free words that the run is linked to or, failing that, one in its slot."""
    other = side.other
    partners = [
        partner for word in run for partner in side.partners(word) if other.is_free(partner)
    ]
    if side.is_exact:
        for partner in partners:
            is_light = partner.lemma in other.cues.light_words
            if other.is_content(partner) and not (other.is_kept(partner) or is_light):
                return [partner]
        return []

    telling = [word for word in run if side.is_content(word)] or run
    if side.kinds(run, [])["unshared"] > _UNSHARED:
        linked = [word for word in telling if side.partners(word)]
        return partners if 2 * len(linked) > len(telling) else []
    if partners:
        return partners
    for spare in other.text.tokens:
        if not other.is_free(spare) or other.partners(spare) or other.is_kept(spare):
            continue
        if any(side.in_same_slot(word, spare) for word in telling):
            return [spare]
    return []


def _trimmed(side: Side, run: Run, other_run: Run) -> Run:
    """Return the run without a first conjunction that probably stayed, or a last idle auxiliary."""
    if len(run) < 2 or not other_run:
        return run
    only_it_joins = _is_a_conjunction(run[0]) and not _is_a_conjunction(other_run[0])
    if only_it_joins and side.probability(run[:1]) < LIKELY:
        run = run[1:]
    if len(run) < 2:
        return run
    *before, last = run
    is_idle = last.pos == "AUX" and last.tag not in side.cues.modal_tags
    are_nominal = all(word.pos not in ("AUX", "VERB") for word in before + other_run)
    if is_idle and are_nominal and before[-1].pos in ("NOUN", "PROPN", "PRON"):
        return before  # the auxiliary belongs to the verb that follows
    return run


def _is_a_conjunction(word: Word) -> bool:
    return word.pos in ("CCONJ", "SCONJ")


def _widened(side: Side, run: Run, other_run: Run) -> Run:
    """Take and return the run, widened to whole names and compounds.

    A run that the other text lacks is widened to its function words instead.
    """
    if not run:
        return run
    first, last = run[0].position, run[-1].position

    def belongs(position: int, edge: int) -> bool:
        if not 0 <= position < len(side.words):
            return False
        word, neighbour = side.words[position], side.words[edge]
        if not side.is_free(word):
            return False
        if _is_written_together(side, word, neighbour):
            return True
        is_below = first <= word.head <= last
        if other_run:
            return _completes(side, word, neighbour, is_below)
        is_small = is_below and word.relation in _SMALL_DEPENDENTS
        governs = word.pos == "ADP" and any(inside.head == position for inside in run)
        joins = word.pos == "CCONJ" and position < first
        return not side.partners(word) and (is_small or governs or joins)

    while belongs(first - 1, first):
        first -= 1
    while belongs(last + 1, last):
        last += 1
    widened = list(side.words[first : last + 1])
    side.take(widened)
    return widened


def _is_written_together(side: Side, word: Word, neighbour: Word) -> bool:
    touches = word.end == neighbour.start or neighbour.end == word.start
    can_be_a_part = word.form == "-" or not word.is_punctuation
    return touches and can_be_a_part and word.tag not in side.cues.possessive_tags


def _completes(side: Side, word: Word, neighbour: Word, is_below: bool) -> bool:
    """Return whether the word makes one name, compound or limit with its neighbour in a run.

    `is_below` tells whether the word's head is in that run.
    """
    is_compound = "compound" in (word.relation, neighbour.relation)
    if is_compound and word.pos == neighbour.pos == "PROPN":
        return True
    if word.position < neighbour.position and f"{word.lower} {neighbour.lower}" in side.cues.bounds:
        return True
    is_part = is_below and word.relation in _PARTS_OF_A_WORD
    is_head = (
        neighbour.head == word.position
        and neighbour.relation in _PARTS_OF_A_WORD
        and word.pos in ("NOUN", "PROPN")
    )
    return (is_part or is_head) and not side.is_kept(word)
