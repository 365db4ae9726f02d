"""The four means that SemantiKLUE takes of every word alignment (§2.4)."""

from functools import partial

from semsim.core.matching import ONE_TO_MANY, ONE_TO_ONE, Kind, Link
from semsim.core.pair import Pair
from semsim.measures.formulas import mean
from semsim.measures.registry import Family
from semsim.runtime.caching import remembered

KINDS: dict[Kind, str] = {ONE_TO_ONE: "one-to-one links", ONE_TO_MANY: "all links"}


@remembered
def links_up_to(pair: Pair, word_measure: str, kind: Kind) -> list[Link]:
    """The one-to-many alignment includes the one-to-one links."""
    links = pair.alignment(word_measure).cells
    return [link for link in links if kind == ONE_TO_MANY or link.kind == ONE_TO_ONE]


def mean_weight(pair: Pair, word_measure: str, kind: Kind) -> float | None:
    return mean([link.weight for link in links_up_to(pair, word_measure, kind)])


def mean_weight_of_different(pair: Pair, word_measure: str, kind: Kind) -> float | None:
    key, a, b = pair.lexicon.measure(word_measure).key, pair.a.nodes, pair.b.nodes
    links = links_up_to(pair, word_measure, kind)
    return mean([link.weight for link in links if key(a[link.a]) != key(b[link.b])])


def register_means(
    family: Family, prefix: str, word_measure: str, title: str, need: str, stands_in_for: str = ""
) -> None:
    measure = partial(family.measure, needs=(need,), stands_in_for=stands_in_for)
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
