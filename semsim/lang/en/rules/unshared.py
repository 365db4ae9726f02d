"""What only one text says, and what was replaced by something else."""

from collections.abc import Sequence
from itertools import product

from semsim.core.difference import Change
from semsim.core.matching import Link
from semsim.core.text import Text, Word
from semsim.lang.en.rules.correspondence import Side, is_content
from semsim.lang.en.wordnet.relatives import are_related

_LIGHT = frozenset(
    """very really just also then there here so too quite rather well now actually currently already
    still even back up out away get go have do make take come give thing way able please kindly
    how when where""".split()  # noqa: SIM905
)
_SAID_OTHERWISE = 0.62
"""Contextual similarity above which an unlinked word is taken to be reworded, not missing."""


def unshared(a: Side, b: Side) -> list[Change]:
    left, right = _runs(a), _runs(b)
    changes = []
    for run in list(left):
        for other in right:
            both = product(filter(is_content, run), filter(is_content, other))
            if any(a.in_same_slot(x, y) for x, y in both):
                changes.append(a.change("replacement", run, other))
                left.remove(run)
                right.remove(other)
                break
    changes += [a.change("omission", run) for run in left]
    return changes + [b.change("addition", run) for run in right]


def without_moved(found: list[Change], a: Text, b: Text, links: Sequence[Link]) -> list[Change]:
    """What a passage lacks is not missing if another passage has it to spare."""
    spare_a, spare_b = (
        {word.lemma for word in text.words if word.position not in linked}
        for text, linked in ((a, {link.a for link in links}), (b, {link.b for link in links}))
    )

    def unless_moved(text: Text, run: tuple[int, ...], spare: set[str]) -> tuple[int, ...]:
        moved = [text.words[k].lemma in spare for k in run if is_content(text.words[k])]
        return () if any(moved) and 2 * sum(moved) >= len(moved) else run

    kept = []
    for change in found:
        if change.kind not in ("replacement", "omission", "addition"):
            kept.append(change)
            continue
        own, other = unless_moved(a, change.a, spare_b), unless_moved(b, change.b, spare_a)
        if own or other:
            kind = "replacement" if own and other else "omission" if own else "addition"
            kept.append(change._replace(kind=kind, a=own, b=other))
    return kept


def _runs(side: Side) -> list[list[Word]]:
    """Stretches of missing content, with the unlinked small words inside them."""
    similarity = side.vectors @ side.other.vectors.T
    new = [word for word in side.other.words if is_content(word) and not side.other.is_kept(word)]

    def is_missing(word: Word) -> bool:
        if not is_content(word) or word.lemma in _LIGHT or word.position in side.explained:
            return False
        if side.is_kept(word):
            return False
        if partners := side.partners(word):
            candidates, least = partners, 0.45
        else:
            candidates, least = new, _SAID_OTHERWISE
        return not any(
            similarity[word.position, other.position] > least or are_related(word, other)
            for other in candidates
        )

    runs: list[list[Word]] = []
    for word in filter(is_missing, side.words):
        gap = side.words[runs[-1][-1].position + 1 : word.position] if runs else None
        is_near = gap is not None and len(gap) < 6
        if is_near and not any(is_content(w) and side.partners(w) for w in gap or ()):
            runs[-1] += [*(gap or ()), word]
        else:
            runs.append([word])
    return runs
