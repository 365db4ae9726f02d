"""Sentences that are the same in themselves, but stand under another heading or subject."""

from collections.abc import Iterator, Sequence

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage, by_position
from semsim.core.text import Text, Word
from semsim.pipeline.differences.sides import positions as positions_of
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.runtime.caching import remembered

_LEAST_COST = 3.0


def changed_contexts(texts: ParsedPair, passages: Sequence[Passage]) -> Iterator[Change]:
    """Only a move between two contexts that both texts have: a new one is reported by itself."""
    paired = [passage for passage in passages if passage.a and passage.b]
    if len(paired) < 2:
        return
    a, b = texts.a, texts.b
    of_a, of_b = by_position(paired)
    for passage in paired:
        for kind, field in (("relation", "context"), ("entity", "antecedent")):
            above_a = _above(a, passage.a, field, of_a)
            above_b = _above(b, passage.b, field, of_b)
            # Both are told by their words in A, so that the languages need not be the same.
            name = _subject if kind == "entity" else _wording
            names_a, names_b = (
                {_lemmas(name(a, own.a)): own for own in above if own is not passage}
                for above in (above_a, above_b)
            )
            left = [own for key, own in names_a.items() if key not in names_b]
            entered = [own for key, own in names_b.items() if key not in names_a]
            if left and entered:
                above = name(a, left[-1].a), name(b, entered[-1].b)
                quoted = _quote(a, above[0]), _quote(b, above[1])
                words = tuple(passage.a), tuple(passage.b)
                focus = tuple(map(positions_of, above))
                yield Change(kind, *words, focus=focus, least_cost=_LEAST_COST, quoted=quoted)
                break


def names_its_antecedent(texts: ParsedPair, change: Change) -> bool:
    """Whether one text has a pronoun, and the other the words that it stands for."""
    if not (change.a and change.b):
        return False
    sides = (texts.a, change.a), (texts.b, change.b)
    for (text, run), (other, named) in (sides, sides[::-1]):
        antecedent = _sentence_at(text)[run[0]].antecedent
        if antecedent and all(text.words[k].pos == "PRON" for k in run):
            lemmas = _lemmas([other.words[k] for k in named if not other.words[k].is_stop])
            return bool(lemmas) and lemmas <= _lemmas(_subject(text, antecedent))
    return False


@remembered
def _sentence_at(text: Text) -> dict[int, Sentence]:
    return {position: own for own in sentences(text) for position in own.words}


def _above(text: Text, words: list[int], field: str, paired: dict[int, Passage]) -> list[Passage]:
    """The passages that hold the context or the antecedent of those words."""
    own = (sentence for k in words if (sentence := _sentence_at(text)[k]).words[0] == k)
    found = (paired[k] for sentence in own for k in getattr(sentence, field) if k in paired)
    return list({passage.a[0]: passage for passage in found}.values())


def _wording(text: Text, positions: list[int]) -> list[Word]:
    words = [text.words[k] for k in positions]
    return [word for word in words if not word.is_punctuation] or words


def _subject(text: Text, positions: list[int]) -> list[Word]:
    """With what tells it from its like, as in `the red pill`. Failing that, the sentence."""
    words = _wording(text, positions)
    subjects = [w for w in words if w.relation.startswith("nsubj") and w.pos != "PRON"]
    if not subjects:
        return words
    main = min(subjects, key=lambda word: text.words[word.head].head != word.head)
    return sorted(text.subtree(main, stop_at=("relcl", "acl:relcl", "appos", "punct")))


def _lemmas(words: list[Word]) -> frozenset[str]:
    return frozenset(word.lemma for word in words if word.lemma not in ("a", "an", "the"))


def _quote(text: Text, words: list[Word]) -> str:
    return text.quote(words[0].position, words[-1].position)
