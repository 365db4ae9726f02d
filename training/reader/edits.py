"""Small edits, word by word, that change what a parsed English sentence means."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from semsim.core.text import Text, Word
from semsim.lang.en import frequency
from semsim.lang.en.editing import antonyms, inflect
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.relatives import are_related

_RIVALS = {
    "quantifier": [
        "all some most few no",
        "all many",
        "always sometimes often rarely",
        "every one",
        "everyone someone",
        "everything something",
        "many few",
        "both neither",
    ],
    "modality": [
        "must may",
        "should may",
        "will might",
        "must can",
        "certainly possibly",
        "definitely perhaps",
    ],
    "relation": [
        "on under behind beside",
        "in outside behind",
        "above below",
        "before after during",
        "with without",
        "to from",
        "into from",
        "for against",
        "and or",
        "because although",
        "if unless",
        "over under",
        "more less",
        "since until",
    ],
    "entity": [
        "he she",
        "his her",
        "himself herself",
        "we they you",
        "our their your",
        "mr mrs",
        "monday tuesday friday sunday",
        "march june october",
    ],
    "replacement": ["red blue green yellow black white brown"],
}
"""For each kind of change, groups of words of which no two mean the same."""
_OTHER_GENDER = {"he": "she", "him": "her", "his": "her", "himself": "herself", "she": "he"}
_NAMES = {
    "PERSON": "Alvarez Becker Chen Dubois Eriksen Farouk Gupta Hughes Ivanov Jensen Kim Lopez "
    "Moreau Novak Anna Peter Laura Omar",
    "GPE": "Austria Brazil Canada Denmark Egypt Finland Ghana Hungary India Japan Kenya Lyon "
    "Madrid Nevada Osaka Peru Quebec Texas",
    "NORP": "Austrian Brazilian Canadian Danish Egyptian Finnish Greek Indian Japanese Polish",
    "ORG": "Airbus Unesco Siemens Interpol Toyota Nasa Oxfam Reuters",
}
"""By spaCy's types of entity."""
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "ten")
_OMISSIBLE = ("prep", "amod", "advcl", "relcl", "npadvmod")
_SWAPPABLE = ("nsubj", "dobj", "pobj", "amod", "nummod", "nsubjpass")
_SYMMETRIC = {"be", "meet", "with", "near", "next", "beside", "between"}
"""The words under these heads can change places and mean the same."""
_RAREST_NOUN = 3e-6
"""A new noun must have more than this share of all words."""
_LEAST_COSINE = 0.35
"""With less, a new noun would not fit where the old one stood."""
_MOST_COSINE = 0.68
"""With more, it might be a synonym."""
_PREFERENCE = {
    "quantifier": 4.0,
    "modality": 4.0,
    "entity": 2.0,
    "replacement": 2.0,
    "roles": 1.5,
    "negation": 0.4,
    "specificity": 0.6,
}
"""The weights by which kinds are drawn, if not 1. Those that few sentences allow weigh more."""


class WordEdit(NamedTuple):
    """New words for some positions of a text."""

    kind: str
    logic: str
    """`contradiction`, `follows`, or empty if the edited text may do either."""
    words: dict[int, str]
    """What stands in the place of each edited word. An empty string deletes it."""

    def applied_to(self, text: Text) -> str:
        """Return the edited text, with its first capital kept and "a" or "an" adjusted."""
        string = text.string
        for position, new in sorted(self.words.items(), reverse=True):
            word = text.words[position]
            if position == 0 and word.form[0].isupper():
                new = new[:1].upper() + new[1:]
            before = string[: word.start]
            if not new:
                before = before.rstrip()
            elif position > 0 and text.words[position - 1].lower in ("a", "an"):
                before = before.rstrip().removesuffix("n") + ("n " if new[0] in "aeiou" else " ")
            string = before + new + string[word.end :]
        return string.strip()


def _has_another_sense(word: Word, kind: str) -> bool:
    """Return whether the word only looks like a rival: "to go", "take on", "saw her" or "May"."""
    return (
        word.tag in ("TO", "RP")
        or (word.lower == "her" and word.tag == "PRP")
        or (kind == "modality" and word.pos == "PROPN")
    )


