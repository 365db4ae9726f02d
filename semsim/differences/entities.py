"""Names that changed: people, places, organisations, languages and days."""

from itertools import groupby

from rapidfuzz.distance import DamerauLevenshtein

from semsim.differences.correspondence import Finding, Side
from semsim.lexicon.relatives import family
from semsim.lexicon.vectors import static_vectors
from semsim.lexicon.wordnet import wordnet
from semsim.text import Word

_CLASSES = {
    **dict.fromkeys(("GPE", "LOC", "FAC", "NORP", "LANGUAGE"), "place"),
    **dict.fromkeys(("PERSON", "ORG", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"), "name"),
}
_DAYS = """monday tuesday wednesday thursday friday saturday sunday yesterday today tomorrow tonight
    january february march april june july august september october november december
    spring summer autumn winter"""
_CALENDAR = frozenset(_DAYS.split())
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "inc", "corp", "co", "ltd"})


def name_class(side: Side, word: Word) -> str:
    """The broad kind of name that a word is part of; empty for ordinary words."""
    if _bare(word) in _TITLES or not any(map(str.isalpha, word.form)):
        return ""
    if word.pos not in ("VERB", "AUX") and word.lower.removesuffix("s") in _CALENDAR:
        return "time"
    if word.entity == "DATE":
        return "time" if word.pos == "PROPN" else ""
    if word.pos in ("DET", "ADP", "CCONJ", "PART", "AUX") or word.form == "I":
        return ""
    if word.entity in _CLASSES:
        return _CLASSES[word.entity]
    opens = word.position == 0 or side.words[word.position - 1].is_punctuation
    is_headline = sum(w.form[0].isupper() for w in side.text.tokens) > 0.7 * len(side.text.tokens)
    if word.form[0].isupper() and not opens and not is_headline:
        return "any"
    is_proper = word.form[0].isupper() and word.pos in ("PROPN", "NOUN") and _only_a_name(word)
    return "any" if is_proper or (word.pos == "PROPN" and opens and not is_headline) else ""


def _only_a_name(word: Word) -> bool:
    net = wordnet()
    return not any(word.lemma in net.lemmas(synset) for synset in net.lookup(word.lemma))


def _bare(word: Word) -> str:
    return word.lower.replace(".", "")


def changed_names(a: Side, b: Side) -> list[Finding]:
    names_a, names_b = _names(a), _names(b)
    for side, own, others in ((a, names_a, names_b), (b, names_b, names_a)):
        for name in own:
            for other in others:
                if _same_name(name, other):
                    side.explain(name)
                    side.other.explain(other)
    left, right = _changed_parts(a, names_a), _changed_parts(b, names_b)
    options = []
    for i, (name, part) in enumerate(left):
        for j, (other, other_part) in enumerate(right):
            classes = {name_class(a, part[0]), name_class(b, other_part[0])}
            same_slot = any(a.in_same_slot(x, y) for x in name for y in other)
            if same_slot or len(classes) == 1 or ("any" in classes and "time" not in classes):
                options.append((not same_slot, abs(i - j), i, j))
    findings = []
    for *_, i, j in sorted(options):
        (name, part), (other, other_part) = left[i], right[j]
        if part[0].position not in a.explained and other_part[0].position not in b.explained:
            a.explain(part)
            b.explain(other_part)
            findings.append(a.finding("entity", name, other))
    return findings


def _names(side: Side) -> list[list[Word]]:
    runs = groupby(
        side.words, lambda word: ((c := name_class(side, word)) and c == "time") or (c and "name")
    )
    return [list(words) for kind, words in runs if kind]


def _changed_parts(side: Side, names: list[list[Word]]) -> list[tuple[list[Word], list[Word]]]:
    """Each name with those of its words that the other text has in no form."""
    parts = (
        [
            word
            for word in name
            if word.position not in side.explained
            and not any(_same_name([word], [other]) for other in side.other.text.tokens)
        ]
        for name in names
    )
    return [(name, part) for name, part in zip(names, parts, strict=True) if part]


def _same_name(a: list[Word], b: list[Word]) -> bool:
    """The same, a short form, a misspelling, or two names for one thing (Spain, Spanish)."""
    shorter, longer = sorted(("_".join(map(_bare, name)) for name in (a, b)), key=len)
    if shorter == longer or [word.lemma for word in a] == [word.lemma for word in b]:
        return True
    if "_" in longer and shorter == "".join(part[:1] for part in longer.split("_")):
        return True
    if "_" not in longer and shorter[:1] == longer[:1]:
        is_short_form = (
            len(shorter) >= 3 and longer.startswith(shorter) and longer[len(shorter) + 1 :]
        )
        is_near = len(shorter) >= 5 and DamerauLevenshtein.distance(shorter, longer) == 1
        is_misspelt = is_near and not static_vectors([shorter, longer]).any(axis=1).all()
        if is_misspelt or (is_short_form and not (family(shorter)[0] and family(longer)[0])):
            return True
    net = wordnet()
    own, other = family(shorter)[0], family(longer)[0]
    derived_own, derived_other = ({d for s in x for d in net.derived[s]} for x in (own, other))
    return bool(own & other or own & derived_other or other & derived_own)
