"""What the reader network says, by column. Training and reading share this."""

KINDS = (
    *("negation", "number", "entity", "roles", "antonym", "replacement", "unshared"),
    *("quantifier", "modality", "tense", "relation", "specificity"),
)
"""Of a changed word. `unshared` is an omission or an addition."""
RELATIONS = ("equivalent", "opposite", "narrower", "broader", "similar", "related", "unaligned")
"""Of a word's phrase to its counterpart."""
INFERENCES = ("contradiction", "entailment", "neutral")

CHANGED, SIZE, OPENS_PHRASE, PHRASE_SCORE = range(4)
KIND = slice(4, 4 + len(KINDS))
RELATION = slice(KIND.stop, KIND.stop + len(RELATIONS))
DISTANCE = RELATION.stop
"""Its mean over both texts' words is the logit of how far apart people would rate the texts."""
WORD_COLUMNS = DISTANCE + 1
