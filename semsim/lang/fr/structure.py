"""The French words that show how a text is built."""

from semsim.core.structure_words import StructureWords

STRUCTURE_WORDS = StructureWords(
    third_person="ils? elles?",
    empty_subjects="il",
    numbered_parts="article section",
    cited_parts="articles? sections?",
    annexes="annexe",
    of_a_text="d[eu]",
    this_text="présent la_présente ce cette",
    laws="loi code règlement directive",
    relative_words="qui que dont où",
    conjunctions="et ou mais ni",
    measures="milli",
    takes_a_value="intervalles? listes? plages?",
    page="page",
    of_pages="sur de",
)
