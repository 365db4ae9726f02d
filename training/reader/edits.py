"""Small edits that change what a parsed sentence means."""

import random
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from semsim.core.text import Text, Word
from semsim.lang.en import frequency
from semsim.lang.en.editing import antonyms, inflect
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.relatives import are_related


class Edit(NamedTuple):
    kind: str
    logic: str
    words: dict[int, str]
    """What stands in the place of each edited word."""

    def applied_to(self, text: Text) -> str:
        string = text.string
        for position, new in sorted(self.words.items(), reverse=True):
            word = text.words[position]
            new = new[:1].upper() + new[1:] if position == 0 and word.form[0].isupper() else new
            before = string[: word.start]
            if new and position and text.words[position - 1].lower in ("a", "an"):
                before = before.rstrip().removesuffix("n") + ("n " if new[0] in "aeiou" else " ")
            string = (before if new else before.rstrip()) + new + string[word.end :]
        return string.strip()


_RIVALS = {
    "quantifier": "all some most few no|all many|always sometimes often rarely|every one"
    "|everyone someone|everything something|many few|both neither",
    "modality": "must may|should may|will might|must can|certainly possibly|definitely perhaps",
    "relation": "on under behind beside|in outside behind|above below|before after during"
    "|with without|to from|into from|for against|and or|because although|if unless|over under"
    "|more less|since until",
    "entity": "he she|his her|himself herself|we they you|our their your|mr mrs"
    "|monday tuesday friday sunday|march june october",
    "replacement": "red blue green yellow black white brown",
}
"""Groups of words of which no two mean the same."""


def _rivals(text: Text, rng: random.Random) -> Iterator[Edit]:
    for kind, groups in _RIVALS.items():
        for group in map(str.split, groups.split("|")):
            for word in text.words:
                is_misread = word.tag in ("TO", "RP") or (word.lower == "her" and word.tag == "PRP")
                if (
                    word.lower in group
                    and not is_misread
                    and (kind != "modality" or word.pos != "PROPN")
                ):
                    new = rng.choice([other for other in group if other != word.lower])
                    logic = (
                        ""
                        if kind in ("modality", "quantifier") or "or" in group
                        else "contradiction"
                    )
                    yield Edit(
                        kind, logic, {word.position: new.title() if word.pos == "PROPN" else new}
                    )


def _genders(text: Text, rng: random.Random) -> Iterator[Edit]:
    female = {"he": "she", "him": "her", "his": "her", "himself": "herself"}
    for word in text.words:
        male = {"she": "he", "her": "his" if word.tag == "PRP$" else "him"}
        if new := (female | male).get(word.lower):
            yield Edit("entity", "", {word.position: new})


def _main_verbs(text: Text) -> Iterator[Word]:
    """The word that carries the tense of each main clause."""
    for word in text.words:
        clause = text.words[word.head] if word.relation.startswith("aux") else word
        is_whole = (
            word.form.isalpha() and text.words[(word.position + 1) % len(text.words)].lemma != "not"
        )
        if (
            word.tag in ("VBD", "VBZ", "VBP", "MD")
            and clause.relation in ("ROOT", "ccomp", "conj")
            and is_whole
        ):
            yield word


def _tenses(text: Text, rng: random.Random) -> Iterator[Edit]:
    for word in _main_verbs(text):
        if word.tag == "VBD" and word.lemma not in ("have", "do"):
            yield Edit("tense", "", {word.position: f"will {word.lemma}"})
        elif word.lower in ("is", "are") and word.relation == "ROOT":
            past = "was" if word.lower == "is" else "were"
            yield Edit("tense", "", {word.position: rng.choice(["will be", "used to be", past])})


def _negations(text: Text, rng: random.Random) -> Iterator[Edit]:
    for word in _main_verbs(text):
        support = {"VBD": "did", "VBZ": "does"}.get(word.tag, "do")
        new = rng.choice(
            [f"{support} not {word.lemma}", f"{support}n't {word.lemma}", f"never {word.lower}"]
        )
        yield Edit(
            "negation",
            "contradiction",
            {word.position: f"{word.lower} not" if word.pos == "AUX" else new},
        )
    for word in text.words:
        if word.lower in ("not", "never"):
            yield Edit("negation", "contradiction", {word.position: ""})


def _opposites(text: Text, rng: random.Random) -> Iterator[Edit]:
    for word in text.content:
        if word.tag in ("JJ", "RB", "VB", "VBD", "VBG", "VBZ", "NN") and (found := antonyms(word)):
            yield Edit("antonym", "contradiction", {word.position: found[0]})


