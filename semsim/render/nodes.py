"""The bipartite graph of a passage, with its words or its phrases as nodes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import NamedTuple

from semsim.core.link import Link, mirror
from semsim.core.passage import Passage
from semsim.core.text import Dependency, Text, Word
from semsim.lang.en.contractions import is_stump
from semsim.pipeline.parsing.typesetting import typeset
from semsim.render import phrasing
from semsim.render.direction import Writing
from semsim.render.drawing import NodeStyle, State
from semsim.render.phrasing import Group
from semsim.render.scene import Scene, View
from semsim.render.statuses import Statuses
from semsim.render.typography import shorten

_LEAST_FULL_EFFECT = 0.08
"""In points. Shading is relative to the strongest effect, or to this if all are weaker."""
_PARTNERS_SPOKEN = 5
_LONGEST_PHRASE = 100
"""In characters."""


class Node(NamedTuple):
    """A word or a phrase of the picture."""

    position: int
    """The position of its first word."""
    text: str
    look: NodeStyle
    words: list[str]
    """The names of its words, such as a12."""
    spoken: str
    """What a screen reader says of it."""
    opens_sentence: bool
    follows_gap: bool
    """Whether words are left out before it."""
    writing: Writing


class GraphSide(NamedTuple):
    """The nodes of one text, and the dependencies between them."""

    side: str
    nodes: list[Node]
    dependencies: list[Dependency]
    writing: Writing = Writing()


class BipartiteGraph(NamedTuple):
    """The nodes of both texts, and the links between them."""

    a: GraphSide
    b: GraphSide
    links: list[Link]
    """Even those that the view hides, so that hiding some moves no word."""
    of_phrases: bool = False
    statuses: Statuses = MappingProxyType({})


def in_flow(half: GraphSide) -> list[Node]:
    """Return the nodes as the eye meets them along a line: “New York” in Arabic starts at York."""
    stretches: list[list[Node]] = []
    for node in half.nodes:
        if not stretches or node.opens_sentence or node.follows_gap:
            stretches.append([])
        stretches[-1].append(node)

    nodes = []
    for stretch in stretches:
        first = stretch[0]
        stretch[0] = first._replace(opens_sentence=False, follows_gap=False)
        for run in half.writing.runs_against([node.text for node in stretch]):
            writing = stretch[run.start].writing
            turned = [stretch[index]._replace(writing=writing) for index in reversed(run)]
            stretch[run.start : run.stop] = turned
        stretch[0] = stretch[0]._replace(
            opens_sentence=first.opens_sentence, follows_gap=first.follows_gap
        )
        nodes += stretch
    return nodes


def word_graph(scene: Scene, passage: Passage, view: View) -> BipartiteGraph:
    """Return the graph of a passage with a node for each word."""
    if scene.statuses is None:
        groups_a = _word_groups(scene.a, passage.a)
        groups_b = _word_groups(scene.b, passage.b)
    else:  # a given link may end at any word
        groups_a = [[position] for position in passage.a]
        groups_b = [[position] for position in passage.b]
    node_of_a, node_of_b = phrasing.nodes_of(groups_a), phrasing.nodes_of(groups_b)
    links = _links_of_nodes(scene.links, node_of_a, node_of_b)
    shown = [link for link in links if view.shows(link)]
    full_effect = _full_effect(scene.effects.values())

    def half(side: str, groups: list[Group], outgoing: list[Link], other: Text) -> GraphSide:
        partners = defaultdict(list)
        for link in outgoing:
            partner = other.words[link.b].form
            if scene.statuses:
                ends = (link.a, link.b) if side == "a" else (link.b, link.a)
                partner += f" ({scene.statuses[ends].meaning})"
            partners[link.a].append(partner)
        arcs = phrasing.arcs_between(scene.text_of(side), groups) if view.arcs else []
        nodes = _nodes(scene, side, groups, partners, full_effect)
        return GraphSide(side, nodes, arcs, scene.writing_of(side))

    return BipartiteGraph(
        half("a", groups_a, shown, scene.b),
        half("b", groups_b, mirror(shown), scene.a),
        [link for link in links if link.a in node_of_a and link.b in node_of_b],
        statuses=scene.statuses or {},
    )


def phrase_graph(scene: Scene, passage: Passage, view: View) -> BipartiteGraph:
    """Return the graph of a passage with a node for each phrase."""
    groups_a = phrasing.phrases(scene.a, passage.a)
    groups_b = phrasing.phrases(scene.b, passage.b)
    quotes_a = {group[0]: _quote(scene.a, group) for group in groups_a}
    quotes_b = {group[0]: _quote(scene.b, group) for group in groups_b}
    links = phrasing.links_between(scene, groups_a, groups_b)
    shown = [link for link in links if view.shows(link)]
    effects = [_effect(scene, "a", group) for group in groups_a]
    effects += [_effect(scene, "b", group) for group in groups_b]
    full_effect = _full_effect(effects)

    def half(
        side: str, groups: list[Group], outgoing: list[Link], other_quotes: dict[int, str]
    ) -> GraphSide:
        partners = defaultdict(list)
        for link in outgoing:
            partners[link.a].append(other_quotes[link.b])
        arcs = phrasing.dependencies_between(scene.text_of(side), groups) if view.arcs else []
        nodes = _nodes(scene, side, groups, partners, full_effect)
        return GraphSide(side, nodes, arcs, scene.writing_of(side))

    return BipartiteGraph(
        half("a", groups_a, shown, quotes_b),
        half("b", groups_b, mirror(shown), quotes_a),
        links,
        of_phrases=True,
    )


def lone_graph(text: Text, side: str) -> BipartiteGraph:
    """Return the graph of one text by itself, in which no word looks unlinked."""
    groups = _word_groups(text, range(len(text.words)))
    partners: dict[int, list[str]] = {word.position: [] for word in text.nodes}
    nodes = _nodes(Scene(text, text, links=()), side, groups, partners, full_effect=1)
    half = GraphSide(side, nodes, phrasing.arcs_between(text, groups), Writing.of(text.string))
    return BipartiteGraph(half, GraphSide("", [], []), links=[])


def _word_groups(text: Text, positions: Sequence[int]) -> list[Group]:
    """Return a group for each word. A stump such as “wo” stays together with its “n't”."""
    groups: list[Group] = []
    for position in positions:
        if groups and groups[-1][-1] == position - 1 and is_stump(text, position - 1):
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups


