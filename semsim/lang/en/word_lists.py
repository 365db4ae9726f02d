"""Closed classes of words, and the Penn tags that the two papers single out."""

FUNCTION_WORDS = """
    a all also an and any are as at be been but by can do down even every for from had has have her
    his if in into is it its may more must my no not now of on one only or our shall should so some
    such than that the their then there things this to up upon was were what when which who will
    with would your
    """.split()  # noqa: SIM905
"""The 70 of Mosteller and Wallace (1964)."""

NEGATIONS = {"no", "not", "none"}

TAGS = {
    "numbers": ("CD",),
    "nouns": ("NN", "NNS"),
    "names": ("NNP", "NNPS"),
    "verbs": ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
    "adjectives": ("JJ", "JJR", "JJS"),
    "adverbs": ("RB", "RBR", "RBS"),
    "pronouns": ("PRP", "PRP$"),
    "prepositions": ("IN",),
    "determiners": ("DT",),
}

_PRONOUNS = """i me my mine myself, you your yours yourself, he him his himself,
    she her hers herself, it its itself, we us our ours ourselves,
    they them their theirs themselves"""
PERSONS = {form: forms.split()[0] for forms in _PRONOUNS.split(",") for form in forms.split()}
"""Each personal pronoun's form as a subject."""
