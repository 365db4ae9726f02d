"""A parsed text, independent of the parser."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from semsim.core.block import Block, Mark
from semsim.runtime.caching import cached_property

if TYPE_CHECKING:
    import networkx as nx

CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ", "SYM"})


class Word(NamedTuple):
    position: int
    form: str
    lemma: str
    """Lower-cased."""
    pos: str
    """Universal part of speech, such as NOUN."""
    tag: str
    """The language's own, finer tag."""
    head: int
    """Position of the head in the plain parse tree; a root is its own head."""
    relation: str
    entity: str
    """Kind of named entity that the word is part of, or empty."""
    sentence: int
    start: int
    """Offset of the first character in the text."""
    is_stop: bool
    is_punctuation: bool

    @property
    def lower(self) -> str:
        return self.form.lower()

    @property
    def end(self) -> int:
        return self.start + len(self.form)


class Dependency(NamedTuple):
    head: int
    dependent: int
    label: str


@dataclass(frozen=True, eq=False)
class Text:
    string: str
    words: tuple[Word, ...]
    dependencies: tuple[Dependency, ...]
    """In the order of their dependents."""
    collapsed: frozenset[int]
    """Positions of the words that live on only in the labels of dependencies."""
    respelt: Mapping[int, str] | None = None
    """What misspelt words were meant to be, by position."""
    twin: "Text | None" = None
    """The same words as they were typed, where tidying changed any."""
    origins: Sequence[int] = ()
    """In that case, where each character of `string` was typed."""
    own_blocks: tuple[Block, ...] = ()
    """Empty for one plain paragraph."""
    marks: tuple[Mark, ...] = ()
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def typed(self) -> "Text":
        """What is shown and quoted. Everything is computed on the tidied text."""
        return self.twin or self

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.own_blocks or (Block("paragraph", range(len(self.words))),)

    @cached_property
    def trace(self) -> frozenset[int]:
        """The positions of the words of reasoning traces, unless the text has no others."""
        found = frozenset(k for block in self.blocks if block.kind == "trace" for k in block.words)
        return found if len(found) < len(self.words) else frozenset()

    @cached_property
    def nodes(self) -> tuple[Word, ...]:
        """The words of the graph: all but punctuation and collapsed words, and never none."""
        kept = (w for w in self.words if not w.is_punctuation and w.position not in self.collapsed)
        return tuple(kept) or self.words

    @cached_property
    def tokens(self) -> tuple[Word, ...]:
        """All words but punctuation, and never none."""
        return tuple(word for word in self.words if not word.is_punctuation) or self.words

    @cached_property
    def content(self) -> tuple[Word, ...]:
        """The tokens that are not stop words."""
        return tuple(word for word in self.tokens if not word.is_stop)

    @cached_property
    def graph(self) -> "nx.MultiDiGraph":
        """Nodes are positions, so a repeated word is a node of its own. Edges have a `label`."""
        import networkx as nx

        graph = nx.MultiDiGraph()
        graph.add_nodes_from((word.position, {"word": word}) for word in self.nodes)
        graph.add_edges_from((d.head, d.dependent, {"label": d.label}) for d in self.dependencies)
        return graph

    @cached_property
    def children(self) -> tuple[list[Word], ...]:
        """For each word, its dependents in the plain parse tree."""
        children: tuple[list[Word], ...] = tuple([] for _ in self.words)
        for word in self.words:
            if word.head != word.position:
                children[word.head].append(word)
        return children

    def quote(self, first: int, last: int) -> str:
        """The text from one word to another, as typed."""
        return self.string[self.words[first].start : self.words[last].end]

    def spans(self, positions: Sequence[int]) -> list[list[int]]:
        """The start and end in the string of each run of words."""
        spans: list[list[int]] = []
        for position in sorted(positions):
            if position - 1 not in positions:
                spans.append([self.words[position].start, 0])
            spans[-1][1] = self.words[position].end
        return spans

    def part(self, positions: Sequence[int]) -> "Text":
        """Some of the words as a text of their own, numbered from 0."""
        if len(positions) == len(self.words):
            return self
        new = {old: number for number, old in enumerate(positions)}
        words: list[Word] = []
        string = ""
        for word in map(self.words.__getitem__, positions):
            if words:
                before = self.words[word.position - 1]
                string += self.string[before.end : word.start] if word.position - 1 in new else " "
            head = new.get(word.head, len(words))
            words.append(word._replace(position=len(words), head=head, start=len(string)))
            string += word.form
        first, last = (
            bisect_left(self.dependencies, end, key=lambda edge: edge.dependent)
            for end in (min(positions), max(positions) + 1)
        )
        dependencies = tuple(
            Dependency(new[head], new[dependent], label)
            for head, dependent, label in self.dependencies[first:last]
            if head in new and dependent in new
        )
        collapsed = frozenset(new[position] for position in self.collapsed.intersection(new))
        return Text(string, tuple(words), dependencies, collapsed)

    def as_tree(self) -> "Text":
        """With the parser's own dependencies, before anything is collapsed."""
        edges = (w for w in self.tokens if w.head != w.position)
        dependencies = tuple(Dependency(w.head, w.position, w.relation) for w in edges)
        return Text(self.string, self.words, dependencies, frozenset())

    def subtree(self, word: Word, stop_at: Collection[str] = ()) -> list[Word]:
        """The word and all below it, except what hangs by one of those relations."""
        found = [word]
        for current in found:
            found += [c for c in self.children[current.position] if c.relation not in stop_at]
        return found

    def neighbours(self, position: int) -> set[int]:
        return {*self.graph.predecessors(position), *self.graph.successors(position)}
