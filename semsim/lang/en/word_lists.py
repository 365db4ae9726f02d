"""Closed classes of words, and the Penn tags that the two papers single out."""

FUNCTION_WORDS = """
    a all also an and any are as at be been but by can do down even every for from had has have her
    his if in into is it its may more must my no not now of on one only or our shall should so some
    such than that the their then there things this to up upon was were what when which who will
    with would your
    """.split()  # noqa: SIM905
"""The 70 function words of Mosteller and Wallace (1964)."""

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
