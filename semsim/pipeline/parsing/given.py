"""Puts the lemmas, tags and parse that came with a text in the place of the parser's."""

from dataclasses import replace

from semsim.core.annotation import Annotation
from semsim.core.text import CONTENT, Text, Word
from semsim.lang.common.collapse import collapse


def with_annotation(parsed: Text, annotation: Annotation) -> Text:
    """Return the text as one sentence with the given annotation. The parser's fills its gaps."""
    words = tuple(_annotated(word, annotation) for word in parsed.words)
    dependencies, collapsed = parsed.dependencies, parsed.collapsed
    # The parser's own tree is already collapsed, by the rules for the parser's own labels.
    if list(map(_arc, words)) != list(map(_arc, parsed.words)):
        dependencies, collapsed = collapse(words)
    twin = None
    if parsed.twin:
        typed_words = tuple(_annotated(word, annotation) for word in parsed.twin.words)
        twin = replace(
            parsed.twin, words=typed_words, dependencies=dependencies, collapsed=collapsed
        )
    return replace(parsed, words=words, dependencies=dependencies, collapsed=collapsed, twin=twin)


def _arc(word: Word) -> tuple[int, str, bool]:
    return word.head, word.relation, word.is_punctuation


def _annotated(word: Word, annotation: Annotation) -> Word:
    position = word.position
    pos = annotation.pos[position] or word.pos
    word = word._replace(
        lemma=annotation.lemmas[position].lower() or word.lemma,
        pos=pos,
        tag=annotation.tags[position] or word.tag,
        sentence=0,
        is_punctuation=word.is_punctuation if pos == word.pos else _is_punctuation(word, pos),
    )
    if not annotation.heads:
        return word
    head = annotation.heads[position]
    relation = "ROOT" if head == position else annotation.relations[position]
    return word._replace(head=head, relation=relation)


def _is_punctuation(word: Word, pos: str) -> bool:
    return pos == "PUNCT" or (word.is_punctuation and pos not in CONTENT and pos != "CCONJ")