def _rivals(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    for kind, groups in _RIVALS.items():
        for group in map(str.split, groups):
            may_follow = kind in ("modality", "quantifier") or "or" in group
            logic = "" if may_follow else "contradiction"
            for word in text.words:
                if word.lower in group and not _has_another_sense(word, kind):
                    new = rng.choice([rival for rival in group if rival != word.lower])
                    if word.pos == "PROPN":
                        new = new.title()
                    yield WordEdit(kind, logic, {word.position: new})


def _genders(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    for word in text.words:
        if word.lower == "her":
            yield WordEdit("entity", "", {word.position: "his" if word.tag == "PRP$" else "him"})
        elif word.lower in _OTHER_GENDER:
            yield WordEdit("entity", "", {word.position: _OTHER_GENDER[word.lower]})


def _main_verbs(text: Text) -> Iterator[Word]:
    """Yield the word that carries the tense of each main clause, unless contracted or negated."""
    for word in text.words:
        clause = text.words[word.head] if word.relation.startswith("aux") else word
        following = text.words[(word.position + 1) % len(text.words)]
        if (
            word.tag in ("VBD", "VBZ", "VBP", "MD")
            and clause.relation in ("ROOT", "ccomp", "conj")
            and word.form.isalpha()
            and following.lemma != "not"
        ):
            yield word


def _tenses(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    for word in _main_verbs(text):
        if word.tag == "VBD" and word.lemma not in ("have", "do"):
            yield WordEdit("tense", "", {word.position: f"will {word.lemma}"})
        elif word.lower in ("is", "are") and word.relation == "ROOT":
            past = "was" if word.lower == "is" else "were"
            new = rng.choice(["will be", "used to be", past])
            yield WordEdit("tense", "", {word.position: new})


def _negations(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    for word in _main_verbs(text):
        do = {"VBD": "did", "VBZ": "does"}.get(word.tag, "do")
        new = rng.choice([f"{do} not {word.lemma}", f"{do}n't {word.lemma}", f"never {word.lower}"])
        if word.pos == "AUX":
            new = f"{word.lower} not"
        yield WordEdit("negation", "contradiction", {word.position: new})
    for word in text.words:
        if word.lower in ("not", "never"):
            yield WordEdit("negation", "contradiction", {word.position: ""})


def _opposites(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    for word in text.content:
        if word.tag not in ("JJ", "RB", "VB", "VBD", "VBG", "VBZ", "NN"):
            continue
        if opposites := antonyms(word):
            yield WordEdit("antonym", "contradiction", {word.position: opposites[0]})


def _common_names(synsets: list[int], noun: Word) -> list[str]:
    """Return each synset's first lemma, if it is common, mostly has that sense and is new."""
    net = wordnet()
    lemmas = []
    for synset in synsets:
        lemma = net.lemmas(synset)[0]
        is_first_sense = net.senses(lemma, "n")[:1] == [synset]
        if is_first_sense and frequency.share(lemma) > _RAREST_NOUN and lemma != noun.lemma:
            lemmas.append(lemma)
    return lemmas


def _used_like(noun: Word, lemmas: list[str]) -> list[str]:
    """Return the lemmas whose vectors are near the noun's, but not as near as a synonym's."""
    vectors = static_vectors([noun.lemma, *lemmas])
    cosines = vectors[1:] @ vectors[0]
    return [
        lemma
        for lemma, cosine in zip(lemmas, cosines, strict=True)
        if _LEAST_COSINE < cosine < _MOST_COSINE
    ]


def _nouns(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    """Yield edits of up to two nouns into a sister or a parent of their first sense in WordNet."""
    net = wordnet()
    nouns = [word for word in text.content if word.pos == "NOUN" and net.senses(word.lemma, "n")]
    for noun in rng.sample(nouns, min(len(nouns), 2)):
        parents = net.hypernyms[net.senses(noun.lemma, "n")[0]]
        sisters = [sister for parent in parents for sister in net.hyponyms(parent)[:60]]
        other_things = [
            lemma
            for lemma in _common_names(sisters, noun)
            if not are_related(noun, noun._replace(lemma=lemma))
        ]
        if lemmas := _used_like(noun, other_things):
            yield WordEdit("replacement", "", {noun.position: inflect(rng.choice(lemmas), noun)})
        if lemmas := _used_like(noun, _common_names(parents, noun)):
            broader = inflect(rng.choice(lemmas), noun)
            yield WordEdit("specificity", "follows", {noun.position: broader})


def _names_and_numbers(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    for word in text.words:
        if word.entity in _NAMES and word.pos in ("PROPN", "ADJ"):
            names = _NAMES[word.entity].split()
            new = rng.choice([name for name in names if name.lower() != word.lower])
            if word.form.islower():
                new = new.lower()
            yield WordEdit("entity", "contradiction", {word.position: new})
        elif word.form.isdecimal():
            value = int(word.form)
            larger = [value + rng.randint(1, 9), value * 10 + 10, value + value // 2 + 1]
            yield WordEdit("number", "contradiction", {word.position: str(rng.choice(larger))})
        elif word.lower in _NUMBER_WORDS:
            new = rng.choice([number for number in _NUMBER_WORDS if number != word.lower])
            yield WordEdit("number", "contradiction", {word.position: new})


def _omissions(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    """Yield an edit that deletes each short optional phrase with a rare word in it."""
    for head in text.words:
        if head.relation not in _OMISSIBLE or head.lower == "of":
            continue
        phrase = text.subtree(head)
        is_telling = any(not word.is_stop and frequency.rarity(word.lower) > 0.5 for word in phrase)
        if is_telling and len(phrase) <= min(8, len(text.words) / 2):
            yield WordEdit("unshared", "follows", {word.position: "" for word in phrase})


def _inside_a_sentence(word: Word) -> str:
    return word.form if word.pos == "PROPN" else word.lower


def _swaps(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    """Yield an edit that exchanges each two near words of one part of speech."""
    words = [
        word
        for word in text.content
        if word.relation in _SWAPPABLE
        and word.pos in ("NOUN", "PROPN", "ADJ", "NUM")
        and not (word.pos == "PROPN" and text.children[word.position])  # part of a longer name
    ]
    for first, second in combinations(words, 2):
        heads = {text.words[first.head].lemma, text.words[second.head].lemma}
        are_listed_together = first.relation == second.relation and len(heads) == 1
        if (
            first.pos == second.pos
            and first.lemma != second.lemma
            and second.position - first.position < 10
            and not are_listed_together
            and heads.isdisjoint(_SYMMETRIC)
        ):
            swapped = {
                first.position: _inside_a_sentence(second),
                second.position: _inside_a_sentence(first),
            }
            yield WordEdit("roles", "contradiction", swapped)


_EDITORS: list[Callable[[Text, random.Random], Iterator[WordEdit]]] = [
    _rivals,
    _genders,
    _tenses,
    _negations,
    _opposites,
    _nouns,
    _names_and_numbers,
    _omissions,
    _swaps,
]


def edits_of(text: Text, rng: random.Random, count: int) -> list[WordEdit]:
    """Return at most that many edits, each of another kind."""
    by_kind = defaultdict(list)
    for editor in _EDITORS:
        for edit in editor(text, rng):
            by_kind[edit.kind].append(edit)
    # Sorting by exponential draws is a weighted sample without replacement.
    kinds = sorted(by_kind, key=lambda kind: rng.expovariate(_PREFERENCE.get(kind, 1.0)))
    return [rng.choice(by_kind[kind]) for kind in kinds[:count]]


def _additions(
    text: Text, rng: random.Random, modifiers: dict[str, list[str]]
) -> Iterator[WordEdit]:
    """Yield an edit that puts a modifier before each word that has none."""
    for word in text.words[1:]:
        if word.tag not in modifiers or word.relation == "compound" or word.pos == "AUX":
            continue
        relations = {child.relation for child in text.children[word.position]}
        if relations.isdisjoint(("amod", "compound", "advmod")):
            new = f"{rng.choice(modifiers[word.tag])} {word.form}"
            yield WordEdit("unshared", "", {word.position: new})


def _from_the_present(text: Text, rng: random.Random) -> Iterator[WordEdit]:
    """Yield an edit that moves each full verb from the present to the past or the future."""
    for word in _main_verbs(text):
        if word.tag in ("VBZ", "VBP") and word.pos == "VERB":
            past = inflect(word.lemma, word._replace(tag="VBD"))
            yield WordEdit("tense", "", {word.position: rng.choice([past, f"will {word.lemma}"])})


def small_edits(text: Text, rng: random.Random, modifiers: dict[str, list[str]]) -> list[WordEdit]:
    """Return an edit that adds a word and one that changes a tense or a gender, where possible.

    `modifiers` has the words to add, by the tag of their head.
    """
    additions = list(_additions(text, rng, modifiers))
    others = [*_tenses(text, rng), *_genders(text, rng), *_from_the_present(text, rng)]
    return [rng.choice(edits) for edits in (additions, others) if edits]
