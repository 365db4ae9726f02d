"""The reader network's logits for a word, by column. Training and inference share this."""

KINDS = (
    "negation",
    "number",
    "entity",
    "roles",
    "antonym",
    "replacement",
    "unshared",
    "quantifier",
    "modality",
    "tense",
    "relation",
    "specificity",
)
"""The kinds of change that a word can be part of. `unshared` is an omission or an addition."""
RELATIONS = ("equivalent", "opposite", "narrower", "broader", "similar", "related", "unaligned")
"""How a word's phrase can be related to its counterpart."""
INFERENCES = ("contradiction", "entailment", "neutral")

# The columns. `cross_encoder.WordPrediction` says what they mean.
CHANGED = 0
SIZE = 1
OPENS_PHRASE = 2
PHRASE_SCORE = 3
PHRASE_SCORE_OFFSET = 4
"""A phrase's score, from 0 to 5, is predicted as its distance from this typical one."""
KIND = slice(PHRASE_SCORE + 1, PHRASE_SCORE + 1 + len(KINDS))
RELATION = slice(KIND.stop, KIND.stop + len(RELATIONS))
DISTANCE = RELATION.stop
"""Its mean over both texts' words is the logit of how far apart people would rate the texts."""
WORD_COLUMNS = DISTANCE + 1
