"""UKP's measures on the texts as strings (§2.1)."""

from rapidfuzz import process
from rapidfuzz.distance import Jaro, JaroWinkler, LCSseq, Levenshtein

from semsim.core.pair import Pair
from semsim.measures.registry import UKP, Family
from semsim.measures.ukp import tiling
from semsim.runtime.caching import remembered

FAMILY = Family("strings", "Shared stretches of text", UKP)


def _lower(text: str) -> str:
    """Lower case that keeps every character in its place, which İ would not."""
    return text.replace("İ", "i").lower()


@remembered
def tiles(pair: Pair) -> list[tiling.Tile]:
    return tiling.tile(_lower(pair.a.string), _lower(pair.b.string))


@FAMILY.measure("Text covered by shared tiles", "Σ tile lengths / |A|")
def greedy_string_tiling(pair: Pair) -> float:
    """Share of A covered by pieces of three or more characters that B has too, in any order."""
    return sum(tile.length for tile in tiles(pair)) / len(pair.a.string)


@FAMILY.measure("Characters shared in order", "2 · |subsequence| / (|A| + |B|)")
def longest_common_subsequence(pair: Pair) -> float:
    """Share of characters that both texts have in the same order, with gaps allowed."""
    a, b = pair.a.string, pair.b.string
    return 2 * LCSseq.similarity(a, b) / (len(a) + len(b))


@FAMILY.measure("Characters of A kept in order", "|subsequence| / |A|")
def longest_common_subsequence_of_a(pair: Pair) -> float:
    """Share of A's characters that B has in the same order, ignoring case."""
    return LCSseq.similarity(_lower(pair.a.string), _lower(pair.b.string)) / len(pair.a.string)


@FAMILY.measure("Longest shared stretch", "2 · |substring| / (|A| + |B|)")
def longest_common_substring(pair: Pair) -> float:
    """Length of the longest unbroken stretch that both texts have, as a share of their length."""
    a, b = pair.a.string, pair.b.string
    return 2 * tiling.longest_common_substring(a, b) / (len(a) + len(b))


@FAMILY.measure("Jaro similarity", "(m/|A| + m/|B| + (m − t)/m) / 3")
def jaro(pair: Pair) -> float:
    """How many characters match at nearly the same place, less those out of order."""
    return Jaro.similarity(pair.a.string, pair.b.string)


@FAMILY.measure("Jaro–Winkler similarity", "jaro + 0.1 · prefix · (1 − jaro)")
def jaro_winkler(pair: Pair) -> float:
    """Jaro similarity, with a bonus for a common beginning."""
    return JaroWinkler.similarity(pair.a.string, pair.b.string)


@FAMILY.measure("Monge–Elkan similarity", "mean over a of max over b of jaro-winkler(a, b)")
def monge_elkan(pair: Pair) -> float:
    """How closely each word of A is spelt like some word of B."""
    a, b = ([word.lower for word in text.tokens] for text in (pair.a, pair.b))
    return process.cdist(a, list(set(b)), scorer=JaroWinkler.similarity).max(axis=1).mean()


@FAMILY.measure("Levenshtein similarity", "1 − edits / max(|A|, |B|)")
def levenshtein(pair: Pair) -> float:
    """How few single-character edits turn A into B."""
    return Levenshtein.normalized_similarity(pair.a.string, pair.b.string)