def _nouns(text: Text, rng: random.Random) -> Iterator[Edit]:
    """A sister or the parent of a noun's first sense, if it is used much as the noun is."""
    net = wordnet()
    nouns = [word for word in text.content if word.pos == "NOUN" and net.senses(word.lemma, "n")]
    for word in rng.sample(nouns, min(len(nouns), 2)):
        parents = net.hypernyms[net.senses(word.lemma, "n")[0]]
        sisters = [sister for parent in parents for sister in net.hyponyms(parent)[:60]]
        for kind, logic, synsets in (
            ("replacement", "", sisters),
            ("specificity", "follows", parents),
        ):
            lemmas = [
                net.lemmas(s)[0] for s in synsets if net.senses(net.lemmas(s)[0], "n")[:1] == [s]
            ]
            lemmas = [
                lemma for lemma in lemmas if frequency.share(lemma) > 3e-6 and lemma != word.lemma
            ]
            if kind == "replacement":
                lemmas = [x for x in lemmas if not are_related(word, word._replace(lemma=x))]
            cosines = static_vectors([word.lemma, *lemmas]) @ static_vectors([word.lemma])[0]
            if near := [x for x, c in zip(lemmas, cosines[1:], strict=True) if 0.35 < c < 0.68]:
                yield Edit(kind, logic, {word.position: inflect(rng.choice(near), word)})


_NAMES = {
    "PERSON": "Alvarez Becker Chen Dubois Eriksen Farouk Gupta Hughes Ivanov Jensen Kim Lopez "
    "Moreau Novak Anna Peter Laura Omar",
    "GPE": "Austria Brazil Canada Denmark Egypt Finland Ghana Hungary India Japan Kenya Lyon "
    "Madrid Nevada Osaka Peru Quebec Texas",
    "NORP": "Austrian Brazilian Canadian Danish Egyptian Finnish Greek Indian Japanese Polish",
    "ORG": "Airbus Unesco Siemens Interpol Toyota Nasa Oxfam Reuters",
}


