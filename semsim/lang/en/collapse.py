"""Turns a parse tree into collapsed dependencies with propagated conjuncts.

This follows the CCprocessed representation of the Stanford typed dependencies manual (de Marneffe
and Manning, 2008), starting from spaCy's trees and keeping spaCy's names for plain relations.
"""

from collections.abc import Sequence

from semsim.core.text import Dependency, Word
from semsim.lang.common.graph import Graph

_COMPOUND_PREPOSITIONS = frozenset(
    tuple(phrase.split("_"))
    for phrase in """
    according_to ahead_of along_with apart_from aside_from away_from because_of close_to
    contrary_to due_to except_for far_from instead_of next_to out_of outside_of prior_to
    regardless_of such_as thanks_to together_with by_means_of in_accordance_with in_addition_to
    in_case_of in_front_of in_lieu_of in_place_of in_spite_of on_account_of on_behalf_of on_top_of
    with_regard_to with_respect_to
    """.split()  # noqa: SIM905
)
_OPENINGS = frozenset(phrase[0] for phrase in _COMPOUND_PREPOSITIONS)
_CONJUNCTION_NAMES = {"&": "and", "as": "and", "than": "negcc", "/": "or"}
_RELATIVE_PRONOUNS = frozenset({"who", "whom", "whose", "which", "that"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})

_MOST_STEPS_TO_CLAUSE = 4
"""How far above a relative pronoun the head of its clause is sought."""


def collapse(words: Sequence[Word]) -> tuple[tuple[Dependency, ...], frozenset[int]]:
    """Return the dependencies, and the positions of the words that were folded into them."""
    graph = Graph(words)
    graph.drop_punctuation()
    _collapse_conjunctions(graph)
    for word in words:
        if word.position not in graph.collapsed:
            _collapse_preposition(graph, word.position)
    _collapse_possessives(graph)
    _resolve_relative_pronouns(graph)
    _propagate_conjuncts(graph)
    return graph.dependencies(), frozenset(graph.collapsed)


def _collapse_conjunctions(graph: Graph) -> None:
    """Hang all conjuncts from the first, where spaCy chains them (a → b → c)."""
    for first in range(len(graph.words)):
        if graph.label(first).startswith("conj"):
            continue
        members = [first]
        for member in members:  # the list grows as the chain is followed
            members += graph.dependents(member, "conj")
        if len(members) == 1:
            continue

        markers = [marker for member in members for marker in graph.dependents(member, "cc")]
        markers = sorted(marker for marker in markers if marker > first)
        for member in members[1:]:
            old_head = next(iter(graph.heads[member]))
            graph.cut(old_head, member)
            graph.add(first, member, _conjunction_label(graph, member, members, markers))
        for marker in markers:
            for part in list(graph.children[marker]):  # as well as, rather than
                if graph.words[part].lemma != "not":
                    graph.fold(part, first)
            graph.fold(marker, first)


def _conjunction_label(graph: Graph, member: int, members: list[int], markers: list[int]) -> str:
    """Return a label such as conj_and. A comma takes the meaning of the list's next conjunction."""
    if not markers:
        return "conj"
    previous = max((other for other in members if other < member), default=-1)
    marker = next((marker for marker in markers if marker > previous), markers[-1])
    form = graph.words[marker].lower
    return f"conj_{_CONJUNCTION_NAMES.get(form, form)}"


def _collapse_preposition(graph: Graph, start: int) -> int | None:
    """Fold the preposition that begins at a word, if one does, and return its object."""
    parts = _compound_preposition_at(graph, start) or _simple_preposition_at(graph, start)
    entries = _edges_from_outside(graph, parts)
    if len(entries) != 1:
        return None
    governor, top = entries[0]
    partners = graph.conjuncts(top)
    objects = _objects(graph, parts)
    if not objects:  # to and from school
        objects = _objects(graph, [partner for partner, _ in partners])
    if not objects:
        return None

    name = "_".join(graph.words[part].lower for part in parts)
    labels = {}
    for holder, target in objects:
        if graph.label(top) == "agent":
            labels[target] = "agent"
        elif graph.children[holder][target] == "pcomp":
            labels[target] = f"prepc_{name}"
        else:
            labels[target] = f"prep_{name}"

    _, main_object = objects[0]
    for partner, conjunction in partners:
        graph.cut(top, partner)
        is_preposition = graph.words[partner].tag in ("IN", "TO")
        graph.add(governor, partner, graph.label(top) if is_preposition else conjunction)
        partner_object = _collapse_preposition(graph, partner)
        if partner_object == main_object:  # prep_to_and_from
            joiner = conjunction.removeprefix("conj")
            labels[main_object] += f"{joiner}_{graph.words[partner].lower}"
        elif partner_object is not None:  # in the house and on the roof
            graph.add(main_object, partner_object, conjunction)

    for holder, target in objects:
        if target in graph.children[holder]:
            graph.cut(holder, target)
        graph.add(governor, target, labels[target])
    _fold_together(graph, parts, main_object)
    return main_object


