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
_RANKING = np.array([1, 1, -0.1, 0, 0.1])
"""Of candidates: by their coverage, and by the other features only where that is near."""
_NULLS = ("none", "null")
_POINTING = ("it", "they", "he", "she")


def is_refutable(texts: ParsedPair, part: ReplyPart) -> bool:
    """No sentence of the source refutes that it has "no detailed account" of X."""
    said = texts.b.quote(part.sentence.words[0], part.sentence.words[-1])
    return bool(part.unsaid) and not re.search(texts.language.cues.thoroughness, said, re.I)


def where_told(
    texts: ParsedPair, part: ReplyPart, within: Collection[int] | None = None
) -> tuple[float, list[int]]:
    """The probability that the source tells X, and the sentence that comes nearest to it."""
    features, sentence = coverage(texts, part, within)
    log_odds = features @ weights()["told_weights"] + weights()["told_bias"]
    return float(scipy.special.expit(log_odds)), sentence.words


def coverage(
    texts: ParsedPair, part: ReplyPart, within: Collection[int] | None = None
) -> tuple[np.ndarray, Sentence]:
    """The features of the sentence that covers X best, and that sentence."""
    source = indexed(texts.a, texts.pipeline)
    topic = _topic(texts, part)
    (encoding,) = texts.pipeline.encode([texts.b.part(part.unsaid)])
    cosines = source.vectors @ unit_rows(encoding.whole[None])[0]
    nearness, stems = cosines.copy(), terms(texts.b, [word.position for word in topic])[0]
    for stem in sorted(stems):
        nearness[source.holders.get(stem, [])] += 1 / len(stems)
    if within is not None:
        allowed = set(within)
        nearness[[allowed.isdisjoint(own.words) for own in source.sentences]] = -np.inf
    rows = []
    for number in np.argsort(-nearness)[:_CANDIDATES]:
        sentence = source.sentences[number]
        offered = _offered(texts.a, sentence)
        if offered and np.isfinite(nearness[number]):
            rows.append((np.r_[_features(texts, topic, offered), cosines[number]], sentence))
    nothing = np.array([0, 0, 1, 0, 0]), source.sentences[0]
    return max(rows, key=lambda row: row[0] @ _RANKING, default=nothing)


def _features(texts: ParsedPair, topic: list[Word], offered: list[Word]) -> list[float]:
    """How well X's worst word and its mean word are covered, whether the kind of thing that X
    asks for is lacking, and whether more than one word is covered."""
    asked, covered = texts.language.cues.asked_for, _covered(texts, topic, offered)
    kinds = {kind for word in offered for kind in (word.entity, word.pos, word.lemma)}
    is_asking = np.array([word.lemma in asked for word in topic])
    lacks = any(
        word.lemma in asked and asked[word.lemma].isdisjoint(kinds) and own < 1
        for word, own in zip(topic, covered, strict=True)
    )
    rarities = np.array([texts.language.rarity(word.lemma) for word in topic])
    named = (1 - (1 - covered) * rarities)[~is_asking]  # to lack "take" or "get" says little
    if not named.size:
        named = covered
    return [named.min(), named.mean(), lacks, (covered == 1).sum() > 1]


def _topic(texts: ParsedPair, part: ReplyPart) -> list[Word]:
    """X's content words. A pronoun stands for the subject of the claim before."""
    text, asked = texts.b, texts.language.cues.asked_for
    words = [text.words[k] for k in part.unsaid]
    topic = [w for w in words if w.lemma in asked or texts.language.is_content(w)] or words
    if any(texts.language.cues.persons.get(w.lower, w.lower) in _POINTING for w in words):
        before = [
            k
            for own in reply_parts(text, texts.pipeline)
            for k in own.sentence.words
            if own.role == CLAIM
        ]
        topic += _subjects(text, [k for k in before if k < part.unsaid[0]])[-1:]
    return topic


def _subjects(text: Text, positions: list[int]) -> list[Word]:
    words = (text.words[k] for k in positions)
    return [w for w in words if w.relation.startswith("nsubj") and w.pos in ("NOUN", "PROPN")]


def _offered(source: Text, sentence: Sentence) -> list[Word]:
    """A field whose value is null tells nothing."""
    words: list[Word] = []
    for word in (source.words[k] for k in sentence.words):
        words.append(word)
        if sentence.block.kind == "field" and word.lower in _NULLS:
            while words and words[-1].form != ",":
                words.pop()
    around = [*(source.words[k] for k in sentence.context), *_subjects(source, sentence.antecedent)]
    return [word for word in words and words + around if not word.is_punctuation]


def _covered(texts: ParsedPair, topic: list[Word], offered: list[Word]) -> np.ndarray:
    """For each word, 1 if its stem is offered, or else the cosine of the nearest lemma."""
    lemmas = sorted({word.lemma for word in offered})
    vectors = texts.pipeline.encoder.encode_alone([*(word.lemma for word in topic), *lemmas])
    nearest = (vectors[: len(topic)] @ vectors[len(topic) :].T).max(axis=1)
    stem = texts.language.dictionary.stem
    stems = {stem(lemma)[:STEM] for lemma in lemmas}
    return np.where([stem(word.lemma)[:STEM] in stems for word in topic], 1.0, nearest)
