"""Small formulas that several families use."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from semsim.core import vectors
from semsim.core.difference import Change
from semsim.core.text import Text, Word
from semsim.lang.en.wordnet.database import wordnet, wordnet_pos
from semsim.lang.en.wordnet.taxonomy import senses
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.terms import Fact, Fallback, Shortcut, Term, count, root, undefined

Run = tuple[str, ...]


def _spelt(thing: str | Run) -> str:
    return thing if isinstance(thing, str) else " ".join(thing)


def _overlap(a: Iterable[str | Run], b: Iterable[str | Run]) -> tuple[Term, Term, Term]:
    """The distinct things in both, only in A and only in B, in the order of the texts."""
    in_a, in_b = dict.fromkeys(a), dict.fromkeys(b)
    return (
        count("In both", [thing for thing in in_a if thing in in_b], _spelt),
        count("Only in A", [thing for thing in in_a if thing not in in_b], _spelt),
        count("Only in B", [thing for thing in in_b if thing not in in_a], _spelt),
    )


def jaccard(a: Iterable[str | Run], b: Iterable[str | Run]) -> Term:
    both, only_a, only_b = _overlap(a, b)
    return both / (both + only_a + only_b)


def containment(a: Iterable[str | Run], b: Iterable[str | Run]) -> Term:
    both, only_a, _ = _overlap(a, b)
    return both / (both + only_a)


def ngrams(items: Sequence[str], n: int) -> Iterator[Run]:
    return zip(*(items[start:] for start in range(n)), strict=False)


def characters(pair: AlignedPair) -> tuple[Term, Term]:
    return Fact(len(pair.a.string), "Characters in A"), Fact(len(pair.b.string), "Characters in B")


def correlation(a: np.ndarray, b: np.ndarray) -> Term:
    if len(a) < 2:
        return undefined("There are fewer than two values to correlate")
    if not np.ptp(a) or not np.ptp(b):
        return undefined("The values of one text are all the same")

    def long_way() -> Term:
        from_a, from_b = a - a.mean(), b - b.mean()
        products = Fact(from_a @ from_b, f"Σ (a − mean) × (b − mean), over {len(a):,} values")
        squares_a = Fact(from_a @ from_a, "Σ (a − mean)²")
        squares_b = Fact(from_b @ from_b, "Σ (b − mean)²")
        return products / root(squares_a * squares_b)

    return Shortcut(np.corrcoef(a, b)[0, 1], long_way)


def side_by_side(names: Iterable[str], a: np.ndarray, b: np.ndarray) -> list[str]:
    """The values that are correlated, but for those that are 0 in both texts."""
    return [f"{name}: {x} and {y}" for name, x, y in zip(names, a, b, strict=True) if x or y]


def cosine(a: np.ndarray, b: np.ndarray) -> Term:
    return Shortcut(vectors.cosine(a, b), lambda: cosine_in_steps(a, b))


def cosine_in_steps(a: np.ndarray, b: np.ndarray) -> Term:
    if not a.any() or not b.any():
        return Fallback(0, "One text has no word with a vector, so the cosine counts as 0")
    length_a = Fact(float(np.linalg.norm(a)), "Length of A's vector")
    length_b = Fact(float(np.linalg.norm(b)), "Length of B's vector")
    return Fact(float(a @ b), f"Dot product, over {len(a)} dimensions") / (length_a * length_b)


def changed_words(pair: AlignedPair, change: Change) -> str:
    a, b = (
        forms(text.words[k] for k in own) for text, own in ((pair.a, change.a), (pair.b, change.b))
    )
    return f"{' '.join(a) or '∅'} → {' '.join(b) or '∅'}"


def forms(words: Iterable[Word]) -> list[str]:
    return [word.form for word in words]


def noting_words(term: Term, pair: AlignedPair, counted: Callable[[Text], Sequence[Word]]) -> Term:
    """With the words that went into it."""
    term = term.noting("Words of A", lambda: forms(counted(pair.a)))
    return term.noting("Words of B", lambda: forms(counted(pair.b)))


def noting_other_senses(term: Term, words: Sequence[Word]) -> Term:
    def mistagged() -> Iterator[str]:
        for word in words:
            if senses(word) and wordnet().pos(senses(word)[0]) != wordnet_pos(word.pos):
                yield word.form

    return term.noting("Not in WordNet under their tag, so looked up under all", mistagged)


def noting_non_nodes(term: Term, pair: AlignedPair) -> Term:
    """For a measure of the graphs' words: with the words that it cannot see."""

    def collapsed() -> Iterator[str]:
        for text in (pair.a, pair.b):
            nodes = {word.position for word in text.nodes}
            yield from (word.form for word in text.tokens if word.position not in nodes)

    return term.noting("Not counted, since they have become labels of arcs", collapsed)
