"""SemantiKLUE's measures on alignments by word vectors (§2.4.2)."""

from functools import partial

from semsim.core.link import Link, LinkKind
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import noting_non_nodes
from semsim.pipeline.measures.registry import SEMANTIKLUE, Family
from semsim.pipeline.measures.semantiklue.document import FORMS, LEMMAS
from semsim.pipeline.measures.semantiklue.link_means import (
    KINDS,
    joined,
    links_up_to,
    register_means,
)
from semsim.pipeline.measures.terms import Term, count

FAMILY = Family("vector-alignment", "Word links by vectors", SEMANTIKLUE)

_BINS = {
    "faint": (0.2, 0.35),
    "weak": (0.35, 0.5),
    "fair": (0.5, 0.7),
    "strong": (0.7, 0.999),
    "exact": (0.999, 1.0),
}
"""The ranges of similarity in which links are counted. Only the last includes its upper end."""


def share_in_bin(pair: AlignedPair, kind: LinkKind, low: float, high: float) -> Term:
    def name(link: Link) -> str:
        return f"{joined(pair, link)} ({link.weight:.3f})"

    links = links_up_to(pair, LEMMAS.word_measure, kind)
    inside = [link for link in links if low <= link.weight < high or link.weight == high == 1]
    share = count("Links in this range", inside, name) / count("All links", links, name)
    return noting_non_nodes(share, pair)


for _space in (LEMMAS, FORMS):
    register_means(
        FAMILY,
        prefix=_space.unit,
        word_measure=_space.word_measure,
        title=_space.title,
        need=_space.word_measure,
        stands_in_for=_space.stands_in_for,
    )

for _kind, _links in KINDS.items():
    for _strength, (_low, _high) in _BINS.items():
        FAMILY.measure(
            f"{_strength.capitalize()} matches among {_links}",
            f"links with {_low} ≤ cosine {'≤' if _high == 1 else '<'} {_high:g} / all links",
            name=f"lemma_{_kind.replace('-', '_')}_{_strength}",
            meaning=f"Share of {_links} whose lemmas have a similarity from {_low} to {_high:g}.",
            needs=(LEMMAS.word_measure,),
            stands_in_for=LEMMAS.stands_in_for,
        )(partial(share_in_bin, kind=_kind, low=_low, high=_high))
