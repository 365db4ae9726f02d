"""Turns a person's corrections into a gold standard, and into files."""

from collections.abc import Iterable, Mapping, Sequence

from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.links import Links, SentenceLinks
from semsim.workflows.alignments.scoreboard import Scoreboard

Corrections = Mapping[int, SentenceLinks]
"""The links of each checked pair, by the pair's number and in that order."""


def against_corrections(board: Scoreboard, corrections: Corrections) -> Scoreboard:
    """Return the scoreboard of the checked pairs alone, with their links as the gold."""
    numbers = list(corrections)
    pairs = list(board.corpus.pairs)
    corpus = Corpus(board.corpus.name, [pairs[number] for number in numbers])
    links = {name: links.of_sentences(numbers) for name, links in board.links.items()}
    return Scoreboard(corpus, Links.from_sentences(corrections.values()), links)


def links_file(corrections: Corrections, start: Links, numbers: Iterable[int]) -> str:
    """Return a line of Pharaoh for each of these pairs. One that is not checked has `start`'s."""
    lines = []
    for number in numbers:
        links = corrections[number] if number in corrections else start.of_sentence(number)
        lines.append(f"{links.to_pharaoh()}\n")
    return "".join(lines)


def texts_file(corpus: Corpus, numbers: Iterable[int]) -> str:
    """Return a line for each of these pairs, with the words that the links count."""
    pairs = list(corpus.pairs)
    return "".join(" ||| ".join(map(spaced, pairs[number])) + "\n" for number in numbers)


def spaced(words: Sequence[str]) -> str:
    """Return the words with spaces between them, and with underscores for any spaces in them."""
    return " ".join("_".join(word.split()) or "_" for word in words)
