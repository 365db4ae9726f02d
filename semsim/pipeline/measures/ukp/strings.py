"""UKP's measures on the texts as strings (§2.1)."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import Jaro, JaroWinkler, LCSseq, Levenshtein

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import characters
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Fact, Item, Shortcut, Term, maximum
from semsim.pipeline.measures.ukp import tiling
from semsim.pipeline.measures.ukp.jaro import jaro_in_steps, winkler_in_steps
from semsim.runtime.caching import remembered

FAMILY = Family("strings", "Shared stretches of text", UKP)


def _lower(text: str) -> str:
    """Return the text in lower case with every character in its place. İ would become two."""
    return text.replace("İ", "i").lower()


@remembered
def tiles(pair: AlignedPair) -> list[tiling.Tile]:
    return tiling.tile(_lower(pair.a.string), _lower(pair.b.string))


@FAMILY.measure(
    "Text covered by shared tiles", "Σ tile lengths / |A|", known_as="greedy string tiling"
)
def greedy_string_tiling(pair: AlignedPair) -> Term:
    """Share of A covered by substrings of three or more characters that B has too, in any order."""

    def pieces() -> Iterator[Item]:
        for tile in tiles(pair):
            yield Item(f"“{pair.a.string[tile.a : tile.a + tile.length]}”", tile.length)

    covered = Fact(sum(tile.length for tile in tiles(pair)), "Σ tile lengths", pieces)
    in_a, _ = characters(pair)
    return covered / in_a


def _subsequence(a: str, b: str) -> Term:
    def pieces() -> Iterator[Item]:
        for step in LCSseq.opcodes(a, b):
            if step.tag == "equal":
                yield Item(f"“{a[step.src_start : step.src_end]}”", step.src_end - step.src_start)

    return Fact(LCSseq.similarity(a, b), "Characters shared in order", pieces)


@FAMILY.measure(
    "Characters shared in order",
    "2 · |subsequence| / (|A| + |B|)",
    known_as="longest common subsequence (LCS)",
)
def longest_common_subsequence(pair: AlignedPair) -> Term:
    """Share of characters that both texts have in the same order, with gaps allowed."""
    in_a, in_b = characters(pair)
    return 2 * _subsequence(pair.a.string, pair.b.string) / (in_a + in_b)


@FAMILY.measure(
    "Characters of A kept in order",
    "|subsequence| / |A|",
    known_as="longest common subsequence (LCS)",
)
def longest_common_subsequence_of_a(pair: AlignedPair) -> Term:
    """Share of A's characters that B has in the same order, ignoring case."""
    in_a, _ = characters(pair)
    return _subsequence(_lower(pair.a.string), _lower(pair.b.string)) / in_a


@FAMILY.measure(
    "Longest shared stretch", "2 · |substring| / (|A| + |B|)", known_as="longest common substring"
)
def longest_common_substring(pair: AlignedPair) -> Term:
    """Length of the longest substring that both texts have, as a share of their length."""
    a, b = pair.a.string, pair.b.string
    length = tiling.longest_common_substring(a, b)

    def stretch() -> list[Item]:
        pieces = (a[start : start + length] for start in range(len(a)))
        first_shared = next(piece for piece in pieces if piece in b)
        return [Item(f"“{first_shared}”", length)]

    in_a, in_b = characters(pair)
    return 2 * Fact(length, "Characters in the longest stretch", stretch) / (in_a + in_b)


@FAMILY.measure("Jaro similarity", "(m/|A| + m/|B| + (m − t)/m) / 3")
def jaro(pair: AlignedPair) -> Term:
    """How many characters match at nearly the same place, minus those out of order."""
    a, b = pair.a.string, pair.b.string
    return Shortcut(Jaro.similarity(a, b), lambda: jaro_in_steps(a, b))


@FAMILY.measure("Jaro–Winkler similarity", "jaro + 0.1 · prefix · (1 − jaro)")
def jaro_winkler(pair: AlignedPair) -> Term:
    """Jaro similarity, with a bonus for a common beginning."""
    a, b = pair.a.string, pair.b.string
    return Shortcut(JaroWinkler.similarity(a, b), lambda: winkler_in_steps(a, b))


@FAMILY.measure("Monge–Elkan similarity", "mean over a of max over b of jaro-winkler(a, b)")
def monge_elkan(pair: AlignedPair) -> Term:
    """How closely each word of A is spelt like some word of B."""
    a = [word.lower for word in pair.a.tokens]
    b = list(dict.fromkeys(word.lower for word in pair.b.tokens))
    similarities = process.cdist(a, b, scorer=JaroWinkler.similarity)
    best = similarities.max(axis=1)

    def matches() -> Iterator[Item]:
        for word, row in zip(a, similarities, strict=True):
            partner = b[row.argmax()] if row.any() else "∅"
            yield Item(f"{word} – {partner}", row.max())

    return Fact(best.sum(), "Σ best similarities", matches) / Fact(len(a), "Words in A")


@FAMILY.measure("Levenshtein similarity", "1 − edits / max(|A|, |B|)", known_as="edit distance")
def levenshtein(pair: AlignedPair) -> Term:
    """How few single-character edits turn A into B."""
    a, b = pair.a.string, pair.b.string

    def edits() -> Iterator[Item]:
        for step in Levenshtein.opcodes(a, b):
            if step.tag != "equal":
                old = a[step.src_start : step.src_end]
                new = b[step.dest_start : step.dest_end]
                yield Item(f"“{old}” → “{new}”", max(len(old), len(new)))

    return 1 - Fact(Levenshtein.distance(a, b), "Edits", edits) / maximum(*characters(pair))
