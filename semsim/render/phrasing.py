"""Chunks a long sentence into phrases, and aggregates word links into phrase links."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Link, mirror
from semsim.core.passage import Passage
from semsim.core.text import CONTENT, Dependency, Text, Word
from semsim.pipeline.alignment.matching import match
from semsim.render.scene import Scene
from semsim.render.typography import is_unspaced

Group = list[int]
"""The positions of the words in one node. The node goes by the first of them."""

_LONGEST_PHRASE = 7
"""In words. Words that touch, with no space between them, may make it twice as long."""
_LONGEST_CLAUSE = 11
"""In words on either side, for the excerpt that opens when a phrase is chosen."""
_MODIFIED = ("NOUN", "PROPN", "ADJ", "NUM")
"""The parts of speech that keep the modifiers before them in their phrase."""


def phrases(text: Text, positions: Sequence[int]) -> list[Group]:
    """Return the words in chunks. Each ends at a word that modifies nothing after it."""
    groups: list[Group] = []
    for position in positions:
        if groups and _continues(text, groups[-1], text.words[position]):
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups


def _continues(text: Text, group: Group, word: Word) -> bool:
    """Return whether a word belongs to the phrase before it."""
    last = text.words[group[-1]]
    if word.position != last.position + 1 or len(group) >= 2 * _LONGEST_PHRASE:
        return False
    if word.start == last.end:
        if is_unspaced(last.form + word.form):
            return _continues_unspaced(text, last, word)
        return True
    if word.sentence != last.sentence or len(group) >= _LONGEST_PHRASE:
        return False
    if word.is_punctuation:  # it does, unless it opens a quotation or a bracket
        return not text.string[word.end : word.end + 1].strip()

    words = [text.words[position] for position in group]
    spoken = [member for member in words if not member.is_punctuation]
    if not spoken:
        return True
    if last.form in ",;:" or _is_particle(text, spoken[-1]):
        return False
    return _is_particle(text, word) or _leans_right(text, spoken[-1])


def _continues_unspaced(text: Text, last: Word, word: Word) -> bool:
    """Return the same in a script without spaces, where it says nothing that two words touch."""
    if word.is_punctuation:
        return not _opens(word)
    if last.is_punctuation:
        return _opens(last)
    if _trails(word):
        return True
    return not _trails(last) and _leans_right(text, last)


def _opens(mark: Word) -> bool:
    """Return whether a punctuation mark opens a bracket or a quotation."""
    return unicodedata.category(mark.form[0]) in ("Ps", "Pi")


def _trails(word: Word) -> bool:
    """Return whether it is a function word after its head, as a Japanese particle is."""
    return word.pos not in CONTENT and word.pos != "PRON" and word.head < word.position


def _is_particle(text: Text, word: Word) -> bool:
    """Return whether it is an adposition without an object, as the end of a phrasal verb is."""
    return word.pos == "ADP" and word.head < word.position and not text.children[word.position]


def _leans_right(text: Text, word: Word) -> bool:
    """Return whether a word belongs with what follows it, as an article or an adjective does."""
    is_before_its_head = word.head > word.position
    if word.pos in ("PRON", "ADV", "AUX"):
        return is_before_its_head
    if word.pos not in CONTENT:
        return True
    return is_before_its_head and text.words[word.head].pos in _MODIFIED


def nodes_of(groups: Sequence[Group]) -> dict[int, int]:
    """Return, for each word's position, the node that it is in."""
    return {position: group[0] for group in groups for position in group}


def arcs_between(text: Text, groups: Sequence[Group]) -> list[Dependency]:
    """Return every dependency that joins two groups, as one between their nodes."""
    node_of = nodes_of(groups)
    return [
        Dependency(node_of[head], node_of[dependent], label)
        for head, dependent, label in text.dependencies
        if head in node_of and dependent in node_of and node_of[head] != node_of[dependent]
    ]


def dependencies_between(text: Text, groups: Sequence[Group]) -> list[Dependency]:
    """Return one dependency, the first, for each two phrases whose words are joined by any."""
    by_ends: dict[frozenset[int], Dependency] = {}
    for arc in arcs_between(text, groups):
        by_ends.setdefault(frozenset((arc.head, arc.dependent)), arc)
    return list(by_ends.values())


