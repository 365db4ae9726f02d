"""A parsed text, independent of the parser."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from semsim.core.block import Block, Mark
from semsim.runtime.caching import cached_property

if TYPE_CHECKING:
    import networkx as nx

CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ", "SYM"})
"""The parts of speech of content words, as Universal Dependencies names them."""

QUESTION_MARKS = frozenset("?؟፧\u037e")
"""The Latin, Arabic, Ethiopic and Greek ones. Tidying has made the full-width one Latin."""


class Word(NamedTuple):
    """One token of a text, with all that the parser says of it."""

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
    """A labelled arc between two words, which are given by their positions."""

    head: int
    dependent: int
    label: str


@dataclass(frozen=True, eq=False)
class Text:
    """A string with its words, their dependencies, and the blocks that they are laid out in."""

    string: str
    words: tuple[Word, ...]
    dependencies: tuple[Dependency, ...]
    """They are sorted by their dependents."""
    collapsed: frozenset[int]
    """Positions of the words that live on only in the labels of dependencies."""
    respelt: Mapping[int, str] | None = None
    """What misspelt words were meant to be, by position."""
    twin: "Text | None" = None
    """The same words as they were typed, where tidying changed any."""
    origins: Sequence[int] = ()
    """In that case, where each character of `string` was typed."""
    found_blocks: tuple[Block, ...] = ()
    """The blocks that were found in it. One plain paragraph has none; see `blocks`."""
    marks: tuple[Mark, ...] = ()
    memory: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """Its encodings, and the results of `remembered` functions of this text."""

    @property
    def typed(self) -> "Text":
        """The text to show and quote. Everything is computed on the tidied text instead."""
        return self.twin or self

    @property
    def has_parse(self) -> bool:
        """Whether a parser has read it. If its language has none, it has no dependencies.

        Each word is then its own head with an empty relation, its lemma is its form in lower case,
        and its part of speech is PUNCT, NUM, SYM or X.
        """
        return any(word.relation for word in self.words)

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.found_blocks or (Block("paragraph", range(len(self.words))),)

    @cached_property
    def trace(self) -> frozenset[int]:
        """The positions of the words of reasoning traces, unless the text has no others."""
        traces = [block for block in self.blocks if block.kind == "trace"]
        positions = frozenset(position for block in traces for position in block.words)
        return positions if len(positions) < len(self.words) else frozenset()

    @property
    def is_only_a_trace(self) -> bool:
        return all(block.kind == "trace" for block in self.blocks)

    def without_traces(self) -> list[int]:
        """Return the positions of the words that are not in `trace`."""
        return [word.position for word in self.words if word.position not in self.trace]

    @cached_property
    def nodes(self) -> tuple[Word, ...]:
        """The words of the graph: all but punctuation and collapsed words, unless none is left."""
        kept = tuple(
            word
            for word in self.words
            if not word.is_punctuation and word.position not in self.collapsed
        )
        return kept or self.words

    @cached_property
    def tokens(self) -> tuple[Word, ...]:
        """All words but punctuation, unless there is nothing else."""
        return tuple(word for word in self.words if not word.is_punctuation) or self.words

    @cached_property
    def content(self) -> tuple[Word, ...]:
        """The tokens that are not stop words."""
        return tuple(word for word in self.tokens if not word.is_stop)

    @cached_property
    def graph(self) -> "nx.MultiDiGraph":
        """The dependency graph. Its nodes are positions, and its edges have a `label`."""
        import networkx as nx

        graph = nx.MultiDiGraph()
        graph.add_nodes_from((word.position, {"word": word}) for word in self.nodes)
        for head, dependent, label in self.dependencies:
            graph.add_edge(head, dependent, label=label)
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
        """Return the string from the start of one word to the end of another."""
        return self.string[self.words[first].start : self.words[last].end]

    def spans(self, positions: Sequence[int]) -> list[list[int]]:
        """Return the start and end in the string of each run of neighbouring words."""
        spans: list[list[int]] = []
        for position in sorted(positions):
            if position - 1 not in positions:
                spans.append([self.words[position].start, 0])
            spans[-1][1] = self.words[position].end
        return spans

    def part(self, positions: Sequence[int]) -> "Text":
        """Return some of the words as a text of their own, numbered from 0."""
        if len(positions) == len(self.words):
            return self
        renumbered = {old: new for new, old in enumerate(positions)}
        words: list[Word] = []
        string = ""
        for new, old in enumerate(positions):
            word = self.words[old]
            if new > 0:
                if old - 1 in renumbered:  # neighbours keep the space that was between them
                    string += self.string[self.words[old - 1].end : word.start]
                else:
                    string += " "
            head = renumbered.get(word.head, new)  # a word that loses its head becomes a root
            words.append(word._replace(position=new, head=head, start=len(string)))
            string += word.form
        collapsed = frozenset(renumbered[old] for old in self.collapsed.intersection(renumbered))
        return Text(string, tuple(words), self._dependencies_among(renumbered), collapsed)

    def _dependencies_among(self, renumbered: Mapping[int, int]) -> tuple[Dependency, ...]:
        """Return the dependencies between some of the words, in those words' new positions."""
        # A long source is cut into many parts, so each looks only at its own range.
        by_dependent = attrgetter("dependent")
        first = bisect_left(self.dependencies, min(renumbered), key=by_dependent)
        last = bisect_right(self.dependencies, max(renumbered), key=by_dependent)
        return tuple(
            Dependency(renumbered[head], renumbered[dependent], label)
            for head, dependent, label in self.dependencies[first:last]
            if head in renumbered and dependent in renumbered
        )

    def as_tree(self) -> "Text":
        """Return the text with the parser's own dependencies, before anything is collapsed."""
        dependencies = tuple(
            Dependency(word.head, word.position, word.relation)
            for word in self.tokens
            if word.head != word.position
        )
        return Text(self.string, self.words, dependencies, frozenset())

    def subtree(self, word: Word, stop_at: Collection[str] = ()) -> list[Word]:
        """Return the word and all below it, except what hangs by a relation in `stop_at`."""
        words = [word]
        for parent in words:  # the list grows, so this is a breadth-first search
            for child in self.children[parent.position]:
                if child.relation not in stop_at:
                    words.append(child)
        return words

    def neighbours(self, position: int) -> set[int]:
        """Return the positions of a word's heads and dependents in the graph."""
        return {*self.graph.predecessors(position), *self.graph.successors(position)}
