"""Checks "The text does not say X": does one sentence of the source cover all of X?"""

import re
from collections.abc import Collection

import numpy as np
import scipy

from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text, Word
from semsim.core.vectors import unit_rows
from semsim.pipeline.alignment.overlap import STEM, terms
from semsim.pipeline.alignment.sources import indexed
from semsim.pipeline.parsing.sentences import Sentence
from semsim.pipeline.tasks.replies import CLAIM, ReplyPart, reply_parts
from semsim.pipeline.tasks.reply_classifier import weights

_CANDIDATES = 4
"""So many of the sentences that are nearest to X are looked at word by word."""
_RANKING = np.array([1, 1, -0.1, 0, 0.1])
"""Ranks candidates by their coverage, and by the other features only where that is near."""
_UNCOVERED = np.array([0, 0, 1, 0, 0])
"""The features where no sentence offers anything."""
_NULLS = ("none", "null")
"""How Python and JSON write a missing value."""


def is_refutable(texts: ParsedPair, part: ReplyPart) -> bool:
    """Return whether one sentence could refute the silence. None refutes "no detailed account"."""
    said = texts.b.quote(part.sentence.words[0], part.sentence.words[-1])
    return bool(part.unsaid) and not re.search(texts.language.cues.thoroughness, said, re.I)


def where_told(
    texts: ParsedPair, part: ReplyPart, within: Collection[int] | None = None
) -> tuple[float, list[int]]:
    """Return the probability that the source tells X, and the sentence that comes nearest."""
    features, sentence = coverage(texts, part, within)
    log_odds = features @ weights()["told_weights"] + weights()["told_bias"]
    return float(scipy.special.expit(log_odds)), sentence.words


def coverage(
    texts: ParsedPair, part: ReplyPart, within: Collection[int] | None = None
) -> tuple[np.ndarray, Sentence]:
    """Return the features of the sentence that covers X best, and that sentence."""
    source = indexed(texts.a, texts.pipeline)
    topic = _topic(texts, part)
    (encoding,) = texts.pipeline.encode([texts.b.part(part.unsaid)])
    cosines = source.vectors @ unit_rows(encoding.whole[None])[0]
    nearness = cosines.copy()
    stems, _ = terms(texts.b, [word.position for word in topic])
    for term in sorted(stems):
        nearness[source.holders.get(term, [])] += 1 / len(stems)
    if within is not None:
        allowed = set(within)
        nearness[[allowed.isdisjoint(sentence.words) for sentence in source.sentences]] = -np.inf
    candidates = []
    for number in np.argsort(-nearness)[:_CANDIDATES]:
        sentence = source.sentences[number]
        offered = _offered(texts.a, sentence)
        if offered and np.isfinite(nearness[number]):
            candidates.append((np.r_[_features(texts, topic, offered), cosines[number]], sentence))
    if not candidates:
        return _UNCOVERED, source.sentences[0]
    return max(candidates, key=lambda candidate: candidate[0] @ _RANKING)


def _features(texts: ParsedPair, topic: list[Word], offered: list[Word]) -> list[float]:
    """Return four features of how the offered words cover X.

    They are the coverage of X's worst word and of its mean word, whether the kind of thing that X
    asks for is lacking, and whether more than one word is covered.
    """
    asked_for = texts.language.cues.asked_for
    covered = _covered(texts, topic, offered)
    kinds = {kind for word in offered for kind in (word.entity, word.pos, word.lemma)}
    lacks_the_kind = any(
        word.lemma in asked_for and asked_for[word.lemma].isdisjoint(kinds) and share < 1
        for word, share in zip(topic, covered, strict=True)
    )
    is_asking = np.array([word.lemma in asked_for for word in topic])
    rarities = np.array([texts.language.rarity(word.lemma) for word in topic])
    named = (1 - (1 - covered) * rarities)[~is_asking]  # to lack "take" or "get" says little
    if not named.size:
        named = covered
    return [named.min(), named.mean(), lacks_the_kind, (covered == 1).sum() > 1]


def _topic(texts: ParsedPair, part: ReplyPart) -> list[Word]:
    """Return X's content words. A pronoun stands for the subject of the claim before."""
    language, cues = texts.language, texts.language.cues
    words = [texts.b.words[position] for position in part.unsaid]
    topic = [word for word in words if word.lemma in cues.asked_for or language.is_content(word)]
    topic = topic or words
    as_subjects = {cues.persons.get(word.lower, word.lower) for word in words}
    if as_subjects & cues.replies.third_persons:
        claims = (other for other in reply_parts(texts.b, texts.pipeline) if other.role == CLAIM)
        claimed = [position for claim in claims for position in claim.sentence.words]
        before = [position for position in claimed if position < part.unsaid[0]]
        topic += _subjects(texts.b, before)[-1:]
    return topic


def _subjects(text: Text, positions: list[int]) -> list[Word]:
    words = (text.words[position] for position in positions)
    nouns = (word for word in words if word.pos in ("NOUN", "PROPN"))
    return [noun for noun in nouns if noun.relation.startswith("nsubj")]


def _offered(source: Text, sentence: Sentence) -> list[Word]:
    """Return the sentence's words with their context. A field whose value is null tells nothing."""
    words: list[Word] = []
    for position in sentence.words:
        words.append(source.words[position])
        if sentence.block.kind == "field" and words[-1].lower in _NULLS:
            while words and words[-1].form != ",":
                words.pop()
    if not words:
        return []
    words += [source.words[position] for position in sentence.context]
    words += _subjects(source, sentence.antecedent)
    return [word for word in words if not word.is_punctuation]


def _covered(texts: ParsedPair, topic: list[Word], offered: list[Word]) -> np.ndarray:
    """Return for each word 1 if its stem is offered, and otherwise the nearest lemma's cosine."""
    lemmas = sorted({word.lemma for word in offered})
    vectors = texts.pipeline.encoder.encode_alone([*(word.lemma for word in topic), *lemmas])
    nearest = (vectors[: len(topic)] @ vectors[len(topic) :].T).max(axis=1)
    stem = texts.language.dictionary.stem
    stems = {stem(lemma)[:STEM] for lemma in lemmas}
    return np.where([stem(word.lemma)[:STEM] in stems for word in topic], 1.0, nearest)
