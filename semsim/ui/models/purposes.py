"""What each shipped model and each recipe is for, in plain words."""

from typing import NamedTuple

EVERYDAY_MODELS = {
    "reader": "Do A and B mean the same, and what changed? The most accurate, and the default.",
    "support": "Is B backed by the source A? For summaries, citations and chat replies.",
    "answer": "Does the reply B give the right answer A? For marking answers to questions.",
    "multilingual": "Do A and B mean the same, in another language or across two?",
    "contextual": "How alike are A and B? Faster than Reader, but it misses more changes.",
}

MODELS_OF_THE_PAPERS = {
    "semantiklue": "How alike are two sentences, judged by pairing their words?",
    "ukp": "How alike are two sentences, judged by the strings and topics that they share?",
    "ukp-run2": "The same as UKP, with synonyms and back-translations added to both texts.",
    "paragraph-sentence": "How much of a paragraph's meaning does a sentence keep?",
    "sentence-phrase": "How much of a sentence's meaning does a phrase keep?",
    "phrase-word": "How much of a phrase's meaning does a word keep?",
    "word-sense": "How close is a word to a sense in WordNet?",
    "entailment": "Does B follow from A, contradict it, or neither? For non-commercial use only.",
}


class RecipePurpose(NamedTuple):
    """A recipe's name in a menu, and when to choose it."""

    title: str
    advice: str


RECIPE_PURPOSES = {
    "contextual": RecipePurpose(
        "General and quick",
        "Learns from overall meaning, linked words and changes that rules find. Start with this.",
    ),
    "reader": RecipePurpose(
        "Fine changes, slower",
        "Learns what each kind of change that Reader finds should cost on your scale.",
    ),
    "multilingual": RecipePurpose(
        "Other languages",
        "For texts that are not in English, or that are in two languages.",
    ),
    "semantiklue": RecipePurpose(
        "SemantiKLUE (2014)",
        "The paper's system, which learns from how well the words can be paired.",
    ),
    "semantiklue-experimental": RecipePurpose(
        "SemantiKLUE, extended",
        "The paper's system, with its two experimental features added.",
    ),
    "word-sense": RecipePurpose(
        "Single words and senses",
        "SemantiKLUE for texts of a word or two, which it replaces by their definitions.",
    ),
    "ukp": RecipePurpose(
        "UKP (2012)",
        "The paper's system, which learns from shared strings, words and topics.",
    ),
    "ukp-run2": RecipePurpose(
        "UKP, run 2 (2012)",
        "UKP with synonyms and back-translations. It needs the translator Apertium.",
    ),
}
