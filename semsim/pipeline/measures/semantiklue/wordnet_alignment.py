"""SemantiKLUE's measures on alignments by WordNet (§2.4.3)."""

from semsim.core.text import Text
from semsim.lang.en.wordnet.taxonomy import senses
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import noting_non_nodes, noting_other_senses
from semsim.pipeline.measures.registry import SEMANTIKLUE, Family
from semsim.pipeline.measures.semantiklue.link_means import register_means
from semsim.pipeline.measures.terms import Term, count

FAMILY = Family("wordnet", "Word links by WordNet", SEMANTIKLUE)

register_means(
    FAMILY,
    prefix="lch",
    word_measure="leacock-chodorow",
    title="WordNet path",
    need="wordnet",
    known_as="Leacock–Chodorow similarity",
)
register_means(
    FAMILY,
    prefix="lin",
    word_measure="lin",
    title="WordNet information",
    need="wordnet",
    known_as="Lin similarity",
)


def _unknown(pair: AlignedPair, text: Text) -> Term:
    words = [word.form for word in text.nodes if not senses(word)]
    number = noting_other_senses(count("Without a sense", words), text.nodes)
    return noting_non_nodes(number, pair)


@FAMILY.measure("Words of A unknown to WordNet", "unknown(A)", needs=("wordnet",))
def wordnet_unknown_a(pair: AlignedPair) -> Term:
    """How many words of A have no WordNet sense, function words included."""
    return _unknown(pair, pair.a)


@FAMILY.measure("Words of B unknown to WordNet", "unknown(B)", needs=("wordnet",))
def wordnet_unknown_b(pair: AlignedPair) -> Term:
    """How many words of B have no WordNet sense, function words included."""
    return _unknown(pair, pair.b)
