"""What the label of each dependency means, in words for someone who knows school grammar."""

_MEANINGS = {
    "acl": "clause that describes a noun",
    "acomp": "adjective that completes a verb",
    "advcl": "adverbial clause",
    "advmod": "adverb",
    "agent": "doer in a passive, or its “by”",
    "amod": "adjective of a noun",
    "appos": "second name for the same thing",
    "attr": "what the subject is said to be",
    "aux": "helping verb, or “to” before a verb",
    "auxpass": "helping verb of a passive",
    "case": "possessive ending",
    "cc": "conjunction",
    "ccomp": "clause as object",
    "compound": "first part of a compound",
    "conj": "next item of a list",
    "csubj": "clause as subject",
    "csubjpass": "clause as subject of a passive",
    "dative": "indirect object",
    "dep": "relation that the parser cannot name",
    "det": "article or other determiner",
    "dobj": "direct object",
    "expl": "“there” in “there is”",
    "intj": "interjection",
    "mark": "word that opens a clause",
    "meta": "insertion outside the sentence",
    "neg": "negation",
    "nmod": "other modifier of a noun",
    "npadvmod": "noun used as an adverb",
    "nsubj": "subject",
    "nsubjpass": "subject of a passive",
    "nummod": "number of a noun",
    "oprd": "what the object is said to be",
    "parataxis": "clause set beside another",
    "pcomp": "clause after a preposition",
    "pobj": "object of a preposition",
    "poss": "owner",
    "preconj": "“both”, “either” or “neither”",
    "predet": "word before the article",
    "prep": "preposition",
    "prt": "particle of a verb",
    "punct": "punctuation",
    "quantmod": "modifier of a number",
    "relcl": "relative clause",
    "xcomp": "verb that completes another",
}
"""For each label of spaCy's English parser."""

_COLLAPSED = {
    "conj": "joined by “{}”",
    "prep": "attached by “{}”",
    "prepc": "clause attached by “{}”",
}
"""For each label that takes in the words that were collapsed, as prep_in_front_of does."""


def relation_meaning(label: str) -> str:
    """Return what the word at an arc's tip is to the word at its start."""
    relation, _, words = label.partition("_")
    if label == "conj_negcc":
        return _COLLAPSED["conj"].format("rather than")
    if words and relation in _COLLAPSED:
        return _COLLAPSED[relation].format(words.replace("_", " "))
    return _MEANINGS.get(label, _MEANINGS["dep"])
