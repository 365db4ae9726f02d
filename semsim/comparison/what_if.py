"""Small edits of a text, and what moved between two comparisons."""

from collections import Counter
from typing import NamedTuple

from semsim.comparison import Comparison
from semsim.core.text import Text, Word
from semsim.lang.en import frequency
from semsim.lang.en.vectors import static_vectors
from semsim.lang.en.wordnet import relatives
from semsim.lang.en.wordnet.database import wordnet, wordnet_pos

_OFFERED = 3


def replace_word(text: Text, word: Word, new: str) -> str:
    """The text with another word in that place, or without the word if `new` is empty."""
    before, after = text.string[: word.start], text.string[word.end :]
    if not new:
        return (
            before.rstrip() + after
            if after[:1] in ("", " ") or not after[0].isalnum()
            else before + after
        ).strip()
    if word.position and (article := text.words[word.position - 1]).lower in ("a", "an"):
        before = f"{before[: article.start + 1]}{'n' * (new[0] in 'aeiou')}{before[article.end :]}"
    return before + (new[0].upper() + new[1:] if word.form[0].isupper() else new) + after


def synonyms(word: Word) -> list[str]:
    net, pos = wordnet(), wordnet_pos(word.pos)
    senses = net.lookup(word.lemma, pos)[:4] if pos else []
    near = [*senses, *(other for sense in senses for other in net.similar[sense])]
    return _offer(word, {lemma.lower() for synset in near for lemma in net.lemmas(synset)})


def antonyms(word: Word) -> list[str]:
    pos = wordnet_pos(word.pos)
    listed = relatives.opposites_of(word.lemma)
    return _offer(word, {other for other in listed if not pos or wordnet().senses(other, pos)})


def _offer(word: Word, lemmas: set[str]) -> list[str]:
    """The candidates that are used most like the word, inflected as it is."""
    usable = sorted(lemma for lemma in lemmas - {word.lemma} if lemma in frequency.shares())
    if not usable:
        return []
    nearness = static_vectors(usable) @ static_vectors([word.lemma])[0]
    return [_inflect(usable[k], word) for k in (-nearness).argsort()[:_OFFERED]]


def _inflect(lemma: str, like: Word) -> str:
    ending = {"NNS": "s", "VBZ": "s", "VBG": "ing", "VBD": "ed", "VBN": "ed"}.get(like.tag)
    if not ending:
        return lemma
    irregular = wordnet().irregular_forms(lemma, wordnet_pos(like.pos))
    if like.pos == "VERB":
        kinds = {
            form: "ing" if form.endswith("ing") else "s" if form.endswith("s") else "ed"
            for form in irregular
        }
        irregular = [form for form, kind in kinds.items() if kind == ending]
        irregular.sort(key=lambda form: form.endswith(("n", "ne")) != (like.tag == "VBN"))
    regular = [
        lemma + ending,
        lemma[:-1] + ending,
        f"{lemma}es" * (ending == "s"),
        lemma[:-1] + "ies" * (ending == "s"),
    ]
    regular = regular[:1] + regular[1:2] * lemma.endswith("e") + regular[2:] * (ending == "s")
    return irregular[0] if irregular else max(regular, key=frequency.share)


class Moved(NamedTuple):
    lost_links: list[str]
    new_links: list[str]
    contributions: list[tuple[str, float, float]]
    """Each feature's title, and what it added before and adds now; the largest move first."""


def moved(before: Comparison, now: Comparison, word_measure: str | None = None) -> Moved:
    def links(comparison: Comparison) -> Counter[str]:
        a, b = comparison.pair.a.words, comparison.pair.b.words
        return Counter(
            f"{a[k.a].form} – {b[k.b].form}" for k in comparison.alignment(word_measure).links
        )

    old, new = (
        {"Baseline": c.explanation.baseline}
        | {p.title: p.contribution for p in c.explanation.contributions}
        for c in (before, now)
    )
    parts = [(title, old.get(title, 0.0), new.get(title, 0.0)) for title in old | new]
    return Moved(
        list((links(before) - links(now)).elements()),
        list((links(now) - links(before)).elements()),
        sorted((p for p in parts if abs(p[2] - p[1]) >= 0.005), key=lambda p: -abs(p[2] - p[1])),
    )