def links_between(scene: Scene, a: Sequence[Group], b: Sequence[Group]) -> list[Link]:
    """Return the links between phrases, each with the mean weight of its words' links.

    Those of the phrases' maximum-weight matching are one-to-one, and the rest are one-to-many.
    """
    weights = _word_link_weights(scene, a, b)
    rows = [group[0] for group in a]
    columns = [group[0] for group in b]
    totals = np.zeros((len(a), len(b)))
    for (node_a, node_b), word_weights in weights.items():
        totals[rows.index(node_a), columns.index(node_b)] = sum(word_weights)
    matched = {(rows[link.a], columns[link.b]) for link in match(totals)}

    links = []
    for (node_a, node_b), word_weights in weights.items():
        kind = ONE_TO_ONE if (node_a, node_b) in matched else ONE_TO_MANY
        links.append(Link(node_a, node_b, float(np.mean(word_weights)), kind))
    return links


def _word_link_weights(
    scene: Scene, a: Sequence[Group], b: Sequence[Group]
) -> dict[tuple[int, int], list[float]]:
    """Return, for each two linked phrases, the weights of the links between their words.

    Phrases that only function words link count only if neither has a link with a content word.
    """
    node_of_a, node_of_b = nodes_of(a), nodes_of(b)
    weights = defaultdict(list)
    by_content = set()
    for link in scene.links:
        if link.a not in node_of_a or link.b not in node_of_b:
            continue
        nodes = (node_of_a[link.a], node_of_b[link.b])
        word_a, word_b = scene.a.words[link.a], scene.b.words[link.b]
        if not word_a.is_punctuation and not word_b.is_punctuation:
            weights[nodes].append(link.weight)
        if word_a.pos in CONTENT or word_b.pos in CONTENT:
            by_content.add(nodes)

    taken_a = {node_a for node_a, _ in by_content}
    taken_b = {node_b for _, node_b in by_content}
    return {
        (node_a, node_b): word_weights
        for (node_a, node_b), word_weights in weights.items()
        if (node_a, node_b) in by_content or (node_a not in taken_a and node_b not in taken_b)
    }


def clause(scene: Scene, passage: Passage, name: str) -> Passage | None:
    """Return the excerpt around a word, such as a12, or None if no phrase has it.

    It has the word's phrase, as many phrases that arcs join to it as fit, and all their partners.
    """
    if not scene.has_phrases:
        return None
    phrases_a, phrases_b = phrases(scene.a, passage.a), phrases(scene.b, passage.b)
    side = "b" if name.startswith("b") else "a"
    node_of = nodes_of(phrases_b if side == "b" else phrases_a)
    node_by_name = {f"{side}{position}": node for position, node in node_of.items()}
    if name not in node_by_name:
        return None

    node = node_by_name[name]
    links = links_between(scene, phrases_a, phrases_b)
    if side == "a":
        words_a, words_b = _grow(scene.a, node, phrases_a, phrases_b, links)
    else:
        words_b, words_a = _grow(scene.b, node, phrases_b, phrases_a, mirror(links))
    return Passage(words_a, words_b, passage.similarity)


def _grow(
    text: Text, first: int, groups: list[Group], other_groups: list[Group], links: list[Link]
) -> tuple[list[int], list[int]]:
    """Return the words of the phrases around one, and those of their partners on the other side."""

    def words_on_both_sides(nodes: list[int]) -> tuple[list[int], list[int]]:
        partners = [link.b for link in links if link.a in nodes]
        return _words_of(groups, nodes), _words_of(other_groups, partners)

    neighbours = defaultdict(set)
    for head, dependent, _ in dependencies_between(text, groups):
        neighbours[head].add(dependent)
        neighbours[dependent].add(head)

    chosen = [first]
    for node in chosen:  # the list grows, so the phrases nearest in the graph come first
        candidates = neighbours[node] - set(chosen)
        for candidate in sorted(candidates, key=lambda other: abs(other - node)):
            words, other_words = words_on_both_sides([*chosen, candidate])
            if max(len(words), len(other_words)) <= _LONGEST_CLAUSE:
                chosen.append(candidate)
    return words_on_both_sides(chosen)


def _words_of(groups: list[Group], nodes: list[int]) -> list[int]:
    return [position for group in groups if group[0] in nodes for position in group]
