"""Chunks a long sentence into phrases, and aggregates word links into phrase links."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Link
from semsim.core.passage import Passage
from semsim.core.text import CONTENT, Dependency, Text, Word
from semsim.pipeline.alignment.matching import match
from semsim.render.scene import Scene

Group = list[int]
"""The positions of the words in one node. The node goes by the first of them."""

_LONGEST_PHRASE, _LONGEST_CLAUSE = 7, 11
_MODIFIED = ("NOUN", "PROPN", "ADJ", "NUM")


def phrases(text: Text, positions: Sequence[int]) -> list[Group]:
    """Chunk words. A chunk ends at a word that modifies nothing after it, such as a head noun."""
    groups: list[Group] = []
    for position in positions:
        if groups and _continues(text, groups[-1], text.words[position]):
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups


def _continues(text: Text, group: Group, word: Word) -> bool:
    last = text.words[group[-1]]
    if word.position != last.position + 1 or len(group) >= 2 * _LONGEST_PHRASE:
        return False
    if word.start == last.end:
        return True
    if word.sentence != last.sentence or len(group) >= _LONGEST_PHRASE:
        return False
    if word.is_punctuation:  # unless it opens a quotation or a bracket
        return not text.string[word.end : word.end + 1].strip()
    spoken = [text.words[k] for k in group if not text.words[k].is_punctuation]
    if spoken and (last.form in ",;:" or _is_particle(text, spoken[-1])):
        return False
    return not spoken or _is_particle(text, word) or _leans_right(text, spoken[-1])


def _is_particle(text: Text, word: Word) -> bool:
    return word.pos == "ADP" and word.head < word.position and not text.children[word.position]


def _leans_right(text: Text, word: Word) -> bool:
    is_before_its_head = word.head > word.position
    if word.pos in ("PRON", "ADV", "AUX"):
        return is_before_its_head
    return word.pos not in CONTENT or (
        is_before_its_head and text.words[word.head].pos in _MODIFIED
    )


def nodes_of(groups: Sequence[Group]) -> dict[int, int]:
    return {position: group[0] for group in groups for position in group}


def dependencies_between(text: Text, groups: Sequence[Group]) -> list[Dependency]:
    """One dependency for each pair of phrases whose words are joined by any."""
    nodes = nodes_of(groups)
    found: dict[frozenset[object], Dependency] = {}
    for head, dependent, label in text.dependencies:
        if head in nodes and dependent in nodes and nodes[head] != nodes[dependent]:
            edge = Dependency(nodes[head], nodes[dependent], label)
            found.setdefault(frozenset(edge[:2]), edge)
    return list(found.values())


def links_between(scene: Scene, a: Sequence[Group], b: Sequence[Group]) -> list[Link]:
    """Solid for the maximum-weight matching of the phrases. A weight is their words' mean.

    Links between two function words count only for phrases that have no others.
    """
    nodes_a, nodes_b = nodes_of(a), nodes_of(b)
    weights, telling = defaultdict(list), set()
    for link in scene.links:
        if link.a in nodes_a and link.b in nodes_b:
            cell = nodes_a[link.a], nodes_b[link.b]
            ends = scene.a.words[link.a], scene.b.words[link.b]
            if not any(word.is_punctuation for word in ends):
                weights[cell].append(link.weight)
            if any(word.pos in CONTENT for word in ends):
                telling.add(cell)
    told_a, told_b = {i for i, _ in telling}, {j for _, j in telling}
    cells = [(i, j) for i, j in weights if (i, j) in telling or not (i in told_a or j in told_b)]
    rows, columns = [group[0] for group in a], [group[0] for group in b]
    totals = np.zeros((len(a), len(b)))
    for i, j in cells:
        totals[rows.index(i), columns.index(j)] = sum(weights[i, j])
    matched = {(rows[link.a], columns[link.b]) for link in match(totals)}
    return [
        Link(*cell, float(np.mean(weights[cell])), ONE_TO_ONE if cell in matched else ONE_TO_MANY)
        for cell in cells
    ]


def clause(scene: Scene, passage: Passage, name: str) -> Passage | None:
    """A word's phrase, as many that arcs join to it as fit, and what they are linked to."""
    groups = phrases(scene.a, passage.a), phrases(scene.b, passage.b)
    side = int(name.startswith("b"))
    nodes = {f"{'ab'[side]}{word}": node for word, node in nodes_of(groups[side]).items()}
    if name not in nodes:
        return None
    links = links_between(scene, *groups)

    def excerpt(chosen: list[int]) -> Passage:
        partners = [(link.b, link.a)[side] for link in links if (link.a, link.b)[side] in chosen]
        wanted = (partners, chosen) if side else (chosen, partners)
        a, b = (
            [position for group in own if group[0] in firsts for position in group]
            for own, firsts in zip(groups, wanted, strict=True)
        )
        return Passage(a, b, passage.similarity)

    chosen = [nodes[name]]
    edges = dependencies_between((scene.a, scene.b)[side], groups[side])
    for node in chosen:  # which grows, so that the phrases nearest in the graph come first
        joined = {end for edge in edges if node in edge[:2] for end in edge[:2]} - set(chosen)
        for other in sorted(joined, key=lambda other: abs(other - node)):
            grown = excerpt([*chosen, other])
            if max(len(grown.a), len(grown.b)) <= _LONGEST_CLAUSE:
                chosen.append(other)
    return excerpt(chosen)
