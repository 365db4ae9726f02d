"""Makes semsim's own links for many pairs."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from semsim.core.annotation import AnnotatedWords
from semsim.pipeline.scoring.models import Model
from semsim.workflows import batch
from semsim.workflows.alignments import conllu_files
from semsim.workflows.alignments.conllu_files import Entry
from semsim.workflows.alignments.corpus import Corpus, Words
from semsim.workflows.alignments.links import Links, Pair, SentenceLinks
from semsim.workflows.alignments.texts import Texts


class LinkedPair(NamedTuple):
    """One pair with semsim's links."""

    links: list[Pair]
    parses: tuple[AnnotatedWords, AnnotatedWords] | None
    """The words as the pipeline read them, if they were asked for and the pair could be read."""
    note: str
    """Why the pair could not be aligned."""


class LinkedCorpus(NamedTuple):
    """A corpus with semsim's links."""

    corpus: Corpus
    """The same words, with the tags and parses that they were aligned by."""
    links: Links
    notes: dict[int, str]
    """Why a pair could not be aligned, by its number from 0. Blank pairs are not among them."""


def link_pairs(
    items: Iterator[batch.BatchItem], model: Model, execution: batch.Execution, with_parses: bool
) -> Iterator[LinkedPair]:
    """Yield each item's links, as soon as they are ready."""
    for result in batch.run(batch.Work(model, "align", details=with_parses), items, execution):
        parses = None
        if result.parses:
            a, b = map(AnnotatedWords.from_dict, result.parses)
            parses = (a, b)
        yield LinkedPair([(a, b) for a, b in result.links], parses, result.note)


def link_corpus(
    corpus: Corpus,
    model: Model,
    execution: batch.Execution,
    progress: Callable[[float], None] = lambda share: None,
) -> LinkedCorpus:
    """Return the links of all pairs, and the tags and parses that came with making them."""
    items = (batch.BatchItem(a, b) for a, b in corpus.pairs)
    pairs: list[tuple[Words, Words]] = []
    links = []
    notes = {}
    for number, linked in enumerate(link_pairs(items, model, execution, with_parses=True)):
        a, b = corpus.pairs[number]
        if linked.parses:
            parsed_a, parsed_b = linked.parses
            a = AnnotatedWords(a, parsed_a.annotation)
            b = AnnotatedWords(b, parsed_b.annotation)
        elif a and b:
            notes[number] = linked.note
        pairs.append((a, b))
        links.append(SentenceLinks(frozenset(linked.links)))
        progress(len(pairs) / len(corpus))
    return LinkedCorpus(Corpus(corpus.name, pairs), Links.from_sentences(links), notes)


def linked_pairs_of(linked: LinkedCorpus) -> Iterator[LinkedPair]:
    """Yield the pairs of an aligned corpus as `link_pairs` would."""
    for number, (a, b) in enumerate(linked.corpus.pairs):
        parses = None
        if isinstance(a, AnnotatedWords) and isinstance(b, AnnotatedWords):
            parses = (a, b)
        links = sorted(linked.links.of_sentence(number).sure)
        yield LinkedPair(links, parses, linked.notes.get(number, ""))


def as_conllu(texts: Texts, pairs: Iterator[LinkedPair]) -> Iterator[str]:
    """Yield each pair as two sentences of CoNLL-U. What came as CoNLL-U only gains the links."""
    for number, (item, linked) in enumerate(zip(texts.items(), pairs, strict=False)):
        if texts.entries:
            a, b = texts.entries[number]
        else:
            words_a, words_b = linked.parses or (None, None)
            a = Entry.of(words_a, str(item.a), f"{number + 1}-a")
            b = Entry.of(words_b, str(item.b), f"{number + 1}-b")
        yield conllu_files.written(a, b, linked.links)
