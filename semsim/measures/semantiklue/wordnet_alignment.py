"""SemantiKLUE's measures on alignments by WordNet (§2.4.3)."""

from semsim.core.pair import Pair
from semsim.lang.en.wordnet.taxonomy import senses
from semsim.measures.registry import SEMANTIKLUE, Family
from semsim.measures.semantiklue.link_means import register_means

FAMILY = Family("wordnet", "Word links by WordNet", SEMANTIKLUE)

register_means(FAMILY, "lch", "leacock-chodorow", "WordNet path", "wordnet")
register_means(FAMILY, "lin", "lin", "WordNet information", "wordnet")


@FAMILY.measure("Words of A unknown to WordNet", "unknown(A)", needs=("wordnet",))
def wordnet_unknown_a(pair: Pair) -> float:
    """How many words of A have no WordNet sense, function words included."""
    return sum(not senses(word) for word in pair.a.nodes)


@FAMILY.measure("Words of B unknown to WordNet", "unknown(B)", needs=("wordnet",))
def wordnet_unknown_b(pair: Pair) -> float:
    """How many words of B have no WordNet sense, function words included."""
    return sum(not senses(word) for word in pair.b.nodes)
