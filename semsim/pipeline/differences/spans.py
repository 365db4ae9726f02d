"""The suspected words, gathered into phrases and paired across the texts."""

from itertools import product

import numpy as np

from semsim.core.difference import LIKELY
from semsim.core.text import Word
from semsim.pipeline.alignment.matching import match
from semsim.pipeline.differences.sides import SUSPECT, Run, Side

_LEAST_AFFINITY, _AFFINITY_OF_A_SLOT, _AFFINITY_OF_EXCHANGES = 0.3, 0.6, 0.35
_BYSTANDER_SHARE = 0.8
"""A word that both texts have needs this share of the passage's highest probability."""
_UNSHARED = 0.5
_LONGEST_GAP, _LONGEST_EXACT_GAP, _WORDS_TRIED_FOR_A_SLOT = 3, 5, 6
_PARTS_OF_A_WORD = ("compound", "prt")
_SMALL_DEPENDENTS = (
    *("det", "cc", "mark", "aux", "auxpass"),
    *("case", "poss", "prt", "nsubj", "nsubjpass"),
)


def _runs(side: Side) -> list[Run]:
    """Stretches of suspects, with the small or unlinked words between them."""
    found: list[Run] = []
    for word in side.suspects():
        if _is_bystander(side, word):
            continue
        if found and _is_bridged(side, found[-1][-1], word):
            found[-1] += side.words[found[-1][-1].position + 1 : word.position + 1]
        else:
            found.append([word])
    return found


def _is_bystander(side: Side, word: Word) -> bool:
    """Whether both texts have the word, and it is suspected only for being near a change."""
    strongest = max(side.probabilities.max(), side.other.probabilities.max())
    is_kept = any(twin.lower == word.lower for twin in side.partners(word))
    is_kept = is_kept or _is_a_small_rewording(side, word)
    return is_kept and side.probability([word]) < _BYSTANDER_SHARE * strongest


def _is_a_small_rewording(side: Side, word: Word) -> bool:
    """Whether a function word that is probably unchanged is linked to an unsuspected one."""
    if side.is_exact or side.is_content(word) or side.probability([word]) >= LIKELY:
        return False
    twins = [twin for twin in side.partners(word) if not side.other.is_content(twin)]
    return bool(twins) and side.other.probability(twins) < SUSPECT


def _is_bridged(side: Side, last: Word, first: Word) -> bool:
    gap = side.words[last.position + 1 : first.position]
    if side.is_exact:
        is_one_kind = side.kind_probabilities[[last.position, first.position]].all(axis=0).any()
        is_kept = any(side.is_content(word) and side.partners(word) for word in gap)
        is_free = all(map(side.is_free, gap))
        return bool(is_one_kind) and is_free and len(gap) <= _LONGEST_EXACT_GAP and not is_kept
    return (
        last.sentence == first.sentence
        and len(gap) <= _LONGEST_GAP
        and all(
            side.is_free(word)
            and not (side.partners(word) and (side.is_content(word) or word.form == ","))
            for word in gap
        )
    )


def paired_runs(a: Side, b: Side) -> list[tuple[Run, Run]]:
    """Each run with what stands for it in the other text, which may be nothing."""
    left, right = _runs(a), _runs(b)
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
    if a.is_exact:
        return paired
    trimmed = [(_trimmed(a, x, y), _trimmed(b, y, x)) for x, y in paired]
    return [(_widened(a, x, y), _widened(b, y, x)) for x, y in trimmed]


def _trimmed(side: Side, run: Run, other: Run) -> Run:
    """Without a conjunction before it that probably stayed, or an “is” that belongs to the verb."""
    opens = [own[0].pos in ("CCONJ", "SCONJ") for own in (run, other) if own]
    if run[1:] and opens == [True, False] and side.probability(run[:1]) < LIKELY:
        run = run[1:]
    is_nominal = other and all(word.pos not in ("AUX", "VERB") for word in [*other, *run[:-1]])
    is_idle = run[1:] and run[-1].pos == "AUX" and run[-1].tag not in side.cues.modal_tags
    return run[:-1] if is_nominal and is_idle and run[-2].pos in ("NOUN", "PROPN", "PRON") else run


