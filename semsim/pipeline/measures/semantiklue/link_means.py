"""The four means that SemantiKLUE takes of every word alignment (§2.4)."""

from functools import partial

from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Link, LinkKind
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import noting_non_nodes, noting_other_senses
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Term
from semsim.runtime.caching import remembered

KINDS: dict[LinkKind, str] = {ONE_TO_ONE: "one-to-one links", ONE_TO_MANY: "all links"}
"""The paper's two alignments, and what a measure's title calls their links."""


@remembered
def links_up_to(pair: AlignedPair, word_measure: str, kind: LinkKind) -> list[Link]:
    """Return the links of that kind. The one-to-many alignment includes the one-to-one links."""
    links = pair.alignment(word_measure).cells
    if kind == ONE_TO_MANY:
        return list(links)
    return [link for link in links if link.kind == ONE_TO_ONE]


def unknown(pair: AlignedPair, word_measure: str) -> list[str]:
    """Return the words of both graphs that the word measure does not know."""
    words = pair.a.nodes + pair.b.nodes
    known = pair.lexicon.measure(word_measure).known(words)
    return [word.form for word, is_known in zip(words, known, strict=True) if not is_known]


def joined(pair: AlignedPair, link: Link) -> str:
    """Return the two words that the link joins, as the working shows them."""
    return f"{pair.a.nodes[link.a].form} – {pair.b.nodes[link.b].form}"


def _mean(pair: AlignedPair, word_measure: str, links: list[Link]) -> Term:
    weights = Fact(
        sum(link.weight for link in links),
        "Σ weights",
        lambda: (Item(joined(pair, link), link.weight) for link in links),
    )
    mean = noting_non_nodes(weights / Fact(len(links), "Links"), pair)
    if word_measure in pair.lexicon.taxonomies:
        mean = noting_other_senses(mean, pair.a.nodes + pair.b.nodes)
    remark = "Unknown, so they weigh 1 with the same word and 0 with any other"
    return mean.noting(remark, lambda: unknown(pair, word_measure))


def mean_weight(pair: AlignedPair, word_measure: str, kind: LinkKind) -> Term:
    return _mean(pair, word_measure, links_up_to(pair, word_measure, kind))


def mean_weight_of_different(pair: AlignedPair, word_measure: str, kind: LinkKind) -> Term:
    key = pair.lexicon.measure(word_measure).key
    links = [
        link
        for link in links_up_to(pair, word_measure, kind)
        if key(pair.a.nodes[link.a]) != key(pair.b.nodes[link.b])
    ]
    return _mean(pair, word_measure, links)


def register_means(
    family: Family,
    *,
    prefix: str,
    word_measure: str,
    title: str,
    need: str,
    stands_in_for: str = "",
    known_as: str = "",
) -> None:
    """Register a word measure's four means: of each kind of link, with and without equal words."""
    measure = partial(family.measure, needs=(need,), stands_in_for=stands_in_for, known_as=known_as)
    for kind, links in KINDS.items():
        name = f"{prefix}_{kind.replace('-', '_')}_mean"
        measure(
            f"Strength of {links}, {title}",
            "Σ weights / number of links",
            name=name,
            meaning=f"The average similarity, by {title}, of the words joined by {links}.",
        )(partial(mean_weight, word_measure=word_measure, kind=kind))
        measure(
            f"Strength of {links} between different words, {title}",
            "Σ weights / number of links, without identical words",
            name=f"{name}_different",
            meaning=f"How well, by {title}, the words that are not identical match over {links}.",
            undefined=1.0,
        )(partial(mean_weight_of_different, word_measure=word_measure, kind=kind))
