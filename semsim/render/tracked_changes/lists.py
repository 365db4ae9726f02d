"""Finds, for each automatic list of the old version, the list that stands for it in the new."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from copy import deepcopy

from semsim.render.tracked_changes.elements import (
    Element,
    canonical,
    child,
    make,
    name_of,
    remove,
    text_of,
    value,
    w,
)
from semsim.render.tracked_changes.package import WordPackage

_NO_LIST = "0"
_LAYOUT = ("pPr", "rPr", "lvlJc", "suff", "pStyle", "tplc", "tentative", "legacy")
"""What a level's rule says beside how it counts."""
_IDENTITY = ("nsid", "tmpl", "name", "styleLink", "pStyle", "lvlPicBulletId")
"""What ties a pattern to its own file, and so is not copied."""


class Lists:
    """The lists of one file. Each counts by a pattern, which it may share with others."""

    def __init__(self, package: WordPackage) -> None:
        self._package = package
        roots = [package.root(part) for part in package.parts("numbering")]
        self._root = roots[0] if roots else None
        self.by_id = self._children("num", "numId")
        self.patterns = self._children("abstractNum", "abstractNumId")

    def _children(self, name: str, attribute: str) -> dict[str, Element]:
        found = [] if self._root is None else self._root.findall(w(name))
        return {element.get(w(attribute)): element for element in found}

    def pattern_id(self, list_id: str) -> str:
        """Return the id of a list's pattern, which may be borrowed from a style."""
        pattern_id = value(self.by_id.get(list_id), "abstractNumId") or ""
        style = self._package.styles.by_id.get(value(self.patterns.get(pattern_id), "numStyleLink"))
        list_of_style = self.by_id.get(value(style, "pPr", "numPr", "numId") or "")
        return value(list_of_style, "abstractNumId") or pattern_id

    def rules(self, list_id: str, deepest: int) -> Hashable:
        """Return how a list counts, down to a level."""
        rules = [*self.patterns.get(self.pattern_id(list_id), ()), *self.by_id[list_id]]
        levels = [str(level) for level in range(deepest + 1)]
        return canonical((rule for rule in rules if rule.get(w("ilvl")) in levels), _LAYOUT)

    def items(self) -> Iterator[tuple[str, int, str]]:
        """Yield the list, the level and the text of each paragraph that is in a list."""
        for root in self._package.story_roots():
            for paragraph in root.iter(w("p")):
                list_id, level = self._package.styles.list_place(child(paragraph, "pPr"))
                if list_id in self.by_id:
                    yield list_id, int(level), text_of(paragraph)

    def add_pattern(self, pattern: Element) -> str:
        """Add a `w:abstractNum`, and return its id."""
        pattern_id = _free_id(self.patterns)
        pattern.set(w("abstractNumId"), pattern_id)
        self._insert(pattern, before=("num", "numIdMacAtCleanup"))
        self.patterns[pattern_id] = pattern
        return pattern_id

    def add_list(self, pattern_id: str, *overrides: Element) -> str:
        """Add a list that counts by a pattern, and return its id."""
        list_id = _free_id(self.by_id)
        element = make("num", make("abstractNumId", val=pattern_id), *overrides, numId=list_id)
        self._insert(element, before=("numIdMacAtCleanup",))
        self.by_id[list_id] = element
        return list_id

    def _insert(self, element: Element, before: tuple[str, ...]) -> None:
        if self._root is None:
            self._root = self._package.root(self._package.add_part("numbering"))
        later = (place for place, other in enumerate(self._root) if name_of(other) in before)
        self._root.insert(next(later, len(self._root)), element)


def _free_id(taken: dict[str, Element]) -> str:
    return str(max(map(int, taken), default=0) + 1)


class ListPartners:
    """Pairs lists one to one, and only if they count alike, so that the old numbers come back.

    An old list without a partner is copied into the new file.
    """

    def __init__(self, old: WordPackage, new: WordPackage) -> None:
        self._old = Lists(old)
        self._new = Lists(new)
        self._lists: dict[str, str] = {}
        self._patterns: dict[str, str] = {}
        self._deepest: dict[str, int] = defaultdict(int)
        """For each old pattern, the deepest level in use."""

        new_items = list(self._new.items())
        lists_by_text = defaultdict(set)
        for list_id, _, text in new_items:
            lists_by_text[text].add(list_id)
        shared_items: Counter[tuple[str, str]] = Counter()
        old_ids = set()
        for list_id, level, text in self._old.items():
            old_ids.add(list_id)
            pattern_id = self._old.pattern_id(list_id)
            self._deepest[pattern_id] = max(self._deepest[pattern_id], level)
            shared_items.update((list_id, partner) for partner in sorted(lists_by_text[text]))
        for (old_id, new_id), _ in shared_items.most_common():
            self._pair_if_alike(old_id, new_id)
        for list_id in sorted(old_ids):
            if list_id in self._new.by_id:
                self._pair_if_alike(list_id, list_id)

    def partner(self, list_id: str) -> str:
        """Return the id that an old list has in the new file."""
        if list_id not in self._old.by_id:
            return _NO_LIST
        if list_id not in self._lists:
            pattern_id = self._old.pattern_id(list_id)
            if pattern_id not in self._patterns:
                pattern = self._old.patterns.get(pattern_id, make("abstractNum"))
                self._patterns[pattern_id] = self._new.add_pattern(_copied(pattern))
            overrides = map(_copied, self._old.by_id[list_id].findall(w("lvlOverride")))
            self._lists[list_id] = self._new.add_list(self._patterns[pattern_id], *overrides)
        return self._lists[list_id]

    def _pair_if_alike(self, old_id: str, new_id: str) -> None:
        if old_id in self._lists or new_id in self._lists.values():
            return
        old_pattern, new_pattern = self._old.pattern_id(old_id), self._new.pattern_id(new_id)
        is_taken = old_pattern in self._patterns or new_pattern in self._patterns.values()
        if is_taken and self._patterns.get(old_pattern) != new_pattern:
            return
        deepest = self._deepest[old_pattern]
        if self._old.rules(old_id, deepest) == self._new.rules(new_id, deepest):
            self._lists[old_id] = new_id
            self._patterns[old_pattern] = new_pattern


def _copied(rules: Element) -> Element:
    copy = deepcopy(rules)
    for element in list(copy.iter(*map(w, _IDENTITY))):
        remove(element)
    return copy