def _affinity(side: Side, own: Run, other: Run) -> float:
    if side.is_exact:  # the small words inside a phrase were never suspected
        own, other = (
            [w for w in run if s.probability([w])] for s, run in ((side, own), (side.other, other))
        )
    cells = side.affinity[np.ix_([w.position for w in own], [w.position for w in other])]
    tried = product(own[:_WORDS_TRIED_FOR_A_SLOT], other[:_WORDS_TRIED_FOR_A_SLOT])
    of_slots = _AFFINITY_OF_A_SLOT * any(side.in_same_slot(x, y) for x, y in tried)
    is_exchange = 1 - max(side.kinds(own, [])["unshared"], side.kinds([], other)["unshared"])
    are_changed = min(side.probability(own), side.other.probability(other))
    return max(cells.max(), of_slots) + _AFFINITY_OF_EXCHANGES * is_exchange * are_changed


def _counterpart(side: Side, run: Run) -> Run:
    """For a run that no suspect answers to, the words that it is linked to."""
    telling = [word for word in run if side.is_content(word)] or run
    partners = [other for word in run for other in side.partners(word) if side.other.is_free(other)]
    is_unshared = side.kinds(run, [])["unshared"] > _UNSHARED
    if side.is_exact:
        new = [w for w in partners if side.other.is_content(w) and not side.other.is_kept(w)]
        partners = [word for word in new if word.lemma not in side.other.cues.light_words][:1]
    elif not partners and not is_unshared:
        free = filter(side.other.is_free, side.other.text.tokens)
        spare = [w for w in free if not (side.other.partners(w) or side.other.is_kept(w))]
        partners = [w for w in spare if any(side.in_same_slot(own, w) for own in telling)][:1]
    elif is_unshared and 2 * sum(bool(side.partners(word)) for word in telling) <= len(telling):
        return []
    if not partners:
        return []
    first, last = min(w.position for w in partners), max(w.position for w in partners)
    between = list(side.other.words[first : last + 1])
    if len(between) > len(run) + _LONGEST_GAP or not all(map(side.other.is_free, between)):
        between = [max(partners, key=side.other.is_content)]
    side.other.explain(between)
    return between


def _widened(side: Side, run: Run, other: Run) -> Run:
    """To whole names and compounds, and for what one text lacks, to its small words."""
    if not run:
        return run
    first, last = run[0].position, run[-1].position

    def belongs(position: int, neighbour: int) -> bool:
        if not 0 <= position < len(side.words) or not side.is_free(word := side.words[position]):
            return False
        inner, is_below = side.words[neighbour], first <= word.head <= last
        touches = word.end == inner.start or inner.end == word.start
        if (
            touches
            and (word.form == "-" or not word.is_punctuation)
            and word.tag not in side.cues.possessive_tags
        ):
            return True
        if not other:
            is_small = is_below and word.relation in _SMALL_DEPENDENTS
            governs = word.pos == "ADP" and any(w.head == position for w in run)
            joins = word.pos == "CCONJ" and position < first
            return not side.partners(word) and (is_small or governs or joins)
        is_compound = "compound" in (word.relation, inner.relation)
        is_one_name = is_compound and word.pos == inner.pos == "PROPN"
        is_part = is_below and word.relation in _PARTS_OF_A_WORD
        is_head = inner.head == position and inner.relation in _PARTS_OF_A_WORD
        is_of_the_word = is_part or (is_head and word.pos in ("NOUN", "PROPN"))
        is_bound = f"{word.lower} {inner.lower}" in side.cues.bounds and position < first
        return is_one_name or is_bound or (is_of_the_word and not side.is_kept(word))

    while belongs(first - 1, first):
        first -= 1
    while belongs(last + 1, last):
        last += 1
    side.explain(side.words[first : last + 1])
    return list(side.words[first : last + 1])