def _names_and_numbers(text: Text, rng: random.Random) -> Iterator[Edit]:
    for word in text.words:
        if word.entity in _NAMES and word.pos in ("PROPN", "ADJ"):
            new = rng.choice([n for n in _NAMES[word.entity].split() if n.lower() != word.lower])
            yield Edit(
                "entity",
                "contradiction",
                {word.position: new.lower() if word.form.islower() else new},
            )
        elif word.form.isdecimal():
            value = int(word.form)
            new = str(
                rng.choice([value + rng.randint(1, 9), value * 10 + 10, value // 2 + value + 1])
            )
            yield Edit("number", "contradiction", {word.position: new})
        elif word.lower in (small := ["two", "three", "four", "five", "six", "ten"]):
            small.remove(word.lower)
            yield Edit("number", "contradiction", {word.position: rng.choice(small)})


def _omissions(text: Text, rng: random.Random) -> Iterator[Edit]:
    for word in text.words:
        if word.relation in ("prep", "amod", "advcl", "relcl", "npadvmod") and word.lower != "of":
            below = [word]
            for current in below:
                below += text.children[current.position]
            telling = [w for w in below if not w.is_stop and frequency.rarity(w.lower) > 0.5]
            if telling and len(below) <= min(8, len(text.words) / 2):
                yield Edit("unshared", "follows", {w.position: "" for w in below})


def _swaps(text: Text, rng: random.Random) -> Iterator[Edit]:
    def head(word: Word) -> Word:
        return text.words[word.head]

    slots = ("nsubj", "dobj", "pobj", "amod", "nummod", "nsubjpass")
    words = [
        w
        for w in text.content
        if w.relation in slots and (w.pos != "PROPN" or not text.children[w.position])
    ]
    for x, y in combinations(words, 2):
        is_alike = (
            x.pos == y.pos and x.pos in ("NOUN", "PROPN", "ADJ", "NUM") and x.lemma != y.lemma
        )
        is_list = x.relation == y.relation and head(x).lemma == head(y).lemma
        is_mutual = {head(x).lemma, head(y).lemma} & {
            "be",
            "meet",
            "with",
            "near",
            "next",
            "beside",
            "between",
        }
        if is_alike and not is_list and not is_mutual and y.position - x.position < 10:
            new_x, new_y = (w.form if w.pos == "PROPN" else w.lower for w in (y, x))
            yield Edit("roles", "contradiction", {x.position: new_x, y.position: new_y})


_EDITORS: list[Callable[[Text, random.Random], Iterator[Edit]]] = [
    *(_rivals, _genders, _tenses, _negations, _opposites),
    *(_nouns, _names_and_numbers, _omissions, _swaps),
]
_WANTED = {
    "quantifier": 4.0,
    "modality": 4.0,
    "entity": 2.0,
    "replacement": 2.0,
    "roles": 1.5,
    "negation": 0.4,
    "specificity": 0.6,
}


def edits_of(text: Text, rng: random.Random, count: int) -> list[Edit]:
    """At most one of each kind. Kinds that few sentences allow are preferred."""
    by_kind: dict[str, list[Edit]] = {}
    for editor in _EDITORS:
        for edit in editor(text, rng):
            by_kind.setdefault(edit.kind, []).append(edit)
    kinds = sorted(by_kind, key=lambda kind: rng.expovariate(_WANTED.get(kind, 1.0)))
    return [rng.choice(by_kind[kind]) for kind in kinds[:count]]


def small_edits(text: Text, rng: random.Random, modifiers: dict[str, list[str]]) -> list[Edit]:
    """One added word, and one changed tense or gender. `modifiers` are by the tag of their head."""
    additions = []
    for word in text.words[1:]:
        is_bare = not any(
            c.relation in ("amod", "compound", "advmod") for c in text.children[word.position]
        )
        if word.tag in modifiers and is_bare and word.relation != "compound" and word.pos != "AUX":
            new = f"{rng.choice(modifiers[word.tag])} {word.form}"
            additions.append(Edit("unshared", "", {word.position: new}))
    others = [*_tenses(text, rng), *_genders(text, rng)]
    for word in _main_verbs(text):
        if word.tag in ("VBZ", "VBP") and word.pos == "VERB":
            past = inflect(word.lemma, word._replace(tag="VBD"))
            others.append(
                Edit("tense", "", {word.position: rng.choice([past, f"will {word.lemma}"])})
            )
    return [rng.choice(edits) for edits in (additions, others) if edits]


_OPTIONAL = ("prep", "obl", "nmod", "advcl", "relcl", "acl", "appos", "conj", "amod", "npadvmod")
_HEDGES = (
    *("It is possible that", "It is said that", "Some claim that", "It may be that", "Perhaps"),
    *("It is unlikely that", "There is a small chance that", "We suspect that", "In theory,"),
    *("Rumour has it that", "It has not been shown that", "It is conceivable that"),
)


def without_a_phrase(text: Text, rng: random.Random) -> str | None:
    """In any language, by its parse. A conjunct takes its conjunction with it."""
    choices = []
    for word in (found for found in text.words if found.relation.startswith(_OPTIONAL)):
        phrase = sorted(below.position for below in text.subtree(word))
        first, last = phrase[0], phrase[-1]
        while first and (text.words[first - 1].pos == "CCONJ" or text.words[first - 1].form == ","):
            first -= 1
        has_content = any(text.words[k] in text.content for k in phrase)
        is_whole = last - phrase[0] < len(phrase) and last + 1 < len(text.words)
        if first and has_content and is_whole and 2 * len(phrase) < len(text.words):
            choices.append((first, last, len(phrase) ** 0.5))
    if not choices:
        return None
    ((first, last, _),) = rng.choices(choices, [weight for *_, weight in choices])
    return text.string[: text.words[first - 1].end] + text.string[text.words[last].end :]


def hedged(text: Text, rng: random.Random) -> str | None:
    first = text.words[0]
    if rng.random() < 0.8 or first.pos == "VERB" or not text.string.endswith("."):
        return None
    opening = first.form if first.pos == "PROPN" or first.form == "I" else first.lower
    return f"{rng.choice(_HEDGES)} {opening}{text.string[first.end :]}"


def with_a_near_name(text: Text, rng: random.Random) -> str | None:
    """Paula for Paul, and Maria for Mario."""
    names = [word for word in text.words if word.entity == "PERSON" and word.form.isalpha()]
    if not names:
        return None
    name = rng.choice(names)
    near = name.form.rstrip("aeio") + rng.choice(
        [vowel for vowel in "aeo" if vowel != name.form[-1]]
    )
    return text.string[: name.start] + near + text.string[name.end :]
