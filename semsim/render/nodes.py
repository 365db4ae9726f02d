"""The bipartite graph of a passage, with its words or its phrases as nodes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from semsim.core.link import Link, mirror
from semsim.core.passage import Passage
from semsim.core.text import Dependency, Text
from semsim.lang.en.contractions import is_stump
from semsim.pipeline.parsing.typesetting import typeset
from semsim.render import phrasing
from semsim.render.drawing import NodeStyle, State
from semsim.render.phrasing import Group
from semsim.render.scene import Scene, View
from semsim.render.typography import shorten


class Node(NamedTuple):
    position: int
    """That of its first word."""
    text: str
    look: NodeStyle
    words: list[str]
    spoken: str
    opens_sentence: bool
    follows_gap: bool
    """Whether words are left out before it."""


class GraphSide(NamedTuple):
    side: str
    nodes: list[Node]
    dependencies: list[Dependency]


class BipartiteGraph(NamedTuple):
    a: GraphSide
    b: GraphSide
    links: list[Link]
    """All of them, so that hiding some moves no word."""
    of_phrases: bool = False


def word_groups(text: Text, positions: Sequence[int]) -> list[Group]:
    """A word in each, but “wo” is no word without its “n't”."""
    groups: list[Group] = []
    for position in positions:
        if groups and groups[-1][-1] == position - 1 and is_stump(text, position - 1):
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups


def word_graph(scene: Scene, passage: Passage, view: View) -> BipartiteGraph:
    groups = {"a": word_groups(scene.a, passage.a), "b": word_groups(scene.b, passage.b)}
    of_a, of_b = map(phrasing.nodes_of, groups.values())
    links = [k._replace(a=of_a.get(k.a, k.a), b=of_b.get(k.b, k.b)) for k in scene.links]
    links = list({link[:2]: link for link in reversed(links)}.values())[::-1]
    halves, shown = [], list(filter(view.shows, links))
    strongest = max([0.08, *map(abs, scene.effects.values())])
    for side, own_links in (("a", shown), ("b", mirror(shown))):
        text, other = _texts(scene, side)
        partners = defaultdict(list)
        for link in own_links:
            partners[link.a].append(other.words[link.b].form)
        nodes = _nodes(scene, side, groups[side], partners, strongest)
        halves.append(GraphSide(side, nodes, _arcs(text, groups[side]) if view.arcs else []))
    return BipartiteGraph(halves[0], halves[1], [k for k in links if k.a in of_a and k.b in of_b])


def _arcs(text: Text, groups: Sequence[Group]) -> list[Dependency]:
    nodes = phrasing.nodes_of(groups)
    return [
        Dependency(nodes[head], nodes[dependent], label)
        for head, dependent, label in text.dependencies
        if head in nodes and dependent in nodes and nodes[head] != nodes[dependent]
    ]


def phrase_graph(scene: Scene, passage: Passage, view: View) -> BipartiteGraph:
    groups = {"a": phrasing.phrases(scene.a, passage.a), "b": phrasing.phrases(scene.b, passage.b)}
    links = phrasing.links_between(scene, groups["a"], groups["b"])
    effects = [_effect(scene, side, group) for side in groups for group in groups[side]]
    halves, shown = [], list(filter(view.shows, links))
    for side, other_side, own_links in (("a", "b", shown), ("b", "a", mirror(shown))):
        text, other = _texts(scene, side)
        quotes = {group[0]: _quote(other, group) for group in groups[other_side]}
        partners = defaultdict(list)
        for link in own_links:
            partners[link.a].append(quotes[link.b])
        nodes = _nodes(scene, side, groups[side], partners, max([0.08, *map(abs, effects)]))
        edges = phrasing.dependencies_between(text, groups[side]) if view.arcs else []
        halves.append(GraphSide(side, nodes, edges))
    return BipartiteGraph(halves[0], halves[1], links, of_phrases=True)


def lone_graph(text: Text, side: str) -> BipartiteGraph:
    """One text by itself, where no word can be called unlinked."""
    groups = word_groups(text, range(len(text.words)))
    partners: dict[int, list[str]] = {word.position: [] for word in text.nodes}
    nodes = _nodes(Scene(text, text, ()), side, groups, partners, 1)
    return BipartiteGraph(GraphSide(side, nodes, _arcs(text, groups)), GraphSide("", [], []), [])


def _texts(scene: Scene, side: str) -> tuple[Text, Text]:
    return (scene.a, scene.b) if side == "a" else (scene.b, scene.a)


def _quote(text: Text, group: Group) -> str:
    return typeset(text).quote(group[0], group[-1])


def _effect(scene: Scene, side: str, group: Group) -> float:
    return sum(scene.effects.get(f"{side}{position}", 0) for position in group)


def _nodes(
    scene: Scene,
    side: str,
    groups: Sequence[Group],
    partners: dict[int, list[str]],
    strongest_effect: float,
) -> list[Node]:
    text, _ = _texts(scene, side)
    in_graph = {word.position for word in text.nodes}
    nodes: list[Node] = []
    last = groups[0][0] - 1 if groups else 0
    for group in groups:
        first, quoted = group[0], _quote(text, group)
        names = [f"{side}{position}" for position in group]
        is_passed_over = in_graph.isdisjoint(group) or scene.framing.issuperset(names)
        state: State = "plain" if is_passed_over else "unlinked"
        spoken = f"{side.upper()}: {quoted}"
        if first in partners:
            state = "linked"
            spoken += f", linked to {', '.join(partners[first][:5])}" if partners[first] else ""
        look = NodeStyle(
            state,
            collapsed=text.collapsed.issuperset(group),
            effect=_effect(scene, side, group) / strongest_effect if scene.effects else None,
            changed=not scene.changed.isdisjoint(names),
        )
        opens = bool(nodes) and text.words[first].sentence != text.words[last].sentence
        shown = shorten(quoted) if len(group) == 1 else shorten(quoted, 100)
        nodes.append(Node(first, shown, look, names, spoken, opens, first != last + 1))
        last = group[-1]
    return nodes
