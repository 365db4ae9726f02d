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

Ngram = tuple[str, ...]
"""An n-gram: words or tags that follow each other."""


def _spelt(member: str | Ngram) -> str:
    return member if isinstance(member, str) else " ".join(member)


def _overlap(a: Iterable[str | Ngram], b: Iterable[str | Ngram]) -> tuple[Term, Term, Term]:
    """Count the distinct members of both, of A only and of B only, in the order of the texts."""
    in_a = dict.fromkeys(a)
    in_b = dict.fromkeys(b)
    return (
        count("In both", [member for member in in_a if member in in_b], _spelt),
        count("Only in A", [member for member in in_a if member not in in_b], _spelt),
        count("Only in B", [member for member in in_b if member not in in_a], _spelt),
    )


def jaccard(a: Iterable[str | Ngram], b: Iterable[str | Ngram]) -> Term:
    """Return |A ∩ B| / |A ∪ B|."""
    both, only_a, only_b = _overlap(a, b)
    return both / (both + only_a + only_b)


def containment(a: Iterable[str | Ngram], b: Iterable[str | Ngram]) -> Term:
    """Return |A ∩ B| / |A|."""
    both, only_a, _ = _overlap(a, b)
    return both / (both + only_a)


def ngrams(words: Sequence[str], n: int) -> Iterator[Ngram]:
    shifted = [words[start:] for start in range(n)]
    return zip(*shifted, strict=False)


def characters(pair: AlignedPair) -> tuple[Term, Term]:
    """Return the number of characters in A and in B."""
    return Fact(len(pair.a.string), "Characters in A"), Fact(len(pair.b.string), "Characters in B")


def correlation(a: np.ndarray, b: np.ndarray) -> Term:
    """Return Pearson's r."""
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
    """Return a line for each two values that are correlated, unless both are 0."""
    rows = zip(names, a, b, strict=True)
    return [f"{name}: {in_a} and {in_b}" for name, in_a, in_b in rows if in_a or in_b]


def cosine(a: np.ndarray, b: np.ndarray) -> Term:
    return Shortcut(vectors.cosine(a, b), lambda: cosine_in_steps(a, b))


def cosine_in_steps(a: np.ndarray, b: np.ndarray) -> Term:
    if not a.any() or not b.any():
        return Fallback(0, "One text has no word with a vector, so the cosine counts as 0")
    length_a = Fact(float(np.linalg.norm(a)), "Length of A's vector")
    length_b = Fact(float(np.linalg.norm(b)), "Length of B's vector")
    return Fact(float(a @ b), f"Dot product, over {len(a)} dimensions") / (length_a * length_b)


def changed_words(pair: AlignedPair, change: Change) -> str:
    """Return the change as “A's words → B's words”."""
    a = " ".join(pair.a.words[position].form for position in change.a)
    b = " ".join(pair.b.words[position].form for position in change.b)
    return f"{a or '∅'} → {b or '∅'}"


def forms(words: Iterable[Word]) -> list[str]:
    return [word.form for word in words]


def noting_words(term: Term, pair: AlignedPair, counted: Callable[[Text], Sequence[Word]]) -> Term:
    """Return the term with a note of the words that went into it."""
    term = term.noting("Words of A", lambda: forms(counted(pair.a)))
    return term.noting("Words of B", lambda: forms(counted(pair.b)))


def noting_other_senses(term: Term, words: Sequence[Word]) -> Term:
    """Return the term with a note of the words that WordNet has only under another tag."""

    def mistagged() -> Iterator[str]:
        for word in words:
            if senses(word) and wordnet().pos(senses(word)[0]) != wordnet_pos(word.pos):
                yield word.form

    return term.noting("Not in WordNet under their tag, so looked up under all", mistagged)


def noting_non_nodes(term: Term, pair: AlignedPair) -> Term:
    """Return the term with a note of the words that a measure of the graphs' nodes cannot see."""
    remark = "Not counted, since they have become labels of arcs"
    return term.noting(remark, lambda: non_nodes(pair))


def non_nodes(pair: AlignedPair) -> Iterator[str]:
    """Yield the words that have become labels of arcs.

    One that is written like a node of either text is told from it by its neighbours.
    """
    forms_of_nodes = {word.lower for word in (*pair.a.nodes, *pair.b.nodes)}
    for text in (pair.a, pair.b):
        nodes = {word.position for word in text.nodes}
        for word in text.tokens:
            if word.position in nodes:
                continue
            if word.lower in forms_of_nodes:
                first = max(word.position - 1, 0)
                last = min(word.position + 1, len(text.words) - 1)
                yield f"the “{word.form}” of “{text.quote(first, last)}”"
            else:
                yield word.form