def _fold_together(graph: Graph, parts: list[int], heir: int) -> None:
    """Fold several words, without handing the edges between them to their heir."""
    for part in parts:
        for other in set(parts) & set(graph.children[part]):
            graph.cut(part, other)
    for part in parts:
        graph.fold(part, heir)


def _compound_preposition_at(graph: Graph, start: int) -> list[int]:
    """Return the positions of a listed phrase, such as `in front of`, that begins here."""
    if graph.words[start].lower not in _OPENINGS:
        return []
    for length in (3, 2):
        words = graph.words[start : start + length]
        if tuple(word.lower for word in words) in _COMPOUND_PREPOSITIONS:
            parts = [word.position for word in words]
            if len(_edges_from_outside(graph, parts)) == 1 and _objects(graph, parts):
                return parts
    return []


def _simple_preposition_at(graph: Graph, start: int) -> list[int]:
    """Return the positions of the preposition here and of any below it: from under the bed."""
    if graph.label(start) not in ("prep", "agent", "dative"):
        return []
    parts = [start]
    while True:
        last = parts[-1]
        inner = [
            child for child in graph.dependents(last, "pcomp") if graph.words[child].pos == "ADP"
        ]
        if not inner and not _objects(graph, parts):
            inner = graph.dependents(last, "prep")
        if not inner or graph.words[last].pos in ("NOUN", "PROPN", "PRON"):
            return parts
        parts.append(inner[0])


def _edges_from_outside(graph: Graph, parts: list[int]) -> list[tuple[int, int]]:
    """Return each head that is not among the parts, with the part that it governs."""
    return [(head, part) for part in parts for head in graph.heads[part] if head not in parts]


def _objects(graph: Graph, parts: list[int]) -> list[tuple[int, int]]:
    """Return each part of a preposition that has an object, with that object."""
    return [
        (part, child)
        for part in parts
        for child in graph.dependents(part, "pobj", "pcomp")
        if child not in parts
    ]


def _collapse_possessives(graph: Graph) -> None:
    for word in graph.words:
        owner = graph.head(word.position)
        if word.tag == "POS" and owner is not None and graph.label(word.position) == "case":
            graph.fold(word.position, owner)


def _resolve_relative_pronouns(graph: Graph) -> None:
    """Put each noun in its pronoun's place: in `the man who sings`, man is the subject of sings."""
    for word in graph.words:
        if word.lower not in _RELATIVE_PRONOUNS or not word.tag.startswith("W"):
            continue
        noun = _antecedent(graph, word.position)
        if noun is not None:
            for head, label in graph.heads[word.position].items():
                graph.add(head, noun, label)
            graph.fold(word.position, noun)


def _antecedent(graph: Graph, pronoun: int) -> int | None:
    ancestor = graph.head(pronoun)
    for _ in range(_MOST_STEPS_TO_CLAUSE):
        if ancestor is None:
            break
        for head, label in graph.heads[ancestor].items():
            if label == "relcl" and head < pronoun:
                return head
        ancestor = graph.head(ancestor)
    return None


def _propagate_conjuncts(graph: Graph) -> None:
    """Give each later conjunct the heads of the first, and a verb its subjects if it has none."""
    conjunct_pairs = graph.conjunct_pairs()
    for first, other in conjunct_pairs:
        if graph.words[other].pos in ("VERB", "AUX") and not graph.dependents(other, *_SUBJECTS):
            for subject in graph.dependents(first, *_SUBJECTS):
                label = graph.children[first][subject]
                graph.add(other, subject, _shared_subject_label(graph, other, label))
    graph.share_heads(conjunct_pairs)


def _shared_subject_label(graph: Graph, verb: int, label: str) -> str:
    """Return the label of the first conjunct's subject, in the voice of a later verb."""
    active_label = label.removesuffix("pass")
    shares_auxiliary = graph.words[verb].tag == "VBN" and not graph.dependents(verb, "aux")
    if graph.dependents(verb, "auxpass") or (label.endswith("pass") and shares_auxiliary):
        return f"{active_label}pass"
    return active_label
