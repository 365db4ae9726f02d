"""Makes semsim's own links for many pairs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from semsim.core.annotation import AnnotatedWords
from semsim.core.checks import RawText
from semsim.lang import registry
from semsim.pipeline.scoring.models import Model
from semsim.workflows import batch
from semsim.workflows.alignments import conllu_files
from semsim.workflows.alignments.conllu_files import Entry
from semsim.workflows.alignments.corpus import Corpus, Words
from semsim.workflows.alignments.links import Links, Pair, SentenceLinks
from semsim.workflows.alignments.texts import Texts
from semsim.workflows.tables.table import counted


class LinkedPair(NamedTuple):
    """One pair with semsim's links."""

    links: list[Pair]
    parses: tuple[AnnotatedWords, AnnotatedWords] | None
    """The words as the pipeline read them, if they were asked for and the pair could be read."""
    note: str
    """Why the pair could not be aligned."""
    looks_like: str = ""
    """The choice of languages that would fit it, if the present one does not."""
    language: str = ""
    """Its detected languages, or "" for the model's own."""


class LinkedCorpus(NamedTuple):
    """A corpus with semsim's links."""

    corpus: Corpus
    """The same words, with the tags and parses that they were aligned by."""
    links: Links
    warnings: list[str]
    languages: Counter[str]
    """How many of the aligned pairs have each `LinkedPair.language`."""


def link_pairs(
    items: Iterator[batch.BatchItem],
    total: int,
    model: Model,
    execution: batch.Execution,
    with_parses: bool,
) -> Iterator[LinkedPair]:
    """Yield the links of each of the `total` items, as soon as they are ready."""
    work = batch.Work(model, "align", details=with_parses)
    for result in batch.run(work, items, execution, total):
        parses = None
        if result.parses:
            a, b = map(AnnotatedWords.from_dict, result.parses)
            parses = (a, b)
        links = [(a, b) for a, b in result.links]
        yield LinkedPair(links, parses, result.note, result.looks_like, result.language)


def language_warnings(suggestions: Counter[str], languages: Counter[str]) -> list[str]:
    """Return warnings on pairs that were probably read in the wrong languages.

    The arguments count each `LinkedPair.looks_like` and each `LinkedPair.language`.
    """
    return _of_most_pairs(suggestions) or _of_stray_pairs(languages)


def _of_stray_pairs(languages: Counter[str]) -> list[str]:
    """Return a warning if most pairs were detected alike. The others are often just too short."""
    return [
        f"{languages.total() - pairs:,} of {counted(languages.total(), 'pair')} were not read as "
        f"{registry.titles(registry.chosen(choice))}, as the others were, and may have poor links. "
        f'If all are in those languages, use `language="{choice}"`.'
        for choice, pairs in languages.most_common(1)
        if choice and languages.total() / 2 < pairs < languages.total()
    ]


def _of_most_pairs(suggestions: Counter[str]) -> list[str]:
    """Return a warning if most pairs have the same `looks_like`. One short text proves nothing."""
    return [
        f"{pairs:,} of {counted(suggestions.total(), 'pair')} seem to be in another language, so "
        f'semsim\'s links are poor. Use `language="{choice}"`.'
        for choice, pairs in suggestions.most_common(1)
        if choice and pairs > suggestions.total() / 2
    ]


def link_corpus(
    corpus: Corpus,
    model: Model,
    execution: batch.Execution,
    progress: Callable[[float], None] = lambda share: None,
) -> LinkedCorpus:
    """Return the links of all pairs, and the tags and parses that came with making them."""
    items = (batch.BatchItem(a, b) for a, b in corpus.pairs)
    linked_pairs = link_pairs(items, len(corpus), model, execution, with_parses=True)
    return gathered(corpus, linked_pairs, progress)


def gathered(
    corpus: Corpus,
    linked_pairs: Iterable[LinkedPair],
    progress: Callable[[float], None] = lambda share: None,
) -> LinkedCorpus:
    """Return the results for each of the corpus's pairs as one, with their warnings."""
    pairs: list[tuple[Words, Words]] = []
    links = []
    unaligned = {}
    suggestions: Counter[str] = Counter()
    languages: Counter[str] = Counter()
    for number, ((a, b), linked) in enumerate(zip(corpus.pairs, linked_pairs, strict=True)):
        if linked.parses:
            a, b = map(with_parse, (a, b), linked.parses)
        if not linked.note:
            languages[linked.language] += 1
        elif a and b:
            unaligned[number] = linked.note
        pairs.append((a, b))
        links.append(SentenceLinks(frozenset(linked.links)))
        suggestions[linked.looks_like] += 1
        progress(len(pairs) / len(corpus))

    warnings = language_warnings(suggestions, languages)
    if unaligned:
        number, note = next(iter(unaligned.items()))
        warnings.append(
            f"semsim could not align {counted(len(unaligned), 'pair')}, whose sure links count as "
            f"missed. The first is pair {number + 1:,}: {note}"
        )
    return LinkedCorpus(
        Corpus(corpus.name, pairs), Links.from_sentences(links), warnings, languages
    )


def with_parse(words: Words, parsed: AnnotatedWords) -> Words:
    """Return the words with the pipeline's annotation, or as they came if it had no parse."""
    return AnnotatedWords(words, parsed.annotation) if parsed.annotation.heads else words


def linked_pairs_of(linked: LinkedCorpus) -> Iterator[LinkedPair]:
    """Yield the pairs of an aligned corpus as `link_pairs` would."""
    for number, (a, b) in enumerate(linked.corpus.pairs):
        links = sorted(linked.links.of_sentence(number).sure)
        yield LinkedPair(links, (AnnotatedWords.from_words(a), AnnotatedWords.from_words(b)), "")


def as_conllu(texts: Texts, pairs: Iterator[LinkedPair]) -> Iterator[str]:
    """Yield each pair as two sentences of CoNLL-U. What came as CoNLL-U only gains the links."""
    for number, (linked, item) in enumerate(zip(pairs, texts.items(), strict=False)):
        if texts.entries:
            a, b = texts.entries[number]
        else:
            words_a, words_b = linked.parses or (_unparsed(item.a), _unparsed(item.b))
            a = Entry.of(words_a, str(item.a), f"{number + 1}-a")
            b = Entry.of(words_b, str(item.b), f"{number + 1}-b")
        yield conllu_files.written(a, b, linked.links)


def _unparsed(text: RawText) -> AnnotatedWords:
    return AnnotatedWords.from_words(str(text).split())
