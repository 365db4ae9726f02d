"""Words that gave way to their opposites."""

from semsim.core.text import Text, Word
from semsim.lang.en.rules.correspondence import Side
from semsim.lang.en.wordnet.relatives import are_opposites, may_be_opposites

_FUNCTION_WORDS = ("ADP", "SCONJ", "PART")


def opposed_words(a: Side, b: Side) -> list[tuple[Word, Word]]:
    left, right = ([word for word in side.text.tokens if _is_new(side, word)] for side in (a, b))
    found = []
    for word in left:
        for other in right:
            if other.position not in b.explained and _are_opposed(a, word, other):
                a.explain([word])
                b.explain([other])
                if not _is_converse(a, word, other):
                    found.append((word, other))
                break
    return found


def _is_new(side: Side, word: Word) -> bool:
    if word.position in side.explained:
        return False
    if word.tag in ("JJR", "JJS", "RBR", "RBS"):  # more and less may share a lemma
        return word.lower not in side.other.forms
    return not side.is_kept(word)


def _are_opposed(side: Side, word: Word, other: Word) -> bool:
    if word.pos in _FUNCTION_WORDS or other.pos in _FUNCTION_WORDS:
        return are_opposites(word, other) and _same_surroundings(side, word, other)
    if are_opposites(word, other):
        return word.pos == other.pos or side.in_same_slot(word, other) or not side.partners(word)
    return side.in_same_slot(word, other) and may_be_opposites(word, other)


def _same_surroundings(side: Side, word: Word, other: Word) -> bool:
    """Prepositions are opposites only under the same word: turn on and turn off."""
    head, other_head = side.words[word.head], side.other.words[other.head]
    return head.lemma == other_head.lemma or (
        word.lemma in ("before", "after") and other.pos != "ADV"
    )


def _is_converse(side: Side, word: Word, other: Word) -> bool:
    """Whether the participants turned round too: X lends to Y, and Y borrows from X."""
    for argument in (_agent, _object):
        own, theirs = argument(side.text, word), argument(side.other.text, other)
        if own and theirs and side.counterpart(own) != theirs and own.lemma != theirs.lemma:
            elsewhere = [side.is_kept(own), side.other.is_kept(theirs)]
            if all(elsewhere) or (any(elsewhere) and argument is _agent and word.pos == "VERB"):
                return True
    return False


def _agent(text: Text, word: Word) -> Word | None:
    """Who does what the word, or the verb above it, says."""
    for _ in range(3):
        for head, dependent, label in text.dependencies:
            if head == word.position and label in ("nsubj", "agent"):
                return text.words[dependent]
        if word.pos == "VERB":
            break
        word = text.words[word.head]
    return None


def _object(text: Text, word: Word) -> Word | None:
    if word.relation == "mark":
        return text.words[word.head]
    return next((c for c in text.children[word.position] if c.relation in ("pobj", "pcomp")), None)