def _links_of_nodes(
    links: Sequence[Link], node_of_a: dict[int, int], node_of_b: dict[int, int]
) -> list[Link]:
    """Return the links with each word replaced by its node. Of equal ones the first is kept."""
    by_ends: dict[tuple[int, int], Link] = {}
    for link in reversed(links):
        a, b = node_of_a.get(link.a, link.a), node_of_b.get(link.b, link.b)
        by_ends[a, b] = link._replace(a=a, b=b)
    return list(reversed(by_ends.values()))


def _quote(text: Text, group: Group) -> str:
    return typeset(text).quote(group[0], group[-1])


def _effect(scene: Scene, side: str, group: Group) -> float:
    return sum(scene.effects.get(f"{side}{position}", 0) for position in group)


def _full_effect(effects: Iterable[float]) -> float:
    """Return the effect that gets the strongest shade."""
    return max([_LEAST_FULL_EFFECT, *map(abs, effects)])


def _nodes(
    scene: Scene,
    side: str,
    groups: Sequence[Group],
    partners: dict[int, list[str]],
    full_effect: float,
) -> list[Node]:
    """Return a node for each group. `partners` has, for each linked one, what it is linked to."""
    text = scene.text_of(side)
    writing = scene.writing_of(side)
    in_graph = {word.position for word in text.nodes}
    nodes = []
    previous: Word | None = None
    for group in groups:
        first = text.words[group[0]]
        quoted = _quote(text, group)
        names = [f"{side}{position}" for position in group]

        state: State = "unlinked"
        if first.position in partners:
            state = "linked"
        elif in_graph.isdisjoint(group) or scene.framing.issuperset(names):
            state = "plain"
        look = NodeStyle(
            state,
            collapsed=text.collapsed.issuperset(group),
            effect=_effect(scene, side, group) / full_effect if scene.effects else None,
            changed=not scene.changed.isdisjoint(names),
        )
        spoken = f"{side.upper()}: {quoted}"
        if partners.get(first.position):
            spoken += f", linked to {', '.join(partners[first.position][:_PARTNERS_SPOKEN])}"

        node = Node(
            position=first.position,
            text=shorten(quoted) if len(group) == 1 else shorten(quoted, _LONGEST_PHRASE),
            look=look,
            words=names,
            spoken=spoken,
            opens_sentence=previous is not None and first.sentence != previous.sentence,
            follows_gap=previous is not None and first.position != previous.position + 1,
            writing=writing.of_word(quoted),
        )
        nodes.append(node)
        previous = text.words[group[-1]]
    return nodes
